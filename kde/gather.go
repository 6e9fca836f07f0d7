package kde

import (
	"math"
	"slices"

	"mixwell/sampler/diag"
)

// sampleFor describes draws in the quickest way that is fine enough for a rule: in equal bins,
// through a stream, or by sorting them.
func sampleFor(rule Bandwidth, draws []float64) sample {
	if rule != Auto {
		if binned, ok := binnedSample(draws); ok && binned.isFineEnoughFor(rule) {
			return binned
		}
	}
	s := streamOf(draws)
	if streamed := s.sampleFrom(s.allCells()); !s.onlyTotals && streamed.isFineEnoughFor(rule) {
		return streamed
	}

	if s.count < len(draws) {
		draws = finiteOnes(draws)
	}
	sorted := new(diag.Sorter).Sorted(draws)
	joined := s.sampleFrom(denseJoined(sorted))
	switch {
	case rule == Auto:
		joined.cells = compress(joined.cells, s.count)
	case !joined.isFineEnoughFor(rule):
		joined.cells = cellsWithin(sorted, 0, 1)
	}
	return joined
}

// isFineEnoughFor reports whether the cells are much narrower than the kernels of a rule.
// Auto suits its kernels to the cells.
func (s sample) isFineEnoughFor(rule Bandwidth) bool {
	const minCellsPerBandwidth = 4
	if rule == Auto || s.count < 2 {
		return true
	}
	return !(rule.widthFor(s) < minCellsPerBandwidth*s.meanCellWidth())
}

// streamOf keeps only the totals, once its grid is seen not to suit the draws.
func streamOf(draws []float64) *Stream {
	const drawsBetweenLooks = 1 << 16
	s := &Stream{previous: math.NaN()}
	for part := range slices.Chunk(draws, drawsBetweenLooks) {
		s.AddChain(s.previous, part)
		if s.gridMissedMany() {
			s.onlyTotals = true
			s.binsPerUnit = 0
			s.grid = nil
		}
	}
	return s
}

// denseJoined returns the cells of sorted draws. Of very many, it joins those that are dense.
func denseJoined(sorted []float64) []cell {
	const groups, slack = 1 << 13, 4
	size := len(sorted) / groups
	if size < 2 {
		return cellsWithin(sorted, 0, 1)
	}
	var widths []float64
	for group := range slices.Chunk(sorted, size) {
		widths = append(widths, group[len(group)-1]-group[0])
	}
	slices.Sort(widths)
	return cellsWithin(sorted, slack*widths[len(widths)/2], size)
}

// cellsWithin joins sorted draws into cells of at most some width and some weight.
// Equal draws always share a cell.
func cellsWithin(sorted []float64, width float64, weight int) []cell {
	cells := make([]cell, 0, len(sorted)/weight)
	for len(sorted) > 0 {
		lo := sorted[0]
		offsets := 0.0 // summed over the cell's draws
		n := 1
		for n < len(sorted) && (n < weight && sorted[n]-lo <= width || sorted[n] == sorted[n-1]) {
			offsets += sorted[n] - lo
			n++
		}
		count := float64(n)
		center := min(lo+offsets/count, sorted[n-1])
		cells = append(cells, cell{lo: lo, hi: sorted[n-1], center: center, weight: count})
		sorted = sorted[n:]
	}
	return cells
}
