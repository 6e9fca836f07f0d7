package sampler

import (
	"cmp"
	"math"
	"slices"
)

// A metric is fitted to draws and their gradients together, by the method of Seyboldt, Carlson
// and Carpenter (arXiv 2603.18845). For a standard normal, the gradient at x is -x. So the best
// metric is the one in whose coordinates the residuals, draw + gradient, are smallest. Its
// covariance Σ solves
//
//	Σ · Cov(gradients) · Σ = Cov(draws)
//
// For a normal target that is the true covariance, however badly the chain has mixed.
//
// The equation is solved first for each variable alone, which gives the scales. It is then solved
// for all of them together if they are few, and otherwise in the few directions where the
// residuals are largest. That takes time in proportion to the number of variables.

// fit is a metric, and what was learnt in fitting it.
type fit struct {
	metric *Metric
	rank   int // the number of axes that were worth their cost
	// misfit says how far the target is from normal in the metric's coordinates. It is under 0.1
	// for most regressions, and 0.3 or more for a posterior with a funnel or a bend.
	misfit float64
}

// metricFromGradient guesses a metric before there are any draws. It is right for a normal
// target if each variable starts at a distance of 1 from its mean.
func metricFromGradient(gradient []float64) *Metric {
	const widest = 1e10 // a slope that is almost zero says little about the scale
	scale := make([]float64, len(gradient))
	for i, slope := range gradient {
		scale[i] = min(firstUsable(1/math.Sqrt(math.Abs(slope))), widest)
	}
	return &Metric{scale: scale}
}

// firstUsable returns the first of some scales that is positive and finite, or else 1.
func firstUsable(scales ...float64) float64 {
	for _, scale := range scales {
		if isPositiveAndFinite(scale) {
			return scale
		}
	}
	return 1
}

// fitMetric improves on an old fit. It reports false if the history is not enough for that.
// A sampler that does not follow the gradient never gets a low-rank metric.
func fitMetric(h history, old fit, followsGradient bool) (_ fit, ok bool) {
	if h.distinct() < minDistinctDraws {
		return old, false
	}
	c := newCloud(h)
	dim := len(c.scale)
	scale := make([]float64, dim)
	for i, v := range c.variancesAfter(nil) {
		if !isPositiveAndFinite(v.gradients) && !followsGradient {
			return old, false // the density is flat or straight here, so only draws can tell
		}
		scale[i] = firstUsable(v.balancingScale(), math.Sqrt(v.draws), old.metric.sd(i))
	}
	c.rescale(scale)

	// Each fit looks for more axes than the last one found, so the rank can grow to what is needed.
	const spareAxes, mostAxes = 8, 64
	sought := 2*old.rank + spareAxes
	// With few variables, solving for all is as quick as a search.
	fewVariables := dim <= min(maxDenseDim, max(32, 2*sought))
	enoughDraws := c.distinct >= dim+dim/4+3

	var axes []axis
	rank := 0
	switch {
	case enoughDraws && (fewVariables || !followsGradient && dim <= maxDenseDim):
		all := solveForAxes(c.draws, c.gradients)
		axes = worthwhileAxes(all)
		rank = len(axes)
		if triangleIsCheaper(rank, dim) {
			axes = all // the rest then cost nothing
		}
	case followsGradient && c.distinct >= spareAxes:
		axes = withoutCrowd(c.fitLowRank(min(sought, mostAxes, c.distinct/2, dim)))
		rank = len(axes)
	}

	metric := &Metric{scale: c.scale, axes: axes}
	if triangleIsCheaper(rank, dim) || rank > 0 && !followsGradient {
		metric = metric.triangular()
	}
	return fit{metric: metric, rank: rank, misfit: c.misfit(axes)}, true
}

// triangleIsCheaper reports whether a triangular metric is as quick to use as one of that rank.
func triangleIsCheaper(rank, dim int) bool {
	const fewVariables = 12 // either form then takes next to no time
	return rank > 0 && dim <= min(maxDenseDim, max(fewVariables, 4*rank))
}

// fitLowRank returns up to count axes, and adjusts the scales to suit them.
func (c *cloud) fitLowRank(count int) []axis {
	axes, basis := c.searchForAxes(c.startingBasis(count))
	if len(axes) == 0 {
		return nil
	}
	// A wide axis inflated the scale of every variable that has a part in it, and a narrow one
	// shrank it. Now that the axes are known, put that right and search again.
	corrections := make([]float64, len(c.scale))
	for i, v := range c.variancesAfter(axes) {
		corrections[i] = firstUsable(v.balancingScale())
	}
	c.rescale(corrections)
	axes, _ = c.searchForAxes(basis)
	return axes
}

// leastStretch is the least that makes an axis wide. A wide axis is slow to cross however many
// variables there are, so it sets the least ESS.
const leastStretch = 1.2

// worthwhileAxes returns the axes that save more time than they take. Each adds a few percent
// to the time of a leapfrog step.
func worthwhileAxes(axes []axis) (worthwhile []axis) {
	// A narrow axis only shortens the step. The error in the energy is a sum over all
	// directions of 1/width⁴, so one matters only if it adds this share to that sum.
	const leastErrorShare = 0.04
	for _, a := range axes {
		errorShare := (math.Pow(a.stretch, -4) - 1) / float64(len(a.direction))
		wide := a.stretch > leastStretch
		narrow := a.stretch < 1/leastStretch && errorShare > leastErrorShare
		if wide || narrow {
			worthwhile = append(worthwhile, a)
		}
	}
	return worthwhile
}

// withoutCrowd leaves out wide axes that are one of many with much the same stretch. A chain is as
// slow as the widest direction that is left, so those would save less time than they take.
func withoutCrowd(axes []axis) []axis {
	const costOfAxis = 0.04 // as a share of a leapfrog step with a cheap gradient
	slices.SortFunc(axes, func(a, b axis) int { return cmp.Compare(b.stretch, a.stretch) })
	wide := len(axes)
	if firstNarrow := slices.IndexFunc(axes, axis.isNarrow); firstNarrow >= 0 {
		wide = firstNarrow
	}
	if wide == 0 {
		return axes
	}
	// Beyond the last axis that was found, there may well be others that are nearly as wide.
	timeWith := func(kept int) float64 {
		widestLeft := axes[min(kept, wide-1)].stretch
		if kept == wide {
			widestLeft = max(1, widestLeft/leastStretch)
		}
		return (1 + costOfAxis*float64(len(axes)-wide+kept)) * widestLeft
	}
	best := wide
	for kept := range wide {
		if timeWith(kept) < timeWith(best) {
			best = kept
		}
	}
	return slices.Delete(axes, best, wide)
}

// misfit is the geometric mean of the residuals' variance in the average variable and in the
// worst. The average alone would miss one bad variable among many. The worst alone would
// count a group's sd as bad, though its residual is only the sum of many small ones.
func (c *cloud) misfit(axes []axis) float64 {
	var mean, worst float64
	for _, v := range c.variancesAfter(axes) {
		mean += v.residuals / float64(len(c.scale))
		worst = max(worst, v.residuals)
	}
	if math.IsNaN(mean) { // the residuals have overflowed
		return math.Inf(1)
	}
	return math.Sqrt(mean * worst)
}
