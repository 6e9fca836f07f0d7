package draws

import (
	"slices"

	"mixwell/kde"
)

// Name returns that of a column: a variable, or one of the statistics that follow those.
func (r *Record) Name(column int) string {
	if r.IsStatistic(column) {
		return r.Statistics[column-len(r.Names)]
	}
	return r.Names[column]
}

// IsStatistic reports whether a column is one of the sampler's statistics.
func (r *Record) IsStatistic(column int) bool { return column >= len(r.Names) }

// IsLogDensity reports whether a column is a variable that is a log posterior, or a part of one.
func (r *Record) IsLogDensity(column int) bool {
	return column < len(r.LogDensities) && r.LogDensities[column]
}

// IsAboutSampler reports whether a column is a statistic or a log density.
func (r *Record) IsAboutSampler(column int) bool {
	return r.IsStatistic(column) || r.IsLogDensity(column)
}

// Columns returns the names of the variables, and then those of the statistics.
func (r *Record) Columns() []string { return slices.Concat(r.Names, r.Statistics) }

// Draws returns the number of draws after warm-up, over all chains.
func (r *Record) Draws() int {
	total := 0
	for i := range r.Chains {
		c := &r.Chains[i]
		total += max(c.Len-c.Warmup, 0)
	}
	return total
}

// Len returns the length of the longest chain, warm-up included.
func (r *Record) Len() int {
	longest := 0
	for i := range r.Chains {
		longest = max(longest, r.Chains[i].Len)
	}
	return longest
}

// Tally adds up the chains' tallies.
func (r *Record) Tally() Tally {
	var sum Tally
	for i := range r.Chains {
		c := &r.Chains[i]
		sum.Moves += c.Moves
		sum.Evaluations += c.Evaluations
		sum.Accepted += c.Accepted
	}
	return sum
}

// Stream returns a summary of the density of a variable, from every draw after warm-up.
// It returns nil if the record has none, as for any statistic.
func (r *Record) Stream(v int) *kde.Stream {
	if v >= len(r.streams) {
		return nil
	}
	return r.streams[v]
}

// Moments returns a variable's moments over every draw after warm-up, and over those since
// the latest change of setting. If the record does not have them, known is false.
func (r *Record) Moments(v int) (all, current Moments, known bool) {
	if !r.totalsValid {
		return Moments{}, Moments{}, false
	}
	for i := range r.Chains {
		c := &r.Chains[i]
		if v >= len(c.totals) {
			return Moments{}, Moments{}, false
		}
		t := &c.totals[v]
		all = all.Join(t.beforeChange).Join(t.sinceChange)
		current = current.Join(t.sinceChange)
	}
	return all, current, true
}

// Band returns all of one chain's draws of a variable, in buckets of span draws.
// The last bucket may hold fewer.
func (r *Record) Band(chain, v int) (buckets []Bucket, span int) {
	c := &r.Chains[chain]
	if v < len(c.totals) {
		b := &c.totals[v].band
		return b.buckets(), b.span
	}
	// Only the kept draws are known, and each of them stands for stride draws.
	b := c.kept.band(v)
	return b.buckets(), b.span * c.stride
}
