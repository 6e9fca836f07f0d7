package kde_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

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
