package sampler_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

func TestMetropolisOnGamma(t *testing.T) {
	const draws = 200_000
	// Acceptance is by quadrature, and ESS per draw is from ArviZ on 400,000 draws.
	cases := []struct{ stepSize, acceptance, essPerDraw float64 }{
		{stepSize: 0.5, acceptance: 0.927, essPerDraw: 0.007},
		{stepSize: 2, acceptance: 0.727, essPerDraw: 0.07},
		{stepSize: 6, acceptance: 0.409, essPerDraw: 0.16},
		{stepSize: 20, acceptance: 0.143, essPerDraw: 0.07},
	}
	for _, c := range cases {
		config := sampler.Config{Start: []float64{2}, StepSize: c.stepSize}
		chain := newChain(t, problem(t, target.Default).New(), config)
		columns, moves := draw(t, chain, draws)
		values := columns[0]

		accepted := make([]float64, draws)
		for i, move := range moves {
			if move.Accepted {
				accepted[i] = 1
			} else if i > 0 && values[i] != values[i-1] {
				t.Fatal("a rejection did not repeat the draw")
			}
		}
		expectMean(t, "acceptance", accepted, c.acceptance)
		expectMean(t, "mean", values, 4)
		expectMean(t, "variance", squaredDistances(values, 4), 8)

		const referenceRounding = 0.07
		ess := new(diag.Workspace).Summarise("x", columns).ESSBulk
		tolerance := referenceRounding + 4*math.Sqrt(8/ess)
		if math.Abs(ess/draws/c.essPerDraw-1) > tolerance {
			t.Errorf("step %g: ESS per draw %.4f, want %g", c.stepSize, ess/draws, c.essPerDraw)
		}
	}
}

// box is a density that is zero except between 5 and 6.
func box(x float64) float64 {
	if x > 5 && x < 6 {
		return 1
	}
	return 0
}

func TestMCMCFindsTheDensityFromOutside(t *testing.T) {
	values, err := sampler.MCMC(box, 0, 5000, sampler.Interval{Lo: -1, Hi: 8})
	if err != nil {
		t.Fatal(err)
	}
	if lowest := slices.Min(values); lowest < -1 {
		t.Errorf("the search left the bounds, for %g", lowest)
	}
	found := slices.IndexFunc(values, func(x float64) bool { return box(x) > 0 })
	if found < 0 {
		t.Fatal("the chain never found the density")
	}
	if slices.ContainsFunc(values[found:], func(x float64) bool { return box(x) == 0 }) {
		t.Errorf("the chain found the density at draw %d, and left it again", found)
	}
}

func TestMCMCWithNoSteps(t *testing.T) {
	for _, length := range []int{0, 1} {
		values, err := sampler.MCMC(box, 5.5, length, sampler.RealLine())
		if len(values) != length || err != nil {
			t.Errorf("length %d gave %v, %v", length, values, err)
		}
	}
}

func TestMCMCReportsFaultyDensities(t *testing.T) {
	zero := func(float64) float64 { return 0 }
	_, err := sampler.MCMC(zero, 0, 100, sampler.RealLine())
	if !errors.Is(err, sampler.ErrZeroDensity) {
		t.Errorf("a zero density gave %v", err)
	}
	_, err = sampler.MCMC(math.Sqrt, 1, 1000, sampler.Interval{Lo: -5, Hi: 5})
	if err == nil {
		t.Error("a NaN density gave no error")
	}
}

func TestBadConfigs(t *testing.T) {
	one := []float64{1}
	configByError := map[string]sampler.Config{
		"outside the bounds": {Start: []float64{-1}},
		"2 values":           {Start: []float64{1, 1}},
		"step size":          {Start: one, StepSize: math.NaN()},
		"did you mean nuts":  {Start: one, Algorithm: "nut"},
		"on the bound":       {Start: []float64{0}, Algorithm: "hmc"},
		"unknown proposal":   {Start: one, Algorithm: "mh", Proposal: "normal"},
	}
	for want, config := range configByError {
		_, err := sampler.NewChain(problem(t, "exponential").New(), config)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	logNormal := sampler.Config{Start: one, Algorithm: "mh", Proposal: "lognormal"}
	if _, err := sampler.NewChain(problem(t, "normal").New(), logNormal); err == nil {
		t.Error("a lognormal proposal was allowed on the whole line")
	}
}

func TestTuningFindsTheScaleAndFreezes(t *testing.T) {
	const warmup = 1000
	for _, sd := range []float64{1e-6, 1, 1e6} {
		normal := problem(t, fmt.Sprintf("normal(sd=%g)", sd)).New()
		chain := newChain(t, normal, sampler.Config{Start: []float64{0}, Warmup: warmup})
		draw(t, chain, warmup)
		_, moves := draw(t, chain, 500)
		first := moves[0].StepSize
		last := moves[len(moves)-1].StepSize
		if first/sd < 1.7 || first/sd > 3.4 || last != first {
			t.Errorf("sd %g: steps %g and then %g, want 2.4 sd throughout", sd, first, last)
		}
	}
}

func TestMetricIsDenseOnlyWhereItPays(t *testing.T) {
	const warmup = 1000
	wantDense := map[string]bool{"gaussian(rho=0.99)": true, "gaussian(dim=5)": false}
	for _, algorithm := range []string{"metropolis", "nuts", "slice"} {
		for name, want := range wantDense {
			density := problem(t, name).New()
			chain := newChain(t, density, sampler.Config{
				Algorithm: algorithm,
				Start:     startAt(0, density),
				Warmup:    warmup,
			})
			draw(t, chain, warmup)
			if got := chain.Metric().Dense(); got != want {
				t.Errorf("%s on %s: dense is %v", algorithm, name, got)
			}
		}
	}
}

func TestNUTSSeesEveryUTurn(t *testing.T) {
	p := problem(t, "gaussian(dim=100)")
	random := sampler.NewRandom(1, 1)
	start := make([]float64, len(p.Support))
	for i := range start {
		start[i] = random.Normal()
	}
	ranToFullDepth := func(m sampler.Transition) bool { return m.Depth >= sampler.DefaultMaxDepth }
	for stepSize := 0.05; stepSize < 1.01; stepSize += 0.05 {
		config := sampler.Config{Algorithm: "nuts", Start: start, StepSize: stepSize}
		_, moves := draw(t, newChain(t, p.New(), config), 100)
		if slices.ContainsFunc(moves, ranToFullDepth) {
			t.Errorf("step %.2f ran to full depth", stepSize)
		}
	}
}

// On a standard normal, the exact path from x with momentum p is x·cos t + p·sin t.
// At t = π that is -x, whatever the momentum.
func TestLeapfrogFollowsTheOrbit(t *testing.T) {
	const (
		start     = 1.5
		steps     = 1000
		tolerance = 1e-5
	)
	chain := newChain(t, problem(t, "normal").New(), sampler.Config{
		Algorithm: "hmc",
		Start:     []float64{start},
		StepSize:  math.Pi / steps,
		Leapfrog:  steps,
	})
	detail := chain.Watch()
	if end := detail.Proposal[0]; math.Abs(end+start) > tolerance {
		t.Errorf("the path ended at %g, want %g", end, -start)
	}
	if math.Abs(detail.EnergyProposal-detail.EnergyFrom) > tolerance {
		t.Errorf("the energy went from %g to %g", detail.EnergyFrom, detail.EnergyProposal)
	}
	if len(detail.Path) != steps+1 {
		t.Errorf("the path has %d points, want %d", len(detail.Path), steps+1)
	}
}
