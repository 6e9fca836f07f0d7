package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
)

// drawFunc makes draw i of a chain from standard normal noise.
type drawFunc func(chain, i int, noise float64) (value float64, divergent bool)

// recordOf makes two chains of 1,000 draws of one variable.
func recordOf(seed uint64, draw drawFunc) *draws.Record {
	random := rand.New(rand.NewPCG(seed, 0))
	r := draws.New([]string{"x"}, 1, 2, draws.Capacity{})
	r.Energetic = true
	for chain := range 2 {
		var block draws.Block
		for i := range 1000 {
			x, divergent := draw(chain, i, random.NormFloat64())
			block.Values = append(block.Values, x)
			block.Moves = append(block.Moves, draws.Move{Divergent: divergent})
		}
		r.Add(chain, block)
	}
	return r
}

func suggestedShare(r *draws.Record, minBurnin int) float64 {
	return estimate.SuggestBurnin(r, nil, []int{0}, minBurnin).Share
}

func TestSuggestedBurnin(t *testing.T) {
	farStart := recordOf(1, func(_, i int, noise float64) (float64, bool) {
		return noise + max(180-float64(i), 0), i < 20
	})
	if got := suggestedShare(farStart, 0); got != 0.2 {
		t.Errorf("after a far start, with divergences on the way in: %v", got)
	}
	if got := suggestedShare(farStart, 500); !math.IsNaN(got) {
		t.Errorf("inside the sampler's own warm-up: %v", got)
	}

	stuckAndDivergent := recordOf(1, func(chain, i int, noise float64) (float64, bool) {
		if chain == 1 && i >= 100 && i < 300 {
			return -3, true
		}
		return noise, false
	})
	if got := suggestedShare(stuckAndDivergent, 0); got > 0 {
		t.Errorf("%v would only hide the divergences", got)
	}
}

func TestNoSuggestedBurninMakesThingsWorse(t *testing.T) {
	for seed := range uint64(40) {
		// One wild early draw ruins the mean's precision, but not R-hat or ESS.
		r := recordOf(seed, func(_, i int, noise float64) (float64, bool) {
			if i == 10*int(seed) {
				return 1000, false
			}
			return noise, false
		})
		share := suggestedShare(r, 0)
		if math.IsNaN(share) {
			continue
		}
		before := estimate.Diagnose(r).Variables[0]
		for chain := range r.Chains {
			r.SetWarmup(chain, int(math.Round(1000*share)))
		}
		after := estimate.Diagnose(r).Variables[0]
		if after.ESSBulk < before.ESSBulk || after.Rhat > max(before.Rhat, 1) {
			t.Errorf("seed %d: %v takes ESS from %.0f to %.0f",
				seed, share, before.ESSBulk, after.ESSBulk)
		}
	}
}
