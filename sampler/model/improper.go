package model

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler/target"
)

// Signs that a density's mass is infinite.

// logMassAt is the log of the mass in a power of ten, up to a constant, at a distance from a point.
func (p *profile) logMassAt(from, distance float64) float64 {
	if x := from + distance; x > p.within.Lo && x < p.within.Hi {
		return p.logAt(x) + math.Log(math.Abs(distance))
	}
	return math.Inf(-1)
}

// unending reports whether, at an end of the range or at zero, each power of ten holds as much mass as the one before.
func (p *profile) unending() bool {
	holdsUp := func(from, outermost, before float64) bool {
		last := p.logMassAt(from, outermost)
		return last-p.logMassAt(from, before) > -0.01 || math.IsInf(last, 1)
	}
	for _, direction := range []float64{-1, 1} {
		if holdsUp(0, direction*1e99, direction*1e40) {
			return true
		}
		for _, wall := range []float64{0, p.within.Lo, p.within.Hi} {
			nearest := max(1e-99, 1e-13*math.Abs(wall))
			if holdsUp(wall, direction*nearest, direction*max(1e-40, 1e3*nearest)) {
				return true
			}
		}
	}
	return false
}

// lacksMoment reports whether a tail is too heavy for the mean of a power of the variable to exist.
func (p *profile) lacksMoment(power float64) bool {
	const near, far = 1e20, 1e40
	return slices.ContainsFunc([]float64{-1, 1}, func(direction float64) bool {
		return p.logMassAt(0, direction*far)-p.logMassAt(0, direction*near)+power*math.Log(far/near) > -0.01
	})
}

// peaksWithoutEnd reports whether the highest point is a pole of infinite mass:
// the density follows a power of the distance to it, and that power is -1 or lower.
func (p *profile) peaksWithoutEnd() bool {
	if len(p.points) == 0 {
		return false
	}
	pole := slices.MaxFunc(p.points, func(a, b point) int { return cmp.Compare(a.log, b.log) }).x
	nearest := 1e-11 * max(math.Abs(pole), 1e-50)
	for _, direction := range []float64{-1, 1} {
		near := p.logMassAt(pole, direction*nearest)
		middle, far := p.logMassAt(pole, direction*nearest*1e2), p.logMassAt(pole, direction*nearest*1e4)
		if near-middle > -0.001 && math.Abs((near-middle)-(middle-far)) < 0.02 {
			return true
		}
	}
	return false
}

// hasEndlessPole looks for such a pole anywhere. With two variables, one at a single
// point can have finite mass, so it must be a ridge that shows in several slices.
func hasEndlessPole(p *target.Problem) bool {
	t, x := p.New(), make([]float64, len(p.Support))
	slice := func(v int) bool {
		along := func(value float64) float64 { x[v] = value; return t.LogDensity(x) }
		return survey(along, p.Support[v], alone).peaksWithoutEnd()
	}
	if len(x) == 1 {
		return slice(0)
	}
	for v := range x {
		poles := 0
		for _, q := range []float64{-1.3, -0.4, 0.3, 0.7, 1.6} {
			x[1-v], _, _, _ = p.Support[1-v].Constrain(q)
			if slice(v) {
				poles++
			}
		}
		if poles > 1 {
			return true
		}
	}
	return false
}
