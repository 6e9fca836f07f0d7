package scout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
)

// site is a point that need not be a peak. It always has units.
type site = peak

// newSite returns the point q with units of 1. Its log density is not yet worked out.
func newSite(q []float64) site {
	return site{q: q, units: slices.Repeat([]float64{1}, len(q))}
}

// climbInUnits climbs with each coordinate measured in the start's units.
// L-BFGS gets nowhere if one variable's scale is a billion times another's.
func (s *surface) climbInUnits(start site, evaluations int) (end site, arrived bool) {
	dim := len(start.q)
	view := &rescaled{Unbounded: s.unbounded, origin: start, q: make([]float64, dim)}
	inUnits := &surface{unbounded: view, x: s.x}
	end, arrived = inUnits.climb(make([]float64, dim), evaluations)
	s.evaluations += inUnits.evaluations
	end.q = view.position(end.q)
	end.units = start.units
	return end, arrived
}

// settle climbs to a peak, and measures the units afresh each time that it stops or runs out of
// evaluations. The units of the result are the peak's widths.
func (s *surface) settle(start site, limit int) site {
	const (
		maxRounds = 5
		minGain   = 0.5 // in log density
	)
	evaluations := 60 + 4*len(start.q)
	here, _ := s.climbInUnits(start, evaluations)
	for range maxRounds {
		if s.evaluations >= limit || s.hasRunAway(here.q) {
			break
		}
		here.units = slices.Clone(here.units)
		for v := range here.q {
			here.units[v] = s.measureUnit(here, v)
		}
		before := here.logDensity
		here, _ = s.climbInUnits(here, evaluations)
		if here.logDensity < before+minGain {
			break
		}
	}
	return here
}

// measureUnit finds a step in one coordinate that lowers the log density by about a half, as one
// sd does for a normal density. It goes by heights and not by slopes, since the gentle slope of a
// plateau says nothing of a spike within it.
func (s *surface) measureUnit(here site, v int) float64 {
	const (
		maxRounds        = 12
		minDrop, maxDrop = 0.2, 1.5
		maxFactor        = 1000.0
	)
	q := slices.Clone(here.q)
	gradient := make([]float64, len(q))
	dropAt := func(step float64) float64 {
		q[v] = here.q[v] + step
		return here.logDensity - s.logDensity(q, gradient)
	}
	tooShort, tooLong := 0.0, math.Inf(1)
	step := here.units[v]
	for round := range maxRounds {
		drop := max(dropAt(step), dropAt(-step), 0)
		switch {
		case drop < minDrop:
			tooShort = step
		case drop > maxDrop:
			tooLong = step
		default:
			return step
		}
		isBracketed := tooShort > 0 && !math.IsInf(tooLong, 1)
		switch {
		case round < 2 && !isBracketed: // this is right for a normal density
			step *= min(max(math.Sqrt(0.5/drop), 1/maxFactor), maxFactor)
		case isBracketed:
			step = math.Sqrt(tooShort * tooLong)
		case drop < minDrop:
			step *= maxFactor
		default:
			step /= maxFactor
		}
	}
	return step
}

// hasRunAway reports whether a climb has taken a bounded variable absurdly near to its bound, or
// far from it. That happens in the neck of a funnel, and where the density is improper.
func (s *surface) hasRunAway(q []float64) bool {
	const maxLogDistance = 100
	for v, support := range s.support {
		if support != sampler.RealLine() && math.Abs(q[v]) > maxLogDistance {
			return true
		}
	}
	return false
}

// rescaled is a density whose coordinates count units from a site. Only Evaluate is rescaled.
type rescaled struct {
	sampler.Unbounded
	origin site
	q      []float64 // scratch space
}

// position converts counts of units to unbounded coordinates. The next call overwrites the result.
func (r *rescaled) position(counts []float64) []float64 {
	floats.MulTo(r.q, counts, r.origin.units)
	floats.Add(r.q, r.origin.q)
	return r.q
}

// Evaluate implements sampler.Unbounded.
func (r *rescaled) Evaluate(counts, x, gradient []float64) (logDensity, logJacobian float64) {
	logDensity, logJacobian = r.Unbounded.Evaluate(r.position(counts), x, gradient)
	floats.Mul(gradient, r.origin.units)
	return logDensity, logJacobian
}
