package model

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"mixwell/sampler/dist"
)

// function works element by element on one or two values.
type function struct {
	name  string
	arity int
	value func(a, b float64) float64
	// slopes returns the derivatives, given the value v. It is nil for a step function.
	slopes      func(a, b, v float64) (da, db float64)
	nonNegative bool
	// domain says what a NaN from finite arguments means. Without it, a NaN is an overflow.
	domain string
	// ranger bounds its values over intervals.
	ranger ranger
}

func unary(name string, value func(float64) float64, slope func(x, v float64) float64) *function {
	return &function{
		name: name, arity: 1, ranger: everywhereMonotone,
		value:  func(x, _ float64) float64 { return value(x) },
		slopes: func(x, _, v float64) (float64, float64) { return slope(x, v), 0 },
	}
}

func binary(name string, value func(a, b float64) float64, slopes func(a, b, v float64) (float64, float64)) *function {
	return &function{name: name, arity: 2, value: value, slopes: slopes, ranger: everywhereMonotone}
}

func comparison(name string, holds func(a, b float64) bool) *function {
	return binary(name, func(a, b float64) float64 {
		if holds(a, b) {
			return 1
		}
		return 0
	}, nil).positive()
}

func (f *function) positive() *function { f.nonNegative = true; return f }

func (f *function) undefined(domain string) *function { f.domain = domain; return f }

// ranged is for a function that is not monotone in each argument everywhere.
func (f *function) ranged(r ranger) *function { f.ranger = r; return f }

func reciprocal(x, _ float64) float64 { return 1 / x }

// which gives the slopes of min and max: all to the argument that won.
func which(a, _, v float64) (float64, float64) {
	if a == v {
		return 1, 0
	}
	return 0, 1
}

const (
	negativeLog = "the logarithm of a negative number"
	beyondOne   = "an inverse function of a number outside its range"
)

// The functions that the compiler itself uses.
var (
	quotient = binary("/", func(a, b float64) float64 { return a / b },
		func(_, b, v float64) (float64, float64) { return 1 / b, -v / b }).
		ranged(func(_ *function, a, b interval) interval { return quotientOf(a, b) })
	power = binary("^", math.Pow, func(a, b, v float64) (float64, float64) {
		if a == 0 {
			return b * math.Pow(a, b-1), 0
		}
		return b * v / a, v * dist.Log(math.Abs(a))
	}).undefined("a negative number to a fractional power").
		ranged(powerRange)
	exponential = unary("exp", math.Exp, func(_, v float64) float64 { return v }).positive()
	logarithm   = unary("log", math.Log, reciprocal).undefined(negativeLog).
			ranged(monotone(0, infinity))
	squareRoot = unary("sqrt", math.Sqrt, func(_, v float64) float64 { return 0.5 / v }).
			positive().undefined("the square root of a negative number").
			ranged(monotone(0, infinity))
	logGamma = unary("lgamma", func(x float64) float64 { v, _ := math.Lgamma(x); return v },
		func(x, _ float64) float64 { return mathext.Digamma(x) }).
		ranged(positiveValley)
	maximum = binary("max", math.Max, which)
	logSum  = binary("logsumexp", func(a, b float64) float64 {
		if larger := max(a, b); math.IsInf(larger, 0) {
			return larger
		}
		return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
	}, func(a, b, v float64) (float64, float64) { return math.Exp(a - v), math.Exp(b - v) })
)

var comparisons = []*function{
	comparison("<", func(a, b float64) bool { return a < b }),
	comparison("<=", func(a, b float64) bool { return a <= b }),
	comparison(">", func(a, b float64) bool { return a > b }),
	comparison(">=", func(a, b float64) bool { return a >= b }),
	comparison("==", func(a, b float64) bool { return a == b }).
		ranged(equalityRange),
	comparison("!=", func(a, b float64) bool { return a != b }).
		ranged(equalityRange),
}

// functions lists what a formula may call, besides if and the reductions.
var functions = []*function{
	exponential, logarithm, squareRoot, logGamma, maximum, logSum,
	binary("min", math.Min, which),
	unary("log1p", math.Log1p, func(x, _ float64) float64 { return 1 / (1 + x) }).undefined(negativeLog).
		ranged(monotone(-1, infinity)),
	unary("expm1", math.Expm1, func(_, v float64) float64 { return v + 1 }),
	unary("log10", math.Log10, func(x, _ float64) float64 { return 1 / (x * math.Ln10) }).undefined(negativeLog).
		ranged(monotone(0, infinity)),
	unary("abs", math.Abs, func(x, _ float64) float64 { return math.Copysign(1, x) }).positive().
		ranged(valley(0)),
	unary("floor", math.Floor, func(_, _ float64) float64 { return 0 }),
	unary("sin", math.Sin, func(x, _ float64) float64 { return math.Cos(x) }).
		ranged(wave(math.Pi / 2)),
	unary("cos", math.Cos, func(x, _ float64) float64 { return -math.Sin(x) }).
		ranged(wave(0)),
	unary("tan", math.Tan, func(_, v float64) float64 { return 1 + v*v }).
		ranged(tangentRange),
	unary("asin", math.Asin, func(x, _ float64) float64 { return 1 / math.Sqrt(1-x*x) }).undefined(beyondOne).
		ranged(monotone(-1, 1)),
	unary("acos", math.Acos, func(x, _ float64) float64 { return -1 / math.Sqrt(1-x*x) }).undefined(beyondOne).
		ranged(monotone(-1, 1)),
	unary("atan", math.Atan, func(x, _ float64) float64 { return 1 / (1 + x*x) }),
	binary("atan2", math.Atan2, func(y, x, _ float64) (float64, float64) { return x / (x*x + y*y), -y / (x*x + y*y) }).
		ranged(angleRange),
	unary("sinh", math.Sinh, func(x, _ float64) float64 { return math.Cosh(x) }),
	unary("cosh", math.Cosh, func(x, _ float64) float64 { return math.Sinh(x) }).positive().
		ranged(valley(0)),
	unary("tanh", math.Tanh, func(_, v float64) float64 { return 1 - v*v }),
	unary("asinh", math.Asinh, func(x, _ float64) float64 { return 1 / math.Hypot(x, 1) }),
	unary("acosh", math.Acosh, func(x, _ float64) float64 { return 1 / math.Sqrt(x*x-1) }).undefined(beyondOne).
		ranged(monotone(1, infinity)),
	unary("atanh", math.Atanh, func(x, _ float64) float64 { return 1 / (1 - x*x) }).undefined(beyondOne).
		ranged(monotone(-1, 1)),
	unary("gamma", math.Gamma, func(x, v float64) float64 { return v * mathext.Digamma(x) }).
		ranged(positiveValley),
	unary("erf", math.Erf, func(x, _ float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) }),
	unary("erfc", math.Erfc, func(x, _ float64) float64 { return -2 / math.SqrtPi * math.Exp(-x*x) }).positive(),
	unary("logit", func(p float64) float64 { return math.Log(p / (1 - p)) }, func(p, _ float64) float64 { return 1 / (p * (1 - p)) }).
		undefined("the logit of a number outside 0 to 1").
		ranged(monotone(0, 1)),
	unary("inv_logit", func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, func(_, v float64) float64 { return v * (1 - v) }).positive(),
}

// reduction makes one number of a vector.
type reduction struct {
	name  string
	value func(xs []float64) float64
	// slope is the derivative in one element x, given the value v and the length n.
	slope func(x, v, n float64) float64
}

func extreme(x, v, _ float64) float64 {
	slope, _ := which(x, 0, v)
	return slope
}

var total = &reduction{"sum", floats.Sum, func(_, _, _ float64) float64 { return 1 }}

var reductions = []*reduction{
	total,
	{"mean", func(xs []float64) float64 { return floats.Sum(xs) / float64(len(xs)) }, func(_, _, n float64) float64 { return 1 / n }},
	{"logsumexp", floats.LogSumExp, func(x, v, _ float64) float64 { return math.Exp(x - v) }},
	{"min", floats.Min, extreme},
	{"max", floats.Max, extreme},
}
