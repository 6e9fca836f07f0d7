package diag

import "slices"

// shortestLength returns the number of draws in the shortest chain, or 0 if there is no chain.
func shortestLength(chains [][]float64) int {
	if len(chains) == 0 {
		return 0
	}
	byLength := func(a, b []float64) int { return len(a) - len(b) }
	return len(slices.MinFunc(chains, byLength))
}

// lastDraws returns the last n draws of each chain, without copying them.
func lastDraws(chains [][]float64, n int) [][]float64 {
	ends := make([][]float64, len(chains))
	for c, chain := range chains {
		ends[c] = chain[len(chain)-n:]
	}
	return ends
}

// thinnedTo returns n evenly spaced draws of each chain.
func thinnedTo(chains [][]float64, n int) [][]float64 {
	thinned := make([][]float64, len(chains))
	for c, chain := range chains {
		thinned[c] = make([]float64, n)
		for i := range n {
			thinned[c][i] = chain[i*len(chain)/n]
		}
	}
	return thinned
}

// isFrozen reports whether a chain has draws, and all of them have the same value.
func isFrozen(chain []float64) bool {
	for _, x := range chain {
		if x != chain[0] {
			return false
		}
	}
	return len(chain) > 0
}
