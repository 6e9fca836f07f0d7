package sampler_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/diag"
)

const fittedWarmup = 1000

var positiveLine = sampler.Interval{Lo: 0, Hi: math.Inf(1)}

// warmedUp returns a chain that has finished its warm-up.
func warmedUp(t *testing.T, algorithm string, density sampler.Target, start float64) *testChain {
	t.Helper()
	chain := newChain(t, density, sampler.Config{
		Algorithm: algorithm,
		Start:     slices.Repeat([]float64{start}, len(density.Support())),
		Warmup:    fittedWarmup,
		Seed:      1,
	})
	draw(t, chain, fittedWarmup)
	return chain
}

// proposalShare returns the share of the moves that are not sweeps.
func proposalShare(moves []sampler.Transition) float64 {
	proposals := 0
	for _, move := range moves {
		if move.Evaluations == 1 {
			proposals++
		}
	}
	return float64(proposals) / float64(len(moves))
}

type marginal interface {
	LogProb(x float64) float64
	CDF(x float64) float64
}

func TestFittedProposesSkewedAndBadlyScaledVariables(t *testing.T) {
	truths := []marginal{
		distuv.LogNormal{Mu: -5, Sigma: 1.5},
		distuv.Beta{Alpha: 0.7, Beta: 2},
		distuv.Normal{Mu: 3e-6, Sigma: 1e-7},
		distuv.Normal{Mu: 5e5, Sigma: 1e4},
	}
	logDensity := func(x []float64) (sum float64) {
		for v, truth := range truths {
			sum += truth.LogProb(x[v])
		}
		return sum
	}
	line := sampler.RealLine()
	density := sampler.Func(logDensity, positiveLine, sampler.Interval{Lo: 0, Hi: 1}, line, line)
	columns, moves := draw(t, warmedUp(t, "fitted", density, 0.5), 20_000)
	if share := proposalShare(moves); share < 0.9 || share > 0.97 {
		t.Errorf("%.3f of the draws are proposals, want 15 in 16", share)
	}
	for v, column := range columns {
		for i, x := range column {
			column[i] = truths[v].CDF(x)
		}
		expectMean(t, "the CDF", column, 0.5)
		expectMean(t, "its spread", squaredDistances(column, 0.5), 1.0/12)
	}
}

func TestFittedKeepsToSweepsOnARing(t *testing.T) {
	_, moves := draw(t, warmedUp(t, "fitted", problem(t, "donut").New(), 1), 200)
	if share := proposalShare(moves); share > 0 {
		t.Errorf("%.2f of the draws are proposals", share)
	}
}

// A logarithmic scale would bend the ridge where it meets the bound.
func TestFittedNeedsFewEvaluationsOnARidge(t *testing.T) {
	const correlation, leastESSPerEvaluation = 0.99, 0.06
	for _, first := range []sampler.Interval{sampler.RealLine(), positiveLine} {
		evaluations := 0
		logDensity := func(x []float64) float64 {
			evaluations++
			sum := x[0] * x[0]
			for v := 1; v < len(x); v++ {
				residual := x[v] - correlation*x[v-1]
				sum += residual * residual / (1 - correlation*correlation)
			}
			return -sum / 2
		}
		line := sampler.RealLine()
		density := sampler.Func(logDensity, first, line, line, line, line)
		columns, _ := draw(t, warmedUp(t, "fitted", density, 1), 10_000)
		ess := new(diag.Workspace).Summarise("x", columns[:1]).ESSBulk
		if ess < leastESSPerEvaluation*float64(evaluations) {
			t.Errorf("on %v: an ESS of %.0f from %d evaluations", first, ess, evaluations)
		}
	}
}

func TestProposalCurveIsTheDensityOfTheProposals(t *testing.T) {
	// The first variable is lognormal, and the second is correlated with its logarithm.
	density := sampler.Func(func(x []float64) float64 {
		logX := math.Log(x[0])
		residual := x[1] - 3*logX
		return -logX - logX*logX/2 - residual*residual/2
	}, positiveLine, sampler.RealLine())
	const lo, hi = 0.5, 2
	for _, algorithm := range []string{"mh", "fitted"} {
		chain := warmedUp(t, algorithm, density, 1)
		for v := range chain.X() {
			var curve func(int, float64) float64
			var hits []float64 // 1 for each proposal between lo and hi, and 0 for each other
			for range 5000 {
				detail := chain.Watch()
				if detail.ProposalDensity == nil {
					continue
				}
				curve = detail.ProposalDensity
				hit := 0.0
				if x := detail.Proposal[v]; lo < x && x < hi {
					hit = 1
				}
				hits = append(hits, hit)
			}
			area := quad.Fixed(func(x float64) float64 { return curve(v, x) }, lo, hi, 50, nil, 0)
			expectMean(t, algorithm, hits, area)
		}
	}
}
