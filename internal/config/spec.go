// Package config turns what a user typed, as flags or in a lesson, into one typed Spec.
//
// Text is parsed once, by [Input.Parse]. From then on a run is described and changed through the
// fields of its [Spec], which is turned back into text only for the command that repeats the run.
package config

import (
	"math/rand/v2"

	"mixwell/kde"
	"mixwell/sampler"
)

// Limits on a run.
const (
	MaxChains = 64
	MaxDraws  = 1e15
)

// AutoStep is the step size that asks warm-up to tune it.
const AutoStep = 0.0

// Spec describes a run. A setting that was left out has its zero value until Complete fills it in.
type Spec struct {
	Density Density

	Sampler      *sampler.Algorithm
	Options      sampler.Config // only the fields that a sampler.Option sets
	TargetAccept float64
	Mistake      sampler.Mistake
	StepSize     Optional[float64]

	Start  Optional[Starts]
	Chains int
	Warmup Optional[int]
	Tune   Optional[int] // how many draws of warm-up tune the sampler, if not all
	Draws  int           // in each chain; for a race, the evaluations of each lane
	Seed   Optional[uint64]

	Changes   []Change
	Bandwidth Optional[kde.Bandwidth]

	// Race has the samplers or step sizes that were listed with commas. Only ParseRace sets it.
	Race Race
}

// Race is the samplers and step sizes to compare. A list is nil unless several were given.
type Race struct {
	Samplers  []*sampler.Algorithm
	StepSizes []float64
}

// IsRace reports whether the spec lists several samplers or step sizes.
func (s Spec) IsRace() bool { return s.Race.Samplers != nil || s.Race.StepSizes != nil }

// Optional is a setting whose zero value is one that a user may ask for.
type Optional[T any] struct {
	Value T
	Given bool
}

// Some returns a setting that is given.
func Some[T any](value T) Optional[T] { return Optional[T]{Value: value, Given: true} }

// Or returns the setting if it is given, and otherwise the default.
func (o Optional[T]) Or(byDefault T) Optional[T] {
	if o.Given {
		return o
	}
	return Some(byDefault)
}

// FreshSeed returns a new seed that is short enough to type.
func FreshSeed() uint64 { return 1 + rand.Uint64N(999_999) }

// WithoutTuning leaves out the settings that suit only one sampler, density and number of chains.
func (s Spec) WithoutTuning() Spec {
	s.StepSize = Optional[float64]{}
	s.Start = Optional[Starts]{}
	s.Warmup = Optional[int]{}
	s.Tune = Optional[int]{}
	s.Changes = nil
	return s
}

// WithSampler picks a sampler, and leaves out the options that belong to others.
// A number of chains does not suit walkers, nor the other way round, so that is left out too.
func (s Spec) WithSampler(algorithm *sampler.Algorithm) Spec {
	if algorithm.Ensemble != s.HasEnsemble() {
		s.Chains = 0
	}
	s.Sampler = algorithm
	s.dropOptions(func(option sampler.Option) bool { return !algorithm.HasOption(option.Name) })
	return s
}

// WithDensity picks a density, and leaves out the options that were chosen to suit the old one.
func (s Spec) WithDensity(density Density) Spec {
	s.Density = density
	s.dropOptions(func(option sampler.Option) bool { return option.SetDefault != nil })
	return s
}

func (s *Spec) dropOptions(unwanted func(sampler.Option) bool) {
	for _, option := range SamplerOptions() {
		if unwanted(option) {
			option.Clear(&s.Options)
		}
	}
}
