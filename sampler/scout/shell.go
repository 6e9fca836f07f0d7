package scout

import (
	"math"
	"slices"
)

// A wide, low part of the density under a narrow peak has no peak of its own for a scout
// to climb: a slab under a spike, or a floor. It shows as mass in the shells around the peak.

// shellsAround returns those of a mode's shells that hold enough mass to matter. Each is four
// times as wide as the one before, in every variable or in one. It stops at a count of evaluations.
func (s *surface) shellsAround(peak *Mode, deadline int) (shells []Mode) {
	const count, glance, negligible = 10, 6, 9
	const everyVariable = -1
	for v := everyVariable; v < len(peak.center) && (v == everyVariable || s.evaluations < deadline); v++ {
		if v == 0 && len(peak.center) == 1 {
			break
		}
		hole := peak.stretched(v, 4)
		for k := range count {
			shell := hole.stretched(v, 4)
			outline := *shell
			shell.hole, hole = hole, &outline
			if s.sampleMass(shell, glance) < peak.LogMass-negligible {
				continue
			}
			shell.LogMass, shell.Outermost = s.weigh(shell), k == count-1
			if shell.LogMass > peak.LogMass-negligible {
				shells = append(shells, *shell)
			}
		}
	}
	return shells
}

// stretched returns an ellipsoid that is wider by a factor in one variable, or in all if that is negative.
func (m *Mode) stretched(variable int, factor float64) *Mode {
	wider := *m
	wider.widths, wider.X, wider.LogMass = slices.Clone(m.widths), slices.Clone(m.X), math.Inf(-1)
	for v := range wider.widths {
		if variable < 0 || v == variable {
			wider.widths[v] *= factor
		}
	}
	if variable >= 0 {
		wider.factor = nil
	}
	return &wider
}
