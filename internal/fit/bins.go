package fit

import (
	"cmp"
	"slices"

	"mixwell/internal/numeric"

	"gonum.org/v1/gonum/stat"
)

// sortedBy returns some rows in the order of their values.
func sortedBy(values []float64, rows []int) []int {
	sorted := slices.Clone(rows)
	slices.SortStableFunc(sorted, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return sorted
}

// binRows cuts some rows into runs of neighbours in x. Each has at least so many rows, if that
// can be, and the next starts more than a width further on. So rows that tie stay together.
func binRows(xs []float64, rows []int, leastRows int, width float64) [][]int {
	sorted := sortedBy(xs, rows)
	var bins [][]int
	first := 0
	for i := 1; i < len(sorted); i++ {
		isFull := i-first >= leastRows && xs[sorted[i]]-xs[sorted[first]] > width
		leavesEnough := 2*(len(sorted)-i) >= leastRows
		if isFull && leavesEnough && xs[sorted[i]] > xs[sorted[i-1]] {
			bins = append(bins, sorted[first:i])
			first = i
		}
	}
	return append(bins, sorted[first:])
}

// binMeans returns the mean of the values in each bin.
func binMeans(values []float64, bins [][]int) []float64 {
	means := make([]float64, len(bins))
	for k, bin := range bins {
		for _, i := range bin {
			means[k] += values[i]
		}
		means[k] /= float64(len(bin))
	}
	return means
}

// followsSmoothly reports whether a line through some rows' values, in the order of x, would be
// a curve and not a zigzag. It uses von Neumann's ratio, which is 2 for values in a random order.
func followsSmoothly(xs, values []float64, rows []int) bool {
	const leastRows, greatestRatio = 13, 0.4
	if len(rows) < leastRows {
		return false
	}
	inOrder := numeric.At(values, sortedBy(xs, rows))
	meanSquaredStep := 0.0
	for i := 1; i < len(inOrder); i++ {
		step := inOrder[i] - inOrder[i-1]
		meanSquaredStep += step * step / float64(len(inOrder)-1)
	}
	return meanSquaredStep < greatestRatio*stat.Variance(inOrder, nil)
}
