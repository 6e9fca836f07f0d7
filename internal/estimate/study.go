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
	Support  sampler.Interval // its bounds, whether given or found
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
	s.Support = sampler.Interval(s.Density.Bounds)
	if options.Bounds != (kde.Bounds{}) { // the textbook rules ignore them
		s.Support = s.Support.Intersect(sampler.Interval(options.Bounds))
	}
	if atoms := s.Density.Atoms; atoms != nil {
		s.Window = sampler.Interval{Lo: atoms[0].Value, Hi: atoms[len(atoms)-1].Value}
		return s
	}
	body := target.Window(s.Density.Quantile, s.Support)
	margin := 2 * s.Density.Bandwidth
	s.Window = sampler.Interval{Lo: body.Lo - margin, Hi: body.Hi + margin}.Intersect(s.Support)
	return s
}
