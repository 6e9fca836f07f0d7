package graph

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// The domain errors that are used in more than one place.
const (
	logOfNegative     = "the logarithm of a negative number"
	inverseOutOfRange = "an inverse function of a number outside its range"
)

// The functions that the builder has rules for.
var (
	divideFunc = &Function{
		Name:        "/",
		binary:      func(a, b float64) float64 { return a / b },
		partials:    func(_, b, y float64) (da, db float64) { return 1 / b, -y / b },
		rangeRule:   quotientRange,
		keepsGrowth: true,
	}
	powerFunc = &Function{
		Name:        "^",
		binary:      math.Pow,
		partials:    powerPartials,
		domainError: "a negative number to a fractional power",
		rangeRule:   powerRange,
	}
	expFunc = &Function{
		Name:       "exp",
		unary:      math.Exp,
		derivative: func(_, y float64) float64 { return y },
		growth:     steep,
	}
	sqrtFunc = &Function{
		Name:        "sqrt",
		unary:       math.Sqrt,
		derivative:  func(_, y float64) float64 { return 0.5 / y },
		domainError: "the square root of a negative number",
		rangeRule:   monotoneOn(0, infinity),
		keepsGrowth: true,
	}
	lgammaFunc = &Function{
		Name:       "lgamma",
		unary:      dist.LogGamma,
		derivative: func(x, _ float64) float64 { return mathext.Digamma(x) },
		rangeRule:  gammaRange,
	}
	maxFunc = &Function{
		Name:        "max",
		binary:      math.Max,
		partials:    minMaxPartials,
		keepsGrowth: true,
	}
	logSumExpFunc = &Function{
		Name:     "logsumexp",
		binary:   dist.LogSumExp,
		partials: logSumExpPartials,
	}
	logFunc = &Function{
		Name:        "log",
		unary:       dist.LogLink.Apply,
		derivative:  reciprocal,
		domainError: logOfNegative,
		rangeRule:   monotoneOn(0, infinity),
	}
	log1pFunc = &Function{
		Name:        "log1p",
		unary:       math.Log1p,
		derivative:  func(x, _ float64) float64 { return 1 / (1 + x) },
		domainError: logOfNegative,
		rangeRule:   monotoneOn(-1, infinity),
	}
	log10Func = &Function{
		Name:        "log10",
		unary:       math.Log10,
		derivative:  func(x, _ float64) float64 { return 1 / (x * math.Ln10) },
		domainError: logOfNegative,
		rangeRule:   monotoneOn(0, infinity),
	}
	expm1Func = &Function{
		Name:       "expm1",
		unary:      math.Expm1,
		derivative: func(x, _ float64) float64 { return math.Exp(x) },
		growth:     steep,
	}
	absFunc = &Function{
		Name:        "abs",
		unary:       math.Abs,
		derivative:  func(x, _ float64) float64 { return math.Copysign(1, x) },
		rangeRule:   lowestAt(0),
		keepsGrowth: true,
	}
	minFunc = &Function{
		Name:        "min",
		binary:      math.Min,
		partials:    minMaxPartials,
		keepsGrowth: true,
	}
	tanhFunc = &Function{
		Name:       "tanh",
		unary:      math.Tanh,
		derivative: func(x, _ float64) float64 { return 1 / (math.Cosh(x) * math.Cosh(x)) },
		growth:     mild,
	}
	gammaFunc = &Function{
		Name:       "gamma",
		unary:      math.Gamma,
		derivative: func(x, y float64) float64 { return y * mathext.Digamma(x) },
		rangeRule:  gammaRange,
		growth:     steep,
	}
	erfFunc = &Function{
		Name:       "erf",
		unary:      math.Erf,
		derivative: func(x, _ float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) },
		growth:     mild,
	}
	erfcFunc = &Function{
		Name:       "erfc",
		unary:      math.Erfc,
		derivative: func(x, _ float64) float64 { return -2 / math.SqrtPi * math.Exp(-x*x) },
		growth:     steep,
	}
	logitFunc = &Function{
		Name:        "logit",
		unary:       dist.LogitLink.Apply,
		domainError: "the logit of a number outside 0 to 1",
	}
	invLogitFunc = &Function{
		Name:       "inv_logit",
		unary:      dist.InvLogit,
		derivative: invLogitDerivative,
		growth:     steep,
	}
	normalCDFFunc = &Function{
		Name:  "Phi",
		unary: func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 },
		derivative: func(z, _ float64) float64 {
			return math.Exp(-z*z/2) / (math.Sqrt2 * math.SqrtPi)
		},
		growth: steep,
	}
)

// comparisons lists the operators that give 1 if they hold, and 0 if not.
var comparisons = []*Function{
	{
		Name:   "<",
		binary: func(a, b float64) float64 { return indicator(a < b) },
	},
	{
		Name:   "<=",
		binary: func(a, b float64) float64 { return indicator(a <= b) },
	},
	{
		Name:   ">",
		binary: func(a, b float64) float64 { return indicator(a > b) },
	},
	{
		Name:   ">=",
		binary: func(a, b float64) float64 { return indicator(a >= b) },
	},
	{
		Name:      "==",
		binary:    func(a, b float64) float64 { return indicator(a == b) },
		rangeRule: equalityRange,
	},
	{
		Name:      "!=",
		binary:    func(a, b float64) float64 { return indicator(a != b) },
		rangeRule: equalityRange,
	},
}

// Functions lists the functions that a formula may call by name.
var Functions = []*Function{
	expFunc,
	logFunc,
	sqrtFunc,
	lgammaFunc,
	maxFunc,
	logSumExpFunc,
	minFunc,
	log1pFunc,
	expm1Func,
	log10Func,
	absFunc,
	{
		Name:  "floor",
		unary: math.Floor,
	},
	{
		Name:       "sin",
		unary:      math.Sin,
		derivative: func(x, _ float64) float64 { return math.Cos(x) },
		rangeRule:  waveWithCrestAt(math.Pi / 2),
	},
	{
		Name:       "cos",
		unary:      math.Cos,
		derivative: func(x, _ float64) float64 { return -math.Sin(x) },
		rangeRule:  waveWithCrestAt(0),
	},
	{
		Name:       "tan",
		unary:      math.Tan,
		derivative: func(_, y float64) float64 { return 1 + y*y },
		rangeRule:  tanRange,
	},
	{
		Name:        "asin",
		unary:       math.Asin,
		derivative:  func(x, _ float64) float64 { return 1 / math.Sqrt(1-x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	{
		Name:        "acos",
		unary:       math.Acos,
		derivative:  func(x, _ float64) float64 { return -1 / math.Sqrt(1-x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	{
		Name:       "atan",
		unary:      math.Atan,
		derivative: func(x, _ float64) float64 { return 1 / (1 + x*x) },
	},
	{
		Name:      "atan2",
		binary:    math.Atan2,
		partials:  atan2Partials,
		rangeRule: atan2Range,
	},
	{
		Name:       "sinh",
		unary:      math.Sinh,
		derivative: func(x, _ float64) float64 { return math.Cosh(x) },
	},
	{
		Name:       "cosh",
		unary:      math.Cosh,
		derivative: func(x, _ float64) float64 { return math.Sinh(x) },
		rangeRule:  lowestAt(0),
	},
	tanhFunc,
	{
		Name:       "asinh",
		unary:      math.Asinh,
		derivative: func(x, _ float64) float64 { return 1 / math.Hypot(x, 1) },
	},
	{
		Name:        "acosh",
		unary:       math.Acosh,
		derivative:  func(x, _ float64) float64 { return 1 / (math.Sqrt(x-1) * math.Sqrt(x+1)) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(1, infinity),
	},
	{
		Name:        "atanh",
		unary:       math.Atanh,
		derivative:  func(x, _ float64) float64 { return 1 / (1 - x*x) },
		domainError: inverseOutOfRange,
		rangeRule:   monotoneOn(-1, 1),
	},
	gammaFunc,
	erfFunc,
	erfcFunc,
	logitFunc,
	invLogitFunc,
	normalCDFFunc,
}

// indicator returns 1 for true and 0 for false.
func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// invLogitDerivative is y·(1 - y). Where y is near 1, it takes 1 - y from x.
func invLogitDerivative(x, y float64) float64 {
	const nearOne = 0.99
	if y > nearOne {
		return y * dist.InvLogit(-x)
	}
	return y * (1 - y)
}

// logSumExpPartials are the two terms' shares of the sum. Only the smaller needs working out.
func logSumExpPartials(a, b, y float64) (da, db float64) {
	smaller := dist.Exp(min(a, b) - y)
	if a < b {
		return smaller, 1 - smaller
	}
	return 1 - smaller, smaller
}

func powerPartials(base, exponent, y float64) (dBase, dExponent float64) {
	if base == 0 { // the general form would divide by zero
		return exponent * math.Pow(base, exponent-1), 0
	}
	return exponent * (y / base), numeric.Times(y, fastLog(math.Abs(base)))
}

// minMaxPartials gives a derivative of 1 to the argument that became the value, and 0 to the other.
func minMaxPartials(a, _, y float64) (da, db float64) {
	if a == y {
		return 1, 0
	}
	return 0, 1
}

func atan2Partials(y, x, _ float64) (dy, dx float64) {
	radius := math.Hypot(x, y)
	return x / radius / radius, -y / radius / radius
}
