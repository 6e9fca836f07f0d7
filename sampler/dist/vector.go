package dist

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file has the logarithms and exponentials of whole vectors. A sum of logarithms is taken as
// the logarithm of a product, so that hundreds of rows need only one.

// Exps sets each value to the Exp of its x.
func Exps(xs, values []float64) {
	values = values[:len(xs)]
	for i, x := range xs {
		if isTabled(x) {
			values[i] = tabledExp(x)
		} else {
			values[i] = math.Exp(x)
		}
	}
}

// sumOfLogs returns the sum of log(shift + x). It is NaN unless each of those numbers is positive
// and normal. Its error is about 1e-16 for each, however near to 1 that is.
func sumOfLogs(shift float64, xs []float64) (sum float64) {
	const rowsPerLog = 1000 // a product of so many mantissas cannot overflow
	for rows := range slices.Chunk(xs, rowsPerLog) {
		exponents := -exponentBias * len(rows)
		product := 1.0
		for _, x := range rows {
			bits := math.Float64bits(shift + x)
			if !isPositiveNormal(bits) {
				return math.NaN()
			}
			exponents += int(bits >> fractionBits)
			product *= mantissaOf(bits)
		}
		sum += float64(exponents)*math.Ln2 + Log(product)
	}
	return sum
}

// sumOfLog1ps returns the sum of log(1 + x), for xs that are not negative.
func sumOfLog1ps(xs []float64) float64 {
	const leastMean = 1e-3 // with less, rounding 1 + x would lose too many digits
	sum := sumOfLogs(1, xs)
	if sum >= leastMean*float64(len(xs)) {
		return sum
	}
	sum = 0
	for _, x := range xs {
		sum += Log1p(x)
	}
	return sum
}

// Summer returns the sum of a function over the xs, and fills in its slope at each. All three
// slices have one length. The sum is NaN or infinite if any x is too extreme for it.
type Summer func(xs, slopes, scratch []float64) float64

// SumLog is the [Summer] of log(x).
func SumLog(xs, slopes, _ []float64) float64 {
	slopes = slopes[:len(xs)]
	for i, x := range xs {
		slopes[i] = 1 / x
	}
	return sumOfLogs(0, xs)
}

// SumLog1pSquare is the [Summer] of log(1 + x²).
func SumLog1pSquare(xs, slopes, squares []float64) float64 {
	slopes, squares = slopes[:len(xs)], squares[:len(xs)]
	for i, x := range xs {
		squares[i] = x * x
		slopes[i] = 2 * x / (1 + x*x)
	}
	return sumOfLog1ps(squares)
}

// SumLogLogisticCDF is the [Summer] of LogLogisticCDF, which is -log(1 + exp(-x)).
func SumLogLogisticCDF(xs, slopes, oddsAgainst []float64) float64 {
	farTails := 0.0
	if !fillOddsAgainst(xs, slopes, oddsAgainst) {
		for i, x := range xs {
			if !isTabled(x) {
				var value float64
				value, slopes[i] = LogLogisticCDF(x)
				farTails += value
			}
		}
	}
	return farTails - sumOfLog1ps(oddsAgainst)
}

// LogLogisticCDFs fills in the value and the slope of LogLogisticCDF at each x.
func LogLogisticCDFs(xs, values, slopes []float64) {
	fillOddsAgainst(xs, slopes, values)
	for i, oddsAgainst := range values[:len(xs)] {
		switch {
		case oddsAgainst > log1pSeriesLimit: // the usual case, which then needs no call
			logCenter, r := splitForLog(math.Float64bits(1 + oddsAgainst))
			values[i] = -(logCenter + r + higherOrders(r))
		case oddsAgainst > 0:
			values[i] = -Log1p(oddsAgainst)
		default:
			values[i], slopes[i] = LogLogisticCDF(xs[i])
		}
	}
}

// fillOddsAgainst fills in exp(-x), and the slope of LogLogisticCDF, for each x that is tabled.
// Any other x gets odds of zero. It reports whether there was none.
func fillOddsAgainst(xs, slopes, oddsAgainst []float64) (allTabled bool) {
	slopes, oddsAgainst = slopes[:len(xs)], oddsAgainst[:len(xs)]
	allTabled = true
	for i, x := range xs {
		if !isTabled(x) {
			oddsAgainst[i] = 0
			allTabled = false
			continue
		}
		odds := tabledExp(-x)
		oddsAgainst[i] = odds
		slopes[i] = odds / (1 + odds)
	}
	return allTabled
}

// SumLogSumExp returns the sum over the rows of log(exp(a) + exp(b) + …), given a column for each
// of a, b, …. It fills in each term's share of its row, which is also the slope in that term.
// It needs two more columns as scratch. The sum is NaN if a whole row is -Inf.
func SumLogSumExp(columns, shares [][]float64, greatest, totals []float64) float64 {
	copy(greatest, columns[0])
	for _, column := range columns[1:] {
		for i, x := range column[:len(greatest)] {
			greatest[i] = max(greatest[i], x)
		}
	}
	clear(totals)
	for k, column := range columns {
		floats.SubTo(shares[k], column, greatest)
		Exps(shares[k], shares[k])
		floats.Add(totals, shares[k])
	}
	for _, column := range shares {
		floats.Div(column, totals)
	}
	return floats.Sum(greatest) + sumOfLogs(0, totals)
}
