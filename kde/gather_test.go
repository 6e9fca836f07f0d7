package kde_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
)

func TestManyDrawsWithAFixedBandwidthGiveTheDirectSum(t *testing.T) {
	const bandwidth, outlier = 0.05, 40
	for name, draw := range map[string]distribution{
		"normal":  unitNormal,
		"cauchy":  cauchy,
		"rounded": func(r *rand.Rand) float64 { return math.Round(30*r.NormFloat64()) / 30 },
	} {
		finite := append(generate(50_000, draw), outlier)
		draws := slices.Insert(slices.Clone(finite), 9, math.NaN(), math.Inf(1), math.Inf(-1))
		e := fit(t, draws, kde.Options{Bandwidth: kde.Fixed(bandwidth)})

		// Even and uneven points are evaluated in different ways.
		even := floats.Span(make([]float64, 61), -0.6, 0.6)
		for _, grid := range [][]float64{even, {-2, 0, 0.01, 1}, {outlier}} {
			want := directSum(finite, bandwidth, grid)
			if got := e.On(grid); !allWithin(got, want, 1e-3*floats.Max(want)) {
				t.Errorf("%s: heights %.4g, want %.4g", name, got, want)
			}
		}
	}
}

func TestEvenlySpacedPointsGetTheSameHeightsAsSingleOnes(t *testing.T) {
	e := fit(t, generate(2000, (*rand.Rand).ExpFloat64), kde.Options{})
	for _, points := range []int{2, 7, 5000} {
		grid := floats.Span(make([]float64, points), -1, 9)
		heights := e.On(grid)
		for i := 0; i < points; i += 1 + points/50 {
			if want := e.At(grid[i]); !(math.Abs(heights[i]-want) <= 1e-9*want) {
				t.Errorf("of %d, at %v: %v, not %v", points, grid[i], heights[i], want)
			}
		}
	}
}

// These are too uneven for equal bins, so they are sorted.
func TestManyUnevenDrawsGiveTheirDensity(t *testing.T) {
	const n = 300_000
	skewed := distuv.LogNormal{Sigma: 2}
	for name, c := range map[string]struct {
		draw    distribution
		density func(float64) float64
		at      []float64
	}{
		"two modes": {
			draw:    twoModes,
			density: func(x float64) float64 { return distuv.UnitNormal.Prob(min(x, 60-x)) / 2 },
			at:      []float64{-1, 0, 1, 59, 60, 61},
		},
		"skewed": {
			draw:    func(r *rand.Rand) float64 { return math.Exp(2 * r.NormFloat64()) },
			density: skewed.Prob,
			at:      []float64{0.2, 1, 5},
		},
	} {
		e := fit(t, append(generate(n, c.draw), math.NaN()), kde.Options{})
		for _, x := range c.at {
			// The variance of a kernel estimate is the density over 2√π·n·bandwidth.
			want := c.density(x)
			standardError := math.Sqrt(want / (2 * math.SqrtPi * n * e.Bandwidth))
			if got := e.At(x); !(math.Abs(got-want) < 4*standardError) {
				t.Errorf("%s at %v: %v, want %v ± %v", name, x, got, want, standardError)
			}
		}
	}
}
