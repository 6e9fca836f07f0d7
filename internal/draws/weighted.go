package draws

// addWeighted is Add for a block whose rows have weights.
// Its cost grows with the number of rows, and not with the number of draws that they stand for.
func (r *Record) addWeighted(c *Chain, b Block) {
	keptLimit, recentLimit := r.limits()
	r.invalidateTotals()
	oldLen := c.Len
	for i, weight := range b.Weights {
		row := rowAt(b.Values, i, r.width)
		c.Len += weight
		repeatsOnStride := divideUp(c.Len, c.stride) - c.kept.draws()
		c.kept.addRepeated(row, repeatsOnStride)
		for v := range c.totals {
			c.totals[v].band.addRepeated(row[v], weight)
		}
	}
	for c.kept.rows() > keptLimit {
		c.doubleStride()
	}

	if recentLimit == 0 {
		return
	}
	if c.Len-oldLen > recentLimit { // the block replaces all the recent draws
		c.recent = newTable(r.width, c.Len-recentLimit)
	}
	c.recent.addLatest(b.lastDraws(recentLimit, r.width), recentLimit)
}

// maxSelected returns the most draws that a selection may take from a chain. Large weights could
// otherwise fill memory, and thinning to several draws for each row loses almost nothing.
func (r *Record) maxSelected(c *Chain) int {
	const (
		drawsPerRow   = 8
		alwaysAllowed = 1 << 20 // draws, over all chains
	)
	if !c.kept.hasWeights() {
		return max(c.Len, 1)
	}
	return max(drawsPerRow*c.kept.rows(), alwaysAllowed/len(r.Chains))
}

// WeightedMoments returns a variable's moments over every draw after warm-up.
// They are known only if every chain has weights, and none has been thinned.
func (r *Record) WeightedMoments(v int) (all Moments, known bool) {
	for i := range r.Chains {
		c := &r.Chains[i]
		if c.Len > 0 && (!c.kept.hasWeights() || c.stride > 1) {
			return Moments{}, false
		}
		all = all.Join(c.kept.moments(v, c.Warmup))
	}
	return all, true
}
