package estimate_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
)

func sessionAfter(t *testing.T, flags string, draws int) *run.Session {
	t.Helper()
	plan, err := run.NewPlan(configtest.Spec(t, flags), config.ToWatch)
	if err != nil {
		t.Fatal(err)
	}
	session, err := run.NewSession(plan)
	if err == nil {
		err = session.RunTo(plan.Warmup + draws)
	}
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestLikelihoodsAgainstClosedForms(t *testing.T) {
	// With the others averaged out, y = 3 is normal about a, with the sum of their variances.
	const others = "a ~ normal(0, 2); b ~ normal(0, 1); "
	for _, c := range []struct {
		model     string
		want      func(float64) float64
		lo, hi    float64
		tolerance float64 // a share of the peak
	}{
		// The prior is far from the data, so the posterior says little of where the likelihood is.
		{
			"param p; p ~ beta(5, 200); 14 ~ binomial(20, p)",
			distuv.Beta{Alpha: 15, Beta: 7}.Prob, 0.01, 0.95, 1e-9,
		},
		{"param a; 3 ~ normal(a, 1)", distuv.Normal{Mu: 3, Sigma: 1}.Prob, 0, 6, 1e-9},
		{
			"param a, b; " + others + "3 ~ normal(a + b, 1)",
			distuv.Normal{Mu: 3, Sigma: math.Sqrt(2)}.Prob, -1, 5, 0.01,
		},
		// This one comes from the estimate of 40,000 draws.
		{
			"param a, b, c; " + others + "c ~ normal(0, 1); 3 ~ normal(a + b + c, 1)",
			distuv.Normal{Mu: 3, Sigma: math.Sqrt(3)}.Prob, -0.5, 3.5, 0.06,
		},
	} {
		s := sessionAfter(t, "--model-text '"+c.model+"'", 10_000)
		problem := s.Plan.Problem
		posterior := estimate.MarginalOf(s.Record, 0, s.Plan.KDEOptions(0))
		prior := estimate.PriorBackdrop(problem.Prior(0), false)
		xs := floats.Span(make([]float64, 50), c.lo, c.hi)
		got := estimate.LikelihoodOf(problem, problem.New(), posterior, prior).On(xs)

		want := make([]float64, len(xs))
		for i, x := range xs {
			want[i] = c.want(x)
		}
		floats.Scale(1/(floats.Sum(want)*(xs[1]-xs[0])), want)
		if worst := floats.Distance(
			got,
			want,
			math.Inf(1),
		); !(worst <= c.tolerance*floats.Max(want)) {
			t.Errorf("%s: out by %.3g at worst:\n%.3g\n%.3g", c.model, worst, got, want)
		}
	}
}

func TestAGridOfIndependentNormals(t *testing.T) {
	for budget, want := range map[int]int{0: 1, 7: 1, 8: 2, 999: 9, 1000: 10, 1e9: 46} {
		if side := estimate.LatticeSide(budget, 3); side != want {
			t.Errorf("%d points pay for %d a side, want %d", budget, side, want)
		}
	}
	problem := sessionAfter(t, "--target gaussian(dim=3)", 0).Plan.Problem
	lattice := estimate.LatticeOf(problem.New(), problem.Truth, 1, 5)
	// The other variables only multiply every cell by one constant.
	var want []float64
	for _, x := range lattice.Centres {
		want = append(want, distuv.UnitNormal.Prob(x))
	}
	floats.Scale(1/(floats.Sum(want)*lattice.Width), want)
	if lattice.Points != 125 || !floats.EqualApprox(lattice.Heights, want, 1e-12) {
		t.Errorf("%d points give %v, want %v", lattice.Points, lattice.Heights, want)
	}
}

// A long run keeps only some of its draws, and must still count every visit.
func TestVisitsCountEveryDraw(t *testing.T) {
	const draws = 300_000
	for _, flags := range []string{"--target islands", "--target islands(n=100) --sampler exact"} {
		s := sessionAfter(t, flags, draws)
		n := s.Plan.Problem.Islands
		got := estimate.Visits(s.Record, estimate.MarginalOf(s.Record, 0, s.Plan.KDEOptions(0)), n)

		chains, err := run.NewChains(s.Plan)
		if err != nil {
			t.Fatal(err)
		}
		want := make([]float64, n)
		for range draws {
			want[int(chains.Chain(0).Watch().To[0])-1]++
		}
		if !floats.Equal(got, want) {
			t.Errorf("%s: %v, want %v", flags, got, want)
		}
	}
}
