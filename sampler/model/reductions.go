package model

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// reduction makes one number from a vector.
// Its value must never fall when an element rises, since interval arithmetic relies on that.
type reduction struct {
	name  string
	value func(xs []float64) float64
	// derivative is in one element x, given the reduction's value y and the vector's length n.
	derivative func(x, y, n float64) float64
}

var sumReduction = &reduction{
	name:       "sum",
	value:      floats.Sum,
	derivative: func(_, _, _ float64) float64 { return 1 },
}

// reductions lists the reductions that a formula may call by name.
var reductions = []*reduction{
	sumReduction,
	{
		name:       "mean",
		value:      func(xs []float64) float64 { return floats.Sum(xs) / float64(len(xs)) },
		derivative: func(_, _, n float64) float64 { return 1 / n },
	},
	{
		name:       "logsumexp",
		value:      floats.LogSumExp,
		derivative: func(x, y, _ float64) float64 { return math.Exp(x - y) },
	},
	{name: "min", value: floats.Min, derivative: minMaxDerivative},
	{name: "max", value: floats.Max, derivative: minMaxDerivative},
}

// minMaxDerivative is 1 for an element that equals the result, and 0 for the others.
func minMaxDerivative(x, y, _ float64) float64 { return indicator(x == y) }

// findReduction returns the reduction of that name, or nil if there is none.
func findReduction(name string) *reduction {
	for _, r := range reductions {
		if r.name == name {
			return r
		}
	}
	return nil
}
