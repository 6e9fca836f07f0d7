package scout

import (
	"math"
	"math/rand/v2"
	"slices"

	"mixwell/sampler"
)

// These are the ways in which a search chooses where its scouts start.

// tryEachParameter sends a scout for each part that each parameter may play beside each column.
func (s *search) tryEachParameter(limit int) {
	const tries = 3
	for _, parameter := range s.parametersByVagueness() {
		for _, c := range s.columns {
			for _, g := range c.guesses() {
				if s.evaluations >= limit {
					return
				}
				points := s.evaluateGuesses(tries, s.resetVague(), parameter, g)
				s.sendFromHighest(points, s.shortClimb(), limit)
			}
		}
	}
}

// tryEachPair lets each two scalars be the place and the width of a bump or a step along each
// column. Neither shows in the density until the other is about right.
func (s *search) tryEachPair(limit int) {
	for _, c := range s.vectorColumns() {
		for _, widthGuess := range []guess{c.narrowScale, c.steepRate} {
			for _, place := range s.scalars() {
				for _, width := range s.scalars() {
					if s.evaluations >= limit {
						return
					}
					if place != width {
						s.tryPair(c, place, width, widthGuess, limit)
					}
				}
			}
		}
	}
}

// tryPair guesses the width, and slides the place along the column. It sends a scout from the
// highest point, and one from the lowest, which may be the right shape upside down.
func (s *search) tryPair(c column, place, width int, widthGuess guess, limit int) {
	const roughPoints, finePoints = 5, 40
	base, ok := s.withGuess(s.pickBase(), []int{width}, widthGuess)
	if !ok || !wavers(s.slide(base, place, c, roughPoints)) {
		return
	}
	for _, start := range extremes(s.slide(base, place, c, finePoints)) {
		// The other variables go first, or the bump would drift off before it had a height.
		units := start.units
		start.units = slices.Clone(units)
		start.units[place] = 0
		start.units[width] = 0
		start, _ = s.climbInUnits(start, s.shortClimb())
		start.units = units
		s.send(start, s.shortClimb(), limit)
	}
}

// slide moves one variable along a column's values in order, and evaluates each point.
func (s *search) slide(base site, v int, c column, points int) []site {
	passed := 0
	next := func(random *rand.Rand, _ sampler.Interval) (value, unit float64) {
		share := (float64(passed) + random.Float64()) / float64(points)
		passed++
		return c.quantile(share), c.spread / float64(points)
	}
	return s.evaluateGuesses(points, base, []int{v}, next)
}

// wavers reports whether the log density both rises and falls along some points. It seldom does
// along a column unless the variable that moves is a place on it.
func wavers(points []site) bool {
	const minChange, rounding = 1e-3, 1e-10
	var rises, falls bool
	for i := 1; i < len(points); i++ {
		change := points[i].logDensity - points[i-1].logDensity
		noise := minChange + rounding*math.Abs(points[i].logDensity)
		rises = rises || change > noise
		falls = falls || change < -noise
	}
	return rises && falls
}

// scanFrequencies tries many frequencies and periods for each of the given variables, since no
// slope leads to the right one. It sends a scout from the highest point, and one from the lowest,
// which may be the right wave upside down.
func (s *search) scanFrequencies(variables []int, limit int) {
	const (
		triesPerValue, maxTries = 4, 200
		widths                  = 3
	)
	// A wave that is not yet found has an amplitude near zero, at which no frequency matters.
	base := s.best
	base.q = slices.Clone(base.q)
	for v, support := range s.support {
		if support == sampler.RealLine() && s.isVague(v) {
			base.q[v] += math.Copysign(widths*base.units[v], base.q[v])
		}
	}
	for _, c := range s.vectorColumns() {
		tries := min(triesPerValue*len(c.values), maxTries)
		for _, v := range variables {
			for _, g := range []guess{c.frequency, c.period} {
				if s.evaluations >= limit {
					return
				}
				for _, start := range extremes(s.evaluateGuesses(tries, base, []int{v}, g)) {
					s.send(start, s.shortClimb(), limit)
				}
			}
		}
	}
}

// tryAtRandom sends scouts with random guesses for one or two parameters, until the limit.
func (s *search) tryAtRandom(limit int) {
	for s.evaluations < limit {
		s.evaluations++ // so that the loop ends even if no guess is within bounds
		guesses := []guess{anywhere}
		if len(s.columns) > 0 {
			c := s.pickColumn()
			guesses = slices.Concat(guesses, c.guesses(), []guess{c.frequency, c.period})
		}
		base := s.pickBase()
		if s.random.IntN(2) == 0 {
			base, _ = s.withGuess(base, s.pickVariables(), pick(s, guesses))
		}
		tries := pick(s, []int{1, 4, 16, 64})
		points := s.evaluateGuesses(tries, base, s.pickVariables(), pick(s, guesses))
		s.sendFromHighest(points, 2*s.shortClimb(), limit)
	}
}

// tryMirrors looks for twins of the best peak, by changing a sign or by swapping two variables.
func (s *search) tryMirrors(limit int) {
	evaluations := 100 + 4*len(s.support)
	best := s.best
	for distance := range s.support {
		for v := 0; v+distance < len(s.support) && s.evaluations < limit; v++ {
			other := v + distance
			x := s.constrain(best.q)
			units := slices.Clone(best.units)
			x[v], x[other] = x[other], x[v]
			units[v], units[other] = units[other], units[v]
			if other == v {
				x[v] = -x[v]
			}
			if s.support[v] == s.support[other] && s.support[v].Surrounds(x[v]) {
				s.send(site{q: s.unconstrain(x), units: units}, evaluations, limit)
			}
		}
	}
}
