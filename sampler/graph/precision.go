package graph

import (
	"math"

	"mixwell/sampler/syntax"
)

// LostPrecision looks in the last gradient's evaluation for the logarithm of a difference that is
// little more than rounding error. The builder rewrites many such differences, but cannot know all.
// It returns where that difference was written.
func (m *Machine) LostPrecision() (position syntax.Position, found bool) {
	const leastShare = 1e-13 // of its terms' size; the difference is then good to three digits
	for _, n := range m.program.nodes {
		f, isCall := n.op.(*Function)
		if !isCall || !f.isLogarithm {
			continue
		}
		arg := n.args[0]
		for i, adjoint := range m.slotOf(n).adjoints {
			// The logarithm is that of something of size exp(value).
			size := math.Exp(m.slotOf(n).values[i])
			if adjoint != 0 && size < leastShare*m.grossSize(f, arg, i) {
				return arg.position, true
			}
		}
	}
	return syntax.Position{}, false
}

// grossSize returns how large the terms are that add up to what a logarithm is taken of.
// It is zero if nothing is added.
func (m *Machine) grossSize(logarithm *Function, arg *Node, element int) float64 {
	size := indicator(logarithm == logAbs1pFunc)
	for _, t := range arg.terms() {
		a, b := m.slotOf(t.a), m.slotOf(t.b)
		size += math.Abs(t.weight * a.at(element) * b.at(element))
	}
	return size
}
