package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
)

// For energies that are AR(1) with variance 1, the transitions have variance 2(1 − ρ), which is
// also the E-BFMI. The chains are far apart, which centring must hide.
func TestTheEnergyPlotOfAKnownProcess(t *testing.T) {
	const n, rho = 20_000, 0.9
	random := rand.New(rand.NewPCG(1, 2))
	r := draws.New([]string{"x"}, 1, 2, draws.Capacity{})
	r.Energetic = true
	for chain := range r.Chains {
		block := draws.Block{Values: make([]float64, n)}
		energy := random.NormFloat64()
		for range n {
			energy = rho*energy + math.Sqrt(1-rho*rho)*random.NormFloat64()
			block.Moves = append(block.Moves, draws.Move{Energy: energy + 100*float64(chain)})
		}
		r.Add(chain, block)
	}

	// An sd from so many effective draws has a relative error of 1/sqrt(2·ESS).
	ess := n * (1 - rho*rho) / (1 + rho*rho)
	expectSD := func(name string, got, want float64) {
		if math.Abs(got/want-1) > 4/math.Sqrt(2*ess) {
			t.Errorf("the sd of %s is %v, want %v", name, got, want)
		}
	}
	const oneSDUp = 0.8413
	energy := estimate.EnergyOf(r, []int{0, 1})
	expectSD("the energy", energy.Marginal.Quantile(oneSDUp), 1)
	expectSD("the transitions", energy.Transitions.Quantile(oneSDUp), math.Sqrt(2*(1-rho)))
	for _, row := range estimate.ByChainOf(r, 0, nil).Rows {
		expectSD("E-BFMI", math.Sqrt(row.Figures[estimate.EBFMI]), math.Sqrt(2*(1-rho)))
		if !row.Fails[estimate.EBFMI] {
			t.Error("a low E-BFMI is not marked")
		}
	}
}
