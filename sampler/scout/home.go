package scout

import (
	"math"
	"slices"

	"mixwell/sampler"

	"gonum.org/v1/gonum/floats"
)

// This file decides which mode each chain belongs in, and where it starts there.

// lightRatio is how many times as much mass as a light mode the heaviest has, at the least.
const lightRatio = 20

// heavyModes returns the modes that are not light, heaviest first. The neck of a funnel is higher
// than any peak, but it is a slope, and so is no mode.
func (s *search) heavyModes(limit int) []Mode {
	maxDrop := 20 + float64(len(s.support))
	isLow := func(p peak) bool { return p.logDensity < s.best.logDensity-maxDrop }
	peaks := slices.DeleteFunc(slices.Clone(s.peaks), isLow)
	slices.SortStableFunc(peaks, func(a, b peak) int { return byLogDensity(b, a) })
	// The best goes first, since it has settled and so its units are right.
	modes := s.modesAt(append([]peak{s.best}, peaks...), limit)
	slices.SortStableFunc(modes, func(a, b Mode) int { return byMass(b, a) })
	if len(modes) == 0 || math.IsInf(modes[0].LogMass, -1) {
		return nil
	}
	minLogMass := modes[0].LogMass - math.Log(lightRatio)
	return slices.DeleteFunc(modes, func(m Mode) bool { return m.LogMass < minLogMass })
}

// A chain's home is the index of the heavy mode that its start leads to, or else one of these.
const (
	stranded  = -1 // its start leads to next to no mass
	elsewhere = -2 // its start leads to some other place, which may have mass
)

// homesOf finds the home of each chain, given where the climb from its start has ended.
func (s *search) homesOf(ends []peak, modes []Mode) []int {
	homes := make([]int, len(ends))
	for chain, end := range ends {
		holdsEnd := func(m Mode) bool { return m.contains(end.q, s.gradient) }
		switch {
		case slices.ContainsFunc(modes, holdsEnd):
			homes[chain] = slices.IndexFunc(modes, holdsEnd)
		case s.isLight(end, &modes[0]):
			homes[chain] = stranded
		default:
			homes[chain] = elsewhere
		}
	}
	return homes
}

// isLight reports whether the end of a climb is both lower and much lighter than a mode.
func (s *search) isLight(end peak, heaviest *Mode) bool {
	drop := s.logDensity(heaviest.center, s.gradient) - end.logDensity
	if drop < 0 {
		return false
	}
	dim := float64(len(end.q))
	if drop > 100+10*dim {
		return true
	}
	if own, ok := s.modeAt(end); ok {
		return own.LogMass < heaviest.LogMass-math.Log(lightRatio)
	}
	return drop > 10+dim // the mass around a slope is unknown
}

// shareOut gives every stranded chain a home, and as far as it can gives every mode a chain.
// R-hat can then show that there are several modes.
func shareOut(homes []int, modes int) []int {
	homes = slices.Clone(homes)
	chainsAt := make([]int, modes)
	for _, home := range homes {
		if home >= 0 {
			chainsAt[home]++
		}
	}
	sendToEmptiest := func(chain int) {
		homes[chain] = slices.Index(chainsAt, slices.Min(chainsAt))
		chainsAt[homes[chain]]++
	}
	for chain, home := range homes {
		if home == stranded {
			sendToEmptiest(chain)
		}
	}
	for chain, home := range homes {
		if home >= 0 && chainsAt[home] > 1 && slices.Min(chainsAt) == 0 {
			chainsAt[home]--
			sendToEmptiest(chain)
		}
	}
	return homes
}

// startAround draws a point with twice the spread of a mode. It comes closer only if the density
// falls off much faster than a normal one, since a chain might then not find its way back.
func (s *search) startAround(m *Mode) []float64 {
	const spread, shrinkage, maxTries = 2, 0.7, 30
	height := s.logDensity(m.center, s.gradient)
	offset := make([]float64, len(m.center))
	distanceSquared := s.drawNormal(m, offset)
	floats.Sub(offset, m.center)
	maxDrop := spread * spread * distanceSquared // twice a normal density's
	q := make([]float64, len(m.center))
	factor := float64(spread)
	for range maxTries {
		floats.AddScaledTo(q, m.center, factor, offset)
		if s.logDensity(q, s.gradient) > height-maxDrop && s.surrounds(s.constrain(q)) {
			return s.constrain(q)
		}
		factor *= shrinkage
	}
	return m.X
}

// surrounds reports whether x is strictly inside its bounds, as rounding may not leave it.
func (s *surface) surrounds(x []float64) bool { return sampler.Box(s.support).Surrounds(x) }
