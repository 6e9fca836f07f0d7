package diag

import (
	"slices"
	"sort"
)

// Stay is draws in a row that all have one value. The zero Stay is none.
type Stay struct {
	Chain int
	Share float64 // of that chain
}

// longStay finds a chain that keeps one value for a fifth of its length. R-hat and ESS
// can miss that: where the value is a middling one, or the other chains are many.
func longStay(chains [][]float64, sorted []float64) (longest Stay) {
	const share, fewestDraws, discrete = 0.2, 200, 30
	for c, chain := range chains {
		least := max(int(share*float64(len(chain))), fewestDraws)
		// Any such stay covers one of these places.
		for place := least - 1; place < len(chain); place += least {
			value, from, to := chain[place], place, place+1
			for from > 0 && chain[from-1] == value {
				from--
			}
			for to < len(chain) && chain[to] == value {
				to++
			}
			if to-from < least {
				continue
			}
			// A value that comes at other times too, such as a spike at zero, is meant to repeat.
			first := sort.SearchFloat64s(sorted, value)
			times := sort.Search(len(sorted), func(i int) bool { return sorted[i] > value }) - first
			if stay := float64(to-from) / float64(len(chain)); 10*(to-from) >= 9*times && stay > longest.Share {
				longest = Stay{c, stay}
			}
		}
	}
	if longest.Share > 0 && len(slices.Compact(slices.Clone(sorted))) <= discrete {
		return Stay{}
	}
	return longest
}
