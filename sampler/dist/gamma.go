package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Gamma is the gamma family.
var Gamma = &Family{
	Name:        "gamma",
	Variate:     positiveArgument("x"),
	Params:      []Argument{positiveArgument("shape"), positiveArgument("rate")},
	Support:     halfLine,
	LogDensity:  eachTerm(gammaDensity),
	LogCDF:      below.of(gammaTail),
	LogSurvival: above.of(gammaTail),
	Draw:        eachDraw(gammaDraw),
	Mean:        gammaMean,
	Ceiling:     ceiling(gammaCeiling).continuous,
}

// largeShape is the shape from which the plain form of a gamma or a beta density loses digits.
const largeShape = 100

// plainGamma is the log density, where y = rate·x and logNorm = shape·log(rate) - log Γ(shape).
func plainGamma(shape, logNorm, logX, y float64) float64 {
	if shape == 1 {
		logX = 0 // at x = 0, the first term would otherwise be 0·(-Inf), which is NaN
	}
	return (shape-1)*logX + (logNorm - y)
}

// gammaTerm returns the log density, where y = rate·x and gap = y - shape. Its slope in log(shape)
// is logPower + shape.peakSlope().
func gammaTerm(shape *positive, logRate, logX, y, gap float64) (logDensity, logPower float64) {
	if y == inf {
		return -inf, 0
	}
	logRatio := logRate + logX - shape.log
	if shape.value < largeShape {
		logNorm := shape.value*(logRate-shape.log+1) + shape.peak()
		return plainGamma(shape.value, logNorm, logX, y), numeric.Times(shape.value, logRatio)
	}
	if logX == -inf {
		return -inf, 0
	}
	shortfall, logPower := deviance(shape.value, gap, logRatio)
	return shape.peak() - shortfall - logX, logPower
}

func gammaDensity(t *term) float64 {
	x, shape, rate := t.positive(0), t.positive(1), t.positive(2)
	valid := x.log < inf && shape.isShape() && numeric.IsFinite(rate.log)
	if !valid {
		return -inf
	}
	y := rate.times(x)
	value, logPower := gammaTerm(shape, rate.log, x.log, y, y-shape.value)
	t.slopes[0] = shape.value - 1 - y
	t.slopes[2] = shape.value - y
	if t.wanted[1] {
		t.slopes[1] = logPower + shape.peakSlope()
	}
	return value
}

func gammaTail(t *term, s side) float64 {
	x, shape, rate := t.positive(0), t.positive(1), t.positive(2)
	if !shape.isShape() || !numeric.IsFinite(rate.log) {
		return -inf
	}
	if !numeric.IsFinite(x.log) {
		return s.atEnd(x.log)
	}
	tail := incompleteGamma(shape, rate.times(x), rate.log+x.log, s)
	t.slopes = [...]float64{tail.dX, tail.dA, tail.dX, 0}
	return tail.value
}

// logGammaDraw returns the log of a gamma draw with a rate of 1, by the method of Marsaglia and
// Tsang (2000, "A simple method for generating gamma variables"). Gonum's version underflows for
// tiny shapes, and its test of a proposal cancels for huge ones.
func logGammaDraw(random *rand.Rand, logShape float64) float64 {
	if !numeric.IsFinite(logShape) {
		return math.NaN()
	}
	if logShape > logHuge {
		return logShape
	}
	shape := math.Exp(logShape)
	logFactor := 0.0
	if shape < 1 {
		// A draw for shape + 1, times uniform^(1/shape), is a draw for the shape.
		logFactor = math.Log(openUniform(random)) / shape
		shape++
	}
	center := shape - 1.0/3
	spread := 1 / (3 * math.Sqrt(center))
	for {
		// The proposal is center·(1 + step)³.
		z := random.NormFloat64()
		step := spread * z
		if step <= -1 {
			continue
		}
		logRatio := 3 * math.Log1p(step)
		shortfall, _ := deviance(center, center*step*(3+step*(3+step)), logRatio)
		if random.ExpFloat64() > shortfall-z*z/2 {
			return math.Log(center) + logRatio + logFactor
		}
	}
}

func gammaDraw(random *rand.Rand, params []float64) float64 {
	if !numeric.IsFinite(params[1]) {
		return math.NaN()
	}
	return logGammaDraw(random, params[0]) - params[1]
}

// leastDeviance returns the least deviance(k, m), given the ranges of log(k) and log(m).
func leastDeviance(logKs, logMs Range) float64 {
	logK, logM := nearestPair(logKs, logMs)
	k := math.Exp(logK)
	value, _ := deviance(k, math.Exp(logM)-k, logM-logK)
	return value
}

// gammaKernelCeiling bounds k·log(y) - y - log Γ(k), given the ranges of log(k) and log(y).
// The peak rises with k.
func gammaKernelCeiling(logK, logY Range) float64 {
	return peakOf(math.Exp(logK.Hi), logK.Hi) - leastDeviance(logK, logY)
}

// gammaCeiling uses that the log density is the kernel of y = rate·x, minus log(x).
func gammaCeiling(args []Range) float64 {
	logX, logShape, logRate := args[0], args[1], args[2]
	logLessOne := Range{ // of shape - 1, or -Inf if that is negative
		Lo: math.Log(max(math.Expm1(logShape.Lo), 0)),
		Hi: math.Log(max(math.Expm1(logShape.Hi), 0)),
	}
	if logShape.IsPoint() && logRate.IsPoint() {
		logMode := logX.Nearest(logLessOne.Lo - logRate.Lo)
		return formula(gammaDensity).at(logMode, logShape.Lo, logRate.Lo)
	}
	logY := logX.plus(logRate)
	plain := gammaKernelCeiling(logShape, logY) - logX.Lo
	if logShape.Lo < 0 {
		return plain
	}
	// That is no use where x reaches 0. The density is also the rate times the Poisson chance of
	// shape - 1 at a mean of y. The greatest such chance falls as the shape rises.
	logChance := 0.0
	if logShape.Lo > 0 {
		logChance = peakOf(math.Exp(logLessOne.Lo), logLessOne.Lo) - logLessOne.Lo
	}
	return lowest(plain, logRate.Hi+logChance-leastDeviance(logLessOne, logY))
}
