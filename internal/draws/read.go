package draws

import "mixwell/kde"

// Draws returns the number of draws after warm-up, over all chains.
func (r *Record) Draws() (n int) {
	for i := range r.Chains {
		n += max(r.Chains[i].Len-r.Chains[i].Warmup, 0)
	}
	return n
}

// Len returns the length of the longest chain, warm-up included.
func (r *Record) Len() (n int) {
	for i := range r.Chains {
		n = max(n, r.Chains[i].Len)
	}
	return n
}

// Tally adds up the chains' tallies.
func (r *Record) Tally() (sum Tally) {
	for i := range r.Chains {
		t := r.Chains[i].Tally
		sum = Tally{sum.Moves + t.Moves, sum.Evaluations + t.Evaluations, sum.Accepted + t.Accepted}
	}
	return sum
}

// Acceptance returns the share of proposals accepted. It is NaN before there are any.
func (t Tally) Acceptance() float64 { return t.Accepted / float64(t.Moves) }

// Stream returns the density summary of every draw after warm-up, or nil if the variable has none.
func (r *Record) Stream(v int) *kde.Stream {
	if r.streams == nil {
		return nil
	}
	return r.streams[v]
}

// Moments returns those of every draw after warm-up, and of those since the latest change, if they are known.
func (r *Record) Moments(v int) (all, current Moments, known bool) {
	for i := 0; r.exact && i < len(r.Chains); i++ {
		t := &r.Chains[i].tracks[v]
		all, current = all.Join(t.earlier).Join(t.current), current.Join(t.current)
	}
	return all, current, r.exact
}

// Band returns a chain's whole run in buckets of span draws. The last may hold fewer.
func (r *Record) Band(chain, v int) (buckets []Bucket, span int) {
	c := &r.Chains[chain]
	var b band
	stride := 1
	if c.tracks != nil {
		b = c.tracks[v].band
	} else {
		b, stride = c.kept.band(v), c.stride
	}
	buckets = append(make([]Bucket, 0, len(b.full)+1), b.full...)
	if b.filled > 0 {
		buckets = append(buckets, b.open)
	}
	for i := 0; stride > 1 && i < len(buckets); i++ {
		buckets[i].Sum *= float64(stride)
	}
	return buckets, b.span * stride
}

// Selection is evenly spaced draws from each chain that has any to give.
type Selection struct {
	Chains []int // the chains' numbers
	From   []int // the number of each one's first selected draw
	Stride int
	// Partial is set if the selection starts later than was asked.
	Partial bool

	record *Record
	recent bool
}

// Select picks the best draws at hand from a point in each chain on: all of them
// if they are still held, else the thinned ones, or the latest if those are far more.
func (r *Record) Select(from func(*Chain) int) Selection {
	thinned, whole := r.Thinned(from, 1), r.Latest(from)
	if thinned.Stride > 1 && (!whole.Partial || whole.Len() > 8*thinned.Len()) {
		return whole
	}
	return thinned
}

// Thinned selects from the kept draws, at a stride of at least so many.
func (r *Record) Thinned(from func(*Chain) int, stride int) Selection {
	s := Selection{record: r, Stride: 1}
	for i := range r.Chains {
		c := &r.Chains[i]
		s.Stride = max(s.Stride, c.stride)
		stride = max(stride, divideUp(c.Len, r.mostSelected(c)))
	}
	s.Stride *= divideUp(stride, s.Stride)
	for i := range r.Chains {
		if c := &r.Chains[i]; from(c) < c.Len {
			s.Chains, s.From = append(s.Chains, i), append(s.From, divideUp(from(c), s.Stride)*s.Stride)
		}
	}
	return s
}

// Latest selects every draw that is still held whole.
func (r *Record) Latest(from func(*Chain) int) Selection {
	s := Selection{record: r, Stride: 1, recent: true}
	for i := range r.Chains {
		if c := &r.Chains[i]; from(c) < c.Len {
			first := max(c.Recent(), c.Len-r.mostSelected(c))
			s.Chains, s.From = append(s.Chains, i), append(s.From, max(from(c), first))
			s.Partial = s.Partial || first > from(c)
		}
	}
	return s
}

// AfterWarmup is the point for estimates, as (*Chain).Start is for diagnostics.
func AfterWarmup(c *Chain) int { return c.Warmup }

// Len returns the number of draws selected.
func (s Selection) Len() (n int) {
	for k, i := range s.Chains {
		n += max(s.record.Chains[i].Len-s.From[k]+s.Stride-1, 0) / s.Stride
	}
	return n
}

// Whole reports whether every draw asked for is selected.
func (s Selection) Whole() bool { return s.Stride == 1 && !s.Partial }

// LogDensities returns the log density at each selected draw. It is for mixwell's own runs, whose rows end with it.
func (s Selection) LogDensities() [][]float64 { return s.Values(s.record.width-1, nil) }

// Values returns one variable's draws, chain by chain, reusing the given buffers.
func (s Selection) Values(v int, buffers [][]float64) [][]float64 {
	if len(buffers) != len(s.Chains) {
		buffers = make([][]float64, len(s.Chains))
	}
	for k, i := range s.Chains {
		if c := &s.record.Chains[i]; s.recent && c.stride > 1 {
			buffers[k] = c.recent.column(buffers[k][:0], v, s.From[k], 1)
		} else {
			buffers[k] = c.kept.column(buffers[k][:0], v, s.From[k]/c.stride, s.Stride/c.stride)
		}
	}
	return buffers
}
