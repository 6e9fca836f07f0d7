package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/numeric"
	"mixwell/sampler/target"
)

// A column of the data may have been worked out from x, as a square, a logarithm, a spline's basis
// or an interaction is. To hold it still while x moves would give a curve that no row could lie on.
// This file finds such columns from their values.

// canFollow reports whether a predictor has values in between those of its rows.
func (s *study) canFollow(p target.Column) bool {
	return p.Labels == nil && !isZeroOrOne(p) && p.Name != s.Trials
}

// isProduct reports whether one column is the product of two others, apart from rounding.
func (s *study) isProduct(p, x, factor target.Column) bool {
	tolerance := 0.005 * p.Span.Width()
	for _, row := range s.rows {
		if math.Abs(p.Values[row]-x.Values[row]*factor.Values[row]) > tolerance {
			return false
		}
	}
	return p.Name != factor.Name && factor.Labels == nil
}

// isFunctionOf reports whether, within each group, a column is close to a smooth function of x.
func (s *study) isFunctionOf(p, x target.Column, groups []rowGroup) bool {
	const greatestShare = 0.05 // of its variance; that of an unrelated column is over 1
	xs, values := numeric.At(x.Values, s.rows), numeric.At(p.Values, s.rows)
	squares := 0.0
	for _, group := range groups {
		squares += roughness(xs, values, group.rows)
	}
	return squares/float64(len(values)) < greatestShare*stat.Variance(values, nil)
}

// roughness returns the sum of the squared distances of some rows' values from the lines between
// their neighbours in x. It is infinite if x has too few values to tell.
func roughness(xs, values []float64, rows []int) float64 {
	const leastPlaces = 4
	ties := binRows(xs, rows, 1, 0)
	if len(ties) < leastPlaces {
		return math.Inf(1)
	}
	places, means := binMeans(xs, ties), binMeans(values, ties)
	squares := 0.0
	for k, tied := range ties {
		expected := means[k] // at either end, rows can be compared only with one another
		if k > 0 && k < len(ties)-1 {
			along := (places[k] - places[k-1]) / (places[k+1] - places[k-1])
			expected = means[k-1] + along*(means[k+1]-means[k-1])
		}
		for _, i := range tied {
			squares += (values[i] - expected) * (values[i] - expected)
		}
	}
	return squares
}

// isTiedTo reports whether a predictor was worked out from x, and perhaps from one other.
func (s *study) isTiedTo(p, x target.Column) bool {
	if !s.canFollow(p) {
		return false
	}
	for _, factor := range s.Predictors {
		if s.isProduct(p, x, factor) {
			return true
		}
	}
	return s.isFunctionOf(p, x, s.oneGroup())
}

// functionOf returns a column as a function of x, within the rows of one group.
func (s *study) functionOf(p, x target.Column, group rowGroup) func(float64) float64 {
	xs, values := numeric.At(x.Values, s.rows), numeric.At(p.Values, s.rows)

	// A column that is a line with some noise is taken to be that line.
	groupXs, groupValues := numeric.At(xs, group.rows), numeric.At(values, group.rows)
	intercept, slope := stat.LinearRegression(groupXs, groupValues, nil, false)
	line := func(x float64) float64 { return intercept + slope*x }
	residual := floats.Distance(groupValues, apply(line, groupXs), 2)
	if residual*residual <= roughness(xs, values, group.rows) {
		return line
	}

	ties := binRows(xs, group.rows, 1, 0)
	var knots []float64
	for _, tied := range ties {
		knots = append(knots, xs[tied[0]])
	}
	// This curve never overshoots, so a positive column stays positive.
	var curve interp.FritschButland
	_ = curve.Fit(knots, binMeans(values, ties)) // it never returns an error
	return curve.Predict
}

func apply(f func(float64) float64, xs []float64) []float64 {
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}
