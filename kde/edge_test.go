package kde_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
)

// quantileFunc describes a distribution by the inverse of its CDF.
type quantileFunc func(p float64) float64

// correlated returns n draws from a distribution. They are transformed from
// a normal AR(1) chain whose lag-one correlation is phi.
func correlated(seed uint64, n int, phi float64, quantile quantileFunc) []float64 {
	random := rand.New(rand.NewPCG(seed, 3))
	draws := make([]float64, n)
	z := random.NormFloat64()
	for i := range draws {
		z = phi*z + math.Sqrt(1-phi*phi)*random.NormFloat64()
		draws[i] = quantile(distuv.UnitNormal.CDF(z))
	}
	return draws
}

func TestHardEdgesAreFound(t *testing.T) {
	positive := kde.Bounds{Lo: 0, Hi: math.Inf(1)}
	cases := map[string]struct {
		quantile quantileFunc
		edges    kde.Bounds
		height   float64 // just inside the lower edge
	}{
		"a scale": {
			quantile: distuv.Exponential{Rate: 1}.Quantile,
			edges:    positive,
			height:   1,
		},
		"a density that rises from zero": {
			quantile: distuv.Weibull{K: 2, Lambda: 1}.Quantile,
			edges:    positive,
			height:   0,
		},
		"a probability": {
			quantile: func(p float64) float64 { return p },
			edges:    kde.Bounds{Lo: 0, Hi: 1},
			height:   1,
		},
		"a prior's bounds": {
			quantile: func(p float64) float64 { return 2.3 + 5*p },
			edges:    kde.Bounds{Lo: 2.3, Hi: 7.3},
			height:   0.2,
		},
	}
	const n = 20_000
	// The outermost of n draws is about 1/(n·height) from the edge.
	const tolerance = 10 / (n * 0.2)
	isNear := func(got, want float64) bool { return got == want || math.Abs(got-want) < tolerance }
	for name, c := range cases {
		e := fit(t, correlated(1, n, 0.5, c.quantile), kde.Options{})
		if !isNear(e.Bounds.Lo, c.edges.Lo) || !isNear(e.Bounds.Hi, c.edges.Hi) {
			t.Errorf("%s: edges %v, want %v", name, e.Bounds, c.edges)
		}
		if outside := e.At(c.edges.Lo - 0.01); outside != 0 {
			t.Errorf("%s: height %.3f outside the edge, want 0", name, outside)
		}
		// A linear boundary kernel's variance is about 1.8·f/(n·h),
		// and a third of these draws are effective.
		noise := math.Sqrt(1.8 * max(c.height, 0.3) / (n / 3 * e.Bandwidth))
		if inside := e.At(c.edges.Lo + 0.003); math.Abs(inside-c.height) > 4*noise {
			t.Errorf("%s: height %.3f inside the edge, want %v", name, inside, c.height)
		}
	}
}

func TestATailIsNoEdge(t *testing.T) {
	distributions := []quantileFunc{
		distuv.UnitNormal.Quantile,
		distuv.Normal{Mu: 3.7, Sigma: 1}.Quantile,    // its draws stop near 0
		distuv.Normal{Mu: 0.5, Sigma: 0.13}.Quantile, // its draws stop near 0 and 1
		distuv.Laplace{Scale: 1}.Quantile,
	}
	for seed := range uint64(120) {
		n := []int{60, 300, 1000, 4000, 20_000}[seed%5]
		phi := []float64{0, 0.9, 0.995}[seed%3]
		e := fit(t, correlated(seed, n, phi, distributions[seed%4]), kde.Options{})
		if !math.IsInf(e.Bounds.Lo, 0) || !math.IsInf(e.Bounds.Hi, 0) {
			t.Errorf("seed %d, %d draws: edges %v", seed, n, e.Bounds)
		}
	}
}

func TestNarrowModesAtTheEdgesStaySharp(t *testing.T) {
	// Half of the mass is uniform from 0 to 1, and half from 999 to 1000.
	twoNarrowModes := func(p float64) float64 { return math.Floor(2*p)*999 + math.Mod(2*p, 1) }
	draws := correlated(1, 4000, 0.9, twoNarrowModes)
	for _, bounds := range []kde.Bounds{{}, {Lo: 0, Hi: 1000}} {
		heights := fit(t, draws, kde.Options{Bounds: bounds}).On([]float64{0.5, 100})
		if heights[0] < 0.25 || heights[1] > 1e-6 {
			t.Errorf("with bounds %v the heights are %v, want 0.5 and 0", bounds, heights)
		}
	}
}

func TestASmallModesTailIsNoEdge(t *testing.T) {
	for seed := range uint64(30) {
		share := []float64{0.02, 0.05, 0.2}[seed%3]
		mixture := func(p float64) float64 {
			if p < share {
				return distuv.Normal{Sigma: 0.1}.Quantile(p / share)
			}
			return distuv.Normal{Mu: 10, Sigma: 2}.Quantile((p - share) / (1 - share))
		}
		e := fit(t, correlated(seed, 4000, 0, mixture), kde.Options{})
		if !math.IsInf(e.Bounds.Lo, 0) {
			t.Errorf("seed %d: an edge at %v", seed, e.Bounds.Lo)
		}
	}
}

func TestCountsHaveNoSpikeAtTheirEdge(t *testing.T) {
	const n, rate = 20_000, 0.05
	geometric := func(p float64) float64 { return math.Floor(math.Log1p(-p) / math.Log1p(-rate)) }
	height := fit(t, correlated(1, n, 0, geometric), kde.Options{}).At(0)
	if math.Abs(height-rate) > 4*math.Sqrt(rate/n) {
		t.Errorf("the height at 0 is %.4f, want %v", height, rate)
	}
}

func TestAPoleIsAnEdge(t *testing.T) {
	shapes := [][2]float64{
		{0.5, 20.5}, {0.5, 5}, {0.5, 0.5}, {0.3, 0.3}, {0.1, 2}, {4, 0.4}, {0.7, 3},
	}
	for _, shape := range shapes {
		beta := distuv.Beta{Alpha: shape[0], Beta: shape[1]}
		for seed := range uint64(6) {
			n := []int{500, 4000, 40_000}[seed%3]
			beta.Src = rand.NewPCG(seed, 0)
			draws, shifted := make([]float64, n), make([]float64, n)
			for i := range draws {
				draws[i] = beta.Rand()
				shifted[i] = 2.3 + draws[i]
			}
			found := fit(t, draws, kde.Options{}).Bounds
			if beta.Alpha < 1 && found.Lo != 0 || beta.Beta < 1 && found.Hi != 1 {
				t.Errorf("Beta%v, %d draws: edges %v", shape, n, found)
			}
			found = fit(t, shifted, kde.Options{}).Bounds
			if beta.Alpha < 1 && math.Abs(found.Lo-2.3) > 1e-3 {
				t.Errorf("2.3 + Beta%v, %d draws: edges %v", shape, n, found)
			}
		}
	}
}
