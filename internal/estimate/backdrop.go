package estimate

import (
	"slices"

	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Backdrop is a distribution to show behind that of a run's draws: a prior, or another run's.
// At most one of Exact and Fitted is set. If neither is, the Note says why.
type Backdrop struct {
	Exact  func(x float64) float64 // its density
	Fitted *kde.Estimate
	Window sampler.Interval // the range that shows its body
	Note   string
}

// IsKnown reports whether there is anything to draw.
func (b *Backdrop) IsKnown() bool { return b != nil && (b.Exact != nil || b.Fitted != nil) }

// PriorBackdrop returns a variable's prior. If it may be discrete, as a derived value may,
// a few distinct whole numbers are left unsmoothed.
func PriorBackdrop(prior target.Prior, mayBeDiscrete bool) *Backdrop {
	const enoughDraws, leastFinite = 2000, 0.99
	switch {
	case prior.Lack != "":
		return &Backdrop{Note: prior.Lack}
	case prior.Exact != nil:
		return &Backdrop{Exact: prior.Exact.Density, Window: prior.Exact.Window}
	}
	finite := finiteOnly(slices.Clone(prior.Draws))
	options := kde.Options{Bounds: kde.Bounds(prior.Support), Discrete: mayBeDiscrete}
	density, err := kde.Fit(finite, options)
	if err != nil || float64(len(finite)) < leastFinite*float64(len(prior.Draws)) {
		return &Backdrop{Note: "the prior's draws are not all finite"}
	}
	b := &Backdrop{Fitted: density, Window: plotWindow(density, sampler.Interval(density.Bounds))}
	if len(finite) < enoughDraws {
		b.Note = "prior from " + words.Plural(len(finite), "draw")
	}
	return b
}
