package graph

import (
	"math"

	"mixwell/sampler/syntax"
)

// LostPrecision looks in the last gradient's evaluation for the logarithm of a difference that is
// little more than rounding error. The builder rewrites many such differences, but cannot know all.
// It returns where that difference was written.
func (m *Machine) LostPrecision() (position syntax.Position, found bool) {
	for _, n := range m.program.nodes {
		f, isCall := n.op.(*Function)
		if isCall && f.isLogarithm && m.isMostlyRounding(n) {
			return n.args[0].position, true
		}
	}
	return syntax.Position{}, false
}

// isMostlyRounding reports whether, in some element that counts towards the result, a logarithm is
// taken of a sum that is tiny beside its own terms.
func (m *Machine) isMostlyRounding(logarithm *Node) bool {
	const leastShare = 1e-13 // of the terms' size; the sum is then good to three digits
	var terms []boundTerm
	for _, t := range logarithm.args[0].terms() {
		terms = append(terms, boundTerm{weight: t.weight, a: m.slotOf(t.a), b: m.slotOf(t.b)})
	}
	added := indicator(logarithm.isCallOf(logAbs1pFunc)) // by the function itself
	out := m.slotOf(logarithm)
	for i, adjoint := range out.adjoints {
		sizeOfTerms := added
		for k := range terms {
			t := &terms[k]
			sizeOfTerms += math.Abs(t.weight * t.a.at(i) * t.b.at(i))
		}
		if adjoint != 0 && math.Exp(out.values[i]) < leastShare*sizeOfTerms {
			return true
		}
	}
	return false
}
