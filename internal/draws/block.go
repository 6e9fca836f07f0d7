package draws

import (
	"slices"

	"mixwell/sampler"
)

// Move is how one draw came about.
type Move = sampler.Transition

// Block is consecutive draws of one chain.
type Block struct {
	Values []float64 // row by row
	// Statistics has, row by row, those of the record's statistics that are not in Values.
	Statistics []float64
	Moves      []Move // one for each row, or nil
	// Proposals is nil, or has a row of the variables for each of the last draws, up to Shown.
	Proposals []float64
	// Weights says how many draws each row stands for.
	// Either every block of a chain has weights, or none does.
	Weights []int
}

// Draws returns the number of draws in the block, given the width of its rows.
func (b Block) Draws(width int) int {
	if b.Weights == nil {
		return len(b.Values) / width
	}
	total := 0
	for _, weight := range b.Weights {
		total += weight
	}
	return total
}

// lastDraws returns up to n of a weighted block's last draws, with one row for each draw.
func (b Block) lastDraws(n, width int) []float64 {
	var rows [][]float64
	for i, weight := range slices.Backward(b.Weights) {
		for range min(weight, n-len(rows)) {
			rows = append(rows, rowAt(b.Values, i, width))
		}
	}
	slices.Reverse(rows)
	return slices.Concat(rows...)
}

// rowAt returns row i of values that are laid out row by row.
func rowAt(values []float64, i, width int) []float64 { return values[i*width:][:width] }
