package scout

import (
	"math"
	"slices"
)

// A wide, low part of the density under a narrow peak has no peak of its own for a scout
// to climb: a slab under a spike, or a floor. It shows as mass in the shells around the peak.

// everyVariable stands for all the variables at once.
const everyVariable = -1

// shellsAround returns those of a mode's shells that hold enough mass to matter. It widens
// every variable together, and then each alone until a count of evaluations is reached.
func (s *surface) shellsAround(peak *Mode, deadline int) []Mode {
	shells, dim := s.shellsAlong(peak, everyVariable), len(peak.center)
	if dim == 1 {
		return shells
	}
	for v := 0; v < dim && s.evaluations < deadline; v++ {
		shells = append(shells, s.shellsAlong(peak, v)...)
	}
	return shells
}

// shellsAlong makes each shell four times as wide as the one before, in one variable or in every one.
func (s *surface) shellsAlong(peak *Mode, variable int) (shells []Mode) {
	const count, glance, negligible = 10, 6, 9
	hole := peak.stretched(variable, 4)
	for k := range count {
		shell := hole.stretched(variable, 4)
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
	return shells
}

// stretched returns an ellipsoid that is wider by a factor in one variable, or in every one.
func (m *Mode) stretched(variable int, factor float64) *Mode {
	wider := *m
	wider.widths, wider.X, wider.LogMass = slices.Clone(m.widths), slices.Clone(m.X), math.Inf(-1)
	for v := range wider.widths {
		if variable == everyVariable || v == variable {
			wider.widths[v] *= factor
		}
	}
	if variable != everyVariable {
		wider.factor = nil
	}
	return &wider
}
