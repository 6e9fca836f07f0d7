package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Study is the density of one variable, from every draw after warm-up.
type Study struct {
	Variable int
	Moments  draws.Moments
	Density  *kde.Estimate    // nil while there are too few draws
	Window   sampler.Interval // shows the body of the draws
	Basis    string           // says so if only some draws were used
}

// Examine makes the study of a variable.
func Examine(r *draws.Record, v int, options kde.Options) *Study {
	s := &Study{Variable: v}
	stream := r.Stream(v)
	all, _, known := r.Moments(v)
	var err error
	if stream != nil {
		s.Density, err = stream.Estimate(options)
	} else {
		selection := r.Select(draws.AfterWarmup)
		values := slices.Concat(selection.Values(v, nil)...)
		if s.Basis = basis(selection); !known {
			all = draws.MomentsOf(values)
		}
		s.Density, err = kde.Fit(values, options)
	}
	if s.Moments = all; all.Count == 0 {
		s.Moments.Mean = math.NaN()
	}
	if err != nil {
		return s // too few draws
	}
	bounds := sampler.Interval(options.Bounds)
	if options.Bounds == (kde.Bounds{}) {
		bounds = sampler.RealLine()
	}
	if atoms := s.Density.Atoms; atoms != nil {
		s.Window = sampler.Interval{Lo: atoms[0].Value, Hi: atoms[len(atoms)-1].Value}
		return s
	}
	body := target.Window(s.Density.Quantile, bounds)
	margin := 2 * s.Density.Bandwidth
	s.Window = sampler.Interval{Lo: body.Lo - margin, Hi: body.Hi + margin}.Intersect(bounds)
	return s
}

// Cloud is draws of two variables together.
type Cloud struct {
	Variables [2]int
	X, Y      [][]float64 // chain by chain
	Chains    []int
	Thinned   bool
}

// Pair picks as many draws as a picture can use.
func Pair(r *draws.Record, x, y int) *Cloud {
	const most = 3000
	selection := r.Select(draws.AfterWarmup)
	if selection.Len() > most && !selection.Partial {
		stride := selection.Stride
		for r.Draws()/stride > most {
			stride *= 2 // so that points stay put from one frame to the next
		}
		if thinned := r.Thinned(draws.AfterWarmup, stride); thinned.Len() > most/4 {
			selection = thinned
		}
	}
	c := &Cloud{Variables: [2]int{x, y}, X: selection.Values(x, nil), Y: selection.Values(y, nil), Chains: selection.Chains, Thinned: !selection.Whole()}
	for k := range c.X {
		if surplus := len(c.X[k]) - most/len(c.X) - 1; surplus > 0 {
			c.X[k], c.Y[k], c.Thinned = c.X[k][surplus:], c.Y[k][surplus:], true
		}
	}
	return c
}
