package kde_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
)

// correlated returns a chain with the given marginal, made from an AR(1) normal one.
func correlated(seed uint64, n int, phi float64, quantile func(float64) float64) []float64 {
	r, draws := rand.New(rand.NewPCG(seed, 3)), make([]float64, n)
	z := r.NormFloat64()
	for i := range draws {
		z = phi*z + math.Sqrt(1-phi*phi)*r.NormFloat64()
		draws[i] = quantile(distuv.UnitNormal.CDF(z))
	}
	return draws
}

func TestHardEdgesAreFound(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string]struct {
		quantile func(float64) float64
		want     kde.Bounds
		height   float64 // just inside the lower edge
	}{
		"a scale":          {distuv.Exponential{Rate: 1}.Quantile, kde.Bounds{Lo: 0, Hi: inf}, 1},
		"one that rises":   {distuv.Weibull{K: 2, Lambda: 1}.Quantile, kde.Bounds{Lo: 0, Hi: inf}, 0},
		"a probability":    {func(p float64) float64 { return p }, kde.Bounds{Lo: 0, Hi: 1}, 1},
		"a prior's bounds": {func(p float64) float64 { return 2.3 + 5*p }, kde.Bounds{Lo: 2.3, Hi: 7.3}, 0.2},
	} {
		const n = 20_000
		e := fit(t, correlated(1, n, 0.5, c.quantile), kde.Options{})
		// The outermost of n draws is about 1/(n·height) from the edge.
		const near = 10 / (n * 0.2)
		if math.Abs(e.Bounds.Lo-c.want.Lo) > near || e.Bounds.Hi != c.want.Hi && !(math.Abs(e.Bounds.Hi-c.want.Hi) < near) {
			t.Errorf("%s: edges %v, want %v", name, e.Bounds, c.want)
		}
		// A linear boundary kernel's variance is about 1.8·f/(n·h), and a third of the draws are effective.
		noise := math.Sqrt(1.8 * max(c.height, 0.3) / (n / 3 * e.Bandwidth))
		if got := e.On([]float64{c.want.Lo - 0.01, c.want.Lo + 0.003}); got[0] != 0 || math.Abs(got[1]-c.height) > 4*noise {
			t.Errorf("%s: heights %.3f outside and inside, want 0 and %v", name, got, c.height)
		}
	}
}

func TestATailIsNoEdge(t *testing.T) {
	for seed := range uint64(120) {
		tail := []func(float64) float64{
			distuv.UnitNormal.Quantile,
			distuv.Normal{Mu: 3.7, Sigma: 1}.Quantile, // it nearly stops at 0
			distuv.Normal{Mu: 0.5, Sigma: 0.13}.Quantile,
			distuv.Laplace{Scale: 1}.Quantile,
		}[seed%4]
		n, phi := []int{60, 300, 1000, 4000, 20_000}[seed%5], []float64{0, 0.9, 0.995}[seed%3]
		if e := fit(t, correlated(seed, n, phi, tail), kde.Options{}); !math.IsInf(e.Bounds.Lo, 0) || !math.IsInf(e.Bounds.Hi, 0) {
			t.Errorf("seed %d, %d draws: edges %v", seed, n, e.Bounds)
		}
	}
}

func TestNarrowModesAtTheEdgesStaySharp(t *testing.T) {
	twoSlivers := func(p float64) float64 { return math.Floor(2*p)*999 + math.Mod(2*p, 1) }
	draws := correlated(1, 4000, 0.9, twoSlivers)
	for _, bounds := range []kde.Bounds{{}, {Lo: 0, Hi: 1000}} {
		if got := fit(t, draws, kde.Options{Bounds: bounds}).On([]float64{0.5, 100}); got[0] < 0.25 || got[1] > 1e-6 {
			t.Errorf("with bounds %v the heights are %v, want 0.5 and 0", bounds, got)
		}
	}
}

func TestASmallModesTailIsNoEdge(t *testing.T) {
	for seed := range uint64(30) {
		share := []float64{0.02, 0.05, 0.2}[seed%3]
		twoModes := func(p float64) float64 {
			if p < share {
				return distuv.Normal{Sigma: 0.1}.Quantile(p / share)
			}
			return distuv.Normal{Mu: 10, Sigma: 2}.Quantile((p - share) / (1 - share))
		}
		if e := fit(t, correlated(seed, 4000, 0, twoModes), kde.Options{}); !math.IsInf(e.Bounds.Lo, 0) {
			t.Errorf("seed %d: an edge at %v", seed, e.Bounds.Lo)
		}
	}
}

func TestCountsHaveNoSpikeAtTheirEdge(t *testing.T) {
	const n, rate = 20_000, 0.05
	geometric := func(p float64) float64 { return math.Floor(math.Log1p(-p) / math.Log1p(-rate)) }
	if got := fit(t, correlated(1, n, 0, geometric), kde.Options{}).At(0); math.Abs(got-rate) > 4*math.Sqrt(rate/n) {
		t.Errorf("the height at 0 is %.4f, want %v", got, rate)
	}
}
