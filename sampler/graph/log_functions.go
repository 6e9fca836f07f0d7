package graph

import (
	"math"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// The functions that the rules of logarithms use. They have no names, since no formula calls them.
var (
	fastLogFunc = &Function{
		unary:       fastLog,
		derivative:  reciprocal,
		summer:      dist.SumLog,
		rangeRule:   monotoneOn(0, infinity),
		isLogarithm: true,
	}
	logAbsFunc = &Function{
		unary:       func(x float64) float64 { return fastLog(math.Abs(x)) },
		derivative:  reciprocal,
		summer:      dist.SumLog,
		rangeRule:   lowestAt(0),
		isLogarithm: true,
	}
	// exactLogAbsFunc is for constants, which are worked out only once.
	exactLogAbsFunc = &Function{
		unary:     func(x float64) float64 { return dist.LogLink.Apply(math.Abs(x)) },
		rangeRule: lowestAt(0),
	}
	logAbs1pFunc = &Function{
		unary:       logAbs1p,
		derivative:  func(x, _ float64) float64 { return 1 / (1 + x) },
		rangeRule:   lowestAt(-1),
		isLogarithm: true,
	}
	logAbsExpm1Func = &Function{
		unary:       func(x float64) float64 { return max(x, 0) + dist.Log1mExp(-math.Abs(x)) },
		derivative:  func(x, _ float64) float64 { return -1 / math.Expm1(-x) },
		rangeRule:   lowestAt(0),
		isLogarithm: true,
	}
	// quickLogGammaFunc is for positive numbers, and has only absolute accuracy.
	quickLogGammaFunc = newFunctionWithSlope(dist.LogGammaAndSlope).withRange(gammaRange)
	// log1pSquareFunc is log(1 + x²).
	log1pSquareFunc = &Function{
		unary:      func(x float64) float64 { return dist.Log1p(x * x) },
		derivative: func(x, _ float64) float64 { return 2 * x / (1 + x*x) },
		summer:     dist.SumLog1pSquare,
		rangeRule:  lowestAt(0),
	}
	logInvLogitFunc = newFunctionWithSlope(dist.LogLogisticCDF).
			withVectorForms(dist.LogLogisticCDFs, dist.SumLogLogisticCDF)
	logNormalCDFFunc     = newFunctionWithSlope(dist.LogNormalCDF)
	logitOfNormalCDFFunc = newFunctionWithSlope(logitOfNormalCDF)
	// logPowerFunc is the logarithm of a power, given the exponent and the log of the base.
	logPowerFunc = &Function{
		binary:    numeric.Times, // even 0^0 is 1
		partials:  func(a, b, _ float64) (da, db float64) { return b, a },
		rangeRule: productRange,
	}
	// signFunc is -1 for a negative number, and otherwise 1.
	signFunc = &Function{
		unary: func(x float64) float64 { return 1 - 2*indicator(x < 0) },
	}
	// gammaSignFunc is the sign of the gamma function.
	gammaSignFunc = &Function{unary: gammaSign, rangeRule: gammaSignRange}
	// checkedLogFunc turns the log and the sign of a signedLog into an ordinary logarithm.
	checkedLogFunc = &Function{
		binary:    checkedLog,
		partials:  func(_, _, _ float64) (dLog, dSign float64) { return 1, 0 },
		rangeRule: checkedLogRange,
	}
)

// fastLog is dist.Log, with relative accuracy near 1 as well.
func fastLog(x float64) float64 {
	const nearOne = 1.0 / 64
	if math.Abs(x-1) < nearOne {
		return dist.Log1p(x - 1)
	}
	return dist.Log(x)
}

// logAbs1p returns log|1 + x|.
func logAbs1p(x float64) float64 {
	if x < -1 {
		return dist.Log(-1 - x)
	}
	return dist.Log1p(x)
}

// logitOfNormalCDF returns logit(Phi(z)), and its slope.
func logitOfNormalCDF(z float64) (value, slope float64) {
	logSmaller, slope := dist.LogNormalCDF(-math.Abs(z))
	smaller := math.Exp(logSmaller)
	return math.Copysign(dist.Log1p(-smaller)-logSmaller, z), slope / (1 - smaller)
}

func reciprocal(x, _ float64) float64 { return 1 / x }

func gammaSign(x float64) float64 {
	_, sign := math.Lgamma(x)
	return float64(sign)
}

func gammaSignRange(_ *Function, x, _ interval) interval {
	if x.Lo > 0 {
		return pointInterval(1)
	}
	return interval{Lo: -1, Hi: 1}
}

func checkedLog(log, sign float64) float64 {
	isZero := math.IsInf(log, -1)
	if sign > 0 || isZero {
		return log
	}
	return math.NaN()
}

func checkedLogRange(_ *Function, log, sign interval) interval {
	if sign.Hi > 0 {
		return log
	}
	return pointInterval(-infinity)
}
