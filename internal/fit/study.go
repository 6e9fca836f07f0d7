package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// These limit the work of one check.
const (
	mostRows        = 5000
	mostReplicates  = 4000
	leastReplicates = 400
	mostValues      = 1_500_000 // in all the replicates, unless they would then be too few
)

// The streams of random numbers.
const (
	rowStream = iota
	replicateStream
	bandStream
	censoringStream
	traceStream
)

func newRandom(stream, number int) *rand.Rand {
	source := new(rand.PCG)
	seed(source, stream, number)
	return rand.New(source)
}

// seed restarts a source. Seeds that are close would give PCG first numbers that are related.
func seed(source *rand.PCG, stream, number int) {
	const goldenRatio = 0x9e3779b97f4a7c15 // of 2⁶⁴; its multiples are spread evenly
	source.Seed(uint64(stream+1)*goldenRatio, uint64(number+1)*goldenRatio)
}

// study is the work behind one check. Its rows are numbered by their places among those in use.
type study struct {
	Outcome
	interval estimate.Credible
	rows     []int     // of the outcome
	observed []float64 // in each
	isRough  bool      // its intervals will not be shown

	// These are nil while the draws are too few.
	draws        [][]float64 // the inputs of each
	replicates   [][]float64 // each has a value for each row
	predicted    []float64   // the mean of each row, over the draws
	rowIntervals []sampler.Interval
	rowCoverage  Coverage
}

func newStudy(o Outcome, interval estimate.Credible) *study {
	s := &study{Outcome: o, interval: interval, rows: sampleRows(o.Values)}
	s.observed = numeric.At(o.Values, s.rows)
	if len(s.rows) < len(o.Values) {
		s.Span = target.SpanOf(s.observed)
	}
	return s
}

// sampleRows lists the rows that have values or, if there are too many, a random sample of them.
func sampleRows(values []float64) []int {
	isMissing := func(row int) bool { return !numeric.IsFinite(values[row]) }
	rows := slices.DeleteFunc(numeric.Indices(len(values)), isMissing)
	if len(rows) > mostRows {
		rows = numeric.At(rows, newRandom(rowStream, 0).Perm(len(rows))[:mostRows])
		slices.Sort(rows)
	}
	return rows
}

// spreadDraws returns some columns of at most so many draws, evenly spread after warm-up.
func spreadDraws(record *draws.Record, columns []int, most int) [][]float64 {
	selection := record.Select(draws.AfterWarmup)
	spread := make([][]float64, min(selection.Len(), most))
	for k := range spread {
		spread[k] = make([]float64, len(columns))
	}
	var chains [][]float64
	for i, column := range columns {
		chains = selection.Values(column, chains)
		for k, value := range numeric.Thinned(slices.Concat(chains...), most) {
			spread[k][i] = value
		}
	}
	return spread
}

// replicate draws new data. A model makes several replicates from each draw if those are few.
func (s *study) replicate(record *draws.Record) {
	count := mostValues / max(len(s.rows), len(s.inputs))
	count = min(max(count, leastReplicates), mostReplicates)
	if s.isRough {
		count = leastReplicates
	}
	s.draws = spreadDraws(record, s.inputs, count)
	if s.isStored || len(s.draws) == 0 {
		count = len(s.draws)
	}
	if count == 0 {
		return
	}
	predictive := s.NewPredictive()
	s.predicted = make([]float64, len(s.rows))
	for k := range count {
		predictive.Set(s.draws[k*len(s.draws)/count])
		replicate := drawRows(predictive, newRandom(replicateStream, k), s.rows)
		s.replicates = append(s.replicates, replicate)
		for i, row := range s.rows {
			mean := predictive.Mean(row)
			if !numeric.IsFinite(mean) {
				mean = replicate[i]
			}
			s.predicted[i] += mean / float64(count)
		}
	}
	s.rowCoverage.Of = RowsInIntervals
	s.rowIntervals = s.intervalsOf(s.replicates, s.observed, &s.rowCoverage)
}

// drawRows makes one replicate.
func drawRows(predictive target.Predictive, random *rand.Rand, rows []int) []float64 {
	replicate := make([]float64, len(rows))
	for i, row := range rows {
		replicate[i] = predictive.Draw(random, row)
	}
	return replicate
}

// pool returns the replicates of some rows. It takes no more of them than an interval needs.
func (s *study) pool(rows []int) []float64 {
	const enough, leastUsed = 20_000, 100
	var pooled []float64
	for _, replicate := range numeric.Thinned(s.replicates, max(enough/len(rows), leastUsed)) {
		for _, i := range rows {
			pooled = append(pooled, replicate[i])
		}
	}
	return pooled
}

// intervalOf returns the interval of some values, and the share of them that it holds.
// It sorts them. Both results are NaN if none is a number.
func intervalOf(values []float64, kind estimate.Credible) (sampler.Interval, float64) {
	const huge = 1e300 // stands in for a value that has overflowed
	values = slices.DeleteFunc(values, math.IsNaN)
	if len(values) == 0 {
		return sampler.Interval{Lo: math.NaN(), Hi: math.NaN()}, math.NaN()
	}
	for i, x := range values {
		values[i] = min(max(x, -huge), huge)
	}
	slices.Sort(values)
	interval := kind.Of(values)
	first, _ := slices.BinarySearch(values, interval.Lo)
	end, _ := slices.BinarySearch(values, math.Nextafter(interval.Hi, math.Inf(1)))
	return interval, float64(end-first) / float64(len(values))
}

// intervalsOf returns the interval of each element, over some vectors of one length.
// It also counts the observed elements that are inside theirs.
func (s *study) intervalsOf(
	vectors [][]float64, observed []float64, coverage *Coverage,
) []sampler.Interval {
	if len(vectors) == 0 {
		return nil
	}
	intervals := make([]sampler.Interval, len(observed))
	values := make([]float64, len(vectors))
	for i := range intervals {
		for k, vector := range vectors {
			values[k] = vector[i]
		}
		var held float64
		intervals[i], held = intervalOf(values, s.interval)
		coverage.add(intervals[i].Contains(observed[i]), held)
	}
	return intervals
}

// summaries applies a summary to at most so many of the replicates.
func (s *study) summaries(summarise summary, most int) [][]float64 {
	var summaries [][]float64
	for _, replicate := range numeric.Thinned(s.replicates, most) {
		summaries = append(summaries, summarise(replicate))
	}
	return summaries
}
