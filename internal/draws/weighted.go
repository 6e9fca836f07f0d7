package draws

import "slices"

// addWeighted is Add for a block whose rows have weights. Its work is by the row too.
func (r *Record) addWeighted(c *Chain, b Block) {
	kept, recent := r.limits()
	r.exact, r.streams = false, nil
	before := c.Len
	for i, weight := range b.Weights {
		row := b.Values[i*r.width:][:r.width]
		c.Len += weight
		c.kept.addRun(row, divideUp(c.Len, c.stride)-c.kept.draws())
		for v := range c.tracks {
			c.tracks[v].addRun(row[v], weight)
		}
	}
	for c.kept.end > kept {
		c.kept, c.stride = c.kept.halved(), 2*c.stride
	}
	if recent == 0 {
		return
	}
	if skipped := c.Len - before - recent; skipped > 0 {
		c.recent = newTable(r.width, before+skipped)
	}
	c.recent.addLatest(b.lastDraws(recent, r.width), recent)
}

// lastDraws writes out a weighted block's last draws, one to a row.
func (b Block) lastDraws(most, width int) (values []float64) {
	var rows [][]float64
	for i, weight := range slices.Backward(b.Weights) {
		for range min(weight, most-len(rows)) {
			rows = append(rows, b.Values[i*width:][:width])
		}
	}
	slices.Reverse(rows)
	return slices.Concat(rows...)
}

// mostSelected is how many of a chain's draws may be written out for an estimate. Where
// weights add up to more, thinning to several draws for each row loses next to nothing.
func (r *Record) mostSelected(c *Chain) int {
	const perRow, inAll = 8, 1 << 20
	if c.kept.ends == nil {
		return max(c.Len, 1)
	}
	return max(perRow*c.kept.end, inAll/len(r.Chains))
}

// WeightedMoments returns a variable's mean and spread after warm-up, if its draws have weights and all are kept.
func (r *Record) WeightedMoments(v int) (all Moments, known bool) {
	for i := range r.Chains {
		c := &r.Chains[i]
		if c.Len > 0 && (c.kept.ends == nil || c.stride > 1) {
			return Moments{}, false
		}
		all = all.Join(c.kept.moments(v, c.Warmup))
	}
	return all, true
}
