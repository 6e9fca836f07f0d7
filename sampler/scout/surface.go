package scout

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// surface is a target's log density in unbounded coordinates.
//
// It counts its evaluations. A method that takes a limit stops once the count reaches it.
type surface struct {
	unbounded   sampler.Unbounded
	support     []sampler.Interval
	x           []float64 // scratch space
	evaluations int
	random      *rand.Rand
}

func newSurface(target sampler.Differentiable) *surface {
	support := target.Support()
	return &surface{
		unbounded: sampler.NewUnbounded(target),
		support:   support,
		x:         make([]float64, len(support)),
		random:    rand.New(rand.NewPCG(1, 1)),
	}
}

// constrain converts a point from unbounded coordinates to the target's own variables.
func (s *surface) constrain(q []float64) []float64 {
	x := make([]float64, len(s.support))
	s.unbounded.Constrain(q, x)
	return x
}

// unconstrain converts a point from the target's own variables to unbounded coordinates.
func (s *surface) unconstrain(x []float64) []float64 {
	q := make([]float64, len(s.support))
	s.unbounded.Unconstrain(x, q)
	return q
}

// logDensity returns the log density at q, and fills in its gradient.
// It returns -Inf if either of them is not finite.
func (s *surface) logDensity(q, gradient []float64) float64 {
	s.evaluations++
	logDensity, logJacobian := s.unbounded.Evaluate(q, s.x, gradient)
	logDensity += logJacobian
	// A sum is finite only if all its terms are.
	if !numeric.IsFinite(logDensity + floats.Sum(gradient)) {
		return math.Inf(-1)
	}
	return logDensity
}
