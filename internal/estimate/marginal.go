package estimate

import (
	"math"
	"slices"

	"mixwell/internal/draws"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Marginal is the distribution of one variable, as estimated from the draws after warm-up.
// A target.Marginal is the true one.
type Marginal struct {
	Variable int
	Moments  draws.Moments
	Density  *kde.Estimate    // nil while there are too few draws
	Support  sampler.Interval // the variable's bounds, whether given or found in the draws
	Window   sampler.Interval // the range to plot, which shows the body of the draws
	Spike    kde.Atom         // of Density
	Basis    string           // which draws were used; empty if all of them were
}

// MarginalOf estimates the distribution of variable v.
func MarginalOf(r *draws.Record, v int, options kde.Options) *Marginal {
	m := &Marginal{Variable: v}
	err := m.estimateFrom(r, options)
	if m.Moments.Count == 0 {
		m.Moments.Mean = math.NaN()
	}
	if err != nil {
		return m // there is no density, as when the draws are too few
	}
	m.Support = supportOf(m.Density, options)
	m.Window = plotWindow(m.Density, m.Support)
	m.Spike = m.Density.Spike()
	return m
}

// supportOf returns the bounds of a density: those that were given, and any found in the draws.
func supportOf(density *kde.Estimate, options kde.Options) sampler.Interval {
	support := sampler.Interval(density.Bounds)
	if options.Bounds == (kde.Bounds{}) {
		return support
	}
	// Under the textbook rules, the density's own bounds leave out the given ones.
	return support.Intersect(sampler.Interval(options.Bounds))
}

// estimateFrom sets Moments, Density and Basis. It prefers the
// record's summaries of every draw to the draws that it has kept.
func (m *Marginal) estimateFrom(r *draws.Record, options kde.Options) (err error) {
	moments, _, momentsKnown := r.Moments(m.Variable)
	m.Moments = moments
	if stream := r.Stream(m.Variable); stream != nil {
		m.Density, err = stream.Estimate(options)
		return err
	}

	selection := r.Select(draws.AfterWarmup)
	values := slices.Concat(selection.Values(m.Variable, nil)...)
	m.Basis = describeSelection(selection)
	if !momentsKnown {
		m.Moments = draws.MomentsOf(values)
	}
	m.Density, err = kde.Fit(values, options)
	return err
}

// plotWindow returns the range that shows the body of a density, or all of its atoms.
func plotWindow(density *kde.Estimate, support sampler.Interval) sampler.Interval {
	if atoms := density.Atoms; atoms != nil {
		return sampler.Interval{Lo: atoms[0].Value, Hi: atoms[len(atoms)-1].Value}
	}
	body := target.Window(density.Quantile, support)
	margin := 2 * density.Bandwidth
	return sampler.Interval{Lo: body.Lo - margin, Hi: body.Hi + margin}.Intersect(support)
}
