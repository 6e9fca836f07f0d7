package sampler_test

import (
	"math"
	"slices"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

func problem(t testing.TB, name string) *target.Problem {
	t.Helper()
	p, _, err := target.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func newChain(t testing.TB, p *target.Problem, config sampler.Config) *sampler.Chain {
	t.Helper()
	chain, err := sampler.NewChain(p.New(), config)
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

// draw returns n draws of each variable, and how each went.
func draw(t testing.TB, chain *sampler.Chain, n int) ([][]float64, []sampler.Transition) {
	t.Helper()
	columns, moves := make([][]float64, len(chain.X())), make([]sampler.Transition, n)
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

// kolmogorovLimit is passed by chance about once in 100,000 tries.
const kolmogorovLimit = 2.47

// kolmogorov returns √n times the distance of values from the uniform distribution.
func kolmogorov(values []float64) (distance float64) {
	slices.Sort(values)
	n := float64(len(values))
	for i, u := range values {
		distance = max(distance, math.Abs(u-(float64(i)+0.5)/n))
	}
	return distance * math.Sqrt(n)
}

// expectMean allows four and a half Monte Carlo standard errors, of a chain that has mixed enough to estimate them.
func expectMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	s := new(diag.Workspace).Summarise(what, [][]float64{values})
	if !(math.Abs(s.Mean-want) < 4.5*s.MCSE && s.ESSBulk > 100) {
		t.Errorf("%s: mean %.5g ± %.2g with ESS %.0f, want %.5g", what, s.Mean, s.MCSE, s.ESSBulk, want)
	}
}
