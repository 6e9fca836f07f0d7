package kde_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
)

func TestTheDensityOfLogarithmsHoldsOverManyPowersOfTen(t *testing.T) {
	const n = 20_000
	for _, sd := range []float64{0.3, 2, 6} {
		draws := generate(n, func(r *rand.Rand) float64 { return math.Exp(sd * r.NormFloat64()) })
		var stream kde.Stream
		stream.AddChain(math.NaN(), draws)
		streamed, err := stream.Estimate(kde.Options{})
		if err != nil {
			t.Fatal(err)
		}
		xs := floats.LogSpan(make([]float64, 41), math.Exp(-3*sd), math.Exp(3*sd))
		var want []float64
		for _, x := range xs {
			want = append(want, distuv.Normal{Sigma: sd}.Prob(math.Log(x)))
		}
		// This is the standard error at the peak, with the bandwidth that suits a normal density.
		bandwidth := sd * math.Pow(n, -0.2)
		standardError := math.Sqrt(floats.Max(want) / (2 * math.SqrtPi * n * bandwidth))
		for _, e := range []*kde.Estimate{fit(t, draws, kde.Options{}), streamed} {
			if got := e.OnLogScale(xs); !allWithin(got, want, 4*standardError) {
				t.Errorf("with an sd of %v: %.3g, want %.3g", sd, got, want)
			}
		}
	}
}

func TestALatticeIsFoundOnlyWhereThereIsOne(t *testing.T) {
	for _, spacing := range []float64{0, 1, 0.1, 250} {
		draw := func(r *rand.Rand) float64 {
			if spacing == 0 {
				return r.NormFloat64()
			}
			return 3 + spacing*math.Round(12*r.NormFloat64())
		}
		for _, n := range []int{300, 50_000} {
			_, got := fit(t, generate(n, draw), kde.Options{}).Lattice()
			if math.Abs(got-spacing) > 1e-6*spacing {
				t.Errorf("%d draws have the spacing %v, not %v", n, got, spacing)
			}
		}
	}
}
