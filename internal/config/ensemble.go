package config

import (
	"cmp"
	"fmt"

	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// completeEnsemble gives an ensemble its own defaults, and checks that it has enough walkers.
// The walkers are the run's chains.
func (s *Spec) completeEnsemble(problem *target.Problem, purpose Purpose) error {
	const (
		usualWalkers       = 32
		walkersPerVariable = 3
		drawsInAll         = 160_000
	)
	dim := len(problem.Support)
	fewest := sampler.FewestWalkers(dim)
	s.Chains = cmp.Or(s.Chains, min(max(usualWalkers, walkersPerVariable*dim), MaxChains))
	if purpose == ToKeep {
		s.Draws = cmp.Or(s.Draws, drawsInAll/s.Chains)
	}
	if s.StepSize.Value == AutoStep {
		s.StepSize = Some[float64](sampler.DefaultStepSize)
	}
	s.Warmup = s.Warmup.Or(defaultWarmup(s.Sampler, dim))

	better := "slice"
	if hasGradient(problem) {
		better = "nuts"
	}
	switch {
	case fewest > MaxChains:
		return usage.InFlag("sampler", fmt.Errorf(
			"%s would need %s walkers for %s variables, and the limit is %d: try %s",
			s.Sampler.Name, words.Count(fewest), words.Count(dim), MaxChains, better))
	case s.Chains < fewest:
		return usage.InFlag("chains", fmt.Errorf(
			"%s needs at least %d walkers for %s, not %d: for fewer chains, try %s",
			s.Sampler.Name, fewest, words.Plural(dim, "variable"), s.Chains, better))
	}
	return nil
}

// HasEnsemble reports whether the spec names a sampler whose chains are walkers.
func (s Spec) HasEnsemble() bool { return s.Sampler != nil && s.Sampler.Ensemble }
