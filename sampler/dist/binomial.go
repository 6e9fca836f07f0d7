package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Binomial is the family of the number of successes in n trials. n need not be whole.
var Binomial = &Family{
	Name:        "binomial",
	Variate:     countArgument("x"),
	Params:      []Argument{countArgument("n"), probabilityArgument("p")},
	Discrete:    true,
	Support:     upToTrials,
	LogDensity:  eachTerm(binomialDensity),
	LogCDF:      below.of(binomialTail),
	LogSurvival: above.of(binomialTail),
	Draw:        eachDraw(binomialDraw),
	Mean:        binomialMean,
	Ceiling:     ceiling(binomialCeiling).discrete,
}

// BinomialLogit is Binomial, for users who give the logit of p.
var BinomialLogit = Binomial.withParams(
	"binomial_logit", countArgument("n"), realArgument("logit"),
)

func upToTrials(params []float64) Range { return Range{Lo: 0, Hi: knownOr(params[0], inf)} }

// binomialTerm returns the log density, log(n choose x) + x·log(p) + (n - x)·log(q).
func binomialTerm(x, n float64, c chance) float64 {
	powers := numeric.Times(x, c.logP) + numeric.Times(n-x, c.logQ)
	if x == 0 || x == n || powers == -inf {
		return powers
	}
	logOrders, isSmall := smallLogFactorial(n)
	if isSmall {
		return logOrders - logFactorials[int(x)] - logFactorials[int(n-x)] + powers
	}
	var successes, failures, trials positive
	successes.setValue(x)
	failures.setValue(n - x)
	trials.setValue(n)
	kernel := betaKernel{a: &successes, b: &failures, total: &trials}
	value, _, _ := kernel.at(c, kernel.excess(c))
	return value + trials.log - successes.log - failures.log
}

// isOutcome reports whether x successes can come of n trials.
func isOutcome(x, n float64) bool { return isCount(x) && x <= n && n < inf }

func binomialDensity(t *term) float64 {
	x, n := t.args[0], t.args[1]
	if !isOutcome(x, n) || math.IsNaN(t.args[2]) {
		return -inf
	}
	c := t.chance(2)
	if t.wanted[1] {
		t.slopes[1] = digammaRise(n-x+1, x) + c.logQ
	}
	t.slopes[2] = x*c.q - (n-x)*c.p
	return binomialTerm(x, n, c)
}

// isTrials reports whether n is a possible number of trials.
func isTrials(n float64) bool { return n >= 0 && n < inf }

// binomialTail uses that X ≤ x when a beta(x + 1, n - x) variable is above p.
func binomialTail(t *term, s side) float64 {
	x, n, logit := math.Floor(t.args[0]), t.args[1], t.args[2]
	switch {
	case !isTrials(n) || math.IsNaN(x) || math.IsNaN(logit):
		return -inf
	case x < 0:
		return s.given(above)
	case x >= n:
		return s.given(below)
	}
	a, b := positiveOf(x+1), positiveOf(n-x)
	tail := incompleteBeta(&a, &b, logit, -s)
	t.slopes[1] = tail.dB / b.value
	t.slopes[2] = tail.dX
	return tail.value
}

// fewEvents is the mean count below which a draw simply goes from one event to the next.
const fewEvents = 20

// drawSuccesses returns a binomial draw for a whole n: how many of n uniform numbers are below p.
// It draws one of them that is near p in rank, which settles all those on one side of it. So it
// takes about log(log(n)) steps, and none cancels for a huge n as Gonum's rejection test does.
func drawSuccesses(random *rand.Rand, n, logit float64) float64 {
	if logit > 0 {
		return n - drawSuccesses(random, n, -logit)
	}
	c := chanceOf(logit)
	if n*c.p < fewEvents {
		// The number of trials from one success to the next is geometric.
		trials := 0.0
		for successes := 0.0; ; successes++ {
			trials += math.Floor(random.ExpFloat64()/math.Abs(c.logQ)) + 1
			if trials > n {
				return successes
			}
		}
	}
	rank := math.Floor(n * c.p)
	pivot := InvLogit(logitBetaDraw(random, math.Log(rank), math.Log(n-rank+1)))
	if pivot <= c.p {
		return rank + drawSuccesses(random, n-rank, math.Log((c.p-pivot)/c.q))
	}
	return drawSuccesses(random, rank-1, math.Log(c.p/(pivot-c.p)))
}

// binomialDraw rounds n down if it is not whole.
func binomialDraw(random *rand.Rand, params []float64) float64 {
	n, logit := params[0], params[1]
	if !isTrials(n) || math.IsNaN(logit) {
		return math.NaN()
	}
	return drawSuccesses(random, math.Floor(n), logit)
}

// binomialCeiling uses the least n, and the p that is nearest to x/n. Only log(n choose x) rises
// with n, and it does so ever more slowly.
func binomialCeiling(args []Range) float64 {
	x := args[0].Lo
	n := Range{Lo: max(args[1].Lo, x), Hi: args[1].Hi}
	if !isCount(x) || n.Hi < x {
		return -inf
	}
	bestLogit := -inf
	if x > 0 {
		bestLogit = math.Log(x / (n.Lo - x))
	}
	highest := formula(binomialDensity).at(x, n.Lo, args[2].Nearest(bestLogit))
	if n.IsPoint() || x == 0 {
		return highest
	}
	return highest + n.width()*digammaRise(n.Lo-x+1, x)
}
