package view

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"mixwell/kde"
	"mixwell/sampler"
)

// keepingPeak returns a density that is not lost between two points, on an axis that is far wider
// than its body. The point that is nearest to its median is then moved there.
func keepingPeak(density curveFunc, body sampler.Interval, median func() float64) curveFunc {
	const fewestPoints = 4 // in the body
	return func(xs []float64) []float64 {
		first, end := sort.SearchFloat64s(xs, body.Lo), sort.SearchFloat64s(xs, body.Hi)
		if len(xs) == 1 || end-first >= fewestPoints {
			return density(xs)
		}
		return density(passingThrough(xs, median()))
	}
}

// keepingNarrowMode does the same for a mode that is narrow beside the rest of an estimate.
func keepingNarrowMode(curve curveFunc, density *kde.Estimate) curveFunc {
	return func(xs []float64) []float64 {
		if len(xs) < 2 || density.Bandwidth > (xs[1]-xs[0])/2 {
			return curve(xs)
		}
		densest := densestTenth(density)
		bounds, margin := sampler.Interval(density.Bounds), 3*densest.Width()
		isPole := !bounds.Surrounds(densest.Lo-margin) || !bounds.Surrounds(densest.Hi+margin)
		shareOfSpacing := densest.Width() / (xs[1] - xs[0])
		isOneValue := shareOfSpacing < 1e-4 // as where a chain has stuck
		isWideEnough := shareOfSpacing > 0.5
		if isPole || isOneValue || isWideEnough { // the first two have no true height to keep
			return curve(xs)
		}
		return curve(passingThrough(xs, densest.Lo+densest.Width()/2))
	}
}

// densestTenth returns about the shortest range that holds a tenth of the draws.
func densestTenth(density *kde.Estimate) sampler.Interval {
	const steps = 20
	var points [steps + 1]float64
	for i := range points {
		points[i] = density.Quantile(float64(i) / steps)
	}
	densest := sampler.Interval{Hi: math.Inf(1)}
	for i, end := range points[2:] {
		if end-points[i] < densest.Width() {
			densest = sampler.Interval{Lo: points[i], Hi: end}
		}
	}
	return densest
}

// passingThrough returns increasing points with the nearest moved to x, if that is among them.
func passingThrough(xs []float64, x float64) []float64 {
	moved := slices.Clone(xs)
	if x >= xs[0] && x <= xs[len(xs)-1] {
		moved[floats.NearestIdx(xs, x)] = x
	}
	return moved
}
