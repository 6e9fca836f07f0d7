package dist

import (
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Normal is the normal family.
var Normal = &Family{
	Name:        "normal",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("mean"), positiveArgument("sd")},
	Support:     realLine,
	LogDensity:  eachTerm(normalDensity),
	LogCDF:      below.of(normalTail),
	LogSurvival: above.of(normalTail),
	Draw:        eachDraw(normalDraw),
	Mean:        meanAt(0),
	Ceiling:     ceiling(normalCeiling).continuous,
}

// normalTerm returns the log density, -z²/2 - log(sd·√(2π)) with z = (x - mean)/sd, and its slopes.
func normalTerm(x, mean float64, sd *positive) (logDensity, dMean, dLogSD float64) {
	z := (x - mean) * sd.inverse
	square := z * z
	return -0.5*square - (sd.log + logRootTwoPi), z * sd.inverse, square - 1
}

func normalDensity(t *term) (logDensity float64) {
	sd := t.positive(2)
	if !numeric.IsFinite(sd.log) {
		return -inf
	}
	logDensity, t.slopes[1], t.slopes[2] = normalTerm(t.args[0], t.args[1], sd)
	t.slopes[0] = -t.slopes[1]
	return logDensity
}

func normalTail(t *term, s side) float64 { return standard(LogNormalCDF).tail(t, s) }

func normalDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(random.NormFloat64(), params[0], params[1])
}

func normalCeiling(args []Range) float64 { return scaleCeiling(args, 1, centered(normalDensity)) }
