package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/kde"
	"mixwell/sampler"
)

// Corner is all that a corner plot shows: the distribution of each variable, and of each pair.
type Corner struct {
	Columns []*Column
	Draws   int    // after warm-up, when it was made
	Basis   string // which draws were used; empty if all of them were
	pairs   map[[2]int]*Pair
}

// Pair is the joint distribution of two variables.
type Pair struct {
	Regions *Regions // nil if the draws are too few, or have no joint density
	Dots             // a sample of the draws that are outside all the regions

	// A sample of the draws where the regions may be too thin to see, as in the neck of a funnel.
	ThinInCells, ThinInPixels Dots
}

// Dots are some draws of two variables.
type Dots struct{ X, Y []float64 }

func (d *Dots) add(x, y float64) {
	d.X = append(d.X, x)
	d.Y = append(d.Y, y)
}

// Wanted is a variable for a corner plot, with the way to estimate its density.
type Wanted struct {
	Variable int
	Log      bool // its axis is logarithmic, so the density is that of its logarithm
	Options  kde.Options
	Credible Credible // the interval to find, unless it is zero
}

// Scale is the scale on which a variable's density is estimated.
type Scale struct {
	Log    bool
	bounds sampler.Interval // on that scale
}

func (s *Scale) scaled(x float64) float64 {
	if s.Log {
		return math.Log(x)
	}
	return x
}

func (s *Scale) unscaled(x float64) float64 {
	if s.Log {
		return math.Exp(x)
	}
	return x
}

// Column is one variable of a corner plot.
type Column struct {
	Scale
	Variable  int
	Moments   draws.Moments
	Density   *kde.Estimate     // on its scale; nil if the draws are too few
	Spike     kde.Atom          // of Density
	Divergent []float64         // its values at the divergences
	Interval  *sampler.Interval // the credible one; nil if none is wanted, or a draw is not finite

	values []float64        // its draws, on its scale
	window sampler.Interval // the body of those
}

// CornerOf estimates the distributions of some variables and of their pairs.
func CornerOf(r *draws.Record, variables []Wanted) *Corner {
	const mostDraws = 1 << 16 // more would not change the picture
	selection := selectEvenly(r, mostDraws)
	c := &Corner{Draws: r.Draws(), Basis: describeSelection(selection), pairs: map[[2]int]*Pair{}}
	c.Columns = make([]*Column, len(variables))
	fault.InParallel(len(variables), func(i int) {
		c.Columns[i] = columnOf(r, selection, variables[i])
	})
	var places [][2]*Column
	for row, up := range c.Columns {
		for _, across := range c.Columns[:row] {
			places = append(places, [2]*Column{across, up})
		}
	}
	pairs := make([]*Pair, len(places))
	fault.InParallel(len(places), func(i int) { pairs[i] = pairOf(places[i][0], places[i][1]) })
	for i, place := range places {
		c.pairs[[2]int{place[0].Variable, place[1].Variable}] = pairs[i]
	}
	for _, column := range c.Columns {
		column.values = nil
	}
	return c
}

// Pair returns the distribution of two of the variables, the first of which was wanted first.
func (c *Corner) Pair(across, up int) *Pair { return c.pairs[[2]int{across, up}] }

func columnOf(r *draws.Record, selection draws.Selection, wanted Wanted) *Column {
	c := &Column{
		Scale:     Scale{Log: wanted.Log},
		Variable:  wanted.Variable,
		Divergent: DivergentValues(r, wanted.Variable),
		values:    slices.Concat(selection.Values(wanted.Variable, nil)...),
	}
	moments, _, momentsKnown := r.Moments(wanted.Variable)
	if !momentsKnown {
		moments = draws.MomentsOf(c.values)
	}
	c.Moments = moments
	if wanted.Credible != (Credible{}) {
		finder := intervalFinder{credible: wanted.Credible}
		if found := finder.of(c.values); found.Known() {
			c.Interval = &found.Asked
		}
	}

	options := wanted.Options
	if c.Log {
		for i, x := range c.values {
			c.values[i] = math.Log(x)
		}
		options = kde.Options{} // any bounds and bandwidth were for the variable itself
	}
	density, err := kde.Fit(c.values, options)
	if err != nil {
		return c // the draws are too few
	}
	c.Density = density
	c.Spike = density.Spike()
	c.bounds = supportOf(density, options)
	c.window = plotWindow(density, c.bounds)
	return c
}

// IsSmooth reports whether the column has a density, and not only a few values.
func (c *Column) IsSmooth() bool { return c.Density != nil && c.Density.Atoms == nil }

// Window returns the range that shows the body of the variable's draws.
func (c *Column) Window() sampler.Interval {
	return sampler.Interval{Lo: c.unscaled(c.window.Lo), Hi: c.unscaled(c.window.Hi)}
}

// ShareOutside returns the share of the draws that are outside a range. It needs a Density.
func (c *Column) ShareOutside(shown sampler.Interval) float64 {
	if c.Log {
		shown.Lo = max(shown.Lo, 0)
		shown.Hi = max(shown.Hi, 0)
	}
	return 1 - c.Density.Shares(c.scaled(shown.Lo), c.scaled(shown.Hi))[0]
}

// Curve returns the function that gives the density at some increasing values of the variable.
// It has no detail so fine that it would be missed by so many points, evenly spaced over a range.
func (c *Column) Curve(over sampler.Interval, points int) func(xs []float64) []float64 {
	spacing := (c.scaled(over.Hi) - c.scaled(over.Lo)) / float64(points)
	density := c.Density.NoFinerThan(spacing / 2)
	return func(xs []float64) []float64 {
		scaled := make([]float64, len(xs))
		for i, x := range xs {
			scaled[i] = c.scaled(x)
			// A spike at a bound has only one side, which the points inside could all miss.
			inside := min(max(scaled[i], c.bounds.Lo), c.bounds.Hi)
			if math.Abs(inside-scaled[i]) < spacing/2 {
				scaled[i] = inside
			}
		}
		return density.On(scaled)
	}
}

func pairOf(across, up *Column) *Pair {
	const sampleSize = 4096
	pair := &Pair{Regions: regionsOf(across, up)}
	isInside := func(x, y float64) bool {
		return pair.Regions.At(across.unscaled(x), up.unscaled(y)) >= 1-RegionMasses[0]
	}
	// A region is thin where a short step leads out of it, both ways.
	const stepInCells, stepInPixels = 0.03, 0.01 // as shares of a window
	isThin := func(x, y, step float64) bool {
		stepX, stepY := step*across.window.Width(), step*up.window.Width()
		isNarrow := !isInside(x-stepX, y) && !isInside(x+stepX, y)
		return isNarrow || !isInside(x, y-stepY) && !isInside(x, y+stepY)
	}
	sampled := 0
	for i := 0; i < len(across.values); i += (len(across.values)-1)/sampleSize + 1 {
		sampled++
		x, y := across.values[i], up.values[i]
		plotX, plotY := across.unscaled(x), up.unscaled(y)
		switch {
		case pair.Regions == nil || !isInside(x, y):
			pair.add(plotX, plotY)
		case isThin(x, y, stepInCells):
			pair.ThinInCells.add(plotX, plotY)
			if isThin(x, y, stepInPixels) {
				pair.ThinInPixels.add(plotX, plotY)
			}
		}
	}
	// Any region is thin at its very tip, which holds too few draws to matter.
	const leastShare = 0.005
	if float64(len(pair.ThinInCells.X)) < leastShare*float64(sampled) {
		pair.ThinInCells, pair.ThinInPixels = Dots{}, Dots{}
	}
	return pair
}
