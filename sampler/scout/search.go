package scout

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// sameHeight is the difference in log density within which two peaks may be the same one.
const sameHeight = 0.5

// search looks for higher peaks than those that the chains' starts lead to. Each scout starts
// from a known point, with a few parameters set to values that the data suggest.
type search struct {
	*surface
	parameters [][]int // the variables of each
	columns    []column
	starts     []site // of the chains

	best     site
	peaks    []peak // all that scouts have arrived at
	gradient []float64
}

// record notes a peak that a scout has settled on.
func (s *search) record(found site) {
	s.peaks = append(s.peaks, found)
	if s.best.q == nil || found.logDensity > s.best.logDensity {
		s.best = found
	}
}

func (s *search) isBelowBest(p peak) bool { return p.logDensity < s.best.logDensity-sameHeight }

// send lets a scout climb for a while, and all the way if it passes the best peak so far.
func (s *search) send(start site, evaluations, limit int) {
	end, arrived := s.climbInUnits(start, evaluations)
	isHigher := end.logDensity > s.best.logDensity+sameHeight
	if isHigher {
		end = s.settle(end, limit)
	}
	switch {
	case s.hasRunAway(end.q):
	case isHigher:
		s.record(end)
	case arrived:
		s.peaks = append(s.peaks, end)
	}
}

// shortClimb is about as many evaluations as a scout needs to show that it is on to something.
func (s *search) shortClimb() int { return 25 + len(s.support) }

// sendFromHighest sends a scout from the highest of some points, if there are any.
func (s *search) sendFromHighest(points []site, evaluations, limit int) {
	if len(points) > 0 {
		s.send(slices.MaxFunc(points, byLogDensity), evaluations, limit)
	}
}

// pickBase picks a known point for a scout to vary.
func (s *search) pickBase() site {
	return pick(s, []site{s.best, s.resetVague(), pick(s, s.starts)})
}

// vectorColumns returns the columns that are more than a single number, the extreme ones first.
func (s *search) vectorColumns() []column {
	var extreme, ordinary []column
	for _, c := range s.columns {
		switch {
		case len(c.values) == 1:
		case c.isExtreme():
			extreme = append(extreme, c)
		default:
			ordinary = append(ordinary, c)
		}
	}
	return append(extreme, ordinary...)
}

// parametersByVagueness returns the parameters, those that the best peak leaves vaguest first.
func (s *search) parametersByVagueness() [][]int {
	return slices.SortedStableFunc(slices.Values(s.parameters), s.vaguestFirst)
}

// scalars returns the variables that are no part of a vector, the vaguest first.
func (s *search) scalars() []int {
	var scalars []int
	for _, parameter := range s.parametersByVagueness() {
		if len(parameter) == 1 {
			scalars = append(scalars, parameter[0])
		}
	}
	return scalars
}

// pickColumn leans to the earlier columns, since vectors of data come before single numbers.
func (s *search) pickColumn() column {
	return s.columns[min(s.random.IntN(len(s.columns)), s.random.IntN(len(s.columns)))]
}

func pick[T site | guess | int | []int](s *search, choices []T) T {
	return choices[s.random.IntN(len(choices))]
}

// pickVariables picks a parameter, with a leaning to vague ones, and perhaps one of its elements.
func (s *search) pickVariables() []int {
	two := [][]int{pick(s, s.parameters), pick(s, s.parameters)}
	parameter := slices.MinFunc(two, s.vaguestFirst)
	if s.random.IntN(2) == 0 {
		return []int{pick(s, parameter)}
	}
	return parameter
}

// vagueness is a variable's width at the best peak, relative to its size.
// It is about 1 or more where the data say nothing of the variable, as on a plateau.
func (s *search) vagueness(v int) float64 {
	width := s.best.units[v]
	if s.support[v] == sampler.RealLine() {
		return min(width/math.Abs(s.best.q[v]), 1)
	}
	return width // the coordinate is a logarithm already
}

func (s *search) isVague(v int) bool { return s.vagueness(v) > 0.4 }

func (s *search) vaguestFirst(a, b []int) int {
	return cmp.Compare(s.vagueness(b[0]), s.vagueness(a[0]))
}

// resetVague returns the best peak, with its vague variables put back to a chain's start.
// On a plateau they have drifted to wherever a wide prior has its bulk.
func (s *search) resetVague() site {
	start := pick(s, s.starts)
	reset := newSite(slices.Clone(start.q))
	for v := range reset.q {
		if !s.isVague(v) {
			reset.q[v] = s.best.q[v]
			reset.units[v] = s.best.units[v]
		}
	}
	return reset
}

// evaluateGuesses varies a site several times, and returns the points that have any density.
func (s *search) evaluateGuesses(tries int, base site, variables []int, g guess) []site {
	var points []site
	for range tries {
		point, inBounds := s.withGuess(base, variables, g)
		if !inBounds {
			continue
		}
		point.logDensity = s.logDensity(point.q, s.gradient)
		if !math.IsInf(point.logDensity, -1) {
			points = append(points, point)
		}
	}
	return points
}

// extremes returns the highest and the lowest of some points, if there are any.
func extremes(points []site) []site {
	if len(points) == 0 {
		return nil
	}
	return []site{slices.MaxFunc(points, byLogDensity), slices.MinFunc(points, byLogDensity)}
}

// withGuess returns a copy of a site, with a guess for the given variables.
// If the guess is out of bounds, it returns the site itself.
func (s *search) withGuess(base site, variables []int, g guess) (guessed site, inBounds bool) {
	const nudge = 1e-3 // of a unit
	value, unit := g(s.random, s.support[variables[0]])
	x := s.constrain(base.q)
	for i, v := range variables {
		// The elements rise a little, in case they must be in order.
		x[v] = value + unit*float64(i)/float64(len(variables))
		if !s.support[v].Surrounds(x[v]) {
			return base, false
		}
	}
	guessed = site{q: s.unconstrain(x), units: slices.Clone(base.units)}
	for _, v := range variables {
		nudged := slices.Clone(x)
		nudged[v] += nudge * unit
		guessed.units[v] = math.Abs(s.unconstrain(nudged)[v]-guessed.q[v]) / nudge
	}
	// A scout cannot climb if a unit has overflowed, or if the nudge has made no difference.
	isFinite := numeric.IsFinite(floats.Sum(guessed.q) + floats.Sum(guessed.units))
	if !isFinite || floats.Min(guessed.units) == 0 {
		return base, false
	}
	return guessed, true
}
