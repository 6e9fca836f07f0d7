package target

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// Tabulated returns the marginal whose density is proportional to the straight
// lines between heights at the increasing points xs, and is zero beyond them.
func Tabulated(xs, heights []float64, support sampler.Interval) *Marginal {
	below := make([]float64, len(xs))
	for i := 1; i < len(xs); i++ {
		below[i] = below[i-1] + (xs[i]-xs[i-1])*(heights[i-1]+heights[i])/2
	}
	heights = slices.Clone(heights)
	floats.Scale(1/below[len(xs)-1], heights)
	floats.Scale(1/below[len(xs)-1], below)

	// Simpson's rule is exact for a line times a parabola.
	expect := func(f func(x float64) float64) (total float64) {
		for i := 1; i < len(xs); i++ {
			a, b, ha, hb := xs[i-1], xs[i], heights[i-1], heights[i]
			total += (b - a) / 6 * (ha*f(a) + 2*(ha+hb)*f(a/2+b/2) + hb*f(b))
		}
		return total
	}
	mean := expect(func(x float64) float64 { return x })
	sd := math.Sqrt(expect(func(x float64) float64 { return (x - mean) * (x - mean) }))

	at := func(x float64) (density, cdf float64) {
		if !(x >= xs[0]) {
			return 0, 0
		}
		if x > xs[len(xs)-1] {
			return 0, 1
		}
		i, _ := slices.BinarySearch(xs, x)
		i = max(i, 1) - 1
		density = heights[i] + (heights[i+1]-heights[i])*((x-xs[i])/(xs[i+1]-xs[i]))
		return density, below[i] + (x-xs[i])*(heights[i]+density)/2
	}
	return NewMarginal(mean, sd,
		func(x float64) float64 { density, _ := at(x); return density },
		func(x float64) float64 { _, cdf := at(x); return cdf },
		support)
}
