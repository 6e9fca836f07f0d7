package sampler_test

import (
	"math"
	"testing"

	"mixwell/sampler"
)

// halfNormals is three standard normals, of which the first two are cut off below zero.
type halfNormals struct{ independentNormals }

func (*halfNormals) Support() []sampler.Interval {
	positive := sampler.Interval{Lo: 0, Hi: math.Inf(1)}
	return []sampler.Interval{positive, positive, sampler.RealLine()}
}

func TestWarpedCoordinatesKeepTheTarget(t *testing.T) {
	const warmup, draws = 1000, 20_000
	for _, name := range []string{"nuts", "walnuts", "hmc", "mala"} {
		sds := []float64{1e-3, 50, 1}
		density := &halfNormals{independentNormals{means: make([]float64, 3), sds: sds}}
		config := sampler.Config{Algorithm: name, Start: sds, Warmup: warmup, Seed: 1}
		chain := newChain(t, density, config)
		draw(t, chain, warmup)
		if warps := chain.Metric().Warps(); warps != 2 {
			t.Fatalf("%s: %d variables are warped, want the two positive ones", name, warps)
		}
		columns, moves := draw(t, chain, draws)
		for v, sd := range sds[:2] {
			expectMean(t, name+" (mean)", columns[v], sd*math.Sqrt(2/math.Pi))
			expectMean(t, name+" (square)", squaredDistances(columns[v], 0), sd*sd)
			logs := make([]float64, draws)
			for i, x := range columns[v] {
				logs[i] = math.Log(x / sd)
			}
			const eulerGamma = 0.5772156649015329
			expectMean(t, name+" (log)", logs, -(eulerGamma+math.Ln2)/2)
		}
		// With a wrong gradient the draws would still be right, but they would need tiny steps.
		if step := moves[0].StepSize; step < 0.3 {
			t.Errorf("%s: the step size is only %v", name, step)
		}
	}
}
