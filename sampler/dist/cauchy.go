package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Cauchy is Student's t with one degree of freedom.
var Cauchy = &Family{
	Name:        "cauchy",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("location"), positiveArgument("scale")},
	Support:     realLine,
	LogDensity:  eachTerm(cauchyDensity),
	LogCDF:      below.of(cauchyTail),
	LogSurvival: above.of(cauchyTail),
	Draw:        eachDraw(cauchyDraw),
	Mean:        meanAt(0),
	Ceiling:     ceiling(cauchyCeiling).continuous,
}

var cauchyShape = newStudentShape(&positive{value: 1, inverse: 1}, false)

func cauchyDensity(t *term) float64 {
	scale := t.positive(2)
	if !numeric.IsFinite(scale.log) {
		return -inf
	}
	value, dx, far := cauchyShape.at(t.args[0]-t.args[1], scale)
	t.slopes[0] = dx
	t.slopes[1] = -dx
	t.slopes[2] = far.p - far.q
	return value
}

// cauchyLogCDF is the log of ½ + atan(z)/π.
func cauchyLogCDF(z float64) (value, slope float64) {
	density := 1 / (math.Pi * (1 + z*z))
	smallerTail := math.Atan(1/math.Abs(z)) / math.Pi
	if z < 0 {
		return Log(smallerTail), density / smallerTail
	}
	return Log1p(-smallerTail), density / (1 - smallerTail)
}

func cauchyTail(t *term, s side) float64 {
	difference, scale := t.args[0]-t.args[1], t.positive(2)
	z := difference * scale.inverse
	if z*z < huge && scale.isModerate() {
		return standard(cauchyLogCDF).tail(t, s)
	}
	value, slopes, _ := studentTailAt(difference, &cauchyShape.df, scale, s)
	t.slopes = [...]float64{slopes.dX, -slopes.dX, slopes.dLogScale, 0}
	return value
}

func cauchyDraw(random *rand.Rand, params []float64) float64 {
	return scaledDraw(math.Tan(math.Pi*(openUniform(random)-0.5)), params[0], params[1])
}

func cauchyCeiling(args []Range) float64 { return scaleCeiling(args, 1, centered(cauchyDensity)) }
