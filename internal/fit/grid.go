package fit

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// gridPoints is enough for a curve to look smooth.
const gridPoints = 97

// grid is made-up rows: for each group, one at each of some evenly spaced values of x.
type grid struct {
	xs            []float64
	groups        int
	newPredictive func() target.Predictive
}

// newGrid returns nil if the model cannot be worked out at other values of x.
// It holds some of the other predictors at typical values, and takes the rest from each group.
func (s *study) newGrid(x target.Column, groups []rowGroup, held []target.Column) *grid {
	isX := func(p target.Column) bool { return p.Name == x.Name }
	if s.AtCases == nil || x.Labels != nil || !slices.ContainsFunc(s.Predictors, isX) {
		return nil
	}
	g := &grid{xs: evenlySpaced(x.Span, gridPoints), groups: len(groups)}
	cases := make([][]float64, len(s.Predictors))
	for k, p := range s.Predictors {
		isHeld := slices.ContainsFunc(held, func(h target.Column) bool { return h.Name == p.Name })
		for _, group := range groups {
			values := slices.Repeat([]float64{p.Values[s.rows[group.rows[0]]]}, gridPoints)
			if isX(p) {
				values = g.xs
			} else if isHeld {
				values = slices.Repeat([]float64{typicalValue(p)}, gridPoints)
			}
			cases[k] = append(cases[k], values...)
		}
	}
	var err error
	g.newPredictive, err = s.AtCases(cases)
	if err != nil {
		return nil // as when a scale would be negative somewhere between the rows
	}
	return g
}

func evenlySpaced(span sampler.Interval, n int) []float64 {
	return floats.Span(make([]float64, n), span.Lo, span.Hi)
}

// newTracer gives each group's expected value along the grid.
func (g *grid) newTracer() tracer {
	predictive := g.newPredictive()
	return func(inputs []float64, _ *rand.Rand) []Trace {
		predictive.Set(inputs)
		traces := make([]Trace, g.groups)
		for group := range traces {
			traces[group] = Trace{Group: group, IsLine: true}
			for i, x := range g.xs {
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
	values := make([][]float64, g.groups*gridPoints)
	for k := range mostReplicates {
		predictive.Set(s.draws[k*len(s.draws)/mostReplicates])
		for row := range values {
			seed(source, bandStream, k)
			values[row] = append(values[row], predictive.Draw(random, row))
		}
	}
	bands = make([]Band, g.groups)
	for row := range values {
		interval, held := intervalOf(values[row], s.interval)
		bands[row/gridPoints].add(g.xs[row%gridPoints], interval)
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
