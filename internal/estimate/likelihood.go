package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// Likelihood is that of one variable of a model, with any others averaged over their priors.
// By Bayes' rule, that is the variable's posterior over its prior, up to a constant.
type Likelihood struct {
	logAt func(x float64) float64
	// Known is the range in which it can be worked out.
	Known sampler.Interval
}

// LikelihoodOf returns that of a variable, or nil if its prior is not known or not smooth.
//
// If the model has only that parameter, its density gives the likelihood exactly, and everywhere.
// The result then uses that density, and is not safe for concurrent use. Otherwise it is known
// only where the posterior is: from the true curve if there is one, and else from the draws.
func LikelihoodOf(
	problem *target.Problem, density sampler.Target, posterior *Marginal, prior *Backdrop,
) *Likelihood {
	priorAt := prior.Exact
	switch {
	case prior.Note == target.FlatPrior:
		priorAt = func(float64) float64 { return 1 }
	case prior.Fitted != nil && prior.Fitted.Atoms == nil:
		priorAt = prior.Fitted.At
	case priorAt == nil:
		return nil
	}

	v := posterior.Variable
	l := &Likelihood{}
	var logPosterior func(x float64) float64
	switch {
	case v == 0 && len(problem.Support) == 1:
		l.Known = problem.Support[0].Interior()
		logPosterior = func(x float64) float64 { return density.LogDensity([]float64{x}) }
	case v < len(problem.Truth):
		l.Known = problem.Truth[v].Window
		logPosterior = func(x float64) float64 { return math.Log(problem.Truth[v].Density(x)) }
	case posterior.Density != nil && posterior.Density.Atoms == nil:
		const tail = 0.01 // beyond this, the estimate is mostly noise, which the ratio may magnify
		fitted := posterior.Density
		l.Known = sampler.Interval{Lo: fitted.Quantile(tail), Hi: fitted.Quantile(1 - tail)}
		logPosterior = func(x float64) float64 { return math.Log(fitted.At(x)) }
	default:
		return nil
	}
	l.logAt = func(x float64) float64 {
		const leastPrior = 1e-300 // below this it has lost its digits
		if height := priorAt(x); height >= leastPrior {
			return logPosterior(x) - math.Log(height)
		}
		return math.NaN()
	}
	return l
}

// On returns the likelihood at evenly spaced points, scaled so that the area under them is 1.
// It is NaN where it is not known.
func (l *Likelihood) On(xs []float64) []float64 {
	heights := slices.Repeat([]float64{math.NaN()}, len(xs))
	highest := math.Inf(-1)
	for i, x := range xs {
		if !l.Known.Contains(x) {
			continue
		}
		if logHeight := l.logAt(x); logHeight < math.MaxFloat64 {
			heights[i] = logHeight
			highest = max(highest, logHeight)
		}
	}
	area := 0.0
	for i, logHeight := range heights {
		heights[i] = math.Exp(logHeight - highest)
		if !math.IsNaN(heights[i]) {
			area += heights[i] * (xs[1] - xs[0])
		}
	}
	floats.Scale(1/area, heights)
	return heights
}

// Body returns the part of a range in which the likelihood is not small. It is not found
// if the likelihood is still high at an end of the range that is no bound.
func (l *Likelihood) Body(within sampler.Interval) (body sampler.Interval, found bool) {
	const points, small = 400, 0.03
	searched := within.Intersect(l.Known)
	xs := floats.Span(make([]float64, points), searched.Lo, searched.Hi)
	heights := l.On(xs)
	least := small * heights[floats.MaxIdx(heights)]
	var high []float64
	for i, height := range heights {
		if height > least {
			high = append(high, xs[i])
		}
	}
	if high == nil {
		return body, false
	}
	body = target.SpanOf(high)
	step := xs[1] - xs[0]
	return body, within.Surrounds(body.Lo-step/2) && within.Surrounds(body.Hi+step/2)
}
