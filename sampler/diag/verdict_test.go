package diag_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/diag"
)

// good returns a well-mixed chain of 1,000 draws with mean 0.
func good(seed uint64) []float64 { return shifted(seed, 0) }

// shifted returns a well-mixed chain of 1,000 draws with the given mean.
func shifted(seed uint64, mean float64) []float64 { return ar1(seed, 1000, 0.2, mean) }

func TestGoodChainsConverge(t *testing.T) {
	cases := map[string][][]float64{
		"Converged: ":                         {good(1), good(2), good(3)},
		"One chain cannot show a missed mode": {good(1)},
	}
	for want, chains := range cases {
		if verdict := judge(chains...); fails(verdict) || !strings.Contains(verdict.Text, want) {
			t.Errorf("got %+v, want %q", verdict, want)
		}
	}
}

func TestVerdictsNameTheCause(t *testing.T) {
	drifting := good(9)
	for i := range drifting {
		drifting[i] += float64(i) / 100
	}
	narrow := good(8)
	floats.Scale(0.3, narrow)
	stuckInTheMiddle := slices.Concat(ar1(1, 400, 0, 0), constant(0.01, 20_000), ar1(2, 400, 0, 0))
	stuckFromHalfway := slices.Concat(good(2)[:500], constant(0.6, 500))
	arrivesLate := slices.Concat(ar1(3, 700, 0.2, 20), good(4)[:300])

	cases := map[string][][]float64{
		"Chain 3 is stuck apart":             {good(1), good(2), shifted(3, 5), good(4)},
		"The chains disagree on x":           {good(1), shifted(3, 5)},
		"Chains 1 and 2 are each stuck":      {constant(1, 100), constant(2, 100)},
		"Chain 2 is stuck apart":             {good(1), shifted(3, 0.6), good(2), good(4)},
		"Chain 1 is stuck at one point":      {constant(1, 1000), good(1)},
		"x is still drifting in chain 3":     {good(1), good(2), drifting, good(4)},
		"not move in x for 96%":              {stuckInTheMiddle},
		"Chain 2 does not move in x for 50%": {good(1), stuckFromHalfway, good(3)},
		"over their whole lengths":           {good(1)[:200], good(2), arrivesLate},
		"x is still drifting":                {drifting},
		", under 100; needs about":           {ar1(1, 1000, 0.9, 0)},
		"Chains 2 and 5 are stuck apart": {
			good(1), shifted(3, 5), good(2), good(4), shifted(5, 5), good(6),
		},
		"Chain 2 differs from the rest in the spread of x": {good(1), narrow, good(2), good(4)},
	}
	for want, chains := range cases {
		if verdict := judge(chains...); passes(verdict) || !strings.Contains(verdict.Text, want) {
			t.Errorf("got %+v, want %q", verdict, want)
		}
	}
}

func TestGoodDrawsCanFailOnOtherEvidence(t *testing.T) {
	cases := map[string]diag.Evidence{
		"1 divergence,":     {EBFMI: 1, Divergent: 1},
		"E-BFMI is 0.20":    {EBFMI: 0.2},
		"1 of the 2 chains": {EBFMI: 1, Absent: 1},
	}
	for want, evidence := range cases {
		evidence.Variables = []diag.Summary{summarise(good(1))}
		evidence.Chains = 1
		evidence.Length = 1000
		verdict := diag.Judge(&evidence, diag.Remedies{})
		if passes(verdict) || !strings.Contains(verdict.Text, want) {
			t.Errorf("got %+v, want %q", verdict, want)
		}
	}
}

func TestVerdictsNameTheChainAndVariable(t *testing.T) {
	fine := summariseAs("a", good(1), good(2), good(3))
	slow := summariseAs("s", ar1(1, 1000, 0.97, 0), ar1(2, 1000, 0.97, 0), ar1(3, 1000, 0.97, 0))
	oneFrozen := summariseAs("k", good(4), constant(0, 1000), good(5))
	allFrozen := summariseAs("k", constant(1, 1000), constant(2, 1000), constant(3, 1000))
	thirdApart := func(name string, by float64) diag.Summary {
		return summariseAs(name, good(4), good(5), shifted(6, by))
	}
	cases := map[string]diag.Evidence{
		"Chain 2 does not move in k": {Variables: []diag.Summary{fine, oneFrozen}},
		"k never moves, and differs": {Variables: []diag.Summary{fine, allFrozen}},
		"apart from the rest in b ": {
			Variables: []diag.Summary{thirdApart("lp__", 9), slow, thirdApart("b", 0.7)},
		},
		"Chain 7 is in run_7.csv": {
			Variables: []diag.Summary{thirdApart("b", 3)},
			Labels:    []string{"5", "6", "7"},
			Files:     []string{"", "", "run_7.csv"},
		},
		"limit, mostly in chain 1, and": {
			Variables:   []diag.Summary{slow},
			Saturated:   200,
			SaturatedBy: []int{200, 0, 0},
		},
		"All 70 are in chain 2":                {Divergent: 70, DivergentBy: []int{0, 70, 0}},
		"9 in chain 3 and 2 in chain 1":        {Divergent: 11, DivergentBy: []int{2, 0, 9}},
		"and 1 diverged: raise the depth":      {Divergent: 1, Saturated: 2900},
		"so part of the density may be missed": {Divergent: 900, Saturated: 400},
		"Converged":                            {Saturated: 2900},
		"under 0.3, in chain 3":                {EBFMI: 0.2, EBFMIBy: []float64{0.9, 0.8, 0.2}},
		"Too few draws to judge, in chain 2":   {Length: 3, Lengths: []int{1000, 3, 1000}},
	}
	for want, evidence := range cases {
		if evidence.Variables == nil {
			evidence.Variables = []diag.Summary{fine}
		}
		evidence.Chains = 3
		evidence.Length = cmp.Or(evidence.Length, 1000)
		evidence.EBFMI = cmp.Or(evidence.EBFMI, 1)
		verdict := diag.Judge(&evidence, diag.Remedies{Depth: "raise the depth"})
		if !strings.Contains(verdict.Text, want) {
			t.Errorf("got %q, want %q", verdict.Text, want)
		}
	}
}

func TestOneStuckWalkerAmongManySlowOnesIsNamed(t *testing.T) {
	const walkers, steps = 50, 2000
	for seed := range uint64(5) {
		for _, offset := range []float64{0, 6} {
			var chains [][]float64
			for walker := range uint64(walkers - 1) {
				chains = append(chains, ar1(100*seed+walker, steps, 0.95, 0))
			}
			chains = append(chains, ar1(100*seed+walkers, steps, 0.95, offset))
			evidence := diag.Evidence{
				Variables: []diag.Summary{summariseAs("a", chains...)},
				Chains:    walkers,
				Length:    steps,
				EBFMI:     math.NaN(),
			}
			text := diag.Judge(&evidence, diag.Remedies{}).Text
			isNamed := strings.Contains(text, "Chain 50 is stuck apart")
			if isNamed != (offset > 0) {
				t.Errorf("off by %v: %s", offset, text)
			}
		}
	}
}
