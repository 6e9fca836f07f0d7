package text

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/chainfile/format"
)

// The patterns that a column's values can have, whatever they mean.

// fewestRows is how many it takes for a pattern to be no accident.
const fewestRows = 10

func isWhole(x float64) bool { return x == math.Trunc(x) && !math.IsInf(x, 0) }

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return !isWhole(x) })
}

func strictlyRises(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] <= values[i-1] {
			return false
		}
	}
	return true
}

// rhythm is a pattern of labels: each is repeated for a run of rows, and they come round again
// after a period of runs. 1 1 1 2 2 2 has run 3 and period 2; 1 2 3 1 2 3 has run 1 and period 3.
type rhythm struct {
	run, period int
	recurs      bool // the labels do come round again
}

func (r rhythm) isCycle() bool  { return r.run == 1 && r.recurs }
func (r rhythm) isBlocks() bool { return r.run > 1 && !r.recurs }

// rhythmOf returns the rhythm of two or more labels. The end of the table may cut it short.
func rhythmOf(values []float64) (r rhythm, found bool) {
	r.run = slices.IndexFunc(values, func(x float64) bool { return x != values[0] })
	if r.run <= 0 {
		return r, false
	}
	var labels []float64
	for i := 0; i < len(values) && !r.recurs; i += r.run {
		if r.recurs = i > 0 && values[i] == values[0]; !r.recurs {
			labels = append(labels, values[i])
		}
	}
	r.period = len(labels)
	for i, x := range values {
		if x != labels[i/r.run%r.period] {
			return r, false
		}
	}
	// It must be seen through: two whole blocks, or two whole rounds.
	seen := 2 * r.run
	if r.recurs {
		seen *= r.period
	}
	if len(values) < seen || !r.recurs && r.run == 1 {
		return r, false
	}
	slices.Sort(labels)
	return r, len(slices.Compact(labels)) == r.period
}

// blocksOf returns the lengths of the blocks, if each label has just one. They need not be equal.
func blocksOf(values []float64) (lengths []int) {
	seen := map[float64]bool{}
	for i, x := range values {
		if i == 0 || x != values[i-1] {
			if seen[x] || len(seen) == format.MaxChains {
				return nil
			}
			seen[x], lengths = true, append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

// tallies returns how often each value comes, or nil if there are more than most of them.
func tallies(values []float64, most int) map[float64]int {
	counts := map[float64]int{}
	for _, x := range values {
		counts[x]++
		if len(counts) > most {
			return nil
		}
	}
	return counts
}

// equallyOften reports whether every label has as many rows.
func equallyOften(counts map[float64]int) bool {
	all := slices.Collect(maps.Values(counts))
	return slices.Min(all) == slices.Max(all)
}

// isGrid reports whether whole numbers are those of counters, in whatever order:
// evenly spaced, and each no commoner than the one before, since chains only ever end.
func isGrid(values []float64) bool {
	if !leastTwoEquallyOften(values) { // most columns of draws fail here, which spares a sort
		return false
	}
	sorted := slices.Sorted(slices.Values(values))
	var counts []int
	step := 0.0
	for i, x := range sorted {
		if i > 0 && x == sorted[i-1] {
			counts[len(counts)-1]++
			continue
		}
		if len(counts) == 1 {
			step = x - sorted[0]
		}
		if x != sorted[0]+float64(len(counts))*step {
			return false
		}
		counts = append(counts, 1)
	}
	// Draws from a falling density, such as the geometric, have no level stretch at the start.
	return len(counts) >= fewestRows && counts[fewestRows-1] == counts[0] &&
		slices.IsSortedFunc(counts, func(a, b int) int { return b - a })
}

func leastTwoEquallyOften(values []float64) bool {
	least, second := floats.Min(values), math.Inf(1)
	leasts, seconds := 0, 0
	for _, x := range values {
		switch {
		case x > second:
		case x == least:
			leasts++
		case x == second:
			seconds++
		default:
			second, seconds = x, 1
		}
	}
	return leasts == seconds
}

// steps is how a column moves from one row of a chain to the next.
type steps struct {
	count, rises, falls int
	restarts            int     // falls to the chain's first value, or below
	usual               float64 // the step that most of the rises make; 0 if none does
	usualCount          int
}

func stepsOf(values []float64, chains partition) (s steps) {
	first := slices.Repeat([]float64{math.NaN()}, chains.count)
	latest := slices.Clone(first)
	rises := make([]float64, 0, len(values))
	for i, x := range values {
		c := chains.of(i)
		step := x - latest[c]
		latest[c] = x
		if math.IsNaN(first[c]) {
			first[c] = x
			continue
		}
		s.count++
		switch {
		case step > 0:
			rises = append(rises, step)
		case step < 0 && x <= first[c]:
			s.falls, s.restarts = s.falls+1, s.restarts+1
		case step < 0:
			s.falls++
		}
	}
	s.rises = len(rises)
	s.findUsual(rises)
	return s
}

func (s *steps) findUsual(rises []float64) {
	if len(rises) == 0 {
		return
	}
	// A step that most rises make is also the median of the first hundred.
	early := slices.Sorted(slices.Values(rises[:min(len(rises), 101)]))
	median := early[len(early)/2]
	for _, rise := range rises {
		if math.Abs(rise-median) <= 1e-6*median {
			s.usualCount++
		}
	}
	if 2*s.usualCount > len(rises) {
		s.usual = median
	}
}

// nearlyAll reports whether so many are nine in ten of the steps, of which there are enough.
func (s steps) nearlyAll(n int) bool { return s.count >= fewestRows-1 && 10*n >= 9*s.count }

// mostlyRises allows for a few falls, as where a run was resumed.
func (s steps) mostlyRises() bool { return 2*s.rises > s.count && s.falls <= max(s.rises/4, 1) }

// partition says which chain each row is in.
type partition struct {
	count int
	ids   []int32 // nil if there is one chain
}

var oneChain = partition{count: 1}

func (p partition) of(row int) int32 {
	if p.ids == nil {
		return 0
	}
	return p.ids[row]
}

// split divides each chain further, by a label for each row.
func (p partition) split(labels []float64) partition {
	type key struct {
		chain int32
		label uint64
	}
	numbers, ids := map[key]int32{}, make([]int32, len(labels))
	for i, label := range labels {
		k := key{p.of(i), math.Float64bits(label)}
		id, known := numbers[k]
		if !known {
			id = int32(len(numbers))
			numbers[k] = id
		}
		ids[i] = id
	}
	return partition{len(numbers), ids}
}

// firstChain returns the values in the rows of the first chain.
func (p partition) firstChain(values []float64) (own []float64) {
	for i, x := range values {
		if p.of(i) == 0 {
			own = append(own, x)
		}
	}
	return own
}

// contiguous reports whether each chain's rows come together.
func (p partition) contiguous() bool { return slices.IsSorted(p.ids) }
