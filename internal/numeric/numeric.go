// Package numeric has the small tests on numbers that package math lacks.
package numeric

import "math"

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
