package sampler

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
)

// MoveTo puts the chain at x, so that its next draw starts from there. Any tuning goes on.
//
// If a chain could not go on from x, it stays exactly as it was, and the error says why.
// That is no fault of the chain, so Err does not report it.
func (c *Chain) MoveTo(x []float64) error {
	s := &c.state
	if len(x) != len(s.X) {
		return fmt.Errorf("the point has %d values for %d variables", len(x), len(s.X))
	}
	for i, interval := range s.support {
		// A bound itself will not do: in unbounded coordinates it is infinitely far away.
		if !interval.Surrounds(x[i]) {
			return fmt.Errorf("%g is not inside the bounds %v", x[i], interval)
		}
	}
	logDensity := s.target.LogDensity(x)
	switch {
	case math.IsNaN(logDensity):
		return errors.New("the density is negative or not a number there")
	case math.IsInf(logDensity, -1):
		return errors.New("the density is zero there")
	case math.IsInf(logDensity, 1):
		return errors.New("the density is infinite there")
	case c.needsGradient && !hasFiniteGradient(s.target, x):
		return errors.New("the density has no finite gradient there")
	}

	copy(s.X, x)
	copy(s.Proposal, x)
	s.LogDensity = logDensity
	// What the kernel remembers belongs to the old point. It starts anew, as at its first draw.
	s.Memory = nil
	s.Q = nil
	return nil
}

func hasFiniteGradient(target Target, x []float64) bool {
	differentiable, ok := target.(Differentiable)
	if !ok {
		return false
	}
	gradient := make([]float64, len(x))
	differentiable.LogDensityGradient(x, gradient)
	return numeric.IsFinite(floats.Sum(gradient))
}
