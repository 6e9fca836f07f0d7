package draws

import "slices"

// NewWithStatistics is New for a record whose variables are followed by the sampler's statistics.
// The first of those may be among the width values of a block's rows. The rest come in the block's
// Statistics, and do not count against the capacity, so they change no estimate of a variable.
func NewWithStatistics(names, statistics []string, width, chains int, capacity Capacity) *Record {
	r := &Record{
		Names:      names,
		Statistics: statistics,
		blockWidth: width,
		width:      max(width, len(names)+len(statistics)),
		capacity:   capacity,
		// A record that keeps every draw has no need of totals.
		totalsValid: capacity.isLimited(),
	}
	r.resetStreams()
	r.Grow(chains)
	return r
}

// hasStatisticsApart reports whether some statistics come apart from the values in each block.
func (r *Record) hasStatisticsApart() bool { return r.width > r.blockWidth }

// wholeRows returns a block's rows with their statistics. The result is valid until the next call.
func (r *Record) wholeRows(b Block) []float64 {
	if !r.hasStatisticsApart() {
		return b.Values
	}
	n := len(b.Values) / r.blockWidth
	rows := slices.Grow(r.joined[:0], n*r.width)
	for i := range n {
		rows = append(rows, rowAt(b.Values, i, r.blockWidth)...)
		rows = append(rows, rowAt(b.Statistics, i, r.width-r.blockWidth)...)
	}
	r.joined = rows
	return rows
}

// columnsWithTotals returns how many columns have totals, in a record of so many chains.
// The statistics have none if they are only the log density of a sampler that has no gradient.
// Its draws are so cheap that the totals would slow it.
func (r *Record) columnsWithTotals(chains int) int {
	switch {
	case !r.capacity.isLimited() || chains*len(r.Names) > maxTotals:
		return 0
	case !r.hasStatisticsApart() || chains*len(r.Statistics) > maxTotals:
		return len(r.Names)
	}
	return r.width
}
