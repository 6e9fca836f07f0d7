package dist

import (
	"math"
	"math/rand/v2"
)

// Bernoulli is the family of one trial, in which x is 1 with chance p and is otherwise 0.
var Bernoulli = &Family{
	Name:        "bernoulli",
	Variate:     countArgument("x"),
	Params:      []Argument{probabilityArgument("p")},
	Discrete:    true,
	Support:     unitInterval,
	LogDensity:  eachTerm(bernoulliDensity),
	LogCDF:      below.of(bernoulliTail),
	LogSurvival: above.of(bernoulliTail),
	Draw:        eachDraw(bernoulliDraw),
	Mean:        bernoulliMean,
	Ceiling:     ceiling(bernoulliCeiling).discrete,
}

// BernoulliLogit is Bernoulli, for users who give the logit of p.
var BernoulliLogit = Bernoulli.withParams("bernoulli_logit", realArgument("logit"))

// bernoulliTerm returns the log density and its slope in the logit, given the chance of the
// outcome x, and sign = 2x - 1.
func bernoulliTerm(sign float64, outcome chance) (logDensity, dLogit float64) {
	if math.Abs(sign) != 1 || math.IsNaN(outcome.p) {
		return -inf, 0
	}
	return outcome.logP, sign * outcome.q
}

func bernoulliDirect(x, logit float64) (logDensity, dLogit float64) {
	sign := 2*x - 1
	return bernoulliTerm(sign, chanceOf(sign*logit))
}

func bernoulliDensity(t *term) (logDensity float64) {
	x, outcome := t.args[0], t.chance(1)
	if x == 0 {
		outcome = outcome.complement()
	}
	logDensity, t.slopes[1] = bernoulliTerm(2*x-1, outcome)
	return logDensity
}

func bernoulliTail(t *term, s side) (logTail float64) {
	x, logit := t.args[0], t.args[1]
	switch {
	case math.IsNaN(x) || math.IsNaN(logit):
		return -inf
	case x < 0:
		return s.given(above)
	case x >= 1:
		return s.given(below)
	}
	outcome := (1 - float64(s)) / 2 // the only one in the tail
	logTail, t.slopes[1] = bernoulliDirect(outcome, logit)
	return logTail
}

func bernoulliDraw(random *rand.Rand, params []float64) float64 {
	switch {
	case math.IsNaN(params[0]):
		return math.NaN()
	case standardLogisticDraw(random) < params[0]:
		return 1
	default:
		return 0
	}
}

// bernoulliCeiling uses that a 1 is likeliest at the highest logit, and a 0 at the lowest.
func bernoulliCeiling(args []Range) float64 {
	x, logit := args[0].Lo, args[1].Lo
	if x == 1 {
		logit = args[1].Hi
	}
	logDensity, _ := bernoulliDirect(x, logit)
	return logDensity
}
