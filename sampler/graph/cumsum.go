package graph

// cumulativeSum adds to each element the result for the element that is a stride before it.
type cumulativeSum struct{ stride int }

// CumulativeSum returns the running totals of a vector, or those along each row of a matrix.
func (b *Builder) CumulativeSum(x *Node) *Node {
	op := cumulativeSum{stride: 1}
	if x.IsMatrix() {
		op.stride = x.Rows
	}
	return b.operate(op, x.Shape, spanOfSums(x), gentle, x)
}

// reads is exact for a vector. For a matrix it takes in the other rows' earlier elements too.
func (c cumulativeSum) reads(_ *Node, i int, visit func(arg, from, to int)) {
	visit(0, i%c.stride, i+1)
}

func (cumulativeSum) cost(n *Node) int { return n.Size() }

func (c cumulativeSum) bound(s *intervalStep) {
	copy(s.out, s.args[0])
	for i := c.stride; i < len(s.out); i++ {
		s.out[i] = intervalSum(s.out[i-c.stride], s.out[i])
	}
}

func (c cumulativeSum) newStep(memory binding) step {
	return &cumulativeSumStep{stride: c.stride, out: memory.out, x: memory.args[0]}
}

type cumulativeSumStep struct {
	stride int
	out, x slot
}

func (s *cumulativeSumStep) forward(bool) {
	out := s.out.values
	copy(out, s.x.values)
	for i := s.stride; i < len(out); i++ {
		out[i] += out[i-s.stride]
	}
}

// backward passes each total's adjoint on to the total before it, and to its own element.
func (s *cumulativeSumStep) backward() {
	adjoints := s.out.adjoints
	for i := len(adjoints) - 1; i >= 0; i-- {
		s.x.adjoints[i] += adjoints[i]
		if i >= s.stride {
			adjoints[i-s.stride] += adjoints[i]
		}
	}
}
