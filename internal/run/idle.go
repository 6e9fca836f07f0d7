package run

import (
	"errors"
	"fmt"
	"slices"

	"mixwell/internal/config"
	"mixwell/internal/usage"
)

// IdleSettings returns a *usage.FlagError for each setting that was given, and cannot apply.
// The run goes ahead without it.
func (p *Plan) IdleSettings() []error {
	given, algorithm := p.Given, p.Algorithm
	var idle []error
	note := func(isIdle bool, setting string, why error) {
		if isIdle {
			idle = append(idle, usage.InFlag(setting, why))
		}
	}

	isFixed := given.StepSize.Given && given.StepSize.Value != config.AutoStep
	changesStep := slices.ContainsFunc(given.Changes, config.Change.SetsStepSize)
	noStep := fmt.Errorf("%s has no step size", algorithm.Name)
	note(isFixed && !algorithm.HasStepSize(), "step-size", noStep)
	note(changesStep && !algorithm.HasStepSize(), "changes", noStep)

	noWarmup := errors.New("there is no warm-up to tune in")
	isUntuned := p.Config.Warmup == 0 && algorithm.HasStepSize()
	note(isUntuned && given.StepSize.Given && !isFixed, "step-size", noWarmup)
	note(isUntuned && given.TargetAccept > 0, "target-accept", noWarmup)
	nothingToTune := isFixed && !algorithm.Ensemble || algorithm.Independent || algorithm.Hops
	note(given.Tune.Given && nothingToTune, "tune", errors.New("there is nothing to tune"))

	isTooLate := func(c Change) bool { return p.Draws > 0 && c.At > p.Warmup+p.Draws }
	note(slices.ContainsFunc(p.Changes, isTooLate), "changes",
		errors.New("one comes after the last draw"))
	note(algorithm.Independent && !given.Start.Value.AreSpread(), "start",
		fmt.Errorf("no draw of %s depends on it", algorithm.Name))
	note(p.Problem.Islands > 0 && given.Bandwidth.Given, "bandwidth",
		errors.New("visits are counted, not smoothed"))
	return idle
}
