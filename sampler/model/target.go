package model

import (
	"encoding/binary"
	"math/rand/v2"

	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/target"
)

// compiledModel is a compiled formula or model. It never changes, so all the chains share it.
type compiledModel struct {
	schema
	natural   programs // of the variables themselves
	unbounded programs // of their unbounded coordinates
	// transform is the unbounded program of a flat density, for when only x is wanted.
	transform *graph.Program
	ancestry  *ancestry // nil unless it can make independent draws
	hints     Hints
}

// programs are what one pass has built.
type programs struct {
	logDensity *graph.Program // as it was written
	quick      *graph.Program // a quicker form of that, or nil; see graph.Builder.Quicken
	derived    *graph.Program
}

// The results of the log density's program in unbounded coordinates.
const (
	logDensityResult = iota
	logJacobianResult
	firstParameterResult
)

// programTarget is the log density that some programs give.
type programTarget struct {
	evaluator
	support []sampler.Interval
}

func newProgramTarget(p programs, support []sampler.Interval) programTarget {
	return programTarget{evaluator: evaluator{programs: p, summands: 1}, support: support}
}

func (t *programTarget) Support() []sampler.Interval { return t.support }

func (t *programTarget) LogDensity(x []float64) float64 { return t.LogDensityGradient(x, nil) }

func (t *programTarget) LogDensityGradient(x, gradient []float64) float64 {
	return t.evaluate(x, gradient).Result(logDensityResult)[0]
}

// chainTarget is a compiled model for one chain's own use.
type chainTarget struct {
	programTarget
	model     *compiledModel
	unbounded evaluator

	machines map[*graph.Program]*graph.Machine // those that give only values
	// Each observation that is replicated has a stream of its own, keyed by its number.
	streams map[int]*rand.ChaCha8
	seed    [3]uint64 // from SeedDerived
}

var (
	_ sampler.Differentiable   = (*chainTarget)(nil)
	_ sampler.Unbounded        = (*chainTarget)(nil)
	_ sampler.Explainer        = (*chainTarget)(nil)
	_ sampler.ZeroExplainer    = (*chainTarget)(nil)
	_ sampler.PrecisionChecker = (*chainTarget)(nil)
	_ target.Deriver           = (*chainTarget)(nil)
	_ sampler.Drawer           = (*priorTarget)(nil)
)

func (m *compiledModel) newTarget() *chainTarget {
	const summands = 2 // the log density and the Jacobian term
	return &chainTarget{
		programTarget: newProgramTarget(m.natural, m.support),
		unbounded:     evaluator{programs: m.unbounded, summands: summands},
		model:         m,
		machines:      map[*graph.Program]*graph.Machine{},
		streams:       map[int]*rand.ChaCha8{},
	}
}

func (m *compiledModel) newSamplerTarget() sampler.Target {
	if m.ancestry != nil {
		return &priorTarget{chainTarget: m.newTarget()}
	}
	return m.newTarget()
}

func (t *chainTarget) Evaluate(q, x, gradient []float64) (logDensity, logJacobian float64) {
	machine := t.unbounded.evaluate(q, gradient)
	t.model.readVariables(machine, x)
	return machine.Result(logDensityResult)[0], machine.Result(logJacobianResult)[0]
}

func (t *chainTarget) Constrain(q, x []float64) (logJacobian float64) {
	machine := t.valuesMachine(t.model.transform)
	machine.Evaluate(q)
	t.model.readVariables(machine, x)
	return machine.Result(logJacobianResult)[0]
}

// readVariables fills in x from a machine that has each parameter's value among its results.
func (s *schema) readVariables(machine *graph.Machine, x []float64) {
	for k, p := range s.parameters {
		values := machine.Result(firstParameterResult + k)
		for i, support := range p.support {
			// Rounding may have taken it just past a bound.
			value := values[i]
			if value < support.Lo {
				value = support.Lo
			} else if value > support.Hi {
				value = support.Hi
			}
			x[p.firstVariable+i] = value
		}
	}
}

func (t *chainTarget) Unconstrain(x, q []float64) (inside bool) {
	inside = true
	for _, p := range t.model.parameters {
		inside = p.transform().unconstrain(p, p.variablesIn(x), p.variablesIn(q)) && inside
	}
	return inside
}

// valuesMachine returns the target's machine for a program whose gradient is not needed.
func (t *chainTarget) valuesMachine(program *graph.Program) *graph.Machine {
	if t.machines[program] == nil {
		t.machines[program] = program.NewMachine(t.stream)
	}
	return t.machines[program]
}

func (t *chainTarget) Derive(x, derived []float64) { t.derive(t.model.natural.derived, x, derived) }

func (t *chainTarget) DeriveUnbounded(q, derived []float64) {
	t.derive(t.model.unbounded.derived, q, derived)
}

func (t *chainTarget) derive(program *graph.Program, inputs, derived []float64) {
	machine := t.valuesMachine(program)
	machine.Evaluate(inputs)
	for k := range program.Results() {
		derived = derived[copy(derived, machine.Result(k)):]
	}
}

func (t *chainTarget) SeedDerived(seed, chain, draw uint64) {
	t.seed = [...]uint64{seed, chain, draw}
	for observation, stream := range t.streams {
		stream.Seed(t.keyOf(observation))
	}
}

func (t *chainTarget) stream(observation int) *rand.Rand {
	if t.streams[observation] == nil {
		t.streams[observation] = rand.NewChaCha8(t.keyOf(observation))
	}
	return rand.New(t.streams[observation])
}

func (t *chainTarget) keyOf(observation int) (key [32]byte) {
	for i, part := range t.seed {
		binary.LittleEndian.PutUint64(key[8*i:], part)
	}
	binary.LittleEndian.PutUint64(key[8*len(t.seed):], uint64(observation))
	return key
}
