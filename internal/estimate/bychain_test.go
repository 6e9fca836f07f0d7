package estimate_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
)

func TestOnlyTheOddChainsAreMarked(t *testing.T) {
	const chains, length = 600, 100
	for name, c := range map[string]struct {
		shift, scale float64
		want         string
	}{
		"alike":   {shift: 0, scale: 1},
		"shifted": {shift: 6, scale: 1, want: "stands apart"}, // R-hat stays under 1.01
		"stuck":   {shift: 0.5, scale: 0, want: "stuck"},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		r := draws.New([]string{"x"}, 1, chains, draws.Capacity{})
		const odd = 77
		for chain := range chains {
			values := make([]float64, length)
			for i := range values {
				values[i] = random.NormFloat64()
				if chain == odd {
					values[i] = c.shift + c.scale*values[i]
				}
			}
			r.Add(chain, draws.Block{Values: values})
		}
		for chain, row := range estimate.ByChainOf(r, 0, nil).Rows {
			faults := strings.Join(row.Faults, "; ")
			if chain == odd && faults != c.want || chain != odd && faults != "" {
				t.Errorf("%s: chain %d is marked %q", name, chain, faults)
			}
		}
	}
}
