package sampler_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

func ExampleMCMC() {
	gamma := func(x float64) float64 { return x * math.Exp(-x/2) } // need not be normalised
	values, err := sampler.MCMC(gamma, 2, 500_000, sampler.Interval{Lo: 0, Hi: math.Inf(1)})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d values, from %g, with mean %.0f\n", len(values), values[0], stat.Mean(values, nil))
	// Output: 500000 values, from 2, with mean 4
}

func ExampleNewChain() {
	normal := sampler.Func(func(x []float64) float64 { return -(x[0] - 10) * (x[0] - 10) / 2 }, sampler.RealLine())
	chain, err := sampler.NewChain(normal, sampler.Config{Algorithm: "slice", Start: []float64{0}, Warmup: 1000, Seed: 1})
	if err != nil {
		panic(err)
	}
	var move sampler.Transition
	var draws []float64
	for range 11_000 {
		chain.Step(&move)
		draws = append(draws, chain.X()[0])
	}
	fmt.Printf("mean %.1f, error %v\n", stat.Mean(draws[1000:], nil), chain.Err())
	// Output: mean 10.0, error <nil>
}

func TestMetropolisOnGamma(t *testing.T) {
	// Acceptance is by quadrature, and ESS per draw is from ArviZ on 400,000 draws.
	for _, c := range []struct{ step, acceptance, efficiency float64 }{{0.5, 0.927, 0.007}, {2, 0.727, 0.07}, {6, 0.409, 0.16}, {20, 0.143, 0.07}} {
		chain := newChain(t, problem(t, target.Default), sampler.Config{Start: []float64{2}, StepSize: c.step})
		columns, moves := draw(t, chain, 200_000)
		accepted, squares := make([]float64, len(moves)), make([]float64, len(moves))
		for i, move := range moves {
			if squares[i] = (columns[0][i] - 4) * (columns[0][i] - 4); move.Accepted {
				accepted[i] = 1
			} else if i > 0 && columns[0][i] != columns[0][i-1] {
				t.Fatal("a rejection did not repeat the draw")
			}
		}
		expectMean(t, "acceptance", accepted, c.acceptance)
		expectMean(t, "mean", columns[0], 4)
		expectMean(t, "variance", squares, 8)
		ess := new(diag.Workspace).Summarise("x", columns).ESSBulk
		if rounding := 0.07; math.Abs(ess/200_000/c.efficiency-1) > rounding+4*math.Sqrt(8/ess) {
			t.Errorf("step %g: ESS per draw %.4f, want %g", c.step, ess/200_000, c.efficiency)
		}
	}
}

func TestMCMCRules(t *testing.T) {
	box := func(x float64) float64 {
		if x > 5 && x < 6 {
			return 1
		}
		return 0
	}
	values, err := sampler.MCMC(box, 0, 5000, sampler.Interval{Lo: -1, Hi: 8})
	found := slices.IndexFunc(values, func(x float64) bool { return box(x) > 0 })
	if err != nil || found < 0 || slices.Min(values) < -1 || slices.Min(values[found:]) <= 5 || slices.Max(values[found:]) >= 6 {
		t.Errorf("from a start of zero density: found it at %d, error %v", found, err)
	}
	for n := range 2 {
		if values, err := sampler.MCMC(box, 5.5, n, sampler.RealLine()); len(values) != n || err != nil {
			t.Errorf("length %d gave %v, %v", n, values, err)
		}
	}
	if _, err := sampler.MCMC(func(float64) float64 { return 0 }, 0, 100, sampler.RealLine()); !errors.Is(err, sampler.ErrZeroDensity) {
		t.Errorf("a zero density gave %v", err)
	}
	if _, err := sampler.MCMC(math.Sqrt, 1, 1000, sampler.Interval{Lo: -5, Hi: 5}); err == nil {
		t.Error("a NaN density gave no error")
	}
}

func TestBadConfigs(t *testing.T) {
	one := []float64{1}
	for want, config := range map[string]sampler.Config{
		"outside the bounds": {Start: []float64{-1}},
		"2 values":           {Start: []float64{1, 1}},
		"step size":          {Start: one, StepSize: math.NaN()},
		"did you mean nuts":  {Start: one, Algorithm: "nut"},
		"on the bound":       {Start: []float64{0}, Algorithm: "hmc"},
		"unknown proposal":   {Start: one, Algorithm: "mh", Proposal: "normal"},
	} {
		if _, err := sampler.NewChain(problem(t, "exponential").New(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := sampler.NewChain(problem(t, "normal").New(), sampler.Config{Start: one, Algorithm: "mh", Proposal: "lognormal"}); err == nil {
		t.Error("a lognormal proposal was allowed on the whole line")
	}
}

func TestTuningFindsTheScaleAndFreezes(t *testing.T) {
	for _, sd := range []float64{1e-6, 1, 1e6} {
		chain := newChain(t, problem(t, fmt.Sprintf("normal(sd=%g)", sd)), sampler.Config{Start: []float64{0}, Warmup: 1000})
		draw(t, chain, 1000)
		_, moves := draw(t, chain, 500)
		if step := moves[0].StepSize / sd; step < 1.7 || step > 3.4 || moves[499].StepSize != moves[0].StepSize {
			t.Errorf("sd %g: steps %g and then %g, want 2.4 sd throughout", sd, moves[0].StepSize, moves[499].StepSize)
		}
	}
}

func TestMetricIsDenseOnlyWhereItPays(t *testing.T) {
	for _, algorithm := range []string{"metropolis", "nuts", "slice"} {
		for name, want := range map[string]bool{"gaussian(rho=0.99)": true, "gaussian(dim=5)": false} {
			p := problem(t, name)
			chain := newChain(t, p, sampler.Config{Algorithm: algorithm, Start: make([]float64, len(p.Support)), Warmup: 1000})
			if draw(t, chain, 1000); chain.Metric().Dense() != want {
				t.Errorf("%s on %s: dense is %v", algorithm, name, !want)
			}
		}
	}
}

func TestNUTSSeesEveryUTurn(t *testing.T) {
	p, random := problem(t, "gaussian(dim=100)"), sampler.NewRandom(1, 1)
	start := make([]float64, 100)
	for i := range start {
		start[i] = random.Normal()
	}
	for step := 0.05; step < 1.01; step += 0.05 {
		_, moves := draw(t, newChain(t, p, sampler.Config{Algorithm: "nuts", Start: start, StepSize: step}), 100)
		if slices.ContainsFunc(moves, func(m sampler.Transition) bool { return m.Depth >= 10 }) {
			t.Errorf("step %.2f ran to full depth", step)
		}
	}
}

// On a standard normal the exact path is x(t) = x·cos t + p·sin t, which after half a turn is -x for any push.
func TestLeapfrogFollowsTheOrbit(t *testing.T) {
	const steps = 1000
	chain := newChain(t, problem(t, "normal"), sampler.Config{Algorithm: "hmc", Start: []float64{1.5}, StepSize: math.Pi / steps, Leapfrog: steps})
	if d := chain.Watch(); math.Abs(d.Proposal[0]+1.5) > 1e-5 || math.Abs(d.EnergyProposal-d.EnergyFrom) > 1e-5 || len(d.Path) != steps+1 {
		t.Errorf("ended at %v after %d points, with energy %g from %g", d.Proposal, len(d.Path), d.EnergyProposal, d.EnergyFrom)
	}
}

func TestRandomNumbers(t *testing.T) {
	random := sampler.NewRandom(5, 0)
	for name, next := range map[string]func() float64{
		"uniform":     random.Uniform,
		"normal":      func() float64 { return distuv.UnitNormal.CDF(random.Normal()) },
		"exponential": func() float64 { return math.Exp(-random.Exponential()) },
	} {
		const n, tail = 400_000, 1e-4 // beyond the ziggurats' last layer
		var body, tails []float64
		for i := range 10 * n {
			u := next()
			if i < n {
				body = append(body, u)
			}
			if u < tail {
				tails = append(tails, u/tail)
			}
		}
		expected := 10 * n * tail
		if kolmogorov(body) > kolmogorovLimit || kolmogorov(tails) > kolmogorovLimit || math.Abs(float64(len(tails))-expected) > 4.5*math.Sqrt(expected) {
			t.Errorf("%s: distance %.2f, and %.2f in a tail of %d", name, kolmogorov(body), kolmogorov(tails), len(tails))
		}
	}
}
