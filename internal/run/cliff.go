package run

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// workable reports whether a log density is high enough for warm-up to climb from.
// It is false for NaN.
func workable(logDensity float64) bool { return logDensity > -1e7 }

// shrinkTowardsZero moves the free variables of a start towards zero until its log density is
// workable. That is needed when a coefficient near 1 meets a large predictor inside exp.
func shrinkTowardsZero(density sampler.Target, x []float64, free []int) {
	const factor, mostSteps = 4, 30
	support := density.Support()
	trial := slices.Clone(x)
	best := density.LogDensity(x)
	for range mostSteps {
		if workable(best) {
			return
		}
		for _, v := range free {
			trial[v] = constrain(support[v], support[v].Unconstrain(trial[v])/factor)
		}
		logDensity := density.LogDensity(trial)
		// A small gain is not worth losing the spread of the starts.
		muchBetter := logDensity > best/2
		firstDefined := math.IsNaN(best) && logDensity > math.Inf(-1)
		if muchBetter || firstDefined {
			best = logDensity
			copy(x, trial)
		}
	}
}

// leaveCliff moves the free variables of a start off a slope so steep that rounding would swamp
// every change in the log density, as when data in the billions meet parameters near 1.
// It climbs one variable at a time, and stops as soon as warm-up can take over.
func leaveCliff(density sampler.Differentiable, x []float64, free []int) {
	const sweeps, mostVariables = 8, 200
	if len(x) > mostVariables {
		return
	}
	gradient := make([]float64, len(x))
	for range sweeps {
		best := density.LogDensityGradient(x, gradient)
		steepest := floats.Norm(gradient, math.Inf(1))
		if workable(best) || steepest < 1 {
			return
		}
		for _, v := range free {
			density.LogDensityGradient(x, gradient)
			best = climb(density, x, v, gradient[v], best)
		}
	}
}

// climb moves x[v] uphill by doubling steps, which needs no sense of the variable's scale.
// It takes the log density at x, and returns that at the best point found.
func climb(density sampler.Target, x []float64, v int, slope, best float64) float64 {
	const firstStep, longestStep, rounding = 1e-9, 1e30, 1e-12
	bounds := density.Support()[v]
	origin := bounds.Unconstrain(x[v])
	bestValue := x[v]
	for step := math.Copysign(firstStep, slope); math.Abs(step) <= longestStep; step *= 2 {
		x[v] = constrain(bounds, origin+step)
		logDensity := density.LogDensity(x)
		noLower := logDensity >= best-rounding*math.Abs(best) // false for NaN
		if !noLower || !bounds.Surrounds(x[v]) {
			break
		}
		if logDensity > best {
			best = logDensity
			bestValue = x[v]
		}
	}
	x[v] = bestValue
	return best
}
