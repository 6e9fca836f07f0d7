package model

import (
	"cmp"

	"mixwell/sampler"
)

// UseOnlyWrittenForm makes a model's target ignore the quick form of its density.
func UseOnlyWrittenForm(density sampler.Target) {
	if t, ok := density.(*chainTarget); ok {
		t.programs.quick = nil
		t.unbounded.programs.quick = nil
	}
}

// HasUsedWrittenForm reports whether the quick form has ever failed a model's target.
func HasUsedWrittenForm(density sampler.Target) bool {
	t, ok := density.(*chainTarget)
	return ok && (t.writtenMachine != nil || t.unbounded.writtenMachine != nil)
}

// QuickCost returns roughly how many elements the quick form works on.
func QuickCost(density sampler.Target) int {
	if t, ok := density.(*chainTarget); ok {
		programs := t.unbounded.programs
		return cmp.Or(programs.quick, programs.logDensity).Cost()
	}
	return 0
}
