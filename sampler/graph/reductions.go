package graph

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Reduction is an operation that makes one number from a vector.
// Its value must never fall when an element rises, since interval arithmetic relies on that.
type Reduction struct {
	Name  string
	value func(xs []float64) float64
	// derivative is in one element x, given the reduction's value y. It is nil if that is 1.
	derivative func(x, y float64) float64
}

var (
	sumReduction       = &Reduction{Name: "sum", value: floats.Sum}
	minReduction       = &Reduction{Name: "min", value: floats.Min, derivative: minMaxDerivative}
	logSumExpReduction = &Reduction{
		Name:       "logsumexp",
		value:      floats.LogSumExp,
		derivative: func(x, y float64) float64 { return math.Exp(x - y) },
	}
)

// Reductions lists the reductions that a formula may call by name.
var Reductions = []*Reduction{
	sumReduction,
	logSumExpReduction,
	minReduction,
	{Name: "max", value: floats.Max, derivative: minMaxDerivative},
}

// minMaxDerivative is 1 for an element that equals the result, and 0 for the others.
func minMaxDerivative(x, y float64) float64 { return indicator(x == y) }

// FindReduction returns the reduction of that name, or nil if there is none.
func FindReduction(name string) *Reduction {
	i := slices.IndexFunc(Reductions, func(r *Reduction) bool { return r.Name == name })
	if i < 0 {
		return nil
	}
	return Reductions[i]
}

// Reduce returns a reduction of all the elements of x.
func (b *Builder) Reduce(r *Reduction, x *Node) *Node {
	if x.Size() == 1 {
		return x
	}
	switch r {
	case logSumExpReduction:
		return b.operate(r, scalar, wholeLine, gentle, x)
	case sumReduction:
		if terms, ok := x.op.(density); ok {
			return b.sumOfDensity(terms, x)
		}
		return b.operate(r, scalar, spanOfSums(x), x.growth, x)
	}
	return b.operate(r, scalar, x.span, gentle, x)
}

// Sum returns the sum of the elements of x.
func (b *Builder) Sum(x *Node) *Node { return b.Reduce(sumReduction, x) }

// Least returns the least element of x.
func (b *Builder) Least(x *Node) *Node { return b.Reduce(minReduction, x) }

// spanOfSums holds every sum of one or more elements of x.
func spanOfSums(x *Node) interval {
	return intervalProduct(x.span, interval{Lo: 1, Hi: float64(x.Size())})
}

func (r *Reduction) reads(n *Node, _ int, visit func(arg, from, to int)) {
	visit(0, 0, n.args[0].Size())
}

func (r *Reduction) cost(n *Node) int { return n.args[0].Size() }

func (r *Reduction) bound(s *intervalStep) {
	elements := s.args[0]
	if slices.ContainsFunc(elements, isEmpty) {
		s.out[0] = emptyInterval
		return
	}
	lowerEnds := make([]float64, len(elements))
	upperEnds := make([]float64, len(elements))
	for i, element := range elements {
		lowerEnds[i] = element.Lo
		upperEnds[i] = element.Hi
	}
	s.out[0] = interval{Lo: r.value(lowerEnds), Hi: r.value(upperEnds)}
	if math.IsNaN(s.out[0].Lo) || math.IsNaN(s.out[0].Hi) {
		s.out[0] = wholeLine
	}
}

func (r *Reduction) newStep(memory binding) step {
	return &reductionStep{r: r, out: memory.out, x: memory.args[0]}
}

type reductionStep struct {
	r      *Reduction
	out, x slot
}

func (s *reductionStep) forward(bool) { s.out.values[0] = s.r.value(s.x.values) }

func (s *reductionStep) backward() {
	adjoint := s.out.adjoints[0]
	if s.r.derivative == nil {
		floats.AddConst(adjoint, s.x.adjoints)
		return
	}
	for i, x := range s.x.values {
		s.x.adjoints[i] += times(adjoint, s.r.derivative(x, s.out.values[0]))
	}
}
