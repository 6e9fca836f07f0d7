package sampler

import (
	"cmp"
	"math"
)

// Controls gives a sampler's advice the words for what its user can change.
// They differ between a command line and a live screen.
type Controls interface {
	// Settings names the given settings, such as "step-size" or an option, joined by "or".
	// It may leave out those that are harder to reach than the others.
	Settings(names ...string) string
	// Sampler names another sampler that the user could switch to.
	Sampler(name string) string
}

// StepRating says how well the step size suits the density.
type StepRating int

// The ratings.
const (
	StepUnrated StepRating = iota // too few moves, or the acceptance rate is no guide
	StepTooSmall
	StepAboutRight
	StepTooLarge
)

// RateStep judges the step size by the acceptance rate of so many moves on dim variables.
func (a Algorithm) RateStep(config Config, dim, moves int, acceptance float64) StepRating {
	const (
		fewestMoves = 20 // with fewer, the rate is mostly noise
		manyMoves   = 60 // with so many, a rate anywhere within the limits can be trusted
	)
	if !a.Rejects || moves < fewestMoves || config.Mistake != "" {
		return StepUnrated
	}
	if a.AnyAcceptanceSuits != nil && a.AnyAcceptanceSuits(config) {
		return StepUnrated
	}
	goal := cmp.Or(config.TargetAccept, a.Accept(dim))
	low, high := efficientRates(goal)
	switch {
	case acceptance > high:
		return StepTooSmall
	case acceptance < low:
		return StepTooLarge
	case math.Abs(acceptance-goal) < 0.15 || moves >= manyMoves:
		return StepAboutRight
	}
	return StepUnrated
}

// efficientRates returns the acceptance rates between which a sampler that aims
// for goal keeps about three quarters of its best efficiency.
func efficientRates(goal float64) (low, high float64) {
	if goal > 0.75 {
		return 0.6, max(0.985, (1+goal)/2)
	}
	return goal * 0.55, goal + 0.2
}
