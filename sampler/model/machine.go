package model

import (
	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/dist"
)

// machine runs a program. All its memory is laid out in advance, so an evaluation allocates
// nothing.
type machine struct {
	program  *program
	steps    []step      // one for each of the program's nodes
	values   []float64   // the variables, and then the output of each step
	adjoints []float64   // the derivative of the first result in each of the values
	outputs  [][]float64 // the values of each of the program's results
	first    slot        // the first result, which is the one that is differentiated
}

// slot is where one machine keeps a node's values and their adjoints.
type slot struct {
	values   []float64
	adjoints []float64 // nil for a constant
	// mask is applied to every index. For a vector it has all bits set. For a scalar it is 0, so
	// that every index finds the one value, with no branch.
	mask int
}

func (s *slot) isScalar() bool { return s.mask == 0 }

// at returns element i of a vector, or the value of a scalar.
func (s *slot) at(i int) float64 { return s.values[i&s.mask] }

// step is one node of a program, with the slots of its output and its arguments.
type step struct {
	kind       nodeKind
	out        slot
	a, b, c, d slot // arguments that the node lacks are the constant 0
	node       *node

	function *function    // for an applyNode
	density  dist.Density // for a densityNode
	// summer is the density again, if it can sum all the elements in one call.
	// It leaves in dLocation each element's derivative in its location.
	summer    dist.Summer
	dLocation []float64
}

func (s *step) args() [maxArguments]*slot { return [...]*slot{&s.a, &s.b, &s.c, &s.d} }

// longestArgument returns the number of elements in the step's longest argument.
func (s *step) longestArgument() int {
	return max(len(s.a.values), len(s.b.values), len(s.c.values), len(s.d.values))
}

// paddedBuffer returns a buffer with unused room after it. Without that, the small buffers of
// chains on different cores could share a cache line, and slow each other down.
func paddedBuffer(size int) []float64 {
	const padding = 16
	return make([]float64, size, size+padding)
}

func newMachine(p *program) *machine {
	size := p.dim
	offsets := map[*node]int{}
	for _, n := range p.nodes {
		offsets[n] = size
		size += n.size
	}
	m := &machine{program: p, values: paddedBuffer(size)}
	if p.dim > 0 {
		m.adjoints = paddedBuffer(size)
	}
	for _, n := range p.nodes {
		m.steps = append(m.steps, m.newStep(n, offsets))
	}
	for _, n := range p.results {
		m.outputs = append(m.outputs, m.slotOf(n, offsets).values)
	}
	m.first = m.slotOf(p.results[0], offsets)
	return m
}

// slotOf returns a node's slot, given where the output of each step begins in m.values.
func (m *machine) slotOf(n *node, offsets map[*node]int) slot {
	var s slot
	if n.size > 1 {
		s.mask = -1
	}
	if n.kind == constantNode {
		s.values = n.values
		return s
	}
	start := offsets[n]
	if n.kind == parameterNode {
		start = n.offset
	}
	s.values = m.values[start : start+n.size]
	if m.adjoints != nil {
		s.adjoints = m.adjoints[start : start+n.size]
	}
	return s
}

func (m *machine) newStep(n *node, offsets map[*node]int) step {
	s := step{kind: n.kind, node: n, out: m.slotOf(n, offsets), function: n.function}
	for i, arg := range s.args() {
		*arg = zeroSlot
		if i < len(n.args) {
			*arg = m.slotOf(n.args[i], offsets)
		}
	}
	if n.kind == densityNode {
		s.setDensity(n.family.New())
	}
	return s
}

// Slots for constants. They are only ever read, so all machines share them.
var (
	zeroSlot     = slot{values: []float64{0}}
	oneSlot      = slot{values: []float64{1}}
	minusOneSlot = slot{values: []float64{-1}}
)

func (s *step) setDensity(density dist.Density) {
	s.density = density
	summer, canSum := density.(dist.Summer)
	// A Summer gives one derivative for all the scales together. That will not do for a vector
	// of scales that depends on parameters.
	scale := &s.c
	oneDerivativeWillDo := scale.isScalar() || scale.adjoints == nil
	if size := s.longestArgument(); canSum && size > 1 && oneDerivativeWillDo {
		s.summer = summer
		s.dLocation = paddedBuffer(size)
	}
}

// result returns the value of the first result, which must be a scalar, at the last evaluation.
func (m *machine) result() float64 { return m.first.values[0] }

// evaluate runs the program at x.
func (m *machine) evaluate(x []float64) { m.forward(x, false) }

// forward runs the steps in order. If differentiate is set, each density also adds to the
// adjoints of its arguments, since it works out its derivatives along with its value.
func (m *machine) forward(x []float64, differentiate bool) {
	for i, value := range x { //nolint:staticcheck // for a few numbers, a loop beats calling copy
		m.values[i] = value
	}
	for k := range m.steps {
		s := &m.steps[k]
		out := s.out.values
		switch s.kind {
		case linearNode:
			if len(out) == 1 {
				out[0] = s.a.values[0]*s.b.values[0] + s.c.values[0]
			} else {
				s.linearVector()
			}
		case applyNode:
			if unary := s.function.unary; unary != nil {
				for i := range out {
					out[i] = unary(s.a.at(i))
				}
			} else {
				for i := range out {
					out[i] = s.function.binary(s.a.at(i), s.b.at(i))
				}
			}
		case chooseNode:
			for i := range out {
				out[i] = s.chosen(i).at(i)
			}
		case gatherNode:
			for i, from := range s.node.indices {
				out[i] = s.a.values[from]
			}
		case reduceNode:
			out[0] = s.node.reduction.value(s.a.values)
		case densityNode:
			out[0] = s.logDensity(differentiate)
		}
	}
}

// linearVector works out a·b + c where the result is a vector.
// The commonest mixes of vectors and scalars have faster loops of their own.
func (s *step) linearVector() {
	out := s.out.values
	a, b, c := s.a.values, s.b.values, s.c.values
	if len(a) == 1 {
		a, b = b, a // if one factor is a scalar, it is now b
	}
	switch {
	case len(b) == 1 && len(c) == 1:
		factor := b[0]
		term := c[0]
		for i, x := range a[:len(out)] {
			out[i] = x*factor + term
		}
	case len(b) == 1 && len(a) > 1:
		floats.AddScaledTo(out, c, b[0], a)
	default:
		for i := range out {
			out[i] = s.a.at(i)*s.b.at(i) + s.c.at(i)
		}
	}
}

// chosen returns the branch that a chooseNode takes for element i.
func (s *step) chosen(i int) *slot {
	if s.a.at(i) != 0 {
		return &s.b
	}
	return &s.c
}

// logDensity returns the log density summed over the elements.
//
// A density is only ever added to the result, so its own adjoint is always 1. Its derivatives
// can therefore go straight into its arguments' adjoints, before the backward pass.
func (s *step) logDensity(differentiate bool) float64 {
	if s.summer != nil {
		x, location, scale := &s.a, &s.b, &s.c
		sum, dScale := s.summer.Sum(x.values, location.values, scale.values, s.dLocation)
		if differentiate {
			// The derivative in x is minus that in the location.
			x.addAdjoints(s.dLocation, &minusOneSlot)
			location.addAdjoints(s.dLocation, &oneSlot)
			scale.addAdjoint(0, dScale)
		}
		return sum
	}
	sum := 0.0
	for i := range s.longestArgument() {
		term, da, db, dc, dd := s.density.Eval(s.a.at(i), s.b.at(i), s.c.at(i), s.d.at(i))
		sum += term
		if differentiate {
			s.a.addAdjoint(i, da)
			s.b.addAdjoint(i, db)
			s.c.addAdjoint(i, dc)
			s.d.addAdjoint(i, dd)
		}
	}
	return sum
}
