package target_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

func TestAWindowTakesInASmallMode(t *testing.T) {
	normal := distuv.UnitNormal
	for _, weight := range []float64{0.045, 0.05, 0.08, 0.099, 0.15} {
		for _, place := range []float64{-20, -8, 8, 12, 20} {
			cdf := func(x float64) float64 {
				return (1-weight)*normal.CDF(x) + weight*normal.CDF(x-place)
			}
			window := target.NewMarginal(0, 1, nil, cdf, sampler.RealLine()).Window
			if shown := cdf(window.Hi) - cdf(window.Lo); shown < 0.99 {
				t.Errorf("%v at %v: the window %v holds %v", weight, place, window, shown)
			}
		}
	}
}

func TestAWindowCutsAHeavyTailShort(t *testing.T) {
	cauchy := func(p float64) float64 { return math.Tan(math.Pi * (p - 0.5)) }
	if window := target.Window(cauchy, sampler.RealLine()); window.Lo < -11 || window.Hi > 11 {
		t.Error(window)
	}
}

func TestChanceSeldomMakesAModeOfAHeavyTail(t *testing.T) {
	const runs, length, allowed = 400, 1000, 0.01
	random := rand.New(rand.NewPCG(1, 0))
	widened := 0.0
	for range runs {
		xs := make([]float64, length)
		for i := range xs {
			xs[i] = random.NormFloat64() / random.NormFloat64() // Cauchy
		}
		slices.Sort(xs)
		quantile := func(p float64) float64 { return xs[int(p*length)] }
		bodyWidth := quantile(0.9) - quantile(0.1)
		if target.Window(quantile, sampler.RealLine()).Width() > 4*bodyWidth {
			widened++
		}
	}
	if widened > runs*allowed+3*math.Sqrt(runs*allowed) {
		t.Errorf("%v of %v windows were widened", widened, runs)
	}
}
