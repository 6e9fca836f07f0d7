// Package scout looks for the modes of a density that a run's chains may have missed.
//
// A scout starts far further out than a chain would, and climbs to the nearest peak. The mass
// around each peak is then estimated. Scouts can show that mass has been missed, but never that
// none has. [Rescue] sends scouts before a run, to check its starts.
//
// Like the gradient samplers, scouts work in unbounded coordinates. Throughout the package, q is
// a point in those coordinates, and x is a point in the target's own variables.
package scout

import (
	"cmp"
	"math"
	"slices"

	"mixwell/sampler"
)

// Hints say where to look, in addition to the random starting points.
type Hints struct {
	Places    [][]float64 // points that are known to have mass
	Landmarks []float64   // values at which a mode may well lie, such as the numbers in a formula
}

// Find sends scouts, and returns the modes that they reach, heaviest first. It may spend about
// the given number of evaluations on climbing, and as many again on estimating masses.
// Its result depends on nothing but its arguments.
func Find(target sampler.Differentiable, hints Hints, evaluations int) []Mode {
	s := newSurface(target)
	peaks := s.findPeaks(hints, evaluations)

	limit := s.evaluations + evaluations
	modes := s.modesAt(peaks, limit)
	if len(modes) > 0 {
		heaviest := slices.MaxFunc(modes, byMass)
		modes = append(modes, s.shellsAround(&heaviest, limit)...)
	}
	slices.SortStableFunc(modes, func(a, b Mode) int { return byMass(b, a) })
	return modes
}

// Peak sends one scout, and returns the peak that it reaches. It returns nil if the scout
// reaches none within the given number of evaluations.
func Peak(target sampler.Differentiable, evaluations int) []float64 {
	s := newSurface(target)
	start := s.startingPoint(0, nil, nil)
	found, arrived := s.climb(start, evaluations)
	if !arrived {
		return nil
	}
	return s.constrain(found.q)
}

func byMass(a, b Mode) int { return cmp.Compare(a.LogMass, b.LogMass) }

func byLogDensity(a, b peak) int { return cmp.Compare(a.logDensity, b.logDensity) }

// findPeaks sends scouts one after another, until they have used up the evaluations.
// It returns their peaks, highest first. Several scouts may have reached the same one.
func (s *surface) findPeaks(hints Hints, evaluations int) []peak {
	const maxScouts = 300
	evaluationsPerScout := evaluations / 4
	var peaks []peak
	var highest []float64
	for scout := range maxScouts {
		if s.evaluations >= evaluations {
			break
		}
		start := s.startingPoint(scout, hints.Landmarks, highest)
		if scout < len(hints.Places) {
			start = s.unconstrain(hints.Places[scout])
		}
		if found, arrived := s.climb(start, evaluationsPerScout); arrived {
			peaks = append(peaks, found)
			highest = slices.MaxFunc(peaks, byLogDensity).q
		}
	}
	slices.SortStableFunc(peaks, func(a, b peak) int { return byLogDensity(b, a) })
	return peaks
}

// startingPoint chooses where the scout with the given number starts. Every third scout starts
// from the highest peak so far, if there is one, with just one or two variables changed.
func (s *surface) startingPoint(scout int, landmarks, highest []float64) []float64 {
	q := s.randomPoint(scout, landmarks)
	fromHighest := scout%3 == 2 && highest != nil
	if !fromHighest {
		return q
	}
	nearHighest := slices.Clone(highest)
	changes := 1 + s.random.IntN(2)
	for range changes {
		v := s.random.IntN(len(q))
		nearHighest[v] = q[v]
	}
	return nearHighest
}

// reaches are how far from zero a scout may start. The scouts take them in turn.
var reaches = []float64{2, 10, 30, 100, 1000, 10_000, 1e6}

// randomPoint returns a point within the reach of the scout with the given number.
//
// Every second scout goes to landmarks instead, where the support allows it. Half of those pick
// a landmark for each variable, and the other half pick one for all the variables.
func (s *surface) randomPoint(scout int, landmarks []float64) []float64 {
	reach := reaches[scout%len(reaches)]
	usesLandmarks := scout%2 == 1 && len(landmarks) > 0
	picksForEachVariable := scout%4 == 1

	q := make([]float64, len(s.support))
	var landmark float64
	for v, support := range s.support {
		uniform := 2*s.random.Float64() - 1 // from -1 to 1
		if support == sampler.RealLine() {
			q[v] = uniform * reach
		} else {
			// The unbounded coordinate of a bounded variable is a logarithm.
			q[v] = uniform * (1 + 1.5*math.Log(reach))
		}
		if !usesLandmarks {
			continue
		}
		if v == 0 || picksForEachVariable {
			picked := landmarks[s.random.IntN(len(landmarks))]
			landmark = math.Copysign(picked, uniform)
		}
		if !support.Contains(landmark) {
			landmark = -landmark
		}
		if support.Surrounds(landmark) {
			q[v] = support.Unconstrain(landmark)
		}
	}
	return q
}
