package model

import (
	"errors"
	"fmt"
	"math"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
)

// This file says in the user's terms why a density has no value, or is zero.

const negativeDensity = "the density is negative"

// Explain names the function whose argument was outside its domain at x.
// Any other NaN comes from an overflow, for which it returns nil.
func (t *chainTarget) Explain(x []float64) error {
	if !math.IsNaN(t.LogDensity(x)) {
		return nil
	}
	fault := t.writtenMachine.Fault()
	switch {
	case fault.Constant && math.IsNaN(fault.Value):
		return constantFault(fault)
	case fault.DomainError != "":
		return t.domainFault(fault, x)
	}
	return nil
}

// ExplainZero names the line, and the row of the data, that leave no density at x.
func (t *chainTarget) ExplainZero(x []float64) error {
	if numeric.IsFinite(t.LogDensity(x)) {
		return nil
	}
	for _, p := range t.model.parameters {
		q := make([]float64, len(p.support))
		if p.constraint != "" && !p.transform().unconstrain(p, p.variablesIn(x), q) {
			return p.position.Errorf("%s is declared %s, but these values are not",
				p.name, p.constraint)
		}
	}
	fault := t.writtenMachine.Fault()
	switch {
	case fault.Position.Source == nil:
		return nil
	case fault.Constant && (fault.Row > 0 || fault.Family != ""):
		return constantFault(fault)
	case fault.DomainError != "":
		return t.domainFault(fault, x)
	case fault.Family != "":
		return fault.Position.Errorf("this %s has a density of %g%s at %s",
			fault.Family, math.Exp(fault.Value), inRow(fault), t.describePoint(x))
	}
	return nil
}

// CheckPrecision implements sampler.PrecisionChecker.
func (t *chainTarget) CheckPrecision(x []float64) error {
	q := make([]float64, len(x))
	t.Unconstrain(x, q)
	machine := t.unbounded.evaluateAsWritten(q, make([]float64, len(q)))
	if position, found := machine.LostPrecision(); found && position.Source != nil {
		return position.Errorf("a difference is lost in rounding")
	}
	return nil
}

func (t *chainTarget) domainFault(fault graph.Fault, x []float64) error {
	hints := t.model.hints
	remedy := "keep the chain away with " + hints.Bounds
	if fault.DomainError == negativeDensity {
		remedy += ", or use " + hints.LogDensity + " if the formula is a logarithm"
	}
	return fault.Position.Errorf("%s%s at %s: %s",
		fault.DomainError, inRow(fault), t.describePoint(x), remedy)
}

// constantFault is the error for a value that is not finite, whatever the parameters are.
func constantFault(fault graph.Fault) error {
	cause := fault.DomainError
	switch {
	case fault.Position.Source == nil:
		return errors.New("the density is negative or not a number, whatever its variables")
	case fault.Family != "":
		cause = fmt.Sprintf("this %s has a density of %g", fault.Family, math.Exp(fault.Value))
	case cause == "":
		cause = fmt.Sprintf("this is %g", fault.Value)
	}
	return fault.Position.Errorf("%s%s, whatever the parameters", cause, inRow(fault))
}

func inRow(fault graph.Fault) string {
	if fault.Row == 0 {
		return ""
	}
	return fmt.Sprintf(" in row %d", fault.Row)
}

// describePoint lists each variable with its value at x.
func (t *chainTarget) describePoint(x []float64) string {
	const digits = 4
	var parts []string
	for v, name := range t.model.variables {
		parts = append(parts, name+" = "+words.Number(x[v], digits))
	}
	return words.List(parts)
}
