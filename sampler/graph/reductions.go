package graph

import (
	"math"
	"slices"

	"mixwell/internal/numeric"

	"gonum.org/v1/gonum/floats"
)

// Reduction is an operation that makes one number from a vector.
// Its value must never fall when an element rises, since interval arithmetic relies on that.
type Reduction struct {
	Name  string
	value func(xs []float64) float64
	// backward adds to the adjoint of each element, given the reduction's value y and its adjoint.
	backward func(xs, adjoints []float64, y, adjoint float64)
}

var (
	sumReduction = &Reduction{
		Name:  "sum",
		value: floats.Sum,
		backward: func(_, adjoints []float64, _, adjoint float64) {
			floats.AddConst(adjoint, adjoints)
		},
	}
	minReduction = &Reduction{
		Name:     "min",
		value:    slices.Min[[]float64],
		backward: toFirstEqual,
	}
	maxReduction = &Reduction{Name: "max", value: slices.Max[[]float64], backward: toFirstEqual}

	logSumExpReduction = &Reduction{Name: "logsumexp", value: floats.LogSumExp, backward: byShares}
)

// Reductions lists the reductions that a formula may call by name.
var Reductions = []*Reduction{
	sumReduction,
	logSumExpReduction,
	minReduction,
	maxReduction,
}

// toFirstEqual gives the adjoint to one element that equals the result. Any others may be copies.
func toFirstEqual(xs, adjoints []float64, y, adjoint float64) {
	if i := slices.Index(xs, y); i >= 0 {
		adjoints[i] += adjoint
	}
}

// byShares divides the adjoint of a log of a sum among the logs of its terms.
func byShares(xs, adjoints []float64, y, adjoint float64) {
	for i, x := range xs {
		adjoints[i] += numeric.Times(adjoint, math.Exp(x-y))
	}
}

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
	s.r.backward(s.x.values, s.x.adjoints, s.out.values[0], s.out.adjoints[0])
}
