package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
)

// Visits counts the draws after warm-up at each whole number from 1 to n, of a record's first
// variable. A short run is counted afresh. A long one is counted from its estimate, which has
// every draw up to the moment when it was made. That may be nil.
func Visits(r *draws.Record, estimated *Marginal, n int) []float64 {
	const mostCounted = 20_000
	isThinned := func(chain draws.Chain) bool { return chain.Recent() > chain.Warmup }
	isLong := r.Draws() > mostCounted || slices.ContainsFunc(r.Chains, isThinned)
	if isLong && estimated != nil && estimated.Density != nil {
		visits := estimated.SharesOfWholes(n)
		for i, share := range visits {
			visits[i] = math.Round(share * estimated.Moments.Count)
		}
		return visits
	}
	visits := make([]float64, n)
	for i := range r.Chains {
		chain := &r.Chains[i]
		for k := max(chain.Warmup, chain.Recent()); k < chain.Len; k++ {
			visits[int(chain.Row(k)[0])-1]++
		}
	}
	return visits
}

// SharesOfWholes returns the share of the draws at each whole number from 1 to n.
func (m *Marginal) SharesOfWholes(n int) []float64 {
	return m.Density.Shares(floats.Span(make([]float64, n+1), 0.5, float64(n)+0.5)...)
}
