package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Beta is the beta family.
var Beta = &Family{
	Name:        "beta",
	Variate:     probabilityArgument("x"),
	Params:      []Argument{positiveArgument("a"), positiveArgument("b")},
	Support:     unitInterval,
	LogDensity:  eachTerm(betaDensity),
	LogCDF:      below.of(betaTail),
	LogSurvival: above.of(betaTail),
	Draw:        eachDraw(betaDraw),
	Mean:        betaMean,
	Ceiling:     ceiling(betaCeiling).continuous,
}

// betaConstant holds what depends only on a and b.
type betaConstant struct {
	logA, logB float64
	total      positive
	mean       chance  // a/(a + b)
	logNorm    float64 // -log B(a, b)
}

func (c *betaConstant) set(a, b *positive) {
	c.logA, c.logB = a.log, b.log
	c.total.setSum(a, b)
	c.mean = chanceOf(a.log - b.log)
	peak := betaKernel{a: a, b: b, total: &c.total}.peak()
	c.logNorm = peak - a.value*c.mean.logP - b.value*c.mean.logQ
}

// plainBeta is the log density, logNorm + (a - 1)·log(x) + (b - 1)·log(1 - x).
func plainBeta(a, b, logNorm, logX, logRest float64) float64 {
	return logNorm + numeric.Times(a-1, logX) + numeric.Times(b-1, logRest)
}

func betaDensity(t *term) float64 {
	a, b := t.positive(1), t.positive(2)
	valid := !math.IsNaN(t.args[0]) && a.isShape() && b.isShape()
	if !valid {
		return -inf
	}
	constant := &t.beta
	if constant.logA != a.log || constant.logB != b.log || constant.total.value == 0 {
		constant.set(a, b)
	}
	x := t.chance(0)
	kernel := betaKernel{a: a, b: b, total: &constant.total}

	var value float64
	var sideA, sideB kernelSide
	if min(a.value, b.value) < largeShape || !numeric.IsFinite(t.args[0]) {
		value = plainBeta(a.value, b.value, constant.logNorm, x.logP, x.logQ)
		sideA.logPower = numeric.Times(a.value, x.logP-constant.mean.logP)
		sideB.logPower = numeric.Times(b.value, x.logQ-constant.mean.logQ)
	} else {
		value, sideA, sideB = kernel.at(x, kernel.excess(x))
		value -= x.logP + x.logQ
	}
	t.slopes[0] = (a.value-1)*x.q - (b.value-1)*x.p
	if t.wanted[1] {
		t.slopes[1] = sideA.logPower + kernel.fallA()
	}
	if t.wanted[2] {
		t.slopes[2] = sideB.logPower + kernel.fallB()
	}
	return value
}

func betaTail(t *term, s side) float64 {
	a, b := t.positive(1), t.positive(2)
	valid := !math.IsNaN(t.args[0]) && a.isShape() && b.isShape()
	if !valid {
		return -inf
	}
	tail := incompleteBeta(a, b, t.args[0], s)
	t.slopes = [...]float64{tail.dX, tail.dA, tail.dB, 0}
	return tail.value
}

// logitBetaDraw returns the logit of a beta draw, which is the log of a ratio of gamma draws.
func logitBetaDraw(random *rand.Rand, logA, logB float64) float64 {
	first, second := logGammaDraw(random, logA), logGammaDraw(random, logB)
	if first == -inf && second == -inf {
		// The shapes are so small that x is at one of the ends, in the ratio of the shapes.
		return math.Copysign(inf, logA-logB+standardLogisticDraw(random))
	}
	return first - second
}

func betaDraw(random *rand.Rand, params []float64) float64 {
	return logitBetaDraw(random, params[0], params[1])
}

// betaCeiling uses the least shapes. Raising them lowers the powers of x and of 1 - x, and
// raises only the normalising constant.
func betaCeiling(args []Range) float64 {
	x, logA, logB := args[0], args[1], args[2]
	// The density is highest at one of the ends, or where its slope is zero.
	at := func(logit float64) float64 { return formula(betaDensity).at(logit, logA.Lo, logB.Lo) }
	highest := max(at(x.Lo), at(x.Hi))
	if logA.Lo > 0 && logB.Lo > 0 {
		mode := logA.Lo + Log1mExp(-logA.Lo) - logB.Lo - Log1mExp(-logB.Lo)
		highest = max(highest, at(x.Nearest(mode)))
	}
	if logA.IsPoint() && logB.IsPoint() {
		return highest
	}
	const roundingMargin = 1e-13
	greatest := betaLogNorm(logA.Hi, logB.Hi)
	return highest + greatest - betaLogNorm(logA.Lo, logB.Lo) + roundingMargin*math.Abs(greatest)
}

func betaLogNorm(logA, logB float64) float64 {
	a, b := positiveOfLog(logA), positiveOfLog(logB)
	var constant betaConstant
	constant.set(&a, &b)
	return constant.logNorm
}
