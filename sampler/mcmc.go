package sampler

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// MCMC draws from the density p on the interval space, by random-walk Metropolis with
// steps of standard deviation 2. The result has length chain, and begins with x0.
// The density need not be normalised. Each call takes a fresh seed; for a
// repeatable run, or any other setting, use [NewChain].
func MCMC(p func(float64) float64, x0 float64, chain int, space Interval) ([]float64, error) {
	if chain < 0 {
		return nil, fmt.Errorf("a chain cannot have %d values", chain)
	}
	target := Func(func(x []float64) float64 { return math.Log(p(x[0])) }, space)
	config := Config{Start: []float64{x0}, StepSize: DefaultStepSize, Seed: rand.Uint64()}
	walk, err := NewChain(target, config)
	if err != nil {
		return nil, err
	}
	values := make([]float64, chain)
	var move Transition
	for i := range values {
		if i > 0 {
			walk.Step(&move)
		}
		if err := walk.Err(); err != nil {
			return nil, err
		}
		values[i] = walk.X()[0]
	}
	if chain > 1 && walk.LogDensity() == logZero {
		return nil, ErrZeroDensity
	}
	return values, nil
}
