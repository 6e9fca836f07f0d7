package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Purpose is what a run is for, which decides its defaults.
type Purpose int

// The purposes.
const (
	ToWatch Purpose = iota // one chain, until told to stop
	ToKeep                 // enough draws for an answer to trust
)

// Complete fills in every default, so that the spec means the same to any command, and checks
// that the settings go together. Its density must be as Density.Build returned it with the problem.
func (s Spec) Complete(problem *target.Problem, purpose Purpose) (Spec, error) {
	if err := s.defaultSampler(problem); err != nil {
		return s, err
	}
	if err := s.countStarts(); err != nil {
		return s, err
	}
	if problem.Islands > 0 {
		if err := s.completeIslands(problem, purpose); err != nil {
			return s, err
		}
	}
	if err := s.completeOptions(problem.Support); err != nil {
		return s, err
	}
	if s.Sampler.Ensemble {
		if err := s.completeEnsemble(problem, purpose); err != nil {
			return s, err
		}
	}
	if purpose == ToKeep {
		s.Draws = cmp.Or(s.Draws, 10_000)
	}
	if purpose == ToKeep || s.Density.Kind == Model {
		s.Chains = cmp.Or(s.Chains, 4)
	}
	s.Chains = cmp.Or(s.Chains, 1)
	isDefaultTarget := s.Density.Kind != Exec && s.Density.Text == target.Default
	if isDefaultTarget && s.Sampler.Name == sampler.Algorithms[0].Name {
		s.defaultToOpeningScreen(purpose)
	}
	s.Warmup = s.Warmup.Or(defaultWarmup(s.Sampler, len(problem.Support)))
	s.StepSize = s.StepSize.Or(AutoStep)
	if running := s.Density.Program; running != nil {
		s.Start = s.Start.Or(Starts{NamedStart(running.Names, running.Start)})
	}
	s.Start = s.Start.Or(Starts{defaultStart(problem, s.Chains)})
	s.Seed = s.Seed.Or(FreshSeed())
	return s, cmp.Or(s.checkWarmup(), s.checkStepSizes(), s.checkTargetAccept(), s.checkMistake())
}

func (s *Spec) defaultSampler(problem *target.Problem) (err error) {
	switch {
	case s.Sampler != nil:
	case s.Density.Prior && !s.asksForAChain() && canDraw(problem):
		s.Sampler, err = ParseSampler("exact")
	case s.Density.Kind == Exec:
		err = s.defaultForProgram(problem)
	case s.Density.Kind == Model:
		s.Sampler, err = ParseSampler("nuts")
	default:
		s.Sampler = &sampler.Algorithms[0]
	}
	return err
}

// completeIslands gives the sampler the form that it has on a ring of whole numbers.
func (s *Spec) completeIslands(problem *target.Problem, purpose Purpose) error {
	onRing, err := s.Sampler.On(problem.New())
	if err != nil {
		able := samplersThat(func(a sampler.Algorithm) bool {
			_, err := a.On(problem.New())
			return err == nil
		})
		return usage.InFlag("sampler", fmt.Errorf("%s: %w; try %s", s.Sampler.Name, err, able))
	}
	s.Sampler = &onRing
	if purpose == ToWatch { // there is nothing to tune, and the first hops are worth seeing
		s.Warmup = s.Warmup.Or(0)
	}
	noStep := fmt.Errorf("%s has no step size here: %s", onRing.Name, onRing.WhyNoKnob)
	switch {
	case s.StepSize.Value != AutoStep:
		return usage.InFlag("step-size", noStep)
	case s.TargetAccept > 0:
		return usage.InFlag("target-accept", noStep)
	case slices.ContainsFunc(s.Changes, Change.SetsStepSize):
		return usage.InFlag("changes", noStep)
	}
	return nil
}

// asksForAChain reports whether a setting is given that independent draws have no use for.
func (s *Spec) asksForAChain() bool {
	isSet := func(option sampler.Option) bool { return option.IsSet(s.Options) }
	return s.StepSize.Given || s.TargetAccept > 0 || slices.ContainsFunc(SamplerOptions(), isSet)
}

func canDraw(problem *target.Problem) bool {
	_, isDrawer := problem.New().(sampler.Drawer)
	return isDrawer
}

func hasGradient(problem *target.Problem) bool {
	_, isDifferentiable := problem.New().(sampler.Differentiable)
	return isDifferentiable
}

// completeOptions refuses the options of other samplers, and gives this one's their defaults.
func (s *Spec) completeOptions(support []sampler.Interval) error {
	for _, option := range SamplerOptions() {
		given := option.IsSet(s.Options)
		own := s.Sampler.HasOption(option.Name)
		if given && !own {
			owners := samplersWithOption(option.Name)
			err := fmt.Errorf("it goes with --sampler %s, not %s", owners, s.Sampler.Name)
			return usage.InFlag(option.Name, err)
		}
		if own && !given && option.SetDefault != nil {
			option.SetDefault(&s.Options, support)
		}
	}
	return nil
}

// defaultToOpeningScreen applies when the target and the sampler are both the default.
// One chain then starts from 2 with a step of 2 and no warm-up, unless tuning is asked for.
func (s *Spec) defaultToOpeningScreen(purpose Purpose) {
	asksForTuning := s.StepSize == Some(AutoStep) || s.TargetAccept > 0
	if purpose == ToWatch && !asksForTuning {
		s.Warmup = s.Warmup.Or(0)
	}
	if s.Warmup == Some(0) && !asksForTuning {
		s.StepSize = s.StepSize.Or(2)
	}
	if s.Chains == 1 {
		s.Start = s.Start.Or(Starts{{{Value: 2}}})
	}
}

// defaultStart is the problem's own start, if it has one. Several chains are always spread apart.
func defaultStart(problem *target.Problem, chains int) Start {
	if chains > 1 {
		return nil
	}
	var start Start
	for _, value := range problem.Start {
		start = append(start, StartValue{Value: value})
	}
	return start
}

func defaultWarmup(algorithm *sampler.Algorithm, dim int) int {
	const usual, perVariable, most = 1000, 500, 20_000
	if algorithm.Independent {
		return 0
	}
	if !algorithm.Diffuses {
		return usual
	}
	return max(usual, min(perVariable*(dim-1), most))
}

// checkWarmup checks the settings that count draws within warm-up.
func (s Spec) checkWarmup() error {
	warmup := s.Warmup.Value
	if s.Tune.Value > warmup {
		err := fmt.Errorf("must be at most %s, not %d", words.Count(warmup), s.Tune.Value)
		return usage.InFlag("tune", err)
	}
	for _, change := range s.Changes {
		if change.After < -warmup {
			err := fmt.Errorf("the draw in %q: must be at least %s, not %d",
				change.String(), words.Count(-warmup), change.After)
			return usage.InFlag("changes", err)
		}
	}
	return nil
}

// checkStepSizes checks that the sampler can move at each step size that is given.
func (s Spec) checkStepSizes() error {
	if s.StepSize.Value != AutoStep {
		if err := s.Sampler.CheckStepSize(s.StepSize.Value); err != nil {
			return usage.InFlag("step-size", err)
		}
	}
	for _, change := range s.Changes {
		if err := s.Sampler.CheckStepSize(change.Value); err != nil && change.SetsStepSize() {
			return usage.InFlag("changes", err)
		}
	}
	return nil
}

func (s Spec) checkTargetAccept() error {
	var err error
	switch {
	case s.TargetAccept == 0:
	case !s.Sampler.Rejects:
		err = fmt.Errorf("%s has no acceptance rate to aim for", s.Sampler.Name)
	case s.Sampler.Ensemble:
		err = fmt.Errorf("%s is not tuned: --step-size sets its %s", s.Sampler.Name, s.Sampler.Knob)
	case s.StepSize.Value != AutoStep:
		err = errors.New("a fixed --step-size is not tuned: give only one of the two")
	}
	return usage.InFlag("target-accept", err)
}

func (s Spec) checkMistake() error {
	canMake := func(a sampler.Algorithm) bool { return slices.Contains(a.Mistakes, s.Mistake) }
	if s.Mistake == "" || canMake(*s.Sampler) {
		return nil
	}
	err := fmt.Errorf("%s goes with --sampler %s", s.Mistake, samplersThat(canMake))
	return usage.InFlag("mistake", err)
}
