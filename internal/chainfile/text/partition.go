package text

import (
	"math"
	"slices"
)

// partition says which chain each row is in. Chains are numbered from 0, in order of appearance.
type partition struct {
	count      int     // the number of chains
	chainByRow []int32 // nil for oneChain
}

// oneChain puts every row in the same chain.
var oneChain = partition{count: 1}

func (p partition) chainOf(row int) int32 {
	if p.chainByRow == nil {
		return 0
	}
	return p.chainByRow[row]
}

// splitBy divides each chain further, so that rows with different labels are in different chains.
func (p partition) splitBy(labels []float64) partition {
	type key struct {
		oldChain  int32
		labelBits uint64 // as a float64, NaN would never equal itself
	}
	chainByKey := map[key]int32{}
	chainByRow := make([]int32, len(labels))
	for row, label := range labels {
		k := key{oldChain: p.chainOf(row), labelBits: math.Float64bits(label)}
		chain, known := chainByKey[k]
		if !known {
			chain = int32(len(chainByKey))
			chainByKey[k] = chain
		}
		chainByRow[row] = chain
	}
	return partition{count: len(chainByKey), chainByRow: chainByRow}
}

// inFirstChain returns those of a column's values that are in the rows of the first chain.
func (p partition) inFirstChain(values []float64) []float64 {
	var selected []float64
	for row, x := range values {
		if p.chainOf(row) == 0 {
			selected = append(selected, x)
		}
	}
	return selected
}

// isContiguous reports whether each chain's rows come together, with no other rows among them.
func (p partition) isContiguous() bool { return slices.IsSorted(p.chainByRow) }
