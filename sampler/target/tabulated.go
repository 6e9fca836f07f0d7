package target

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// Tabulated returns the marginal whose density is proportional to the straight lines between
// heights at the increasing points xs, and is zero beyond them.
func Tabulated(xs, heights []float64, support sampler.Interval) *Marginal {
	p := newPiecewiseLinear(xs, heights)
	mean := p.expectation(func(x float64) float64 { return x })
	variance := p.expectation(func(x float64) float64 { return (x - mean) * (x - mean) })
	return NewMarginal(mean, math.Sqrt(variance), p.density, p.cdf, support)
}

// piecewiseLinear is a normalised density that is linear between the points xs.
type piecewiseLinear struct {
	xs        []float64
	heights   []float64 // the density at each of xs
	massBelow []float64 // the CDF at each of xs
}

func newPiecewiseLinear(xs, heights []float64) *piecewiseLinear {
	massBelow := make([]float64, len(xs))
	for i := 1; i < len(xs); i++ {
		massBelow[i] = massBelow[i-1] + (xs[i]-xs[i-1])*(heights[i-1]+heights[i])/2
	}
	total := massBelow[len(xs)-1]
	heights = slices.Clone(heights)
	floats.Scale(1/total, heights)
	floats.Scale(1/total, massBelow)
	return &piecewiseLinear{xs: xs, heights: heights, massBelow: massBelow}
}

// expectation returns the mean of f(x), by Simpson's rule on each piece. That is exact if f is a
// polynomial of degree two or less.
func (p *piecewiseLinear) expectation(f func(x float64) float64) float64 {
	total := 0.0
	for i := 1; i < len(p.xs); i++ {
		a, b := p.xs[i-1], p.xs[i]
		heightA, heightB := p.heights[i-1], p.heights[i]
		total += (b - a) / 6 * (heightA*f(a) + 2*(heightA+heightB)*f(a/2+b/2) + heightB*f(b))
	}
	return total
}

func (p *piecewiseLinear) density(x float64) float64 {
	density, _ := p.at(x)
	return density
}

func (p *piecewiseLinear) cdf(x float64) float64 {
	_, cdf := p.at(x)
	return cdf
}

// slope returns the derivative of the density at an x between the first and the last of xs.
func (p *piecewiseLinear) slope(x float64) float64 {
	i := p.piece(x)
	return (p.heights[i+1] - p.heights[i]) / (p.xs[i+1] - p.xs[i])
}

// piece returns the i for which x lies between xs[i] and xs[i+1].
func (p *piecewiseLinear) piece(x float64) int {
	next, _ := slices.BinarySearch(p.xs, x)
	return max(next-1, 0)
}

func (p *piecewiseLinear) at(x float64) (density, cdf float64) {
	xs, heights := p.xs, p.heights
	if math.IsNaN(x) || x < xs[0] {
		return 0, 0
	}
	if x > xs[len(xs)-1] {
		return 0, 1
	}
	i := p.piece(x)
	along := (x - xs[i]) / (xs[i+1] - xs[i])
	density = heights[i] + (heights[i+1]-heights[i])*along
	return density, p.massBelow[i] + (x-xs[i])*(heights[i]+density)/2
}
