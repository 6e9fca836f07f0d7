package diag

import (
	"slices"
	"sort"
)

// Stay is consecutive draws of one chain that all have the same value. The zero Stay is none.
type Stay struct {
	Chain int
	Share float64 // of that chain's draws
}

// A stay is reported only if it has both this share of its chain and this many draws.
const (
	minStayShare = 0.2
	minStayDraws = 200
)

// longestStay returns the longest stay that is worth reporting, given the chains and all their
// draws in sorted order. R-hat and ESS can miss a stay if its value is near the middle of the
// distribution, or if there are many other chains.
func longestStay(chains [][]float64, sorted []float64) Stay {
	var longest Stay
	for c, chain := range chains {
		minLength := max(int(minStayShare*float64(len(chain))), minStayDraws)
		// A stay of minLength draws must include one of the draws that this loop visits.
		for i := minLength - 1; i < len(chain); i += minLength {
			length := stayLengthAt(chain, i)
			if length < minLength {
				continue
			}
			// A value that also comes at other times, such as a spike at zero, is meant to repeat.
			// So the stay must hold nine tenths of all the draws with its value.
			isIsolated := 10*length >= 9*countOf(chain[i], sorted)
			share := float64(length) / float64(len(chain))
			if isIsolated && share > longest.Share {
				longest = Stay{Chain: c, Share: share}
			}
		}
	}
	if longest.Share > 0 && isDiscrete(sorted) {
		return Stay{}
	}
	return longest
}

// stayLengthAt returns the number of consecutive draws around draw i that share its value.
func stayLengthAt(chain []float64, i int) int {
	from, to := i, i+1
	for from > 0 && chain[from-1] == chain[i] {
		from--
	}
	for to < len(chain) && chain[to] == chain[i] {
		to++
	}
	return to - from
}

// countOf returns how many of the sorted draws have the given value.
func countOf(value float64, sorted []float64) int {
	first := sort.SearchFloat64s(sorted, value)
	end := sort.Search(len(sorted), func(i int) bool { return sorted[i] > value })
	return end - first
}

// isDiscrete reports whether the sorted draws take so few values that long stays are natural.
func isDiscrete(sorted []float64) bool {
	const maxDistinct = 30
	distinct := slices.Compact(slices.Clone(sorted))
	return len(distinct) <= maxDistinct
}
