package sampler_test

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"mixwell/sampler"
)

func ExampleMCMC() {
	gamma := func(x float64) float64 { return x * math.Exp(-x/2) } // need not be normalised
	values, err := sampler.MCMC(gamma, 2, 500_000, sampler.Interval{Lo: 0, Hi: math.Inf(1)})
	if err != nil {
		panic(err)
	}
	mean := stat.Mean(values, nil)
	fmt.Printf("%d values, from %g, with mean %.0f\n", len(values), values[0], mean)
	// Output: 500000 values, from 2, with mean 4
}

func ExampleNewChain() {
	const warmup = 1000
	logDensity := func(x []float64) float64 { return -(x[0] - 10) * (x[0] - 10) / 2 }
	normal := sampler.Func(logDensity, sampler.RealLine())
	config := sampler.Config{Algorithm: "slice", Start: []float64{0}, Warmup: warmup, Seed: 1}
	chain, err := sampler.NewChain(normal, config)
	if err != nil {
		panic(err)
	}
	var move sampler.Transition
	var draws []float64
	for range warmup + 10_000 {
		chain.Step(&move)
		draws = append(draws, chain.X()[0])
	}
	fmt.Printf("mean %.1f, error %v\n", stat.Mean(draws[warmup:], nil), chain.Err())
	// Output: mean 10.0, error <nil>
}
