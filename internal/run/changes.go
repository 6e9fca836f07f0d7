package run

import (
	"fmt"
	"slices"

	"mixwell/internal/config"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
)

// Change is something done to a run after At draws of each chain, warm-up included.
// It is of exactly one kind: it sets the step size, drops the first chain, or ends warm-up.
type Change struct {
	At       int
	StepSize float64      // the new step size, if it sets one
	To       []Coordinate // where the first chain goes, if it is a drop
}

// SetsStepSize reports whether the change gives every chain a new step size.
func (c Change) SetsStepSize() bool { return c.StepSize > 0 }

// Drops reports whether the change moves the first chain.
func (c Change) Drops() bool { return len(c.To) > 0 }

// EndsWarmup reports whether the change does nothing but make warm-up of all the draws so far.
func (c Change) EndsWarmup() bool { return !c.SetsStepSize() && !c.Drops() }

// Equal reports whether two changes do the same thing at the same draw.
func (c Change) Equal(other Change) bool {
	return c.At == other.At && c.StepSize == other.StepSize && slices.Equal(c.To, other.To)
}

func (c Change) isSameKind(other Change) bool {
	return c.SetsStepSize() == other.SetsStepSize() && c.Drops() == other.Drops()
}

// planChanges puts the spec's changes in order, and checks its drops.
// Warm-up is lengthened to reach the last drop, since no estimate may span one.
func (p *Plan) planChanges() error {
	for _, item := range p.Spec.Changes {
		if err := p.planChange(item); err != nil {
			return usage.InFlag("changes", err)
		}
	}
	sortChanges(p.Changes)
	for _, change := range p.Changes {
		if !change.Drops() {
			continue
		}
		if err := p.CanDrop(change.To...); err != nil {
			after := change.At - p.Spec.Warmup.Value
			return usage.InFlag("changes", fmt.Errorf("the drop at draw %d: %w", after, err))
		}
		p.Warmup = max(p.Warmup, change.At)
	}
	return nil
}

// planChange adds one of the spec's changes. Variables that are set at one draw make one drop.
func (p *Plan) planChange(item config.Change) error {
	at := p.Spec.Warmup.Value + item.After
	if item.SetsStepSize() {
		p.Changes = append(p.Changes, Change{At: at, StepSize: item.Value})
		return nil
	}
	variable := slices.Index(p.Problem.Names, item.Name)
	if variable < 0 {
		choices := slices.Concat(p.Problem.Names[:p.Dim()], []string{config.StepSizeName})
		return suggest.Unknown("name", item.Name, choices)
	}
	coordinate := Coordinate{Variable: variable, Value: item.Value}
	for i, change := range p.Changes {
		if change.Drops() && change.At == at {
			p.Changes[i].To = append(p.Changes[i].To, coordinate)
			return nil
		}
	}
	p.Changes = append(p.Changes, Change{At: at, To: []Coordinate{coordinate}})
	return nil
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
		case change.Drops() && change.At <= length:
			repeat.Warmup = max(repeat.Warmup, change.At)
			repeat.Changes = append(repeat.Changes, change)
		case change.SetsStepSize() && change.At < length:
			repeat.Changes = append(repeat.Changes, change)
		}
	}
	repeat.Draws = max(length-repeat.Warmup, 0)

	spec := &repeat.Spec
	spec.Warmup = config.Some(repeat.Warmup)
	spec.Draws = repeat.Draws
	spec.Changes = repeat.changesForSpec()
	// Warm-up may have been made longer than the stretch that tuned the sampler.
	spec.Tune = config.Optional[int]{}
	adapts := p.Config.StepSize == config.AutoStep || p.Algorithm.Ensemble // which rescues walkers
	if adapts && p.Config.Warmup != repeat.Warmup {
		spec.Tune = config.Some(p.Config.Warmup)
	}
	return &repeat
}

// changesForSpec returns the plan's changes as a spec has them: by name, and counted from the
// end of warm-up.
func (p *Plan) changesForSpec() []config.Change {
	var items []config.Change
	for _, change := range p.Changes {
		add := func(name string, value float64) {
			after := change.At - p.Warmup
			items = append(items, config.Change{After: after, Name: name, Value: value})
		}
		if change.SetsStepSize() {
			add(config.StepSizeName, change.StepSize)
		}
		for _, coordinate := range change.To {
			add(p.Problem.Names[coordinate.Variable], coordinate.Value)
		}
	}
	return items
}

// FixedStep returns the step size in force at the end of the run, or zero if tuning chose it.
func (p *Plan) FixedStep() float64 {
	step := p.Config.StepSize
	for _, change := range p.Changes {
		if change.SetsStepSize() && change.At < p.Warmup+p.Draws {
			step = change.StepSize
		}
	}
	return step
}
