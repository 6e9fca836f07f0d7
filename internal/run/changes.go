package run

import (
	"slices"

	"mixwell/internal/config"
)

// Change is something done to a run after At draws of each chain, warm-up included.
type Change struct {
	At       int
	StepSize float64 // the new step size; zero if the change ends warm-up instead
}

// EndsWarmup reports whether the change makes warm-up of all the draws so far.
func (c Change) EndsWarmup() bool { return c.StepSize == 0 }

// changesOf returns a complete spec's changes, in order.
func changesOf(spec config.Spec) []Change {
	var changes []Change
	for _, change := range spec.Changes {
		at := spec.Warmup.Value + change.After
		changes = append(changes, Change{At: at, StepSize: change.StepSize})
	}
	sortChanges(changes)
	return changes
}

func sortChanges(changes []Change) {
	slices.SortStableFunc(changes, func(a, b Change) int { return a.At - b.At })
}

// repeating returns the plan that repeats a run of so many draws in each chain,
// warm-up included, with the changes that were made on the way.
func (p *Plan) repeating(length int, changes []Change) *Plan {
	repeat := *p
	repeat.Changes = nil
	for _, change := range changes {
		switch {
		case change.EndsWarmup() && change.At <= length:
			repeat.Warmup = change.At
		case change.At < length:
			repeat.Changes = append(repeat.Changes, change)
		}
	}
	repeat.Draws = max(length-repeat.Warmup, 0)

	spec := &repeat.Spec
	spec.Warmup = config.Some(repeat.Warmup)
	spec.Draws = repeat.Draws
	spec.Changes = nil
	for _, change := range repeat.Changes {
		after := change.At - repeat.Warmup
		stepChange := config.StepChange{After: after, StepSize: change.StepSize}
		spec.Changes = append(spec.Changes, stepChange)
	}
	// Warm-up may have been made longer than the stretch that tuned the sampler.
	spec.Tune = config.Optional[int]{}
	if p.Config.StepSize == config.AutoStep && p.Config.Warmup != repeat.Warmup {
		spec.Tune = config.Some(p.Config.Warmup)
	}
	return &repeat
}

// FixedStep returns the step size in force at the end of the run, or zero if tuning chose it.
func (p *Plan) FixedStep() float64 {
	step := p.Config.StepSize
	for _, change := range p.Changes {
		if !change.EndsWarmup() && change.At < p.Warmup+p.Draws {
			step = change.StepSize
		}
	}
	return step
}
