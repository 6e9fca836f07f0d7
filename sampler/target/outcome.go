package target

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// Column is data with a value for each row.
type Column struct {
	Name string
	// Values are numbers or, if there are labels, places among those, counted from 1.
	Values []float64
	Labels []string
	// Span holds the values, and also those of any rows that the run leaves out.
	Span sampler.Interval
}

// NumberColumn returns a column of numbers.
func NumberColumn(name string, values []float64) Column {
	return Column{Name: name, Values: values, Span: SpanOf(values)}
}

// SpanOf returns the least interval that holds those of some values that are finite.
func SpanOf(values []float64) sampler.Interval {
	span := sampler.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	for _, x := range values {
		if numeric.IsFinite(x) {
			span = sampler.Interval{Lo: min(span.Lo, x), Hi: max(span.Hi, x)}
		}
	}
	return span
}

// Outcome is data that a model predicts, with what it takes to compare the two.
type Outcome struct {
	Column
	Scale Scale
	// Censored, unless it is nil, marks the rows whose true values are above those given.
	Censored []bool
	// Partial is set if the likelihood also has terms that no outcome accounts for.
	// They may change what the model says of these data, as a truncation does.
	Partial bool
	// Predictors are the data on which the outcome's distribution depends.
	Predictors []Column
	// Trials names the one of those that is only the number of trials, if the values are shares.
	Trials string
	// Unused are other numbers of the same rows. A pattern against one shows what the model lacks.
	Unused []Column
	// HasOwnEffects is set if the rows differ by more than those, as by a parameter for each.
	HasOwnEffects bool
	RowLabels     []string // nil if the rows are only numbered

	// NewPredictive returns the distributions of the data's own rows.
	NewPredictive func() Predictive
	// AtCases is like NewPredictive, for made-up rows. It takes the values of each predictor.
	// It is nil if there are no predictors, or if the rows have effects of their own.
	AtCases func(predictors [][]float64) (newPredictive func() Predictive, err error)
}

// Scale is the kind of values that an outcome has.
type Scale int

// The scales.
const (
	Continuous Scale = iota
	Counts
	Grades     // a few whole numbers in order, such as 0 and 1
	Categories // with no order
)

// Predictive is the distribution of each of some rows. It is not safe for concurrent use.
type Predictive interface {
	// Set gives the variables their values.
	Set(x []float64)
	// Mean returns the expected value of a row, or NaN if that is unknown.
	Mean(row int) float64
	// Draw returns a new value for a row.
	Draw(random *rand.Rand, row int) float64
}
