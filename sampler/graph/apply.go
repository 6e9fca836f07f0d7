package graph

import (
	"math"
	"slices"
)

// Function is an operation that works element by element, on one argument or on two.
type Function struct {
	elementwise
	Name string

	// A function of one argument sets these two. The derivative is also given y, the function's
	// value at x. It may be nil for a function that only steps between constant values.
	unary      func(x float64) float64
	derivative func(x, y float64) float64

	// A function of two arguments sets these two instead, in the same way.
	binary   func(a, b float64) float64
	partials func(a, b, y float64) (da, db float64)

	// domainError says what has gone wrong if finite arguments give a NaN.
	// If it is empty, a NaN is taken for an overflow.
	domainError string
	// rangeRule bounds the function's values over intervals.
	// It is nil for a function that is monotone in each argument everywhere.
	rangeRule rangeRule

	growth growth
	// keepsGrowth is set if the result is as far from ordinary sizes as the arguments are.
	keepsGrowth bool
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

// Apply returns a function of its arguments.
func (b *Builder) Apply(f *Function, args ...*Node) *Node {
	x := args[0]
	switch {
	case f == logFunc:
		return b.Log(x, logOfNegative)
	case f == logitFunc:
		return b.Logit(x, f.domainError)
	case f == log1pFunc && x.growth != gentle:
		return b.Log(b.Add(b.one(), x), logOfNegative)
	case f == log10Func && x.growth != gentle:
		return b.Scale(b.Log(x, logOfNegative), math.Log10E)
	}
	return b.apply(f, args...)
}

// apply returns a function of its arguments, worked out just as it is written.
func (b *Builder) apply(f *Function, args ...*Node) *Node {
	g := f.growth
	if f.keepsGrowth {
		g = max(g, greatestGrowth(args...))
	}
	return b.applyWithGrowth(f, g, args...)
}

func (b *Builder) applyWithGrowth(f *Function, g growth, args ...*Node) *Node {
	span := union(f.rangeOver(args[0].span, args[len(args)-1].span), f.rangeGivenNaN())
	return b.operate(f, b.CommonShape(args...), span, g, args...)
}

// Exp returns exp(x).
func (b *Builder) Exp(x *Node) *Node { return b.apply(expFunc, x) }

// InvLogit returns 1/(1 + exp(-x)).
func (b *Builder) InvLogit(x *Node) *Node { return b.apply(invLogitFunc, x) }

// Log1p returns log(1 + x).
func (b *Builder) Log1p(x *Node) *Node { return b.apply(log1pFunc, x) }

// Sqrt returns the square root of x.
func (b *Builder) Sqrt(x *Node) *Node { return b.apply(sqrtFunc, x) }

// Max returns the greater of x and y.
func (b *Builder) Max(x, y *Node) *Node { return b.apply(maxFunc, x, y) }

// Min returns the lesser of x and y.
func (b *Builder) Min(x, y *Node) *Node { return b.apply(minFunc, x, y) }

// LogSumExp returns log(exp(x) + exp(y)).
func (b *Builder) LogSumExp(x, y *Node) *Node { return b.apply(logSumExpFunc, x, y) }

// Compare returns 1 where a comparison such as "<=" holds, and 0 elsewhere.
func (b *Builder) Compare(operator string, x, y *Node) *Node {
	return b.apply(FindFunction(comparisons, operator), x, y)
}

// OfOrdinarySize declares that a new call of Exp or InvLogit will seldom overflow or underflow.
// Sums of it are then added up directly, and not in logarithms, which is slower.
func (b *Builder) OfOrdinarySize(n *Node) *Node {
	n.growth = min(n.growth, mild)
	return n
}

// Divide returns x/y.
func (b *Builder) Divide(x, y *Node) *Node {
	if y.isPlainNumber() && !x.IsConstant() && isNormal(1/y.values[0]) {
		return b.Scale(x, 1/y.values[0])
	}
	if logistic := b.asLogistic(x, y); logistic != nil {
		return logistic
	}
	return b.apply(divideFunc, x, y)
}

// asLogistic rewrites a quotient such as exp(a)/(1 + exp(a)), whose parts can overflow, as
//
//	u/(u + v) = inv_logit(log u - log v)
//
// It returns nil if the quotient is not a multiple of that.
func (b *Builder) asLogistic(numerator, denominator *Node) *Node {
	terms := denominator.terms()
	if len(terms) != 2 || denominator.growth != steep {
		return nil
	}
	parts := [2]*Node{b.sumOf(terms[0]), b.sumOf(terms[1])}
	if !parts[0].isNonNegative() || !parts[1].isNonNegative() {
		return nil
	}
	// A term that the numerator shares is tried before a number, by which anything divides.
	for _, isNumber := range []bool{false, true} {
		for i, t := range terms {
			multiple := b.exactQuotient(b.asTerm(numerator), t)
			if t.isNumber() != isNumber || multiple == nil {
				continue
			}
			logOdds := b.Subtract(b.Log(parts[i], ""), b.Log(parts[1-i], ""))
			return b.Multiply(multiple, b.InvLogit(logOdds))
		}
	}
	return nil
}

// exactQuotient returns x/y if x has each of y's factors, and otherwise nil.
func (b *Builder) exactQuotient(x, y term) *Node {
	factors := []*Node{x.a, x.b}
	for _, factor := range []*Node{y.a, y.b} {
		i := slices.Index(factors, factor)
		switch {
		case i >= 0:
			factors[i] = b.one()
		case !factor.equals(1):
			return nil
		}
	}
	if !isNormal(x.weight / y.weight) {
		return nil
	}
	return b.Scale(b.Multiply(factors[0], factors[1]), x.weight/y.weight)
}

// Power returns base^exponent.
func (b *Builder) Power(base, exponent *Node) *Node {
	const highestSafeExponent = 4
	switch {
	case exponent.equals(1):
		return base
	case exponent.equals(2):
		return b.Multiply(base, base)
	case exponent.equals(-1):
		return b.Divide(b.one(), base)
	case exponent.IsNumber() && exponent.Within(-highestSafeExponent, highestSafeExponent):
		return b.applyWithGrowth(powerFunc, base.growth, base, exponent)
	}
	return b.applyWithGrowth(powerFunc, steep, base, exponent)
}

func (f *Function) newStep(memory binding) step {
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
		s.x.adjoints[i] += times(adjoint, derivative(s.x.values[i], s.out.values[i]))
	}
}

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
		s.a.addAdjoint(i, times(adjoint, da))
		s.b.addAdjoint(i, times(adjoint, db))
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
