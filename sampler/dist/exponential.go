package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Exponential is the exponential family.
var Exponential = &Family{
	Name:        "exponential",
	Variate:     Argument{Name: "x", Domain: NonNegative},
	Params:      []Argument{positiveArgument("rate")},
	Support:     halfLine,
	LogDensity:  eachTerm(exponentialDensity),
	LogCDF:      below.of(exponentialTail),
	LogSurvival: above.of(exponentialTail),
	Draw:        eachDraw(exponentialDraw),
	Mean:        exponentialMean,
	Ceiling:     ceiling(exponentialCeiling).continuous,
}

// exponentialTerm returns the log density, log(rate) - rate·x, and also rate·x.
func exponentialTerm(x float64, rate *positive) (logDensity, hazard float64) {
	hazard = rate.value * x
	if !rate.isModerate() {
		hazard = math.Exp(rate.log + exactLog(x))
	}
	return rate.log - hazard, hazard
}

func exponentialDensity(t *term) float64 {
	x, rate := t.args[0], t.positive(1)
	valid := x >= 0 && numeric.IsFinite(rate.log)
	if !valid {
		return -inf
	}
	value, hazard := exponentialTerm(x, rate)
	t.slopes[0] = -rate.value
	t.slopes[1] = 1 - hazard
	return value
}

func exponentialTail(t *term, s side) float64 {
	x, rate := t.args[0], t.positive(1)
	if !numeric.IsFinite(rate.log) {
		return -inf
	}
	if x <= 0 {
		return s.given(above)
	}
	_, hazard := exponentialTerm(x, rate)
	value, slope := s.ofHazard(hazard, rate.log+exactLog(x))
	t.slopes[0] = slope / x
	if s == above && hazard < inf {
		t.slopes[0] = -rate.value // the same, even if the hazard has underflowed
	}
	t.slopes[1] = slope
	return value
}

func exponentialDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(random.ExpFloat64(), 0, -params[0])
}

func exponentialCeiling(args []Range) float64 {
	x := args[0].Nearest(0)
	if x < 0 {
		return -inf
	}
	logRate := args[1].Nearest(-exactLog(x))
	if logRate == inf {
		return inf
	}
	return formula(exponentialDensity).at(x, logRate)
}
