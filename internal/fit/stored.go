package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/sampler/target"
)

// Outcomes returns the data that were matched. The draws show what kind of values they have.
func (matches Matches) Outcomes(record *draws.Record) []Outcome {
	var outcomes []Outcome
	for _, m := range matches {
		o := Outcome{inputs: slices.Concat(m.replicates, m.findMeans(record)), isStored: true}
		o.Column = m.column
		o.Predictors = m.predictors
		o.Scale = m.scale(record)
		rows := len(m.replicates)
		o.NewPredictive = func() target.Predictive { return &storedRows{rows: rows} }
		for _, p := range m.predictors {
			if len(p.Labels) == rows && o.RowLabels == nil {
				for _, code := range p.Values {
					o.RowLabels = append(o.RowLabels, p.Labels[int(code)-1])
				}
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// scale goes by the replicates too, since measurements are often rounded to whole numbers.
func (m match) scale(record *draws.Record) target.Scale {
	const widestGrades = 4
	values := slices.Clone(m.column.Values)
	for _, d := range latestDraws(record, 1) {
		values = append(values, numeric.At(d.values, m.replicates)...)
	}
	switch {
	case slices.ContainsFunc(values, numeric.HasFraction):
		return target.Continuous
	case m.column.Span.Width() <= widestGrades && len(m.replicates) > 1:
		return target.Grades
	}
	return target.Counts
}

// findMeans returns the columns of the rows' expected values, or nil if the record has none.
// A name such as mu does not prove that, since it may be on the scale of a link.
func (m match) findMeans(record *draws.Record) []int {
	if record.Draws() < leastStoredDraws {
		return nil
	}
	for _, means := range m.means {
		replicates := spreadDraws(record, m.replicates, leastReplicates)
		if areCentredOn(replicates, spreadDraws(record, means, leastReplicates)) {
			return means
		}
	}
	return nil
}

// areCentredOn reports whether replicates differ from their supposed means only by chance.
// If they do, each row's mean difference is about one standard error from zero.
func areCentredOn(replicates, means [][]float64) bool {
	rows := len(replicates[0])
	differences := make([]float64, len(replicates))
	chiSquare := 0.0
	for row := range rows {
		for k := range differences {
			differences[k] = replicates[k][row] - means[k][row]
		}
		mean, variance := stat.MeanVariance(differences, nil)
		chiSquare += mean * mean / variance * float64(len(differences))
	}
	// It would be about the number of rows. The rest allows for chance, and for skewed data.
	const factor, slack = 2, 20
	return chiSquare < float64(factor*rows+slack)
}

// storedRows implements target.Predictive. Its inputs are the replicates, and then any means.
type storedRows struct {
	rows   int
	inputs []float64
}

func (s *storedRows) Set(inputs []float64) { s.inputs = inputs }

func (s *storedRows) Draw(_ *rand.Rand, row int) float64 { return s.inputs[row] }

func (s *storedRows) Mean(row int) float64 {
	if len(s.inputs) == s.rows {
		return math.NaN()
	}
	return s.inputs[s.rows+row]
}
