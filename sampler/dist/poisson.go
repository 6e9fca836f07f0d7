package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Poisson is the Poisson family.
var Poisson = &Family{
	Name:        "poisson",
	Variate:     countArgument("x"),
	Params:      []Argument{{Name: "rate", Domain: NonNegative, Link: LogLink}},
	Discrete:    true,
	Support:     halfLine,
	LogDensity:  eachTerm(poissonDensity),
	LogCDF:      below.of(poissonTail),
	LogSurvival: above.of(poissonTail),
	Draw:        eachDraw(poissonDraw),
	Mean:        countMean,
	Ceiling:     ceiling(poissonCeiling).discrete,
}

// PoissonLog is Poisson, for users who give the log of the rate.
var PoissonLog = Poisson.withParams("poisson_log", realArgument("log_rate"))

// poissonTerm returns the log density, x·log(rate) - rate - log(x!), and its slope in log(rate).
func poissonTerm(x, rate, logRate float64) (logDensity, dLogRate float64) {
	logFactorial, isSmall := smallLogFactorial(x)
	switch {
	case isSmall && numeric.IsFinite(logRate):
		return x*logRate - rate - logFactorial, x - rate
	case x == 0 && rate == 0:
		return 0, 0
	case isCount(x) && numeric.IsFinite(logRate) && rate < inf:
		logX := Log(x)
		shortfall, _ := deviance(x, rate-x, logRate-logX)
		return peakOf(x, logX) - logX - shortfall, x - rate
	default:
		return -inf, 0
	}
}

func poissonDirect(x, logRate float64) (logDensity, dLogRate float64) {
	return poissonTerm(x, math.Exp(logRate), logRate)
}

func poissonDensity(t *term) (logDensity float64) {
	rate := t.positive(1)
	logDensity, t.slopes[1] = poissonTerm(t.args[0], rate.value, rate.log)
	return logDensity
}

// poissonTail uses that X ≤ x when a gamma(x + 1) variable is above the rate.
func poissonTail(t *term, s side) float64 {
	x, rate := math.Floor(t.args[0]), t.positive(1)
	valid := !math.IsNaN(x) && rate.log < inf
	switch {
	case !valid:
		return -inf
	case x < 0 || x == inf:
		return s.atEnd(x)
	}
	shape := positiveOf(x + 1)
	tail := incompleteGamma(&shape, rate.value, rate.log, -s)
	t.slopes[1] = tail.dX
	return tail.value
}

// drawEvents returns a Poisson draw: how many events of a process with a rate of 1 come within
// the given time. It draws the time of an event near the end, and then counts on or back from it.
func drawEvents(random *rand.Rand, time float64) float64 {
	if !numeric.IsFinite(time) {
		return time
	}
	if time < fewEvents {
		for events := 0.0; ; events++ {
			time -= random.ExpFloat64()
			if time <= 0 {
				return events
			}
		}
	}
	rank := math.Floor(time)
	pivot := math.Exp(logGammaDraw(random, math.Log(rank)))
	if pivot <= time {
		return rank + drawEvents(random, time-pivot)
	}
	return drawSuccesses(random, rank-1, math.Log(time/(pivot-time)))
}

func poissonDraw(random *rand.Rand, params []float64) float64 {
	if params[0] == inf {
		return math.NaN()
	}
	return drawEvents(random, math.Exp(params[0]))
}

// poissonCeiling uses the rate that is nearest to x.
func poissonCeiling(args []Range) float64 {
	x := args[0].Lo
	logDensity, _ := poissonDirect(x, args[1].Nearest(math.Log(x)))
	return logDensity
}
