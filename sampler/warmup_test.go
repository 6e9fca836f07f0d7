package sampler_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"mixwell/sampler"
)

// independentNormals is a target that counts how often it is asked for a gradient.
type independentNormals struct {
	means, sds []float64
	gradients  int
}

func (n *independentNormals) Support() []sampler.Interval {
	return slices.Repeat([]sampler.Interval{sampler.RealLine()}, len(n.sds))
}

func (n *independentNormals) LogDensity(x []float64) float64 {
	return n.LogDensityGradient(x, make([]float64, len(x)))
}

func (n *independentNormals) LogDensityGradient(x, gradient []float64) (logDensity float64) {
	n.gradients++
	for i, sd := range n.sds {
		z := (x[i] - n.means[i]) / sd
		logDensity -= z * z / 2
		gradient[i] = -z / sd
	}
	return logDensity
}

// tunedNUTS returns a chain at the start of its warm-up, with every variable at 1.
func tunedNUTS(t *testing.T, density sampler.Target, config sampler.Config) *testChain {
	t.Helper()
	config.Algorithm = "nuts"
	config.Start = startAt(1, density)
	return newChain(t, density, config)
}

func evaluations(moves []sampler.Transition) (total int) {
	for _, move := range moves {
		total += int(move.Evaluations)
	}
	return total
}

func TestShortWarmupCopesWithFarStartsAndExtremeScales(t *testing.T) {
	const draws = 1000
	density := &independentNormals{
		means: []float64{0, 0, 1e6, -50},
		sds:   []float64{1e-8, 1e8, 1, 1e-3},
	}
	for _, warmup := range []int{50, 150} {
		chain := tunedNUTS(t, density, sampler.Config{Warmup: warmup})
		draw(t, chain, warmup)
		columns, moves := draw(t, chain, draws)
		for v, column := range columns {
			what := fmt.Sprintf("warm-up %d, variable %d", warmup, v+1)
			expectMean(t, what, column, density.means[v])
			variance := density.sds[v] * density.sds[v]
			expectMean(t, what+" (spread)", squaredDistances(column, density.means[v]), variance)
		}
		if total := evaluations(moves); total > 7*draws {
			t.Errorf("after a warm-up of %d, the draws took %d gradients", warmup, total)
		}
	}
}

func TestWarmupTakesFewerGradientsThanSampling(t *testing.T) {
	const dim, draws = 50, 1000
	density := &independentNormals{
		means: make([]float64, dim),
		sds:   slices.Repeat([]float64{0.1, 10}, dim/2),
	}
	chain := tunedNUTS(t, density, sampler.Config{Warmup: draws})
	_, warmupMoves := draw(t, chain, draws)
	inWarmup := density.gradients
	_, moves := draw(t, chain, draws)
	if inWarmup > evaluations(moves)/2 {
		t.Errorf("warm-up took %d gradients, and sampling %d", inWarmup, evaluations(moves))
	}
	// Only the searches for a step size, and the one for a wall, take gradients outside a path.
	if outside := inWarmup - evaluations(warmupMoves); outside > draws/10+2*dim {
		t.Errorf("the tuner took %d gradients of its own", outside)
	}
	if slices.ContainsFunc(moves, func(m sampler.Transition) bool { return m.Saturated }) {
		t.Error("a path was cut short after warm-up")
	}
}

func TestNUTSTakesLongStepsOnlyNearANormal(t *testing.T) {
	const draws = 1000
	cases := []struct {
		target       string
		targetAccept float64
		want         sampler.Interval
	}{
		{target: "gaussian(dim=10, rho=0.9)", want: sampler.Interval{Lo: 0.6, Hi: 0.8}},
		{target: "banana", want: sampler.Interval{Lo: 0.92, Hi: 0.99}},
		{target: "gaussian(dim=10)", targetAccept: 0.9, want: sampler.Interval{Lo: 0.86, Hi: 0.94}},
	}
	for _, c := range cases {
		config := sampler.Config{Warmup: draws, TargetAccept: c.targetAccept}
		chain := tunedNUTS(t, problem(t, c.target).New(), config)
		draw(t, chain, draws)
		_, moves := draw(t, chain, draws)
		acceptance := 0.0
		for _, move := range moves {
			acceptance += move.AcceptStat() / draws
		}
		if !c.want.Contains(acceptance) {
			t.Errorf("%s: acceptance %.3f, want it in %v", c.target, acceptance, c.want)
		}
	}
}

// Checkpoints share the history of warm-up, so going back must not disturb a later one.
func TestCheckpointsInWarmupReplayALowRankMetric(t *testing.T) {
	const warmup, stretch = 300, 40
	density := problem(t, "gaussian(dim=130, rho=0.9)").New()
	chain := tunedNUTS(t, density, sampler.Config{Warmup: warmup})
	var checkpoints [][]sampler.Checkpoint
	for range 3 {
		draw(t, chain, stretch)
		checkpoints = append(checkpoints, chain.Checkpoint())
	}
	draw(t, chain, warmup)
	want := slices.Clone(chain.X())
	if !chain.Metric().Dense() {
		t.Fatal("the metric is diagonal")
	}
	for i, checkpoint := range checkpoints {
		chain.Restore(checkpoint)
		draw(t, chain, warmup+stretch*(len(checkpoints)-1-i))
		if !slices.Equal(chain.X(), want) {
			t.Errorf("the replay from checkpoint %d differs", i+1)
		}
	}
}

// walledNormals has no density beyond a wall that is no bound, and that cuts off almost no mass.
type walledNormals struct{ independentNormals }

func (n *walledNormals) LogDensityGradient(x, gradient []float64) float64 {
	if x[0]+x[1] < -5*math.Sqrt2 {
		return math.Inf(-1)
	}
	return n.independentNormals.LogDensityGradient(x, gradient)
}

func TestNUTSTakesShortStepsNearAWall(t *testing.T) {
	const draws = 1000
	normals := independentNormals{means: make([]float64, 3), sds: []float64{1, 1, 1}}
	stepOn := func(density sampler.Target) float64 {
		chain := tunedNUTS(t, density, sampler.Config{Warmup: draws})
		draw(t, chain, draws)
		return chain.StepSize()
	}
	if open, walled := stepOn(&normals), stepOn(&walledNormals{normals}); open < 1 || walled > 0.8 {
		t.Errorf("the step is %v with no wall, and %v with one", open, walled)
	}
}
