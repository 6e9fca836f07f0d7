package scout

import (
	"math"
	"slices"
)

// A wide, low part of the density that lies under a narrow peak has no peak of its own for a
// scout to climb. Examples are a slab under a spike, and a constant floor. Such a part shows as
// mass in the shells around the peak.

// everyVariable stands for all the variables at once, in place of the index of one.
const everyVariable = -1

// shellsAround returns those of a mode's shells that hold enough mass to matter. It widens
// every variable together, and then each one alone until the limit is reached.
func (s *surface) shellsAround(mode *Mode, limit int) []Mode {
	shells := s.shellsAlong(mode, everyVariable)
	dim := len(mode.center)
	if dim == 1 {
		return shells
	}
	for v := range dim {
		if s.evaluations >= limit {
			break
		}
		shells = append(shells, s.shellsAlong(mode, v)...)
	}
	return shells
}

// shellsAlong tries shells that grow ever wider in one variable, or in every one.
// It returns those that hold enough mass to matter.
func (s *surface) shellsAlong(mode *Mode, variable int) []Mode {
	const (
		count       = 10
		growth      = 4 // each shell is this many times as wide as its hole
		roughPoints = 6 // for a first estimate, which rules out most shells cheaply
		maxLogRatio = 9 // of the mode's mass to that of a shell that matters
	)
	minLogMass := mode.LogMass - maxLogRatio
	var shells []Mode
	solid := mode.widened(variable, growth)
	for k := range count {
		hole := solid
		solid = hole.widened(variable, growth)
		shell := *solid
		shell.hole = hole
		if s.sampleLogMass(&shell, roughPoints) < minLogMass {
			continue
		}
		shell.LogMass = s.estimateLogMass(&shell)
		shell.Outermost = k == count-1
		if shell.LogMass > minLogMass {
			shells = append(shells, shell)
		}
	}
	return shells
}

// widened returns a copy of the ellipsoid that is wider by a factor in one variable, or in every
// one. Its mass is not yet estimated.
func (m *Mode) widened(variable int, factor float64) *Mode {
	wider := *m
	wider.X = slices.Clone(m.X)
	wider.LogMass = math.Inf(-1)
	wider.widths = slices.Clone(m.widths)
	if variable == everyVariable {
		for v := range wider.widths {
			wider.widths[v] *= factor
		}
	} else {
		wider.widths[variable] *= factor
		wider.cholesky = nil // the peak's correlations do not describe this shape
	}
	return &wider
}
