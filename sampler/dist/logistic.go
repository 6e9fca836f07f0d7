package dist

import (
	"math"
	"math/rand/v2"
)

// Logistic is the logistic family.
var Logistic = &Family{
	Name:        "logistic",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("location"), positiveArgument("scale")},
	Support:     realLine,
	LogDensity:  eachTerm(standard(logisticDensity).density),
	LogCDF:      below.of(standard(LogLogisticCDF).tail),
	LogSurvival: above.of(standard(LogLogisticCDF).tail),
	Draw:        eachDraw(logisticDraw),
	Mean:        meanAt(0),
	Ceiling:     ceiling(logisticCeiling).continuous,
}

// logisticDensity is log(p·(1 - p)), where p = InvLogit(z).
func logisticDensity(z float64) (value, slope float64) {
	c := chanceOf(z)
	slope = c.q - c.p
	const nearCenter = 0.01 // where that difference loses digits
	if math.Abs(z) < nearCenter {
		slope = -math.Tanh(z / 2)
	}
	return c.logP + c.logQ, slope
}

// LogLogisticCDF returns log(InvLogit(z)), with relative accuracy for all z, and its derivative.
func LogLogisticCDF(z float64) (value, slope float64) {
	c := chanceOf(z)
	return c.logP, c.q
}

func standardLogisticDraw(random *rand.Rand) float64 { return LogitLink.Apply(openUniform(random)) }

func logisticDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(standardLogisticDraw(random), params[0], params[1])
}

func logisticCeiling(args []Range) float64 {
	const bestZ = 1.5434046384182085 // the root of z·tanh(z/2) = 1
	return scaleCeiling(args, bestZ, centered(standard(logisticDensity).density))
}
