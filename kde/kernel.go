package kde

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// kernelReach is the distance, in widths, beyond which a kernel is taken as zero.
const kernelReach = 5

// kernel is one of the Gaussian bumps that add up to an estimate. Its width is its sd.
type kernel struct{ center, width, weight float64 }

// extent returns the range outside which the kernel is taken as zero.
func (k kernel) extent() (lo, hi float64) {
	return k.center - kernelReach*k.width, k.center + kernelReach*k.width
}

// height returns the kernel's value at x, without its weight. Near a bound the Gaussian is tilted
// by a linear term, so that a density that is a straight line there has no bias (Jones 1993).
func (k kernel) height(x float64, bounds Bounds) float64 {
	// u, lo and hi are the kernel's centre and the bounds, in widths from x.
	u := (k.center - x) / k.width
	lo := (bounds.Lo - x) / k.width
	hi := (bounds.Hi - x) / k.width
	gaussian := normalDensity(u) / k.width
	if lo < -kernelReach && hi > kernelReach {
		return gaussian
	}

	// m0, m1 and m2 are the moments of the standard normal between the bounds.
	// Those of the tail above hi are, by symmetry, those below -hi with the first negated.
	below0, below1, below2 := normalMomentsBelow(lo)
	above0, above1, above2 := normalMomentsBelow(-hi)
	m0 := 1 - below0 - above0
	m1 := above1 - below1
	m2 := 1 - below2 - above2

	const minSpanForTilt = 0.1 // between closer bounds, the tilt is lost in rounding error
	if hi-lo < minSpanForTilt {
		return gaussian / m0
	}
	return gaussian * (m2 - m1*u) / (m0*m2 - m1*m1)
}

// mass returns the integral of height between the bounds. It is 1 unless a bound is within reach.
func (k kernel) mass(bounds Bounds) float64 {
	lo, hi := k.extent()
	if lo < bounds.Lo || hi > bounds.Hi {
		return k.integral(lo, k.center, bounds) + k.integral(k.center, hi, bounds)
	}
	return 1
}

// integral integrates height over the part of a range that lies between the bounds.
func (k kernel) integral(from, to float64, bounds Bounds) float64 {
	const nodes = 12
	from = max(from, bounds.Lo)
	to = min(to, bounds.Hi)
	if from < to {
		height := func(x float64) float64 { return k.height(x, bounds) }
		return quad.Fixed(height, from, to, nodes, nil, 0)
	}
	return 0
}

// normalMomentsBelow integrates 1, u and u² times the standard normal density, up to a.
func normalMomentsBelow(a float64) (m0, m1, m2 float64) {
	if a < -kernelReach {
		return 0, 0, 0
	}
	m0 = math.Erfc(-a/math.Sqrt2) / 2
	m1 = -normalDensity(a)
	m2 = m0 + a*m1
	return m0, m1, m2
}

// normalDensity is the density of the standard normal distribution.
func normalDensity(u float64) float64 {
	const peak = 1 / (math.Sqrt2 * math.SqrtPi)
	return math.Exp(-u*u/2) * peak
}
