package fit

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"

	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// gridPoints is enough for a curve to look smooth.
const gridPoints = 97

// grid is made-up rows: for each group, one at each of some evenly spaced values of x.
type grid struct {
	xs            [][]float64     // of each group
	held          []target.Column // the predictors that it keeps at typical values
	newPredictive func() target.Predictive
}

// newGrid returns nil if the model cannot be worked out at other values of x. The rest are the
// predictors that vary within a group. Those that are tied to x move with it.
func (s *study) newGrid(x target.Column, groups []rowGroup, rest []target.Column) *grid {
	if s.AtCases == nil || x.Labels != nil || !hasColumn(s.Predictors, x.Name) {
		return nil
	}
	var functions []target.Column
	for _, p := range rest {
		if s.canFollow(p) && s.isFunctionOf(p, x, groups) {
			functions = append(functions, p)
		}
	}
	g := &grid{}
	for _, group := range groups {
		span := x.Span
		if functions != nil { // the data do not say how those go on beyond the rows
			span = target.SpanOf(numeric.At(x.Values, numeric.At(s.rows, group.rows)))
		}
		g.xs = append(g.xs, evenlySpaced(span, gridPoints))
	}

	cases := s.groupValues(groups, rest)
	cases[x.Name] = slices.Concat(g.xs...)
	size := len(cases[x.Name])
	for _, p := range rest {
		factor := slices.IndexFunc(s.Predictors, func(factor target.Column) bool {
			return cases[factor.Name] != nil && s.canFollow(p) && s.isProduct(p, x, factor)
		})
		switch {
		case factor >= 0:
			factors := cases[s.Predictors[factor].Name]
			cases[p.Name] = floats.MulTo(make([]float64, size), cases[x.Name], factors)
		case hasColumn(functions, p.Name):
			for k, group := range groups {
				cases[p.Name] = append(cases[p.Name], apply(s.functionOf(p, x, group), g.xs[k])...)
			}
		default:
			cases[p.Name] = slices.Repeat([]float64{typicalValue(p)}, size)
			g.held = append(g.held, p)
		}
	}

	var inOrder [][]float64
	for _, p := range s.Predictors {
		inOrder = append(inOrder, cases[p.Name])
	}
	var err error
	g.newPredictive, err = s.AtCases(inOrder)
	if err != nil {
		return nil // as when a scale would be negative somewhere between the rows
	}
	return g
}

// groupValues gives each predictor, apart from the rest, its value in each group's first row.
func (s *study) groupValues(groups []rowGroup, rest []target.Column) map[string][]float64 {
	cases := map[string][]float64{}
	for _, p := range s.Predictors {
		if hasColumn(rest, p.Name) {
			continue
		}
		for _, group := range groups {
			first := p.Values[s.rows[group.rows[0]]]
			cases[p.Name] = append(cases[p.Name], slices.Repeat([]float64{first}, gridPoints)...)
		}
	}
	return cases
}

func hasColumn(columns []target.Column, name string) bool {
	return slices.ContainsFunc(columns, func(c target.Column) bool { return c.Name == name })
}

func evenlySpaced(span sampler.Interval, n int) []float64 {
	return floats.Span(make([]float64, n), span.Lo, span.Hi)
}

// newTracer gives each group's expected value along the grid.
func (g *grid) newTracer() tracer {
	predictive := g.newPredictive()
	return func(inputs []float64, _ *rand.Rand) []Trace {
		predictive.Set(inputs)
		traces := make([]Trace, len(g.xs))
		for group := range traces {
			traces[group] = Trace{Group: group, IsLine: true}
			for i, x := range g.xs[group] {
				traces[group].add(x, predictive.Mean(group*gridPoints+i))
			}
		}
		return traces
	}
}

// bands returns each group's predictive band, and the share of the replicates inside those.
// All the points of one replicate use the same random numbers, which keeps the edges smooth.
func (s *study) bands(g *grid) (bands []Band, expected float64) {
	predictive := g.newPredictive()
	source := new(rand.PCG)
	random := rand.New(source)
	values := make([][]float64, len(g.xs)*gridPoints)
	for k := range mostReplicates {
		predictive.Set(s.draws[k*len(s.draws)/mostReplicates])
		for row := range values {
			seed(source, bandStream, k)
			values[row] = append(values[row], predictive.Draw(random, row))
		}
	}
	bands = make([]Band, len(g.xs))
	for row := range values {
		interval, held := intervalOf(values[row], s.interval)
		group := row / gridPoints
		bands[group].add(g.xs[group][row%gridPoints], interval)
		expected += held / float64(len(values))
	}
	return bands, expected
}

// countInside adds some points to a coverage. The band's x must increase.
func (b Band) countInside(points Points, expected float64, coverage *Coverage) {
	var lo, hi interp.PiecewiseLinear
	_ = lo.Fit(b.X, b.Lo) // it never returns an error
	_ = hi.Fit(b.X, b.Hi)
	for i, x := range points.X {
		interval := sampler.Interval{Lo: lo.Predict(x), Hi: hi.Predict(x)}
		coverage.add(interval.Contains(points.Y[i]), expected)
	}
}
