package sampler_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/diag"
)

// smoothTarget is a target of any log density and gradient, with no bounds. It counts its calls.
type smoothTarget struct {
	dim        int
	logDensity func(x, gradient []float64) float64
	calls      int
}

func (d *smoothTarget) Support() []sampler.Interval {
	return slices.Repeat([]sampler.Interval{sampler.RealLine()}, d.dim)
}

func (d *smoothTarget) LogDensity(x []float64) float64 {
	return d.LogDensityGradient(x, make([]float64, d.dim))
}

func (d *smoothTarget) LogDensityGradient(x, gradient []float64) float64 {
	d.calls++
	return d.logDensity(x, gradient)
}

// newFunnel returns x[0] ~ normal(0, 3), and each other x[i] ~ normal(0, exp(x[0]/2)).
func newFunnel(dim int) *smoothTarget {
	return &smoothTarget{dim: dim, logDensity: func(x, gradient []float64) float64 {
		v := x[0]
		precision := math.Exp(-v)
		total := -v * v / 18
		gradient[0] = -v / 9
		for i := 1; i < dim; i++ {
			gradient[i] = -x[i] * precision
			squared := x[i] * x[i] * precision
			total -= (squared + v) / 2
			gradient[0] += (squared - 1) / 2
		}
		return total
	}}
}

// newSteppedNormal returns a standard normal whose log density drops by so much above 0.
func newSteppedNormal(drop float64) *smoothTarget {
	return &smoothTarget{dim: 1, logDensity: func(x, gradient []float64) float64 {
		gradient[0] = -x[0]
		if x[0] > 0 {
			return -x[0]*x[0]/2 - drop
		}
		return -x[0] * x[0] / 2
	}}
}

// newWALNUTSChain returns a chain that has finished its warm-up.
func newWALNUTSChain(t *testing.T, density sampler.Target) *testChain {
	t.Helper()
	const warmup = 1000
	config := sampler.Config{Algorithm: "walnuts", Start: startAt(-1, density), Warmup: warmup}
	chain := newChain(t, density, config)
	draw(t, chain, warmup)
	return chain
}

// below returns 1 for each value that is below the limit, and 0 for each other.
func below(values []float64, limit float64) []float64 {
	indicators := make([]float64, len(values))
	for i, value := range values {
		if value < limit {
			indicators[i] = 1
		}
	}
	return indicators
}

func anyDiverged(moves []sampler.Transition) bool {
	return slices.ContainsFunc(moves, func(move sampler.Transition) bool { return move.Divergent })
}

// The shared check of invariance has a step that seldom needs refining. At these steps most do,
// and the check fails if walnuts does not test that they are reversible.
func TestRefinedStepsLeaveTheTargetUnchanged(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"gamma", "funnel"} {
		p := problem(t, name)
		starts := exactDraws(name, p)
		for _, stepSize := range []float64{2, 5} {
			config := sampler.Config{
				Algorithm: "walnuts",
				StepSize:  stepSize,
				MaxDepth:  3,
				Paths:     2,
			}
			distance, movedShare := driftFromTruth(t, p, p.New(), starts, config)
			if distance > kolmogorovLimit || movedShare < 0.5 {
				t.Errorf("%s at step %g: distance %.2f from the truth, with %.0f%% of chains moved",
					name, stepSize, distance, 100*movedShare)
			}
		}
	}
}

func TestWALNUTSReachesTheNeckOfAFunnel(t *testing.T) {
	t.Parallel()
	const neck = -6
	density := newFunnel(5)
	chain := newWALNUTSChain(t, density)
	density.calls = 0
	columns, moves := draw(t, chain, 6000)

	v := columns[0]
	expectMean(t, "v", v, 0)
	expectMean(t, "v²", squaredDistances(v, 0), 9)
	expectMean(t, "the neck's share", below(v, neck), distuv.Normal{Sigma: 3}.CDF(neck))
	if anyDiverged(moves) {
		t.Error("a path diverged")
	}

	evaluations := 0
	var energies []float64
	for _, move := range moves {
		evaluations += int(move.Evaluations)
		energies = append(energies, move.Energy)
	}
	if evaluations != density.calls {
		t.Errorf("reported %d evaluations, but made %d", evaluations, density.calls)
	}
	// With one path in each draw, it would be too low.
	if ebfmi := diag.EBFMI(energies); ebfmi < diag.MinEBFMI {
		t.Errorf("E-BFMI is %.2f", ebfmi)
	}
}

func TestWALNUTSHasOnePathInADrawOfANormal(t *testing.T) {
	for _, name := range []string{"normal", "gaussian", "gaussian(dim=50)"} {
		chain := newWALNUTSChain(t, problem(t, name).New())
		if paths := chain.Watch().Refinement.Paths; paths != 1 {
			t.Errorf("%s: %d paths", name, paths)
		}
	}
}

func TestWALNUTSCrossesAJumpInTheDensity(t *testing.T) {
	const drop = 3 // more than a piece of a smooth path may change the energy
	columns, moves := draw(t, newWALNUTSChain(t, newSteppedNormal(drop)), 20_000)
	expectMean(t, "the share below the jump", below(columns[0], 0), 1/(1+math.Exp(-drop)))
	if anyDiverged(moves) {
		t.Error("a path diverged")
	}
}

func TestWALNUTSGivesUpSoonAtAWall(t *testing.T) {
	const mostEvaluations = 200
	density := newSteppedNormal(math.Inf(1))
	chain := newChain(t, density,
		sampler.Config{Algorithm: "walnuts", Start: []float64{-1}, StepSize: 0.5})
	walnuts, err := sampler.Find("walnuts")
	if err != nil {
		t.Fatal(err)
	}
	namesWall := func(line sampler.WorkedLine) bool { return strings.Contains(line.Text, "wall") }

	var draws []float64
	divergences := 0
	for range 5000 {
		detail := chain.Watch()
		draws = append(draws, detail.To[0])
		if detail.Evaluations > mostEvaluations {
			t.Fatalf("a draw took %d evaluations", detail.Evaluations)
		}
		working := sampler.Working{Detail: detail, Names: []string{"x"}, Value: formatValue}
		walnuts.WorkedStep(&working)
		if detail.Divergent != slices.ContainsFunc(working.Lines, namesWall) {
			t.Fatalf("divergent is %t, but the worked step is %v", detail.Divergent, working.Lines)
		}
		if detail.Divergent {
			divergences++
		}
	}
	if divergences == 0 {
		t.Error("no path diverged")
	}
	expectMean(t, "the half normal", draws, -math.Sqrt(2/math.Pi))
}

func TestWALNUTSDivergesOnceOverItsBudget(t *testing.T) {
	chain := newWALNUTSChain(t, problem(t, "funnel").New())
	chain.Overspend()
	divergences := 0
	for range 200 {
		detail := chain.Watch()
		if int(detail.Evaluations) != detail.Refinement.Steps {
			t.Fatalf("%d steps took %d evaluations", detail.Refinement.Steps, detail.Evaluations)
		}
		if detail.Divergent {
			divergences++
		}
	}
	if divergences == 0 {
		t.Error("no path diverged")
	}
}

func TestWALNUTSFallsFromWhereTheEnergyIsLostInRounding(t *testing.T) {
	const warmup = 1000
	quartic := &smoothTarget{dim: 1, logDensity: func(x, gradient []float64) float64 {
		gradient[0] = -4 * x[0] * x[0] * x[0]
		return -math.Pow(x[0], 4)
	}}
	config := sampler.Config{Algorithm: "walnuts", Start: []float64{1e9}, Warmup: warmup}
	chain := newChain(t, quartic, config)
	draw(t, chain, warmup)
	columns, _ := draw(t, chain, 2000)
	expectMean(t, "x²", squaredDistances(columns[0], 0), math.Gamma(0.75)/math.Gamma(0.25))
}
