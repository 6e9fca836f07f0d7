package graph

import "gonum.org/v1/gonum/floats"

// cumulativeSum gives each element the sum of the elements up to it.
type cumulativeSum struct{}

// CumulativeSum returns the running totals of a vector.
func (b *Builder) CumulativeSum(x *Node) *Node {
	if x.Size() == 1 {
		return x
	}
	return b.operate(cumulativeSum{}, x.Shape, spanOfSums(x), gentle, x)
}

func (cumulativeSum) reads(_ *Node, i int, visit func(arg, from, to int)) { visit(0, 0, i+1) }

func (cumulativeSum) cost(n *Node) int { return n.Size() }

func (cumulativeSum) bound(s *intervalStep) {
	total := pointInterval(0)
	for i, element := range s.args[0] {
		total = intervalSum(total, element)
		s.out[i] = total
	}
}

func (cumulativeSum) newStep(memory binding) step {
	return &cumulativeSumStep{out: memory.out, x: memory.args[0]}
}

type cumulativeSumStep struct{ out, x slot }

func (s *cumulativeSumStep) forward(bool) { floats.CumSum(s.out.values, s.x.values) }

// backward gives each element the adjoints of all the totals that it is part of.
func (s *cumulativeSumStep) backward() {
	total := 0.0
	for i := len(s.out.adjoints) - 1; i >= 0; i-- {
		total += s.out.adjoints[i]
		s.x.adjoints[i] += total
	}
}
