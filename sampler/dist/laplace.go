package dist

import (
	"math"
	"math/rand/v2"
)

// Laplace is the double exponential family.
var Laplace = &Family{
	Name:        "laplace",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("location"), positiveArgument("scale")},
	Support:     realLine,
	LogDensity:  eachTerm(standard(laplaceDensity).density),
	LogCDF:      below.of(standard(laplaceLogCDF).tail),
	LogSurvival: above.of(standard(laplaceLogCDF).tail),
	Draw:        eachDraw(laplaceDraw),
	Mean:        meanAt(0),
	Ceiling:     ceiling(laplaceCeiling).continuous,
}

// laplaceDensity is -|z| - log(2). At the corner its slope is taken to be 0.
func laplaceDensity(z float64) (value, slope float64) {
	if z != 0 {
		slope = math.Copysign(1, -z)
	}
	return -math.Abs(z) - math.Ln2, slope
}

// laplaceLogCDF is the log CDF. The smaller tail is exp(-|z|)/2.
func laplaceLogCDF(z float64) (value, slope float64) {
	if z < 0 {
		return z - math.Ln2, 1
	}
	smallerTail := math.Exp(-z) / 2
	return Log1p(-smallerTail), smallerTail / (1 - smallerTail)
}

func laplaceDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(random.ExpFloat64()-random.ExpFloat64(), params[0], params[1])
}

func laplaceCeiling(args []Range) float64 {
	return scaleCeiling(args, 1, centered(standard(laplaceDensity).density))
}
