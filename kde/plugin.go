package kde

import "math"

// plugInBandwidth solves h = (2√π·n·∫f″²)^(-1/5) by iteration, where n is the number of effective
// draws. The curvature is measured with a pilot bandwidth tied to h (Sheather and Jones 1991).
//
// There may be several solutions, and the narrowest would make a spike of each repeated value.
// So it starts too wide and only ever narrows, which finds the widest one.
func (s sample) plugInBandwidth(bounds Bounds) float64 {
	const (
		maxIterations = 40
		settledRatio  = 0.98 // of one iteration's bandwidth to the one before
	)
	spread := s.robustSD()
	h := 2 * spread * math.Pow(s.effectiveDraws(spread), -0.2)
	minWidth := s.minBandwidth()
	for range maxIterations {
		n := s.effectiveDraws(h)
		pilot := h * math.Pow(n, 3.0/35)
		curvature := s.scaledCurvature(pilot, bounds)
		next := min(pilot*math.Pow(2*math.SqrtPi*n*curvature, -0.2), h)
		if s.isPiledAtBound(h, bounds) {
			next = min(next, h/2)
		}
		isNarrower := next < settledRatio*h // false for NaN
		if !isNarrower || next < minWidth {
			break
		}
		h = next
	}
	return h
}

// robustSD returns the sd, or the sd that the quartiles imply if that is smaller.
func (s sample) robustSD() float64 {
	const iqrOfUnitNormal = 1.349
	if iqr := s.Quantile(0.75) - s.Quantile(0.25); iqr > 0 {
		return min(s.sd(), iqr/iqrOfUnitNormal)
	}
	return s.sd()
}

// effectiveDraws returns the number of independent draws that would give a kernel of width h
// the same noise as these do. A draw that lies within h of the one before adds little.
func (s sample) effectiveDraws(h float64) float64 {
	const (
		maxInflation = 10
		minDraws     = 2
	)
	jumpsToCross := h / s.meanJump()
	inflation := min(1+jumpsToCross*jumpsToCross, maxInflation)
	return max(s.drawsWithoutRepeats()/inflation, minDraws)
}

// scaledCurvature returns ∫f″²·pilot⁵, estimated with the pilot bandwidth. Beyond a bound, it
// continues the density by its mirror image or by the negative of that, whichever is smoother.
func (s sample) scaledCurvature(pilot float64, bounds Bounds) float64 {
	cells := coarsen(s.cells, pilot/3)
	var sum pairKernel
	forEachNearPair(cells, pilot, bounds, normalFourthDerivative, func(i, j int, k pairKernel) {
		weight := cells[i].weight * cells[j].weight
		sum.direct += weight * k.direct
		sum.viaLo += weight * k.viaLo
		sum.viaHi += weight * k.viaHi
	})
	smoothest := sum.direct - math.Abs(sum.viaLo) - math.Abs(sum.viaHi)
	return max(smoothest, 0) / (s.count * s.count)
}

func normalFourthDerivative(u float64) float64 { return (u*u*(u*u-6) + 3) * normalDensity(u) }

// isPiledAtBound reports whether most of the draws within h of a bound are within h/10 of it.
// scaledCurvature cannot see such a pile, because the negative mirror image cancels it.
func (s sample) isPiledAtBound(h float64, bounds Bounds) bool {
	const minPileShare = 0.05
	isPile := func(nearest, rest float64) bool { return nearest > minPileShare && nearest > 2*rest }
	if !math.IsInf(bounds.Lo, 0) {
		shares := s.Shares(bounds.Lo, bounds.Lo+h/10, bounds.Lo+h)
		if isPile(shares[0], shares[1]) {
			return true
		}
	}
	if !math.IsInf(bounds.Hi, 0) {
		shares := s.Shares(bounds.Hi-h, bounds.Hi-h/10, bounds.Hi)
		if isPile(shares[1], shares[0]) {
			return true
		}
	}
	return false
}
