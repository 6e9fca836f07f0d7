package model

import (
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/sampler/graph"
)

// evaluator has the memory to evaluate a log density. Each machine is made when it is first needed.
type evaluator struct {
	programs programs
	summands int // how many results the gradient is of

	quickMachine, writtenMachine *graph.Machine
}

// evaluate runs the quick form, and then the density as it was written if that is needed.
// It fills in the gradient unless that is nil, and returns the machine that has the results.
func (e *evaluator) evaluate(inputs, gradient []float64) *graph.Machine {
	if e.programs.quick == nil {
		return e.evaluateAsWritten(inputs, gradient)
	}
	if e.quickMachine == nil {
		e.quickMachine = e.programs.quick.NewGradientMachine(e.summands)
	}
	run(e.quickMachine, inputs, gradient)
	if numeric.IsFinite(e.quickMachine.Result(logDensityResult)[0] + floats.Sum(gradient)) {
		return e.quickMachine
	}
	return e.evaluateAsWritten(inputs, gradient)
}

// evaluateAsWritten is like evaluate. Its machine can also say where in the text a fault lies.
func (e *evaluator) evaluateAsWritten(inputs, gradient []float64) *graph.Machine {
	if e.writtenMachine == nil {
		e.writtenMachine = e.programs.logDensity.NewGradientMachine(e.summands)
	}
	run(e.writtenMachine, inputs, gradient)
	return e.writtenMachine
}

func run(machine *graph.Machine, inputs, gradient []float64) {
	if gradient == nil {
		machine.Evaluate(inputs)
	} else {
		machine.EvaluateGradient(inputs, gradient)
	}
}
