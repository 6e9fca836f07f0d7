package dist

import (
	"math"

	"mixwell/internal/numeric"
)

// LogNormal is the family in which log(x) is normal.
var LogNormal = &Family{
	Name:        "lognormal",
	Variate:     positiveArgument("x"),
	Params:      []Argument{realArgument("meanlog"), positiveArgument("sdlog")},
	Support:     halfLine,
	LogDensity:  eachTerm(logNormalDensity),
	LogCDF:      below.of(logNormalTail),
	LogSurvival: above.of(logNormalTail),
	Draw:        eachDraw(normalDraw),
	Mean:        logNormalMean,
	Ceiling:     ceiling(logNormalCeiling).continuous,
}

// logNormalDensity is the normal log density of log(x), minus log(x).
func logNormalDensity(t *term) float64 {
	logX := t.args[0]
	if !numeric.IsFinite(logX) {
		return -inf
	}
	value := normalDensity(t)
	t.slopes[0]--
	return value - logX
}

func logNormalTail(t *term, s side) float64 {
	if math.IsNaN(t.args[0]) && numeric.IsFinite(t.args[2]) {
		return s.atEnd(t.args[0])
	}
	return normalTail(t, s)
}

func logNormalCeiling(args []Range) float64 {
	logX, mean, logSD := args[0], args[1], args[2]
	plain := normalCeiling(args) - logX.Lo

	// That is no use where x reaches 0. Completing the square gives another form of the density:
	// the normal one with a mean that is less by the variance, plus variance/2 - mean.
	variance := Range{Lo: math.Exp(2 * logSD.Lo), Hi: math.Exp(2 * logSD.Hi)}
	const largeVariance = 1e4 // above which that form cancels
	if variance.Hi > largeVariance {
		return plain
	}
	shifted := normalCeiling([]Range{logX, mean.plus(variance.negated()), logSD})
	return lowest(plain, shifted+variance.Hi/2-mean.Lo)
}
