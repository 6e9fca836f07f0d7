package text

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/numeric"
)

// This file finds patterns in a column's values. What a pattern means is decided elsewhere.

// minPatternRows is how many rows must follow a pattern before it is unlikely to be chance.
const minPatternRows = 10

func isWhole(x float64) bool { return x == math.Trunc(x) && numeric.IsFinite(x) }

func allWhole(values []float64) bool {
	for _, x := range values {
		if !isWhole(x) {
			return false
		}
	}
	return true
}

func strictlyRises(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] <= values[i-1] {
			return false
		}
	}
	return true
}

// indexOfFirstChange returns the index of the first value that differs from values[0], or -1.
func indexOfFirstChange(values []float64) int {
	return slices.IndexFunc(values, func(x float64) bool { return x != values[0] })
}

// regularPattern describes labels that come in blocks of equal length, and in a fixed order.
// There are three kinds:
//
//	values            blockLength  labels  recurs  kind
//	1 2 3 1 2 3       1            3       true    a cycle
//	1 1 1 2 2 2       3            2       false   single blocks
//	1 1 2 2 1 1 2 2   2            2       true    recurring blocks
type regularPattern struct {
	blockLength int  // the consecutive rows that have one label
	labels      int  // the number of different labels
	recurs      bool // after the last label, the first comes again
}

func (p regularPattern) isCycle() bool           { return p.blockLength == 1 && p.recurs }
func (p regularPattern) isSingleBlocks() bool    { return p.blockLength > 1 && !p.recurs }
func (p regularPattern) isRecurringBlocks() bool { return p.blockLength > 1 && p.recurs }

// roundLength is the number of rows that it takes for every label to have one block.
func (p regularPattern) roundLength() int { return p.blockLength * p.labels }

// findRegularPattern looks for a regular pattern of two or more labels. The end of the table may
// cut the last block or round short.
func findRegularPattern(values []float64) (pattern regularPattern, found bool) {
	pattern.blockLength = indexOfFirstChange(values)
	if pattern.blockLength <= 0 {
		return regularPattern{}, false
	}
	var labels []float64
	for i := 0; i < len(values); i += pattern.blockLength {
		if i > 0 && values[i] == values[0] {
			pattern.recurs = true
			break
		}
		labels = append(labels, values[i])
	}
	pattern.labels = len(labels)

	for i, x := range values {
		block := i / pattern.blockLength
		if x != labels[block%len(labels)] {
			return regularPattern{}, false
		}
	}
	if !pattern.isEstablishedBy(len(values)) {
		return regularPattern{}, false
	}
	slices.Sort(labels)
	if len(slices.Compact(labels)) < pattern.labels { // a label has two blocks in one round
		return regularPattern{}, false
	}
	return pattern, true
}

// isEstablishedBy reports whether so many rows show the pattern twice over: two whole rounds if it
// recurs, or else two whole blocks. Values that never repeat at all are not a pattern.
func (p regularPattern) isEstablishedBy(rowCount int) bool {
	if p.recurs {
		return rowCount >= 2*p.roundLength()
	}
	return p.blockLength > 1 && rowCount >= 2*p.blockLength
}

func hasRegularPattern(values []float64) bool {
	_, found := findRegularPattern(values)
	return found
}

// singleBlockLengths returns the length of each label's block of rows. The lengths need not be
// equal. It returns nil if a label has several blocks, or there are too many labels to be chains.
func singleBlockLengths(values []float64) []int {
	var lengths []int
	seen := map[float64]bool{}
	for i, x := range values {
		startsBlock := i == 0 || x != values[i-1]
		if startsBlock {
			if seen[x] || len(seen) == format.MaxChains {
				return nil
			}
			seen[x] = true
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

// countByValue returns how often each value occurs. It gives up and returns nil if there are more
// than maxDistinct different values.
func countByValue(values []float64, maxDistinct int) map[float64]int {
	counts := map[float64]int{}
	for _, x := range values {
		counts[x]++
		if len(counts) > maxDistinct {
			return nil
		}
	}
	return counts
}

func hasMoreDistinctThan(values []float64, n int) bool { return countByValue(values, n) == nil }

func allDistinct(values []float64) bool { return hasMoreDistinctThan(values, len(values)-1) }

// allCountsEqual reports whether every value occurs equally often.
func allCountsEqual(countByValue map[float64]int) bool {
	counts := slices.Collect(maps.Values(countByValue))
	return slices.Min(counts) == slices.Max(counts)
}

// hasCounterValues reports whether whole numbers, in whatever order, are those that the counters
// of one or more chains would give. Such values are evenly spaced. None occurs more often than the
// one below it, because some chains may end early but all begin together.
func hasCounterValues(values []float64) bool {
	if !lowestTwoOccurEqually(values) { // most columns of draws fail here, which saves a sort
		return false
	}
	sorted := slices.Sorted(slices.Values(values))
	var counts []int // of each distinct value, from the lowest
	spacing := 0.0
	for i, x := range sorted {
		if i > 0 && x == sorted[i-1] {
			counts[len(counts)-1]++
			continue
		}
		if len(counts) == 1 {
			spacing = x - sorted[0]
		}
		if x != sorted[0]+float64(len(counts))*spacing {
			return false
		}
		counts = append(counts, 1)
	}
	// Draws from a falling distribution, such as the geometric, get rarer too. But unlike a
	// counter's values, their lowest few are not all equally common.
	startsLevel := len(counts) >= minPatternRows && counts[minPatternRows-1] == counts[0]
	descending := func(a, b int) int { return b - a }
	return startsLevel && slices.IsSortedFunc(counts, descending)
}

// lowestTwoOccurEqually reports whether the two lowest distinct values occur equally often.
func lowestTwoOccurEqually(values []float64) bool {
	lowest := floats.Min(values)
	second := math.Inf(1)
	var lowestCount, secondCount int
	for _, x := range values {
		switch {
		case x > second:
			continue
		case x == lowest:
			lowestCount++
		case x == second:
			secondCount++
		default: // x lies between the two, so it is the new second
			second = x
			secondCount = 1
		}
	}
	return lowestCount == secondCount
}
