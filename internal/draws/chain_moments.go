package draws

// ChainMoments returns the moments of one chain's draws of a column, from Start on. It reports
// whether they count every draw, or else are estimated from those that thinning has left.
//
// If Start has moved since the chain was thinned, the few draws between it and the next bucket of
// the band are estimated in that way too. They are under 1/256 of the chain.
func (r *Record) ChainMoments(chain, v int) (moments Moments, countsAll bool) {
	c := &r.Chains[chain]
	start := c.Start()
	switch {
	case start >= c.Len:
		return Moments{}, true
	case r.totalsValid && v < len(c.totals):
		return c.totals[v].sinceChange, true
	case c.stride > 1 && start >= c.Recent():
		return MomentsOf(c.recent.appendColumn(nil, v, start, 1)), true
	case c.stride == 1 || v >= len(c.totals):
		return c.keptMoments(v, start, c.Len), c.stride == 1
	}
	buckets, span := r.Band(chain, v)
	firstWhole := divideUp(start, span)
	moments = c.keptMoments(v, start, min(firstWhole*span, c.Len))
	for _, bucket := range buckets[firstWhole:] {
		moments = moments.Join(bucket.Moments)
	}
	return moments, true
}

// keptMoments estimates the moments of a column, from one draw up to but not including another.
// Each kept draw in that range stands for an equal share of it.
func (c *Chain) keptMoments(v, from, to int) Moments {
	kept := c.kept.clone()
	kept.truncate(divideUp(to, c.stride))
	first := divideUp(from, c.stride)

	var moments Moments
	if kept.hasWeights() {
		moments = kept.moments(v, first)
	} else {
		moments = MomentsOf(kept.appendColumn(nil, v, first, 1))
	}
	if moments.Count > 0 {
		moments.Squares *= float64(to-from) / moments.Count
		moments.Count = float64(to - from)
	}
	return moments
}
