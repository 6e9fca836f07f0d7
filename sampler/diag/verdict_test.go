package diag_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/diag"
)

// shape is the size of a run.
type shape struct{ chains, length, variables int }

func (s shape) String() string { return fmt.Sprintf("%dx%dx%d", s.chains, s.length, s.variables) }

// independent judges a run of independent normal draws, in which the last chain's first variable is off by so much.
func (s shape) independent(r *rand.Rand, off float64) diag.Verdict {
	e := &diag.Evidence{Chains: s.chains, Length: s.length, EBFMI: math.NaN()}
	var w diag.Workspace
	chains := slices.Collect(slices.Chunk(make([]float64, s.chains*s.length), s.length))
	for v := range s.variables {
		for _, chain := range chains {
			for i := range chain {
				chain[i] = r.NormFloat64()
			}
		}
		if v == 0 {
			floats.AddConst(off, chains[s.chains-1])
		}
		e.Variables = append(e.Variables, w.Summarise(fmt.Sprintf("v%d", v), chains))
	}
	return diag.Judge(e, diag.Remedies{})
}

func TestGoodRunsSeldomFail(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	// With a limit of 1.01 for any number of variables, a third of these would fail.
	for _, s := range []shape{{4, 250, 200}, {1, 1000, 200}} {
		const runs, allowed = 40, 0.02
		failures := 0.0
		for range runs {
			if s.independent(r, 0).Level != diag.Converged {
				failures++
			}
		}
		if failures > runs*allowed+3*math.Sqrt(runs*allowed) {
			t.Errorf("%v: %v of %d failed", s, failures, runs)
		}
	}
}

func TestOneChainOffInOneVariableIsNamed(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(2, 1))
	for range 10 {
		v := shape{4, 250, 300}.independent(r, 0.7)
		if v.Level == diag.Converged || !strings.Contains(v.Text, " v0 ") || !strings.Contains(strings.ToLower(v.Text), "chain 4 ") {
			t.Error(v.Text)
		}
	}
}

// BenchmarkCalibration reports how often the verdict is wrong, in as many runs as -benchtime asks for.
func BenchmarkCalibration(b *testing.B) {
	rate := func(name string, s shape, off float64, wrong func(diag.Verdict) bool) {
		b.Run(fmt.Sprintf("%s/%v", name, s), func(b *testing.B) {
			r, count := rand.New(rand.NewPCG(3, uint64(s.variables))), 0.0
			for b.Loop() {
				if wrong(s.independent(r, off)) {
					count++
				}
			}
			b.ReportMetric(100*count/float64(b.N), "%")
		})
	}
	for _, s := range []shape{{4, 250, 0}, {4, 1000, 0}, {1, 1000, 0}} {
		for _, s.variables = range []int{1, 10, 100, 2000} {
			rate("failed", s, 0, func(v diag.Verdict) bool { return v.Level != diag.Converged })
		}
	}
	for _, s := range []shape{{4, 250, 300}, {4, 1000, 300}} {
		rate("passed", s, 0.7, func(v diag.Verdict) bool { return v.Level == diag.Converged })
		rate("unnamed", s, 0.7, func(v diag.Verdict) bool {
			return !strings.Contains(v.Text, " v0 ") || !strings.Contains(strings.ToLower(v.Text), "chain 4 ")
		})
	}
}

func TestTheCauseIsPlaced(t *testing.T) {
	good := func(seed uint64) []float64 { return ar1(seed, 1000, 0.2, 0) }
	named := func(name string, chains ...[]float64) diag.Summary {
		return new(diag.Workspace).Summarise(name, chains)
	}
	constant := func(x float64) []float64 { return slices.Repeat([]float64{x}, 1000) }
	fine, slow := named("a", good(1), good(2), good(3)), named("s", ar1(1, 1000, 0.97, 0), ar1(2, 1000, 0.97, 0), ar1(3, 1000, 0.97, 0))
	apart := func(name string, by float64) diag.Summary {
		return named(name, good(4), good(5), ar1(6, 1000, 0.2, by))
	}
	for want, e := range map[string]diag.Evidence{
		"Chain 2 does not move in k":           {Variables: []diag.Summary{fine, named("k", good(4), constant(0), good(5))}},
		"k never moves, and differs":           {Variables: []diag.Summary{fine, named("k", constant(1), constant(2), constant(3))}},
		"apart from the rest in b ":            {Variables: []diag.Summary{apart("lp__", 9), slow, apart("b", 0.7)}},
		"Chain 7 is in run_7.csv":              {Variables: []diag.Summary{apart("b", 3)}, Labels: []string{"5", "6", "7"}, Files: []string{"", "", "run_7.csv"}},
		"All 70 are in chain 2":                {Divergent: 70, DivergentBy: []int{0, 70, 0}},
		"9 in chain 3 and 2 in chain 1":        {Divergent: 11, DivergentBy: []int{2, 0, 9}},
		"and 1 diverged: raise the depth":      {Divergent: 1, Saturated: 2900},
		"limit, mostly in chain 1, and":        {Variables: []diag.Summary{slow}, Saturated: 200, SaturatedBy: []int{200, 0, 0}},
		"so part of the density may be missed": {Divergent: 900, Saturated: 400},
		"Converged":                            {Saturated: 2900},
		"under 0.3, in chain 3":                {EBFMI: 0.2, EBFMIBy: []float64{0.9, 0.8, 0.2}},
		"Too few draws to judge, in chain 2":   {Length: 3, Lengths: []int{1000, 3, 1000}},
	} {
		if e.Variables == nil {
			e.Variables = []diag.Summary{fine}
		}
		e.Chains, e.Length, e.EBFMI = 3, cmp.Or(e.Length, 1000), cmp.Or(e.EBFMI, 1)
		if v := diag.Judge(&e, diag.Remedies{Depth: "raise the depth"}); !strings.Contains(v.Text, want) {
			t.Errorf("got %q, want %q", v.Text, want)
		}
	}
}

func TestOneStuckWalkerAmongManySlowOnesIsNamed(t *testing.T) {
	const walkers, steps = 50, 2000
	for seed := range uint64(5) {
		for _, off := range []float64{0, 6} {
			var chains [][]float64
			for w := range uint64(walkers - 1) {
				chains = append(chains, ar1(100*seed+w, steps, 0.95, 0))
			}
			chains = append(chains, ar1(100*seed+walkers, steps, 0.95, off))
			summary := new(diag.Workspace).Summarise("a", chains)
			e := diag.Evidence{Chains: walkers, Length: steps, EBFMI: math.NaN(), Variables: []diag.Summary{summary}}
			if text := diag.Judge(&e, diag.Remedies{}).Text; strings.Contains(text, "Chain 50 is stuck apart") != (off > 0) {
				t.Errorf("off by %v: %s", off, text)
			}
		}
	}
}
