package kde_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
)

func TestASpikeHasItsShare(t *testing.T) {
	const share = 0.4
	zeroInflated := func(p float64) float64 {
		return distuv.Exponential{Rate: 1}.Quantile(max(p-share, 0) / (1 - share))
	}
	for _, n := range []int{1000, 4000, 200_000} {
		spike := fit(t, correlated(1, n, 0, zeroInflated), kde.Options{}).Spike()
		standardError := math.Sqrt(share * (1 - share) / float64(n))
		if math.Abs(spike.Value) > 1e-3 || math.Abs(spike.Share-share) > 4*standardError {
			t.Errorf("%d draws: %+v", n, spike)
		}
	}
}

func TestASpikeLeavesTheRestOfTheDensityAlone(t *testing.T) {
	slab := distuv.Normal{Mu: 1.5, Sigma: 0.3}
	xs := floats.Span(make([]float64, 500), 0.3, 2.7)
	for _, at := range []float64{0, -1, 3.7} {
		for _, share := range []float64{0.1, 0.4, 0.7, 0.9} {
			for _, n := range []int{4000, 100_000} {
				mixture := func(p float64) float64 {
					if p <= share {
						return at
					}
					return slab.Quantile((p - share) / (1 - share))
				}
				heights := fit(t, correlated(1, n, 0, mixture), kde.Options{}).On(xs)
				area := integrate.Trapezoidal(xs, heights)
				standardError := math.Sqrt(share * (1 - share) / float64(n))
				for i, x := range xs {
					heights[i] = math.Abs(heights[i]/area - slab.Prob(x))
				}
				// The L1 error for m normal draws is about m^-0.4.
				usualError := math.Pow((1-share)*float64(n), -0.4)
				distance := integrate.Trapezoidal(xs, heights)
				if math.Abs(area-(1-share)) > 4*standardError || distance > 2*usualError {
					t.Errorf("%v of %d at %v: area %.3f, L1 %.3f", share, n, at, area, distance)
				}
			}
		}
	}
}
