package sampler_test

import (
	"testing"

	"mixwell/sampler"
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
