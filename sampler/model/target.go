package model

import (
	"errors"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// compiledModel is a compiled formula or model. It never changes, so all the chains share it.
type compiledModel struct {
	logDensity *program
	reported   *program // nil if the model reports nothing
	variables  []string
	support    []sampler.Interval
	hints      Hints
}

// chainTarget is a compiled model with the memory to evaluate it, for one chain's own use.
type chainTarget struct {
	model      *compiledModel
	logDensity *machine
	reported   *machine // nil if the model reports nothing
}

var (
	_ sampler.Differentiable = (*chainTarget)(nil)
	_ sampler.Explainer      = (*chainTarget)(nil)
	_ target.Deriver         = (*chainTarget)(nil)
)

func (m *compiledModel) newTarget() *chainTarget {
	t := &chainTarget{model: m, logDensity: newMachine(m.logDensity)}
	if m.reported != nil {
		t.reported = newMachine(m.reported)
	}
	return t
}

func (t *chainTarget) Support() []sampler.Interval { return t.model.support }

func (t *chainTarget) LogDensity(x []float64) float64 {
	t.logDensity.evaluate(x)
	return t.logDensity.result()
}

func (t *chainTarget) LogDensityGradient(x, gradient []float64) float64 {
	t.logDensity.evaluateGradient(x, gradient)
	return t.logDensity.result()
}

func (t *chainTarget) Derive(x, derived []float64) {
	t.reported.evaluate(x)
	filled := 0
	for _, values := range t.reported.outputs {
		filled += copy(derived[filled:], values)
	}
}

// Explain names the function whose argument was outside its domain at x.
// Any other NaN comes from an overflow, for which it returns nil.
func (t *chainTarget) Explain(x []float64) error {
	t.logDensity.evaluate(x)
	origin, i := t.logDensity.originOfNaN()
	if origin == nil {
		return errors.New("the density is negative or not a number, whatever its variables")
	}
	if origin.kind != applyNode {
		return nil
	}
	domainError := origin.function.domainError
	finiteArguments := numeric.IsFinite(origin.a.at(i)) && numeric.IsFinite(origin.b.at(i))
	if domainError == "" || !finiteArguments {
		return nil
	}
	hints := t.model.hints
	remedy := "keep the chain away with " + hints.Bounds
	if domainError == negativeDensity {
		remedy += ", or use " + hints.LogDensity + " if the formula is a logarithm"
	}
	return origin.node.position.Errorf("%s at %s: %s", domainError, t.describePoint(x), remedy)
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
