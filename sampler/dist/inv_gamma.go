package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// InvGamma is the family in which 1/x is gamma. Its scale is the rate of that gamma.
var InvGamma = &Family{
	Name:        "inv_gamma",
	Variate:     positiveArgument("x"),
	Params:      []Argument{positiveArgument("shape"), positiveArgument("scale")},
	Support:     halfLine,
	LogDensity:  eachTerm(invGammaDensity),
	LogCDF:      below.of(invGammaTail),
	LogSurvival: above.of(invGammaTail),
	Draw:        eachDraw(invGammaDraw),
	Mean:        invGammaMean,
	Ceiling:     ceiling(invGammaCeiling).continuous,
}

// ofReciprocal applies a formula to 1/x, where x has the log link.
func ofReciprocal(f formula, t *term) float64 {
	t.args[0] = -t.args[0]
	value := f(t)
	t.args[0] = -t.args[0]
	t.slopes[0] = -t.slopes[0]
	return value
}

// invGammaDensity is the gamma log density of 1/x, minus 2·log(x).
func invGammaDensity(t *term) float64 {
	logX := t.args[0]
	if !numeric.IsFinite(logX) {
		return -inf
	}
	value := ofReciprocal(gammaDensity, t)
	t.slopes[0] -= 2
	return value - 2*logX
}

func invGammaTail(t *term, s side) float64 {
	if math.IsNaN(t.args[0]) {
		return gammaTail(t, s) // a negative x is below the support of both
	}
	return ofReciprocal(func(t *term) float64 { return gammaTail(t, -s) }, t)
}

func invGammaDraw(random *rand.Rand, params []float64) float64 { return -gammaDraw(random, params) }

// invGammaCeiling uses that the log density is the gamma kernel of y = scale/x, minus log(x).
// It is also the kernel for shape + 1, plus log(shape/scale), which serves where x reaches 0.
func invGammaCeiling(args []Range) float64 {
	logX, logShape, logScale := args[0], args[1], args[2]
	logY := logScale.plus(logX.negated())
	logPlusOne := Range{Lo: LogSumExp(logShape.Lo, 0), Hi: LogSumExp(logShape.Hi, 0)}
	return lowest(
		gammaKernelCeiling(logShape, logY)-logX.Lo,
		gammaKernelCeiling(logPlusOne, logY)+logShape.Hi-logScale.Lo,
	)
}
