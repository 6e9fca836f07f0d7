package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler"
)

// profile is an unnormalised density of one variable, with the points at which it has been
// evaluated. The stretch between two neighbouring points is called a cell.
type profile struct {
	logDensity func(x float64) float64
	support    sampler.Interval
	points     []point
	logPeak    float64 // the highest log density among the points
}

type point struct{ x, logDensity float64 }

// inSupport reports whether x is strictly between the bounds. It is false for NaN.
func (p *profile) inSupport(x float64) bool { return x > p.support.Lo && x < p.support.Hi }

// add evaluates the density at x, and returns the point. It keeps the point if x is in the
// support. The points are then out of order until sort is called.
func (p *profile) add(x float64) point {
	if !p.inSupport(x) {
		return point{x: x, logDensity: -infinity}
	}
	added := point{x: x, logDensity: p.logDensity(x)}
	// A single point that is a pole, or that has no value, holds no mass.
	if added.logDensity >= math.MaxFloat64 || math.IsNaN(added.logDensity) {
		added.logDensity = -infinity
	}
	p.points = append(p.points, added)
	p.logPeak = max(p.logPeak, added.logDensity)
	return added
}

// sort puts the points in order of x, and drops duplicates.
func (p *profile) sort() {
	slices.SortFunc(p.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	p.points = slices.CompactFunc(p.points, func(a, b point) bool { return a.x == b.x })
}

// height returns the density at a point, as a share of the highest.
// Areas and masses are in the same unit.
func (p *profile) height(at point) float64 { return math.Exp(at.logDensity - p.logPeak) }

// area returns the area of the trapezoid between two points.
func (p *profile) area(a, b point) float64 { return (b.x - a.x) * (p.height(a) + p.height(b)) / 2 }

// mass integrates the heights by the trapezoid rule.
func (p *profile) mass() float64 { return p.weightedMass(nil) }

// logMass returns the log of the mass, on the scale of the density itself.
func (p *profile) logMass() float64 { return math.Log(p.mass()) + p.logPeak }

// weightedMass is like mass, but multiplies the area of each cell by a weight that depends on
// the cell's ends. A nil weight counts as 1.
func (p *profile) weightedMass(weight func(lo, hi float64) float64) float64 {
	if math.IsInf(p.logPeak, -1) {
		return 0
	}
	sum := 0.0
	loHeight := p.height(p.points[0])
	for i := 1; i < len(p.points); i++ {
		lo, hi := p.points[i-1].x, p.points[i].x
		hiHeight := p.height(p.points[i])
		area := (hi - lo) * (loHeight + hiHeight) / 2
		if weight != nil && area > 0 {
			area *= weight(lo, hi)
		}
		sum += area
		loHeight = hiHeight
	}
	return sum
}

// edgeShare returns the share of the mass that lies at the edge of what a survey of that many
// decades can see. That is in its outermost two decades, whether far out or close to zero or a
// bound, and in cells that floating point can hardly divide.
func (p *profile) edgeShare(decades int) float64 {
	const (
		// These two are relative to the size of x.
		minDistance = 1e-14
		minWidth    = 1e-15
	)
	far := math.Pow10(decades - 2)
	edgeMass := p.weightedMass(func(lo, hi float64) float64 {
		size := max(math.Abs(lo), math.Abs(hi))
		distance := min(size, hi-p.support.Lo, p.support.Hi-lo) // from zero or from a bound
		outermost := size > far || distance < 1/far
		indivisible := distance < minDistance*size || hi-lo < minWidth*size
		if outermost || indivisible {
			return 1
		}
		return 0
	})
	return edgeMass / p.mass()
}
