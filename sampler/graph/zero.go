package graph

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
)

// In this file's products, zero times anything is zero, even times an infinity or a NaN.
//
// The chain rule needs that. With x = 0 in the data, sqrt(k·x) has an infinite slope in k·x, and
// yet does not change with k. And the branch of an if that is not taken may have no value at all.

// dot returns the sum of a[i]·b[i].
func dot(a, b []float64) float64 {
	sum := floats.Dot(a, b)
	if !math.IsNaN(sum) {
		return sum
	}
	sum = 0
	for i := range a {
		sum += numeric.Times(a[i], b[i])
	}
	return sum
}

// addScaled adds factor·values[i] to each sum.
func addScaled(sums []float64, factor float64, values []float64) {
	switch {
	case factor == 0:
	case numeric.IsFinite(factor):
		floats.AddScaled(sums, factor, values)
	default:
		for i, x := range values {
			sums[i] += numeric.Times(factor, x)
		}
	}
}

// addProducts adds weight·a[i]·b[i] to each sum.
func addProducts(sums []float64, weight float64, a, b []float64) {
	a = a[:len(sums)]
	b = b[:len(sums)]
	for i := range sums {
		sums[i] += weight * numeric.Times(a[i], b[i])
	}
}
