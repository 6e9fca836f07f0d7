package graph

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// Function is an operation that works element by element, on one argument or on two.
type Function struct {
	elementwise
	Name string

	// A function of one argument sets these two. The derivative is also given y, the function's
	// value at x. It may be nil for a function that only steps between constant values.
	unary      func(x float64) float64
	derivative func(x, y float64) float64

	// withSlope takes the place of the derivative, if that shares most of its work with the value.
	withSlope func(x float64) (y, slope float64)

	// These are quicker ways, which a function of one argument may have, to work on a whole vector:
	// for the value and the slope at each element, and for the sum of the values.
	overVector func(xs, values, slopes []float64)
	summer     dist.Summer

	// A function of two arguments sets these two instead, in the same way.
	binary   func(a, b float64) float64
	partials func(a, b, y float64) (da, db float64)

	// domainError says what has gone wrong if finite arguments give a NaN.
	// If it is empty, a NaN is taken for an overflow.
	domainError string
	// rangeRule bounds the function's values over intervals.
	// It is nil for a function that is monotone in each argument everywhere.
	rangeRule rangeRule

	// isLogarithm is set for the logarithms that the builder takes of a value as a last resort.
	isLogarithm bool

	growth growth
	// keepsGrowth is set if the result is as far from ordinary sizes as the arguments are.
	keepsGrowth bool
}

// newFunctionWithSlope returns a monotone function of one argument.
func newFunctionWithSlope(withSlope func(x float64) (y, slope float64)) *Function {
	unary := func(x float64) float64 {
		y, _ := withSlope(x)
		return y
	}
	return &Function{unary: unary, withSlope: withSlope}
}

// withVectorForms gives a new function its quicker ways to work on a vector.
func (f *Function) withVectorForms(
	overVector func(xs, values, slopes []float64), summer dist.Summer,
) *Function {
	f.overVector = overVector
	f.summer = summer
	return f
}

// withRange gives a new function that is not monotone its rule for intervals.
func (f *Function) withRange(rule rangeRule) *Function {
	f.rangeRule = rule
	return f
}

// Arity returns the number of arguments.
func (f *Function) Arity() int {
	if f.unary != nil {
		return 1
	}
	return 2
}

// value evaluates the function. A function of one argument ignores b.
func (f *Function) value(a, b float64) float64 {
	if f.unary != nil {
		return f.unary(a)
	}
	return f.binary(a, b)
}

// FindFunction returns the function of that name in a table, or nil if there is none.
func FindFunction(table []*Function, name string) *Function {
	i := slices.IndexFunc(table, func(f *Function) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return table[i]
}

// summerFor returns the function's summer, or nil if it has none that suits the argument.
func (f *Function) summerFor(x *Node) dist.Summer {
	if f == logAbsFunc && !x.isNonNegative() {
		return nil
	}
	return f.summer
}

func (f *Function) newStep(memory binding) step {
	out := memory.out
	if f == expFunc && !memory.args[0].constant {
		return &expStep{out: out, x: memory.args[0]}
	}
	if f.withSlope != nil {
		return &slopeStep{f: f, out: out, x: memory.args[0], slopes: paddedBuffer(len(out.values))}
	}
	if f.unary != nil {
		return &unaryStep{f: f, out: memory.out, x: memory.args[0]}
	}
	return &binaryStep{f: f, out: memory.out, a: memory.args[0], b: memory.args[1]}
}

type unaryStep struct {
	f      *Function
	out, x slot
}

func (s *unaryStep) forward(bool) {
	unary := s.f.unary
	out := s.out.values
	for i, x := range s.x.values[:len(out)] {
		out[i] = unary(x)
	}
}

func (s *unaryStep) backward() {
	derivative := s.f.derivative
	if derivative == nil {
		return
	}
	for i, adjoint := range s.out.adjoints {
		s.x.adjoints[i] += numeric.Times(adjoint, derivative(s.x.values[i], s.out.values[i]))
	}
}

// expStep is a quicker step for the exponential, which is its own slope.
type expStep struct{ out, x slot }

func (s *expStep) forward(bool) { dist.Exps(s.x.values, s.out.values) }
func (s *expStep) backward()    { addProducts(s.x.adjoints, 1, s.out.values, s.out.adjoints) }

// slopeStep keeps the slopes that its forward pass has found.
type slopeStep struct {
	f      *Function
	out, x slot
	slopes []float64
}

func (s *slopeStep) forward(bool) {
	if s.f.overVector != nil {
		s.f.overVector(s.x.values, s.out.values, s.slopes)
		return
	}
	withSlope := s.f.withSlope
	for i, x := range s.x.values {
		s.out.values[i], s.slopes[i] = withSlope(x)
	}
}

func (s *slopeStep) backward() { addProducts(s.x.adjoints, 1, s.slopes, s.out.adjoints) }

type binaryStep struct {
	f         *Function
	out, a, b slot
}

func (s *binaryStep) forward(bool) {
	binary := s.f.binary
	for i := range s.out.values {
		s.out.values[i] = binary(s.a.at(i), s.b.at(i))
	}
}

func (s *binaryStep) backward() {
	partials := s.f.partials
	if partials == nil {
		return
	}
	for i, adjoint := range s.out.adjoints {
		da, db := partials(s.a.at(i), s.b.at(i), s.out.values[i])
		s.a.addAdjoint(i, numeric.Times(adjoint, da))
		s.b.addAdjoint(i, numeric.Times(adjoint, db))
	}
}

func (f *Function) bound(s *intervalStep) {
	for i := range s.out {
		a, b := s.arg(0, i), s.arg(len(s.args)-1, i)
		s.out[i] = f.rangeOver(a, b)
		if s.mayBeNaN || isEmpty(a) || isEmpty(b) {
			s.mayBeNaN = true
			s.out[i] = union(s.out[i], f.rangeGivenNaN())
		} else {
			s.mayBeNaN = f.mayLeaveDomain(a, b)
		}
	}
}

// rangeGivenNaN returns the values that the function can have even though an argument is NaN.
// A comparison always has one. So does a power, with an exponent of 0 or a base of 1.
func (f *Function) rangeGivenNaN() interval {
	nan := math.NaN()
	if f.Arity() == 1 {
		return spanning(f.unary(nan))
	}
	return spanning(f.binary(nan, 0), f.binary(0, nan), f.binary(1, nan))
}

// mayLeaveDomain reports whether some arguments in a and b may be outside the function's domain.
func (f *Function) mayLeaveDomain(a, b interval) bool {
	if f.domainError == "" {
		return false
	}
	if f == powerFunc && a.Lo < 0 && !b.IsPoint() {
		return true // there are fractional exponents between the ends
	}
	return math.IsNaN(f.value(a.Lo, b.Lo)) || math.IsNaN(f.value(a.Hi, b.Hi))
}
