package kde

import (
	"math"
	"slices"
)

// At returns the density at x.
func (e *Estimate) At(x float64) float64 { return e.On([]float64{x})[0] }

// On returns the density at each of xs, which must be in increasing order.
// Nothing is interpolated, so the points may be any distance apart.
func (e *Estimate) On(xs []float64) []float64 {
	const tolerance = 1e-9 // for uneven spacing, in widths of a kernel
	density := make([]float64, len(xs))
	spacing, unevenness := spacingOf(xs)
	for _, k := range e.kernels {
		lo, hi := k.extent()
		first, _ := slices.BinarySearch(xs, max(lo, e.Bounds.Lo))
		if unevenness < tolerance*k.width && !k.feels(e.Bounds) {
			k.addEvenly(density[first:], xs[first:], spacing)
			continue
		}
		hi = min(hi, e.Bounds.Hi)
		for i := first; i < len(xs) && xs[i] <= hi; i++ {
			density[i] += k.weight * k.height(xs[i], e.Bounds)
		}
	}
	for i := range density {
		density[i] = max(density[i], 0) // a tilted kernel can dip below zero
	}
	return density
}

// spacingOf returns the mean distance from each point to the next, and how far at most a point is
// from where that would put it. With fewer than two points, the latter is infinite.
func spacingOf(xs []float64) (spacing, unevenness float64) {
	if len(xs) < 2 {
		return 0, math.Inf(1)
	}
	spacing = (xs[len(xs)-1] - xs[0]) / float64(len(xs)-1)
	for i, x := range xs {
		unevenness = max(unevenness, math.Abs(x-xs[0]-float64(i)*spacing))
	}
	return spacing, unevenness
}

// feels reports whether a bound tilts the kernel anywhere in its extent.
func (k kernel) feels(bounds Bounds) bool {
	reach := 2 * kernelReach * k.width
	return k.center-reach <= bounds.Lo || k.center+reach >= bounds.Hi
}

// addEvenly adds the kernel at evenly spaced points, none of which is before its extent.
// From one point to the next, a Gaussian changes by a ratio that itself changes by a constant
// factor. So it takes three exponentials in all, in place of one for each point.
func (k kernel) addEvenly(density, xs []float64, spacing float64) {
	_, hi := k.extent()
	if len(xs) == 0 || xs[0] > hi {
		return
	}
	u := (xs[0] - k.center) / k.width
	step := spacing / k.width
	height := k.weight * normalDensity(u) / k.width
	ratio := math.Exp(-step * (u + step/2))
	factor := math.Exp(-step * step)
	density = density[:len(xs)]
	for i := 0; i < len(xs) && xs[i] <= hi; i++ {
		density[i] += height
		height *= ratio
		ratio *= factor
	}
}
