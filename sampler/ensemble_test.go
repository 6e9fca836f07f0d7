package sampler_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
)

// The factor z^(d-1) keeps the walkers from crowding together. In many variables a wrong power
// soon shows in the squared distance from the centre, which should stay chi-squared.
func TestStretchKeepsTheRadiusOfANormal(t *testing.T) {
	const dim, ensembles, transitions = 6, 1500, 30
	p := problem(t, "gaussian(dim=6)")
	random := sampler.NewRandom(1, math.MaxUint64)
	var uniform []float64
	for seed := range uint64(ensembles) {
		starts := make([][]float64, sampler.FewestWalkers(dim))
		for i := range starts {
			for range dim {
				starts[i] = append(starts[i], random.Normal())
			}
		}
		config := sampler.Config{Algorithm: "ensemble", Start: starts[0], Seed: seed}
		chain := newChainAmong(t, p.New(), config, starts[1:])
		draw(t, chain, transitions)
		uniform = append(uniform, distuv.ChiSquared{K: dim}.CDF(floats.Dot(chain.X(), chain.X())))
	}
	if distance := kolmogorov(uniform); distance > kolmogorovLimit {
		t.Errorf("distance %.2f from the truth", distance)
	}
}

func TestStretchAcceptsAsOftenAsEmcee(t *testing.T) {
	// From emcee 3.1.6, with 32 walkers of 20,000 steps. The rate is the same for any ensemble.
	rates := map[string]float64{"gaussian": 0.716, "gaussian(dim=10)": 0.418}
	for name, want := range rates {
		density := problem(t, name).New()
		config := sampler.Config{Algorithm: "ensemble", Start: startAt(1, density), Seed: 1}
		chain := newChain(t, density, config)
		draw(t, chain, 2000)
		_, moves := draw(t, chain, 20_000)
		chances := make([]float64, len(moves))
		for i := range moves {
			chances[i] = moves[i].AcceptStat()
		}
		expectMean(t, name, chances, want)
	}
}

func TestWalkersWithOneStartSpanEveryDirection(t *testing.T) {
	// The first variable starts on its bound, the second at zero, and the third in a narrow peak.
	logDensity := func(x []float64) float64 { return -x[0] - x[1]*x[1] - 1e6*math.Abs(x[2]-1e4) }
	support := []sampler.Interval{{Lo: 0, Hi: 1}, sampler.RealLine(), sampler.RealLine()}
	start := []float64{0, 0, 1e4}
	config := sampler.Config{Algorithm: "ensemble", Start: start}
	chain := newChain(t, sampler.Func(logDensity, support...), config)
	draw(t, chain, 1)

	var offsets []float64
	for _, walker := range chain.others {
		if !support[0].Surrounds(walker.X()[0]) || walker.LogDensity() < -10 {
			t.Errorf("a walker is at %v, with log density %g", walker.X(), walker.LogDensity())
		}
		offsets = append(offsets, floats.SubTo(make([]float64, 3), walker.X(), chain.X())...)
	}
	if condition := mat.Cond(mat.NewDense(len(chain.others), 3, offsets), 2); condition > 1e4 {
		t.Errorf("the ball is flat: its condition number is %g", condition)
	}
}

func TestWalkersCannotSpreadFromALonePoint(t *testing.T) {
	spike := func(x []float64) float64 { return -math.Abs(x[0]) / 0x1p-1074 / 0x1p-1074 }
	config := sampler.Config{Algorithm: "ensemble", Start: []float64{0}}
	chain := newChain(t, sampler.Func(spike, sampler.RealLine()), config)
	chain.Watch()
	if err := chain.Err(); err == nil || !strings.Contains(err.Error(), "cannot spread out") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyWarmupRescuesAStrandedWalker(t *testing.T) {
	// The ledge at 1,000 is e^30 times lower than the peak at 0, and no stretch spans the valley.
	logDensity := func(x []float64) float64 { return max(-x[0]*x[0], -30-math.Abs(x[0]-1000)) }
	density := sampler.Func(logDensity, sampler.RealLine())
	for warmup, wantStranded := range map[int]bool{0: true, 100: false} {
		config := sampler.Config{Algorithm: "ensemble", Start: []float64{1000}, Warmup: warmup}
		chain := newChainAmong(t, density, config, slices.Repeat([][]float64{{0.5}}, 7))
		draw(t, chain, 200)
		if stranded := chain.X()[0] > 500; stranded != wantStranded {
			t.Errorf("after a warm-up of %d, the walker is at %v", warmup, chain.X())
		}
	}
}

func TestAWalkerNeedsEnoughPartners(t *testing.T) {
	config := sampler.Config{Algorithm: "ensemble", Start: []float64{1}}
	alone, err := sampler.NewChain(problem(t, "gamma").New(), config)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := sampler.Couple([]*sampler.Chain{alone}); err == nil {
		t.Error("one walker made an ensemble")
	}
	alone.Watch()
	if alone.Err() == nil {
		t.Error("a walker moved with no partners")
	}
}
