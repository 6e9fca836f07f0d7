package sampler

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// MCMC returns chain values from the density p on the interval space, beginning
// with x0, by random-walk Metropolis with steps of standard deviation 2.
// The density need not be normalised. Each call takes a fresh seed; for a
// repeatable run, or any other setting, use [NewChain].
func MCMC(p func(float64) float64, x0 float64, chain int, space Interval) ([]float64, error) {
	if chain < 0 {
		return nil, fmt.Errorf("a chain cannot have %d values", chain)
	}
	target := Func(func(x []float64) float64 { return math.Log(p(x[0])) }, space)
	c, err := NewChain(target, Config{Start: []float64{x0}, StepSize: DefaultStepSize, Seed: rand.Uint64()})
	if err != nil {
		return nil, err
	}
	values := make([]float64, chain)
	var t Transition
	for i := range values {
		if i > 0 {
			c.Step(&t)
		}
		if c.Err() != nil {
			return nil, c.Err()
		}
		values[i] = c.X()[0]
	}
	if chain > 1 && math.IsInf(c.LogDensity(), -1) {
		return nil, ErrZeroDensity
	}
	return values, nil
}
