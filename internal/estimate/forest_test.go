package estimate_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
)

// skewedRecord has three chains of 101 skewed draws, of which the first 10 are warm-up.
func skewedRecord() *draws.Record {
	const chains, length, warmup = 3, 101, 10
	r := draws.New([]string{"x"}, 1, chains, draws.Capacity{})
	for i := range chains * length {
		x := math.Exp(2 * math.Sin(float64(i*i)*0.37))
		r.SetWarmup(i/length, warmup)
		r.Add(i/length, draws.Block{Values: []float64{x}})
	}
	return r
}

func figuresOf(i estimate.Intervals) []float64 {
	return []float64{i.Median, i.Asked.Lo, i.Asked.Hi, i.Half.Lo, i.Half.Hi}
}

func forestRow(request estimate.ForestRequest) estimate.ForestRow {
	request.Variables = []int{0}
	rows, _ := estimate.Forest(request)
	return rows[0]
}

// The values are those of numpy.quantile, and of hdi in ArviZ 0.23.
func TestForestAgreesWithArviZ(t *testing.T) {
	cases := []struct {
		credible            estimate.Credible
		pooled, secondChain []float64
	}{
		{
			credible:    estimate.DefaultCredible,
			pooled:      []float64{1.26568377, 0.14118420, 7.28611674, 0.26208923, 4.56940064},
			secondChain: []float64{1.08531364, 0.14222277, 7.22114525, 0.27562852, 3.81814825},
		},
		{
			credible:    estimate.Credible{Mass: 0.94, Highest: true},
			pooled:      []float64{1.26568377, 0.13535756, 7.25051698, 0.13535756, 1.26568377},
			secondChain: []float64{1.08531364, 0.13598462, 7.15760730, 0.13598462, 1.08531364},
		},
	}
	for _, c := range cases {
		r := skewedRecord()
		row := forestRow(estimate.ForestRequest{Record: r, Credible: c.credible, ByChain: true})
		if got := figuresOf(row.Pooled); !floats.EqualApprox(got, c.pooled, 1e-8) {
			t.Errorf("%v: got %v, want %v", c.credible, got, c.pooled)
		}
		if got := figuresOf(row.Chains[1]); !floats.EqualApprox(got, c.secondChain, 1e-8) {
			t.Errorf("%v, second chain: got %v, want %v", c.credible, got, c.secondChain)
		}
	}
}

func TestForestCountsWeightsAndKeepsAnEmptyChainsPlace(t *testing.T) {
	r := draws.New([]string{"x"}, 1, 2, draws.Capacity{})
	r.Add(1, draws.Block{Values: []float64{1, 2, 3}, Weights: []int{1, 1, 9}})
	request := estimate.ForestRequest{Record: r, Credible: estimate.DefaultCredible, ByChain: true}
	row := forestRow(request)
	if row.Chains[0].Known() || row.Chains[1].Median != 3 || row.Pooled.Asked.Lo != 1.5 {
		t.Errorf("got %+v", row)
	}
}

func TestForestSaysWhenDrawsAreThinned(t *testing.T) {
	r := draws.New([]string{"x"}, 1, 1, draws.Capacity{Values: 1, Draws: 1})
	r.Add(0, draws.Block{Values: make([]float64, 4000)})
	_, basis := estimate.Forest(estimate.ForestRequest{Record: r})
	if basis != "thinned to 1 draw in 4" {
		t.Errorf("the basis is %q", basis)
	}
}
