package graph

import (
	"math"
	"slices"
)

// Apply returns a function of its arguments.
func (b *Builder) Apply(f *Function, args ...*Node) *Node {
	x := args[0]
	switch {
	case f == logFunc:
		return b.Log(x, logOfNegative)
	case f == logitFunc:
		return b.Logit(x, f.domainError)
	case f == expFunc:
		return b.Exp(x)
	case f == expm1Func:
		return b.Negate(b.oneMinusExp(x))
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
func (b *Builder) Exp(x *Node) *Node {
	if x.isCallOf(logInvLogitFunc) {
		return b.InvLogit(x.args[0])
	}
	return b.apply(expFunc, x)
}

// InvLogit returns 1/(1 + exp(-x)).
func (b *Builder) InvLogit(x *Node) *Node { return b.apply(invLogitFunc, x) }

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
	if y.isPlainNumber() && !x.IsConstant() && isNormal(1/y.values[0]) && !b.DividesExactly {
		return b.Scale(x, 1/y.values[0])
	}
	if y.op == operation(sumReduction) && y.args[0] == x && x.isCallOf(expFunc) {
		return b.Exp(b.LogSoftmax(x.args[0]))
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

// LogSoftmax returns x - logsumexp(x). With the greatest term of that sum scaled to 1, it is 1 and
// a rest. The rest is kept apart, so that a share next to 1 keeps its complement.
func (b *Builder) LogSoftmax(x *Node) *Node {
	logTerms := b.Total(x, b.Negate(b.Reduce(maxReduction, x)))
	isGreatest := b.Compare("==", logTerms, b.Number(0))
	lessOne := b.Choose(isGreatest, b.apply(expm1Func, logTerms), b.Exp(logTerms))
	rest := b.Total(b.Sum(isGreatest), b.Number(-1), b.Sum(lessOne))
	return b.Total(logTerms, b.Negate(b.apply(log1pFunc, rest)))
}

// logShare rewrites x - logsumexp(…), where x is in that sum, so that it does not cancel when x
// is by far the greatest. It returns nil for any other difference.
func (b *Builder) logShare(x, logSum *Node) *Node {
	switch {
	case logSum.op == operation(logSumExpReduction) && logSum.args[0] == x:
		return b.LogSoftmax(x)
	case logSum.isCallOf(logSumExpFunc) && slices.Contains(logSum.args, x):
		other := logSum.args[1-slices.Index(logSum.args, x)]
		return b.apply(logInvLogitFunc, b.Subtract(x, other))
	}
	return nil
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
