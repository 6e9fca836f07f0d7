package race_test

import (
	"testing"

	"mixwell/internal/config/configtest"
	"mixwell/internal/race"
)

func TestLanesGetEqualBudgets(t *testing.T) {
	const budget = 5000
	spec := configtest.Spec(t, "--sampler metropolis,gibbs,hmc,nuts,tempering --target gaussian")
	r, err := race.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.RunTo(budget); err != nil {
		t.Fatal(err)
	}
	for _, lane := range r.Lanes {
		chain := &lane.Record.Chains[0]
		last, _ := chain.Move(chain.Len - 1)
		beforeLast := chain.Evaluations - int(last.Evaluations)
		if chain.Evaluations < budget || beforeLast >= budget {
			t.Errorf("%s spent %d", lane.Label, chain.Evaluations)
		}
	}
	if n := r.Lanes[1].Record.Draws(); n != budget/2 {
		t.Errorf("with two exact conditionals a draw, gibbs made %d draws", n)
	}
}

func TestEachLaneTakesOnlyItsOwnOptions(t *testing.T) {
	spec := configtest.Spec(t, "--sampler hmc,nuts --step-size 0.1,auto --leapfrog 3 --max-depth 4")
	r, err := race.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct {
		label              string
		leapfrog, maxDepth int
		step               float64
	}{
		{"hmc 0.1", 3, 0, 0.1},
		{"hmc auto", 3, 0, 0},
		{"nuts 0.1", 0, 4, 0.1},
		{"nuts auto", 0, 4, 0},
	} {
		lane := r.Lanes[i]
		got := lane.Plan.Config
		sameOptions := got.Leapfrog == want.leapfrog && got.MaxDepth == want.maxDepth
		if lane.Label != want.label || got.StepSize != want.step || !sameOptions {
			t.Errorf("%s has %+v, want %+v", lane.Label, got, want)
		}
	}
}

func TestAnEnsemblePaysForEveryWalker(t *testing.T) {
	const budget = 3200
	r, err := race.New(configtest.Spec(t, "--sampler metropolis,ensemble --chains 2"))
	if err != nil {
		t.Fatal(err)
	}
	if err := r.RunTo(budget); err != nil {
		t.Fatal(err)
	}
	for i, chains := range []int{2, 32} {
		record := r.Lanes[i].Record
		if len(record.Chains) != chains || record.Draws() != budget {
			t.Errorf("lane %d has %d chains and %d draws", i, len(record.Chains), record.Draws())
		}
	}
}
