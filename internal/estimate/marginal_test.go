package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/kde"
)

// A record of so many chains keeps no running totals, whether it began with them or grew.
func TestManyChainsHaveADensity(t *testing.T) {
	const chains, length = 600, 50
	names := []string{"a", "b", "c", "d"}
	capacity := draws.Capacity{Values: 8 << 20, Draws: 1 << 19}
	for _, atFirst := range []int{1, chains} {
		record := draws.New(names, len(names), atFirst, capacity)
		record.Grow(chains)
		random := rand.New(rand.NewPCG(1, 2))
		for chain := range chains {
			values := make([]float64, length*len(names))
			for i := range values {
				values[i] = random.NormFloat64()
			}
			record.Add(chain, draws.Block{Values: values})
		}

		marginal := estimate.MarginalOf(record, 0, kde.Options{})
		if marginal.Density == nil || marginal.Moments.Count != chains*length {
			t.Fatalf("from %d chains at first: %+v", atFirst, marginal)
		}
		// A standard normal has 68.27% of its mass within 1 of its mean.
		const share = 0.6827
		standardError := math.Sqrt(share * (1 - share) / (chains * length))
		if got := marginal.Density.Shares(-1, 1)[0]; math.Abs(got-share) > 4*standardError {
			t.Errorf("from %d chains at first: a share of %v is within 1", atFirst, got)
		}
	}
}
