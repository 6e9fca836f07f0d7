package graph

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/dist"
)

// This file has the operations that only a quick form uses. Each makes one number from vectors.

// overAllRows is embedded in each of them.
type overAllRows struct{}

func (overAllRows) bound(s *intervalStep) { s.out[0] = wholeLine }

func (overAllRows) reads(n *Node, _ int, visit func(arg, from, to int)) {
	for k, arg := range n.args {
		visit(k, 0, arg.Size())
	}
}

func (overAllRows) cost(n *Node) int { return len(n.args) * n.args[0].Size() }

// dotProduct is the sum of the products of two vectors' elements.
type dotProduct struct{ overAllRows }

func (b *Builder) dotProduct(x, y *Node) *Node {
	return b.operate(dotProduct{}, scalar, wholeLine, gentle, x, y)
}

func (dotProduct) newStep(memory binding) step {
	return &dotProductStep{out: memory.out, x: memory.args[0], y: memory.args[1]}
}

type dotProductStep struct{ out, x, y slot }

// forward takes only a constant zero times anything to be zero. Any other may be an underflow.
func (s *dotProductStep) forward(bool) {
	if s.x.constant {
		s.out.values[0] = dot(s.x.values, s.y.values)
	} else {
		s.out.values[0] = floats.Dot(s.x.values, s.y.values)
	}
}

func (s *dotProductStep) backward() {
	adjoint := s.out.adjoints[0]
	if s.x.isSameAs(&s.y) {
		floats.AddScaled(s.x.adjoints, 2*adjoint, s.x.values)
		return
	}
	if s.x.adjoints != nil {
		floats.AddScaled(s.x.adjoints, adjoint, s.y.values)
	}
	if s.y.adjoints != nil {
		floats.AddScaled(s.y.adjoints, adjoint, s.x.values)
	}
}

// sumOfCalls is the sum of a function of each element, for a function that has a summer.
type sumOfCalls struct {
	overAllRows
	f *Function
}

func (c sumOfCalls) newStep(memory binding) step {
	x := memory.args[0]
	return &sumOfCallsStep{
		summer:  c.f.summer,
		out:     memory.out,
		x:       x,
		slopes:  paddedBuffer(len(x.values)),
		scratch: paddedBuffer(len(x.values)),
	}
}

type sumOfCallsStep struct {
	summer          dist.Summer
	out, x          slot
	slopes, scratch []float64
}

func (s *sumOfCallsStep) forward(bool) {
	s.out.values[0] = s.summer(s.x.values, s.slopes, s.scratch)
}

func (s *sumOfCallsStep) backward() { floats.AddScaled(s.x.adjoints, s.out.adjoints[0], s.slopes) }

// sumOfLogSumExps is the sum over the rows of log(exp(a) + exp(b) + …).
type sumOfLogSumExps struct{ overAllRows }

func (sumOfLogSumExps) newStep(memory binding) step {
	rows := len(memory.args[0].values)
	s := &sumOfLogSumExpsStep{binding: memory}
	s.greatest = paddedBuffer(rows)
	s.totals = paddedBuffer(rows)
	for _, arg := range memory.args {
		s.columns = append(s.columns, arg.values)
		s.shares = append(s.shares, paddedBuffer(rows))
	}
	return s
}

type sumOfLogSumExpsStep struct {
	binding
	columns, shares  [][]float64
	greatest, totals []float64 // scratch
}

func (s *sumOfLogSumExpsStep) forward(bool) {
	s.out.values[0] = dist.SumLogSumExp(s.columns, s.shares, s.greatest, s.totals)
}

func (s *sumOfLogSumExpsStep) backward() {
	for k, arg := range s.args {
		if arg.adjoints != nil {
			floats.AddScaled(arg.adjoints, s.out.adjoints[0], s.shares[k])
		}
	}
}

// checkedSumOf returns the sum of some scalar terms. It is NaN where they are so much larger than
// their sum that their rounding errors could matter.
func (b *Builder) checkedSumOf(terms []term) *Node {
	constant := 0.0
	var args []*Node
	for _, t := range terms {
		if t.a.IsConstant() && t.b.IsConstant() {
			constant += t.weight * t.a.values[0] * t.b.values[0]
		} else {
			args = append(args, b.Number(t.weight), t.a, t.b)
		}
	}
	args = append(args, b.Number(constant), b.one(), b.one())
	return b.operate(sumOfProducts{checked: true}, scalar, wholeLine, gentle, args...)
}

type checkedSumStep struct{ scalarSumStep }

func (s *checkedSumStep) forward(bool) {
	// These keep the error below about 1e-7, or else below 1e-12 of the sum.
	const largestSize, mostCancelling = 1e9, 1e4
	sum, size := 0.0, 0.0
	for i := range s.terms {
		value := s.terms[i].value()
		sum += value
		size += math.Abs(value)
	}
	if size > largestSize && size > mostCancelling*math.Abs(sum) {
		sum = math.NaN()
	}
	s.out.values[0] = sum
}
