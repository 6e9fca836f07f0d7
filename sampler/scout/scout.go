// Package scout looks for the modes of a density that a run's chains may have missed.
//
// A scout starts far further out than a chain would, and climbs to the nearest peak. Each
// peak is then weighed. Scouts can show that mass has been missed, but never that none has.
//
// All of it works in unbounded coordinates, as the gradient samplers do.
package scout

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"mixwell/sampler"
)

// surface is a density over all of space, with a count of the work done on it.
type surface struct {
	space       *sampler.Unbounded
	support     []sampler.Interval
	x           []float64
	evaluations int
	random      *rand.Rand
}

func newSurface(target sampler.Differentiable) *surface {
	support := target.Support()
	return &surface{
		space: sampler.NewUnbounded(target), support: support,
		x: make([]float64, len(support)), random: rand.New(rand.NewPCG(1, 1)),
	}
}

// constrain returns a point in the target's own variables.
func (s *surface) constrain(q []float64) []float64 {
	x := make([]float64, len(q))
	for v, in := range s.support {
		x[v], _, _, _ = in.Constrain(q[v])
	}
	return x
}

// at returns the log density at q, and fills in its gradient. It is -Inf wherever either is unusable.
func (s *surface) at(q, gradient []float64) float64 {
	s.evaluations++
	logDensity, logJacobian := s.space.Evaluate(q, s.x, gradient)
	if check := logDensity + logJacobian + floats.Sum(gradient); math.IsNaN(check) || math.IsInf(check, 0) {
		return math.Inf(-1)
	}
	return logDensity + logJacobian
}

// peak is where a scout stopped.
type peak struct {
	q      []float64
	height float64
}

// Hints say where to look, besides far and wide.
type Hints struct {
	Places    [][]float64 // points that are known to have mass
	Landmarks []float64   // values at which a mode may well lie, such as the numbers in a formula
}

// Find sends scouts, and returns the modes that they reach, heaviest first. It makes about
// twice so many evaluations at most, and its result depends on nothing but its arguments.
func Find(target sampler.Differentiable, hints Hints, evaluations int) []Mode {
	const mostScouts = 300
	s, support := newSurface(target), target.Support()
	var peaks []peak
	var highest []float64
	for scout := 0; scout < mostScouts && s.evaluations < evaluations; scout++ {
		start := s.start(scout, hints.Landmarks, highest)
		if scout < len(hints.Places) {
			for v, in := range support {
				start[v] = in.Unconstrain(hints.Places[scout][v])
			}
		}
		if found, arrived := s.climb(start, evaluations/4); arrived {
			peaks = append(peaks, found)
			highest = slices.MaxFunc(peaks, byHeight).q
		}
	}
	slices.SortStableFunc(peaks, func(a, b peak) int { return byHeight(b, a) })
	deadline := s.evaluations + evaluations
	modes := s.weighAll(peaks, deadline)
	if len(modes) > 0 {
		heaviest := slices.MaxFunc(modes, byMass)
		modes = append(modes, s.shellsAround(&heaviest, deadline)...)
	}
	slices.SortStableFunc(modes, func(a, b Mode) int { return byMass(b, a) })
	return modes
}

// Peak sends one scout, and returns where it stops. That is nil if it has not within so many evaluations.
func Peak(target sampler.Differentiable, evaluations int) []float64 {
	s := newSurface(target)
	found, arrived := s.climb(s.start(0, nil, nil), evaluations)
	if !arrived {
		return nil
	}
	return s.constrain(found.q)
}

func byMass(a, b Mode) int { return cmp.Compare(a.LogMass, b.LogMass) }

func byHeight(a, b peak) int { return cmp.Compare(a.height, b.height) }

// start places a scout. Scouts differ in how far out they go, and in whether they try
// the landmarks. Every third leaves the highest peak so far in just a variable or two.
func (s *surface) start(scout int, landmarks, highest []float64) []float64 {
	reaches := []float64{2, 10, 30, 100, 1000, 10_000, 1e6}
	reach := reaches[scout%len(reaches)]
	q := make([]float64, len(s.support))
	var x float64
	for v, in := range s.support {
		side := 2*s.random.Float64() - 1
		q[v] = side * reach
		if in != sampler.RealLine() { // q is then a logarithm
			q[v] = side * (1 + 1.5*math.Log(reach))
		}
		if scout%2 == 0 || len(landmarks) == 0 {
			continue
		}
		// Half of these scouts pick a landmark for each variable. The rest use their first throughout.
		if v == 0 || scout%4 == 1 {
			x = math.Copysign(landmarks[s.random.IntN(len(landmarks))], side)
		}
		if !in.Contains(x) {
			x = -x
		}
		if in.Lo < x && x < in.Hi {
			q[v] = in.Unconstrain(x)
		}
	}
	if scout%3 != 2 || highest == nil {
		return q
	}
	near := slices.Clone(highest)
	for range 1 + s.random.IntN(2) {
		v := s.random.IntN(len(q))
		near[v] = q[v]
	}
	return near
}

// climb goes uphill by L-BFGS until it gains no more. It gives up after so many evaluations.
func (s *surface) climb(start []float64, evaluations int) (found peak, arrived bool) {
	const negligible, memory = 1e-4, 8
	deadline := s.evaluations + evaluations
	here, next := s.locate(start), s.locate(start)
	if math.IsInf(here.F, 1) {
		return peak{}, false
	}
	method, direction := optimize.LBFGS{Store: memory}, make([]float64, len(start))
	step := method.InitDirection(here, direction)
	for stalls := 0; s.evaluations < deadline; {
		gain := 0.0
		if s.advance(here, next, direction, step) {
			gain = here.F - next.F
			here, next = next, here
		}
		stalls++
		if gain > negligible {
			stalls = 0
		}
		if stalls == 3 {
			before := here.F
			here, next = s.sweep(here, next, deadline)
			if before-here.F < 0.01 {
				return peak{here.X, -here.F}, true
			}
			stalls = 0
		}
		// Where the surface curves the wrong way, what L-BFGS has learnt is no use.
		step = method.NextDirection(here, direction)
		if !(floats.Dot(direction, here.Gradient) < 0) {
			step = method.InitDirection(here, direction)
		}
	}
	return peak{}, false
}

// sweep tries one variable at a time. A corner in one, as from abs, stops any step
// that moves them all, and so does a heavy tail's gentle slope beside the others' steep ones.
func (s *surface) sweep(here, next *optimize.Location, deadline int) (best, spare *optimize.Location) {
	const level = 0.01
	axis := make([]float64, len(here.X))
	for v := 0; v < len(axis) && s.evaluations < deadline; v++ {
		if math.Abs(here.Gradient[v])*(1+math.Abs(here.X[v])) < level {
			continue
		}
		axis[v] = -math.Copysign(1, here.Gradient[v])
		if s.advance(here, next, axis, level/math.Abs(here.Gradient[v])) {
			here, next = next, here
		}
		axis[v] = 0
	}
	return here, next
}

// locate returns a point as the optimiser sees it, which minimises: with minus the log density.
func (s *surface) locate(q []float64) *optimize.Location {
	l := &optimize.Location{X: slices.Clone(q), Gradient: make([]float64, len(q))}
	s.evaluate(l)
	return l
}

func (s *surface) evaluate(l *optimize.Location) {
	l.F = -s.at(l.X, l.Gradient)
	floats.Scale(-1, l.Gradient)
}

// advance looks along a direction for a better point, and leaves it in next. It shortens a step
// that overshoots, and lengthens one that ends on as steep a slope as it began. The library's
// own line searches stop with an error where the density is zero.
func (s *surface) advance(here, next *optimize.Location, direction []float64, step float64) bool {
	const tries = 30
	slope := floats.Dot(direction, here.Gradient)
	if !(slope < 0) {
		return false
	}
	overshot := false
	for range tries {
		floats.AddScaledTo(next.X, here.X, step, direction)
		s.evaluate(next)
		switch {
		case !(next.F < here.F):
			if -slope*step < 1e-6 {
				return false
			}
			step, overshot = step/4, true
		case !overshot && floats.Dot(direction, next.Gradient) < 0.9*slope:
			step *= 4
		default:
			return true
		}
	}
	return next.F < here.F
}
