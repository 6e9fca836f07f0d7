package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler/target"
)

// This file looks for signs that a density's mass, or one of its moments, is infinite.
//
// Each test compares the mass in one decade (power of ten) of distance from a point with that in
// another. If the decades do not get lighter towards the limit, their sum is infinite.

// directions are the signs of the distances on the two sides of a point.
var directions = [...]float64{-1, 1}

// minDecline is how much the log of a decade's mass must fall to count as getting lighter.
const minDecline = 0.01

// logDecadeMass returns the log of the mass in the decade at a signed distance from an origin,
// up to a constant.
func (p *profile) logDecadeMass(origin, distance float64) float64 {
	x := origin + distance
	if !p.inSupport(x) {
		return -infinity
	}
	return p.logDensity(x) + math.Log(math.Abs(distance))
}

// hasEndOfInfiniteMass reports whether the decades fail to get lighter in a tail, or towards
// zero, or towards a bound.
func (p *profile) hasEndOfInfiniteMass() bool {
	const (
		// The distances that are compared in a tail.
		huge, large = 1e99, 1e40
		// The distances that are compared next to zero or a bound.
		tiny, small = 1e-99, 1e-40
		// Next to a bound other than zero, floating point cannot get that close. The nearer
		// distance is then relative to the bound, and the other is a multiple of it.
		relativeTiny, minRatio = 1e-13, 1e3
	)
	staysHeavy := func(origin, earlier, last float64) bool {
		logLast := p.logDecadeMass(origin, last)
		return logLast-p.logDecadeMass(origin, earlier) > -minDecline || math.IsInf(logLast, 1)
	}
	for _, direction := range directions {
		if staysHeavy(0, direction*large, direction*huge) {
			return true
		}
		for _, origin := range []float64{0, p.support.Lo, p.support.Hi} {
			nearest := max(tiny, relativeTiny*math.Abs(origin))
			near := max(small, minRatio*nearest)
			if staysHeavy(origin, direction*near, direction*nearest) {
				return true
			}
		}
	}
	return false
}

// hasInfiniteMoment reports whether a tail is too heavy for the mean of |x|^power to exist.
func (p *profile) hasInfiniteMoment(power float64) bool {
	const near, far = 1e20, 1e40
	for _, direction := range directions {
		logMassRatio := p.logDecadeMass(0, direction*far) - p.logDecadeMass(0, direction*near)
		logMomentRatio := logMassRatio + power*math.Log(far/near)
		if logMomentRatio > -minDecline {
			return true
		}
	}
	return false
}

// peakHasInfiniteMass reports whether the highest point is a pole of infinite mass. It is if the
// density follows a power of the distance to it, and that power is -1 or lower.
func (p *profile) peakHasInfiniteMass() bool {
	const (
		relativeNearest = 1e-11 // the nearest distance that is tried, relative to the pole's size
		minSize         = 1e-50 // stands in for the size of a pole at zero
		// These two are in the log of a decade's mass.
		riseTolerance     = 0.001
		powerLawTolerance = 0.02
	)
	if len(p.points) == 0 {
		return false
	}
	highest := slices.MaxFunc(p.points, func(a, b point) int {
		return cmp.Compare(a.logDensity, b.logDensity)
	})
	pole := highest.x
	nearest := relativeNearest * max(math.Abs(pole), minSize)
	for _, direction := range directions {
		near := p.logDecadeMass(pole, direction*nearest)
		middle := p.logDecadeMass(pole, direction*nearest*1e2)
		far := p.logDecadeMass(pole, direction*nearest*1e4)
		innerRise := near - middle
		outerRise := middle - far
		isPowerLaw := math.Abs(innerRise-outerRise) < powerLawTolerance
		if isPowerLaw && innerRise > -riseTolerance {
			return true
		}
	}
	return false
}

// slicePositions are arbitrary values, in unbounded coordinates, at which one variable of two is
// held while the other is surveyed.
var slicePositions = []float64{-1.3, -0.4, 0.3, 0.7, 1.6}

// hasPoleOfInfiniteMass looks for such a pole anywhere in the support.
//
// With two variables, a pole at a single point can have finite mass even though a slice through
// it has not. So it must be a ridge, which shows in more than one slice.
func hasPoleOfInfiniteMass(p *target.Problem) bool {
	t := p.New()
	x := make([]float64, len(p.Support))
	hasPoleAlong := func(v int) bool {
		return survey(alongVariable(t, x, v), p.Support[v], singlePlan).peakHasInfiniteMass()
	}
	if len(x) == 1 {
		return hasPoleAlong(0)
	}
	for v := range x {
		other := 1 - v
		slicesWithPole := 0
		for _, q := range slicePositions {
			x[other], _, _, _ = p.Support[other].Constrain(q)
			if hasPoleAlong(v) {
				slicesWithPole++
			}
		}
		if slicesWithPole > 1 {
			return true
		}
	}
	return false
}
