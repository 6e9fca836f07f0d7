// Package numeric has the small functions of numbers that package math lacks.
package numeric

import (
	"cmp"
	"math"
	"slices"
)

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// RoundUp returns the first multiple of step that is at least n, which must not be negative.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// IsWhole reports whether x has no fractional part. It is false for NaN.
func IsWhole(x float64) bool { return x == math.Trunc(x) }

// HasFraction reports whether x is finite and not whole.
func HasFraction(x float64) bool { return x > math.Floor(x) }

// Times returns a·b, where zero times anything is zero, even times an infinity or a NaN.
// That is the limit of k·log(x) at k = 0 and x = 0.
func Times(a, b float64) float64 {
	product := a * b
	if math.IsNaN(product) && (a == 0 || b == 0) {
		return 0
	}
	return product
}

// IndicesByDecreasing returns the indices of the values, greatest first. Ties keep their order.
func IndicesByDecreasing(values []float64) []int {
	indices := Indices(len(values))
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	return indices
}

// Indices returns the numbers from 0 to n-1.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// At returns the items at some indices, in the order of those.
func At[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}
