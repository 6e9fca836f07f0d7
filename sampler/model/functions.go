package model

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"mixwell/sampler/dist"
)

// function works element by element, on one argument or on two.
type function struct {
	name string

	// A function of one argument sets these two. The derivative is also given y, the function's
	// value at x. It may be nil for a function that only steps between constant values.
	unary      func(x float64) float64
	derivative func(x, y float64) float64

	// A function of two arguments sets these two instead, in the same way.
	binary   func(a, b float64) float64
	partials func(a, b, y float64) (da, db float64)

	// nonNegative is set if the value is never negative.
	nonNegative bool
	// domainError says what has gone wrong if finite arguments give a NaN.
	// If it is empty, a NaN is taken for an overflow.
	domainError string
	// rangeRule bounds the function's values over intervals.
	// It is nil for a function that is monotone in each argument everywhere.
	rangeRule rangeRule
}

func (f *function) arity() int {
	if f.unary != nil {
		return 1
	}
	return 2
}

// value evaluates the function. A function of one argument ignores b.
func (f *function) value(a, b float64) float64 {
	if f.unary != nil {
		return f.unary(a)
	}
	return f.binary(a, b)
}

// findFunction returns the function of that name in a table, or nil if there is none.
func findFunction(table []*function, name string) *function {
	for _, f := range table {
		if f.name == name {
			return f
		}
	}
	return nil
}

// The domain errors that are used in more than one place.
const (
	negativeDensity   = "the density is negative"
	logOfNegative     = "the logarithm of a negative number"
	inverseOutOfRange = "an inverse function of a number outside its range"
)

// The functions that the compiler itself refers to.
var (
	divideFunc = &function{
		name:      "/",
		binary:    func(a, b float64) float64 { return a / b },
		partials:  func(_, b, y float64) (da, db float64) { return 1 / b, -y / b },
		rangeRule: quotientRange,
	}
	powerFunc = &function{
		name:        "^",
		binary:      math.Pow,
		partials:    powerPartials,
		domainError: "a negative number to a fractional power",
		rangeRule:   powerRange,
	}
	expFunc = &function{
		name:        "exp",
		unary:       math.Exp,
		derivative:  func(_, y float64) float64 { return y },
		nonNegative: true,
	}
	sqrtFunc = &function{
		name:        "sqrt",
		unary:       math.Sqrt,
		derivative:  func(_, y float64) float64 { return 0.5 / y },
		nonNegative: true,
		domainError: "the square root of a negative number",
		rangeRule:   monotoneOn(0, infinity),
	}
	lgammaFunc = &function{
		name:       "lgamma",
		unary:      lgamma,
		derivative: func(x, _ float64) float64 { return mathext.Digamma(x) },
		rangeRule:  gammaRange,
	}
	maxFunc = &function{
		name:     "max",
		binary:   math.Max,
		partials: minMaxPartials,
	}
	logSumExpFunc = &function{
		name:     "logsumexp",
		binary:   logSumExp,
		partials: logSumExpPartials,
	}
)

// comparisons lists the operators that give 1 if they hold, and 0 if not.
var comparisons = []*function{
	{
		name:        "<",
		binary:      func(a, b float64) float64 { return indicator(a < b) },
		nonNegative: true,
	},
	{
		name:        "<=",
		binary:      func(a, b float64) float64 { return indicator(a <= b) },
		nonNegative: true,
	},
	{
		name:        ">",
		binary:      func(a, b float64) float64 { return indicator(a > b) },
		nonNegative: true,
	},
	{
		name:        ">=",
		binary:      func(a, b float64) float64 { return indicator(a >= b) },
		nonNegative: true,
	},
	{
		name:        "==",
		binary:      func(a, b float64) float64 { return indicator(a == b) },
		nonNegative: true,
		rangeRule:   equalityRange,
	},
	{
		name:        "!=",
		binary:      func(a, b float64) float64 { return indicator(a != b) },
		nonNegative: true,
		rangeRule:   equalityRange,
	},
}

// functions lists the functions that a formula may call by name.
var functions = []*function{
	expFunc,
	{
		name:        "log",
		unary:       math.Log,
		derivative:  func(x, _ float64) float64 { return 1 / x },
		domainError: logOfNegative,
		rangeRule:   monotoneOn(0, infinity),
	},
	sqrtFunc,
	lgammaFunc,
	maxFunc,
	logSumExpFunc,
	{
		name:     "min",
		binary:   math.Min,
		partials: minMaxPartials,
	},
	{
		name:        "log1p",
		unary:       math.Log1p,
		derivative:  func(x, _ float64) float64 { return 1 / (1 + x) },
		domainError: logOfNegative,
		rangeRule:   monotoneOn(-1, infinity),
	},
	{
		name:       "expm1",
		unary:      math.Expm1,
		derivative: func(_, y float64) float64 { return y + 1 },
	},
	{
		name:        "log10",
		unary:       math.Log10,
		derivative:  func(x, _ float64) float64 { return 1 / (x * math.Ln10) },
		domainError: logOfNegative,
		rangeRule:   monotoneOn(0, infinity),
	},
	{
		name:        "abs",
		unary:       math.Abs,
		derivative:  func(x, _ float64) float64 { return math.Copysign(1, x) },
		nonNegative: true,
		rangeRule:   lowestAt(0),
	},
	{
		name:       "floor",
		unary:      math.Floor,
		derivative: func(_, _ float64) float64 { return 0 },
	},
	{
		name:       "sin",
		unary:      math.Sin,
		derivative: func(x, _ float64) float64 { return math.Cos(x) },
		rangeRule:  waveWithCrestAt(math.Pi / 2),
	},
	{
		name:       "cos",
		unary:      math.Cos,
		derivative: func(x, _ float64) float64 { return -math.Sin(x) },
		rangeRule:  waveWithCrestAt(0),
	},
	{
		name:       "tan",
		unary:      math.Tan,
		derivative: func(_, y float64) float64 { return 1 + y*y },
		rangeRule:  tanRange,
	},
	{
		name:        "asin",
		unary:       math.Asin,
		derivative:  func(x, _ float64) float64 { return 1 / math.Sqrt(1-x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	{
		name:        "acos",
		unary:       math.Acos,
		derivative:  func(x, _ float64) float64 { return -1 / math.Sqrt(1-x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	{
		name:       "atan",
		unary:      math.Atan,
		derivative: func(x, _ float64) float64 { return 1 / (1 + x*x) },
	},
	{
		name:      "atan2",
		binary:    math.Atan2,
		partials:  atan2Partials,
		rangeRule: atan2Range,
	},
	{
		name:       "sinh",
		unary:      math.Sinh,
		derivative: func(x, _ float64) float64 { return math.Cosh(x) },
	},
	{
		name:        "cosh",
		unary:       math.Cosh,
		derivative:  func(x, _ float64) float64 { return math.Sinh(x) },
		nonNegative: true,
		rangeRule:   lowestAt(0),
	},
	{
		name:       "tanh",
		unary:      math.Tanh,
		derivative: func(_, y float64) float64 { return 1 - y*y },
	},
	{
		name:       "asinh",
		unary:      math.Asinh,
		derivative: func(x, _ float64) float64 { return 1 / math.Hypot(x, 1) },
	},
	{
		name:        "acosh",
		unary:       math.Acosh,
		derivative:  func(x, _ float64) float64 { return 1 / math.Sqrt(x*x-1) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(1, infinity),
	},
	{
		name:        "atanh",
		unary:       math.Atanh,
		derivative:  func(x, _ float64) float64 { return 1 / (1 - x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	{
		name:       "gamma",
		unary:      math.Gamma,
		derivative: func(x, y float64) float64 { return y * mathext.Digamma(x) },
		rangeRule:  gammaRange,
	},
	{
		name:       "erf",
		unary:      math.Erf,
		derivative: func(x, _ float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) },
	},
	{
		name:        "erfc",
		unary:       math.Erfc,
		derivative:  func(x, _ float64) float64 { return -2 / math.SqrtPi * math.Exp(-x*x) },
		nonNegative: true,
	},
	{
		name:        "logit",
		unary:       func(p float64) float64 { return math.Log(p / (1 - p)) },
		derivative:  func(p, _ float64) float64 { return 1 / (p * (1 - p)) },
		domainError: "the logit of a number outside 0 to 1",
		rangeRule:   monotoneOn(0, 1),
	},
	{
		name:        "inv_logit",
		unary:       func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		derivative:  func(_, y float64) float64 { return y * (1 - y) },
		nonNegative: true,
	},
}

// indicator returns 1 for true and 0 for false.
func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// lgamma returns log|Γ(x)|.
func lgamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// logSumExp returns log(exp(a) + exp(b)), without overflow.
func logSumExp(a, b float64) float64 {
	larger := max(a, b)
	if math.IsInf(larger, 0) {
		return larger
	}
	return larger + math.Log1p(math.Exp(-math.Abs(a-b)))
}

func logSumExpPartials(a, b, y float64) (da, db float64) {
	return math.Exp(a - y), math.Exp(b - y)
}

func powerPartials(base, exponent, y float64) (dBase, dExponent float64) {
	if base == 0 { // the general form would divide by zero
		return exponent * math.Pow(base, exponent-1), 0
	}
	return exponent * y / base, y * dist.Log(math.Abs(base))
}

// minMaxPartials gives a derivative of 1 to the argument that became the value, and 0 to the other.
func minMaxPartials(a, _, y float64) (da, db float64) {
	if a == y {
		return 1, 0
	}
	return 0, 1
}

func atan2Partials(y, x, _ float64) (dy, dx float64) {
	radiusSquared := x*x + y*y
	return x / radiusSquared, -y / radiusSquared
}
