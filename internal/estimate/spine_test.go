package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/estimate"
)

// In Neal's funnel, v ~ normal(0, 3) and x = z exp(v/2). Its regions are where
// (v + 4.5)²/9 + z² is below a quantile of a noncentral χ² with 2 degrees of freedom and λ = 2.25.
func TestTheNeckOfAFunnelHasItsTrueWidth(t *testing.T) {
	const quantile68, runs = 5.0779, 8 // SciPy's ncx2.ppf(0.68, 2, 2.25)
	for _, isTurned := range []bool{false, true} {
		orient := func(v, x float64) (across, up float64) {
			if isTurned {
				return x, v
			}
			return v, x
		}
		ratios := map[float64][]float64{}
		for seed := range uint64(runs) {
			r := wideRecord(seed, 2, 2000, func(_ *rand.Rand, _ int, row []float64) bool {
				v := 3 * row[0]
				row[0], row[1] = orient(v, row[1]*math.Exp(v/2))
				return false
			})
			regions := regionsOf(r, false)
			for _, v := range []float64{-5, -3, 0} {
				truth := 2 * math.Exp(v/2) * math.Sqrt(quantile68-(v+4.5)*(v+4.5)/9)
				const steps = 1000 // in the true width
				ratio := 0.0
				for i := -4 * steps; i <= 4*steps; i++ {
					if regions.At(orient(v, truth*float64(i)/steps)) >= 1-0.68 {
						ratio += 1.0 / steps
					}
				}
				ratios[v] = append(ratios[v], ratio)
			}
		}
		for v, found := range ratios {
			const blur = 0.2 // the widening that is allowed for the kernel
			mean, sd := stat.MeanStdDev(found, nil)
			if math.Abs(mean-1) > blur+3*sd/math.Sqrt(runs) {
				t.Errorf("turned %v: at %v the width is %.2f times the truth", isTurned, v, mean)
			}
		}
	}
}

func TestARegionTooThinToSeeHasDots(t *testing.T) {
	const length = 1000
	for name, c := range map[string]struct {
		transform func(row []float64)
		isThin    bool
	}{
		"round":   {transform: func([]float64) {}},
		"a ridge": {transform: func(row []float64) { row[1] = row[0] + row[1]/200 }, isThin: true},
		"a curve": {transform: func(row []float64) { row[1] = math.Exp(row[0]) }, isThin: true},
	} {
		r := wideRecord(1, 2, length, func(_ *rand.Rand, _ int, row []float64) bool {
			c.transform(row)
			return false
		})
		pair := estimate.CornerOf(r, []estimate.Wanted{{Variable: 0}, {Variable: 1}}).Pair(0, 1)
		shown := float64(len(pair.ThinInPixels.X)+len(pair.X)) / (2 * length)
		if c.isThin && shown < 0.9 || !c.isThin && shown > 0.1 {
			t.Errorf("%s: %v of the draws are dots", name, shown)
		}
	}
}
