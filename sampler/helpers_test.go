package sampler_test

import (
	"math"
	"slices"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// problem returns the built-in target of that name.
func problem(t testing.TB, name string) *target.Problem {
	t.Helper()
	p, _, err := target.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func newChain(t testing.TB, density sampler.Target, config sampler.Config) *sampler.Chain {
	t.Helper()
	chain, err := sampler.NewChain(density, config)
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

// startAt returns a start at which every variable of the target has the same value.
func startAt(x float64, density sampler.Target) []float64 {
	return slices.Repeat([]float64{x}, len(density.Support()))
}

// forEachAlgorithm runs a subtest for every sampler, so that a new one is tested with no edit.
func forEachAlgorithm(t *testing.T, test func(*testing.T, sampler.Algorithm)) {
	t.Helper()
	for _, algorithm := range sampler.Algorithms {
		t.Run(algorithm.Name, func(t *testing.T) { test(t, algorithm) })
	}
}

// draw returns n draws of each variable, and how each went.
func draw(t testing.TB, chain *sampler.Chain, n int) ([][]float64, []sampler.Transition) {
	t.Helper()
	columns := make([][]float64, len(chain.X()))
	moves := make([]sampler.Transition, n)
	for i := range moves {
		chain.Step(&moves[i])
		for v, x := range chain.X() {
			columns[v] = append(columns[v], x)
		}
	}
	if err := chain.Err(); err != nil {
		t.Fatal(err)
	}
	return columns, moves
}

// kolmogorovLimit is exceeded by chance about once in 100,000 tries.
const kolmogorovLimit = 2.47

// kolmogorov returns √n times the distance of values from the uniform distribution.
// It sorts the values.
func kolmogorov(values []float64) float64 {
	slices.Sort(values)
	n := float64(len(values))
	distance := 0.0
	for i, value := range values {
		expected := (float64(i) + 0.5) / n
		distance = max(distance, math.Abs(value-expected))
	}
	return distance * math.Sqrt(n)
}

// expectMean checks a chain's mean to within four and a half Monte Carlo standard errors.
// The chain must also have mixed well enough for that error to be estimated.
func expectMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	summary := new(diag.Workspace).Summarise(what, [][]float64{values})
	closeEnough := math.Abs(summary.Mean-want) < 4.5*summary.MCSE
	mixed := summary.ESSBulk > 100
	if !closeEnough || !mixed {
		t.Errorf("%s: mean %.5g ± %.2g with ESS %.0f, want %.5g",
			what, summary.Mean, summary.MCSE, summary.ESSBulk, want)
	}
}

// squaredDistances returns the square of each value's distance from a centre.
func squaredDistances(values []float64, center float64) []float64 {
	squares := make([]float64, len(values))
	for i, value := range values {
		squares[i] = (value - center) * (value - center)
	}
	return squares
}
