package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Weibull is the family in which the hazard, (x/scale)^shape, is a standard exponential.
var Weibull = &Family{
	Name:        "weibull",
	Variate:     positiveArgument("x"),
	Params:      []Argument{positiveArgument("shape"), positiveArgument("scale")},
	Support:     halfLine,
	LogDensity:  eachTerm(weibullDensity),
	LogCDF:      below.of(weibullTail),
	LogSurvival: above.of(weibullTail),
	Draw:        eachDraw(weibullDraw),
	Mean:        weibullMean,
	Ceiling:     ceiling(weibullCeiling).continuous,
}

// weibullDensity is log(shape/x) + log(hazard) - hazard.
func weibullDensity(t *term) float64 {
	logX, shape, logScale := t.args[0], t.positive(1), t.args[2]
	valid := logX < inf && shape.isShape() && numeric.IsFinite(logScale)
	if !valid {
		return -inf
	}
	logRatio := logX - logScale
	if logX == -inf {
		t.slopes[2] = -shape.value
		return numeric.Times(shape.value-1, logRatio) - logScale
	}
	logHazard := shape.value * logRatio
	hazard := Exp(logHazard)
	if hazard == inf {
		return -inf
	}
	t.slopes[0] = shape.value - 1 - shape.value*hazard
	t.slopes[1] = 1 + logHazard*(1-hazard)
	t.slopes[2] = shape.value * (hazard - 1)
	const nearScale = 0.01 // where hazard - 1 loses digits
	if math.Abs(logHazard) < nearScale {
		t.slopes[2] = shape.value * math.Expm1(logHazard)
		t.slopes[0] = -1 - t.slopes[2]
	}
	return shape.log - logX + (logHazard - hazard)
}

func weibullTail(t *term, s side) float64 {
	logX, shape, logScale := t.args[0], t.positive(1), t.args[2]
	if !shape.isShape() || !numeric.IsFinite(logScale) {
		return -inf
	}
	if !numeric.IsFinite(logX) {
		return s.atEnd(logX)
	}
	logHazard := shape.value * (logX - logScale)
	value, slope := s.ofHazard(Exp(logHazard), logHazard)
	t.slopes[0] = slope * shape.value
	t.slopes[1] = numeric.Times(slope, logHazard)
	t.slopes[2] = -t.slopes[0]
	return value
}

func weibullDraw(random *rand.Rand, params []float64) float64 {
	if !numeric.IsFinite(params[1]) {
		return math.NaN()
	}
	return scaledDraw(math.Log(random.ExpFloat64()), params[1], -params[0])
}

// weibullCeiling uses that the log density is log(shape/x) + log(hazard) - hazard, in which the
// last two terms are greatest at a hazard of 1.
func weibullCeiling(args []Range) float64 {
	logX, logShape, logScale := args[0], args[1], args[2]
	leastShape := math.Exp(logShape.Lo)
	if logShape.IsPoint() && logScale.IsPoint() {
		logMode := -inf
		if leastShape > 1 {
			logMode = logScale.Lo + math.Log1p(-1/leastShape)/leastShape
		}
		return formula(weibullDensity).at(logX.Nearest(logMode), logShape.Lo, logScale.Lo)
	}
	logHazard := leastShape * logX.plus(logScale.negated()).Nearest(0)
	return logShape.Hi - logX.Lo + logHazard - math.Exp(logHazard)
}
