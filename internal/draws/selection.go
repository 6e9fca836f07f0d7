package draws

import "mixwell/internal/numeric"

// Selection is evenly spaced draws from each chain that has any in the range asked for.
type Selection struct {
	Chains []int // the indices of those chains in the record
	From   []int // for each of them, the number of its first selected draw
	Stride int
	// Partial is set if the selection starts later than was asked.
	Partial bool

	record   *Record
	isLatest bool // it was made by Latest
}

// AfterWarmup returns the first draw that estimates use. Pass it to Select, Thinned
// or Latest. For diagnostics, pass (*Chain).Start instead.
func AfterWarmup(c *Chain) int { return c.Warmup }

// Select picks the best draws that are still held, starting at from(chain) in each chain.
// That is all of them if possible. Otherwise it is the thinned draws, unless the latest
// unthinned ones far outnumber those.
func (r *Record) Select(from func(*Chain) int) Selection {
	const farMore = 8
	thinned := r.Thinned(from, 1)
	if thinned.Stride == 1 {
		return thinned
	}
	latest := r.Latest(from)
	if !latest.Partial || latest.Len() > farMore*thinned.Len() {
		return latest
	}
	return thinned
}

// Thinned selects draws from the whole run, starting at from(chain) in each chain.
// Their stride is at least minStride.
func (r *Record) Thinned(from func(*Chain) int, minStride int) Selection {
	// Strides are powers of two, so a multiple of the largest is a multiple of them all.
	keptStride := 1
	for i := range r.Chains {
		c := &r.Chains[i]
		keptStride = max(keptStride, c.stride)
		minStride = max(minStride, divideUp(c.Len, r.maxSelected(c)))
	}
	s := Selection{record: r, Stride: numeric.RoundUp(minStride, keptStride)}
	for i := range r.Chains {
		c := &r.Chains[i]
		if first := from(c); first < c.Len {
			s.addChain(i, numeric.RoundUp(first, s.Stride))
		}
	}
	return s
}

// Latest selects the unthinned draws at the end of each chain, starting no earlier
// than from(chain).
func (r *Record) Latest(from func(*Chain) int) Selection {
	s := Selection{record: r, Stride: 1, isLatest: true}
	for i := range r.Chains {
		c := &r.Chains[i]
		firstWanted := from(c)
		if firstWanted >= c.Len {
			continue
		}
		firstAvailable := max(c.Recent(), c.Len-r.maxSelected(c))
		s.addChain(i, max(firstWanted, firstAvailable))
		if firstAvailable > firstWanted {
			s.Partial = true
		}
	}
	return s
}

func (s *Selection) addChain(chain, firstDraw int) {
	s.Chains = append(s.Chains, chain)
	s.From = append(s.From, firstDraw)
}

// Len returns the number of draws selected.
func (s Selection) Len() int {
	total := 0
	for k, chain := range s.Chains {
		remaining := max(s.record.Chains[chain].Len-s.From[k], 0)
		total += divideUp(remaining, s.Stride)
	}
	return total
}

// Whole reports whether every draw asked for is selected.
func (s Selection) Whole() bool { return s.Stride == 1 && !s.Partial }

// LogDensities returns the log density at each selected draw.
// It is only for mixwell's own runs, whose values end with the log density.
func (s Selection) LogDensities() [][]float64 { return s.Values(s.record.blockWidth-1, nil) }

// Values returns one variable's draws, chain by chain. It reuses the buffers, which may be nil.
func (s Selection) Values(v int, buffers [][]float64) [][]float64 {
	if len(buffers) != len(s.Chains) {
		buffers = make([][]float64, len(s.Chains))
	}
	for k, chain := range s.Chains {
		c := &s.record.Chains[chain]
		empty := buffers[k][:0]
		if s.isLatest && c.stride > 1 {
			buffers[k] = c.recent.appendColumn(empty, v, s.From[k], 1)
		} else {
			buffers[k] = c.kept.appendColumn(empty, v, s.From[k]/c.stride, s.Stride/c.stride)
		}
	}
	return buffers
}

// divideUp returns n/by, rounded up.
func divideUp(n, by int) int { return (n + by - 1) / by }
