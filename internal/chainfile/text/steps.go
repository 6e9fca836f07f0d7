package text

import (
	"math"
	"slices"
)

// stepCounts says how a column changes from each row to the next row of the same chain.
type stepCounts struct {
	total    int // all the steps, including those with no change
	rises    int
	falls    int
	restarts int // the falls that go to the chain's first value, or below it

	usualRise      float64 // the size that most of the rises have; 0 if there is no such size
	usualRiseCount int     // the rises of that size, or else of the median size
}

func countSteps(values []float64, chains partition) stepCounts {
	// These hold each chain's first and latest value, or NaN before it has one.
	first := slices.Repeat([]float64{math.NaN()}, chains.count)
	latest := slices.Clone(first)

	var steps stepCounts
	rises := make([]float64, 0, len(values))
	for row, x := range values {
		chain := chains.chainOf(row)
		step := x - latest[chain]
		latest[chain] = x
		if math.IsNaN(first[chain]) {
			first[chain] = x
			continue
		}
		steps.total++
		switch {
		case step > 0:
			rises = append(rises, step)
		case step < 0:
			steps.falls++
			if x <= first[chain] {
				steps.restarts++
			}
		}
	}
	steps.rises = len(rises)
	steps.findUsualRise(rises)
	return steps
}

func (s *stepCounts) findUsualRise(rises []float64) {
	const (
		sampleSize        = 101
		relativeTolerance = 1e-6
	)
	if len(rises) == 0 {
		return
	}
	// A size that most rises have is also their median, and a small sample is enough to find that.
	sample := slices.Sorted(slices.Values(rises[:min(len(rises), sampleSize)]))
	median := sample[len(sample)/2]
	for _, rise := range rises {
		if math.Abs(rise-median) <= relativeTolerance*median {
			s.usualRiseCount++
		}
	}
	if 2*s.usualRiseCount > len(rises) {
		s.usualRise = median
	}
}

// isNearlyAll reports whether n is at least nine tenths of the steps. It is false if there are
// too few steps to judge.
func (s stepCounts) isNearlyAll(n int) bool {
	return s.total >= minPatternRows-1 && 10*n >= 9*s.total
}

func (s stepCounts) alwaysRises() bool { return s.rises == s.total }

// risesOrRestarts reports whether every step either rises or goes back to the start.
func (s stepCounts) risesOrRestarts() bool { return s.rises+s.restarts == s.total }

// hasTies reports whether any step leaves the value as it was.
func (s stepCounts) hasTies() bool { return s.rises+s.falls < s.total }

// mayBeIteration reports whether most steps rise, with only a few falls such as a resumed run
// makes. It is also true if there are no steps yet.
func (s stepCounts) mayBeIteration() bool {
	if s.total == 0 {
		return true
	}
	return 2*s.rises > s.total && s.falls <= max(s.rises/4, 1)
}

// risesEvenly reports whether at least four fifths of the rises are of the usual size.
func (s stepCounts) risesEvenly() bool { return 5*s.usualRiseCount >= 4*s.rises }
