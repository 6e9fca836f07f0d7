package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// NegBinomial is the family of Poisson counts whose rate is gamma, with the dispersion as its
// shape. The variance is mean + mean²/dispersion.
var NegBinomial = &Family{
	Name:    "neg_binomial",
	Variate: countArgument("x"),
	Params: []Argument{
		{Name: "mean", Domain: NonNegative, Link: LogLink}, positiveArgument("dispersion"),
	},
	Discrete:    true,
	Support:     halfLine,
	LogDensity:  eachTerm(negBinomialDensity),
	LogCDF:      below.of(negBinomialTail),
	LogSurvival: above.of(negBinomialTail),
	Draw:        eachDraw(negBinomialDraw),
	Mean:        countMean,
	Ceiling:     ceiling(negBinomialCeiling).discrete,
}

// logPoissonLimit is the log of a dispersion above which the family is taken to be the Poisson.
const logPoissonLimit = 500

// negBinomialDensity is the beta kernel with shapes x and dispersion, minus log(x), where
// p = mean/(mean + dispersion).
func negBinomialDensity(t *term) float64 {
	logMean, dispersion := t.args[1], t.positive(2)
	valid := isCount(t.args[0]) && logMean < inf && dispersion.log > -inf
	if !valid {
		return -inf
	}
	if dispersion.log > logPoissonLimit {
		return poissonDensity(t)
	}
	c := t.chanceAt(logMean - dispersion.log)
	if t.args[0] == 0 {
		t.slopes[1] = -dispersion.value * c.p
		shortfall, _ := deviance(dispersion.value, t.slopes[1], c.logQ)
		t.slopes[2] = -shortfall
		return dispersion.value * c.logQ
	}
	x := t.count(0)
	kernel := betaKernel{a: x, b: dispersion, total: t.sums[0].of(dispersion, x)}
	t.slopes[1] = kernel.excess(c)
	value, _, side := kernel.at(c, t.slopes[1])
	if t.wanted[2] {
		t.slopes[2] = kernel.fallB() - side.deviance
	}
	return value - x.log
}

// negBinomialTail uses that X ≤ x when a beta(x + 1, dispersion) variable is above p.
func negBinomialTail(t *term, s side) float64 {
	x, logMean, dispersion := math.Floor(t.args[0]), t.args[1], t.positive(2)
	valid := !math.IsNaN(x) && logMean < inf && dispersion.log > -inf
	switch {
	case !valid:
		return -inf
	case x < 0 || x == inf:
		return s.atEnd(x)
	case dispersion.log > logPoissonLimit:
		return poissonTail(t, s)
	}
	const nearlyPoisson = 1e8
	gap := x - t.positive(1).value
	if dispersion.value > nearlyPoisson*(1+x+gap*gap) {
		return nearlyPoissonTail(t, gap, dispersion.value, s)
	}
	shape := positiveOf(x + 1)
	tail := incompleteBeta(&shape, dispersion, logMean-dispersion.log, -s)
	t.slopes[1] = tail.dX
	t.slopes[2] = tail.dB - tail.dX
	return tail.value
}

// nearlyPoissonTail is for a dispersion so large that its slope there would be lost in rounding.
// The tail is then the Poisson one, plus its second derivative in the rate times half the variance
// of the rate, mean²/dispersion. It is given gap = x - mean.
func nearlyPoissonTail(t *term, gap, dispersion float64, s side) float64 {
	value := poissonTail(t, s)
	slope := t.slopes[1]
	correction := slope * gap / (2 * dispersion)
	t.slopes[1] += correction*(gap+1-slope) - slope*t.positive(1).value/(2*dispersion)
	t.slopes[2] = -correction
	return value + correction
}

func negBinomialDraw(random *rand.Rand, params []float64) float64 {
	logMean, logDispersion := params[0], min(params[1], logPoissonLimit)
	if logMean == inf {
		return math.NaN()
	}
	logRate := logMean + (logGammaDraw(random, logDispersion) - logDispersion)
	return drawEvents(random, math.Exp(logRate))
}

// negBinomialCeiling uses the mean that is nearest to x, and the least dispersion. The slope in
// log(dispersion) is at most 1, and at most x/dispersion.
func negBinomialCeiling(args []Range) float64 {
	x, logDispersion := args[0].Lo, args[2]
	if logDispersion.Lo == -inf {
		return inf
	}
	highest := formula(negBinomialDensity).at(x, args[1].Nearest(math.Log(x)), logDispersion.Lo)
	steepest := min(1, numeric.Times(x, math.Exp(-logDispersion.Lo)))
	return highest + numeric.Times(steepest, logDispersion.width())
}
