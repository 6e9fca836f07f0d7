// Package draws is the bounded record of a run: all that estimates and panes read.
//
// Draws are kept whole up to a cap and evenly thinned beyond it, with the latest
// always whole. Every draw, kept or not, updates summaries of fixed size.
package draws

import (
	"math"
	"slices"
	"strconv"

	"mixwell/kde"
)

// Capacity caps the draws kept whole. The zero Capacity keeps them all.
type Capacity struct {
	Values int // numbers, over all chains and variables
	Draws  int // over all chains
}

const (
	mostTracked  = 2048 // chains × variables with a band and moments
	mostStreamed = 4    // variables with a streaming density
)

// Record holds the chains of one run.
type Record struct {
	Names  []string
	Chains []Chain
	// Energetic is set if the moves have energies and divergences.
	Energetic bool

	width    int
	capacity Capacity
	// exact is set while the moments and streams hold just the draws after warm-up.
	exact   bool
	streams []*kde.Stream
	column  []float64 // scratch
}

// New returns an empty record. Each row has width values, of which the named ones come first.
func New(names []string, width, chains int, capacity Capacity) *Record {
	r := &Record{Names: names, width: width, capacity: capacity, exact: capacity != Capacity{}}
	r.resetStreams()
	r.Grow(chains)
	return r
}

func (r *Record) resetStreams() {
	r.streams = nil
	for v := 0; r.exact && len(r.Names) <= mostStreamed && v < len(r.Names); v++ {
		r.streams = append(r.streams, new(kde.Stream))
	}
}

// Grow adds empty chains until there are n.
func (r *Record) Grow(n int) {
	for len(r.Chains) < n {
		c := Chain{Label: strconv.Itoa(len(r.Chains) + 1), stride: 1}
		c.kept.table, c.recent, c.energies = newTable(r.width, 0), newTable(r.width, 0), newTable(1, 0)
		if r.capacity != (Capacity{}) && n*len(r.Names) <= mostTracked {
			c.tracks = slices.Repeat([]track{{band: newBand(), last: math.NaN()}}, len(r.Names))
		}
		r.Chains, r.exact = append(r.Chains, c), r.exact && c.tracks != nil
	}
}

// limits returns how many draws of each chain are kept over the whole run, and how many of the latest.
func (r *Record) limits() (kept, recent int) {
	const useful, ceiling, window = 1024, 48_000_000, 1 << 14
	if r.capacity == (Capacity{}) {
		return math.MaxInt / 4, 0
	}
	chains := len(r.Chains)
	kept = min(r.capacity.Values/(chains*r.width), r.capacity.Draws/chains)
	kept = max(min(max(kept, useful), ceiling/(chains*r.width)), 16)
	return kept, min(kept/2, window)
}

// Add takes the next draws of a chain. It keeps no reference to the block.
func (r *Record) Add(chain int, b Block) {
	c := &r.Chains[chain]
	if b.Weights != nil {
		r.addWeighted(c, b)
		return
	}
	n := len(b.Values) / r.width
	c.moves = latest(c.moves, b.Moves, Shown)
	if len(b.Proposals) > 0 {
		c.proposals = latest(c.proposals, b.Proposals, Shown*len(b.Proposals)/min(n, Shown))
	}
	if warm := c.Warmup - c.Len; warm > 0 && warm < n {
		r.add(c, b.Values[:warm*r.width], b.Moves[:min(warm, len(b.Moves))])
		b.Values, b.Moves = b.Values[warm*r.width:], b.Moves[min(warm, len(b.Moves)):]
	}
	r.add(c, b.Values, b.Moves)
}

// add takes draws that are all in warm-up, or all after it.
func (r *Record) add(c *Chain, values []float64, moves []Move) {
	kept, recent := r.limits()
	if c.Len == c.Warmup {
		c.Tally = Tally{}
	}
	if r.Energetic {
		c.countEnergetic(moves, values, kept)
	} else {
		c.count(moves)
	}
	c.keep(values, kept)
	if recent > 0 {
		c.recent.addLatest(values, recent)
	}
	n := len(values) / r.width
	for v := range c.tracks {
		r.column = slices.Grow(r.column[:0], n)[:n]
		for i := range r.column {
			r.column[i] = values[i*r.width+v]
		}
		t := &c.tracks[v]
		t.add(r.column)
		if r.exact && c.Len >= c.Warmup && n > 0 {
			t.current = t.current.Join(MomentsOf(r.column))
			if r.streams != nil {
				r.streams[v].AddChain(t.last, r.column)
			}
			t.last = r.column[n-1]
		}
	}
	c.Len += n
}

// MarkChange notes a change of setting: acceptance, ESS and R-hat count from here.
func (r *Record) MarkChange() {
	for i := range r.Chains {
		c := &r.Chains[i]
		c.Since, c.Tally = c.Len, Tally{}
		c.divergences.count, c.saturations.count = 0, 0
		for v := range c.tracks {
			t := &c.tracks[v]
			t.earlier, t.current = t.earlier.Join(t.current), Moments{}
		}
	}
}

// EndWarmup treats every draw so far as warm-up.
func (r *Record) EndWarmup() {
	r.MarkChange()
	r.resetStreams()
	for i := range r.Chains {
		c := &r.Chains[i]
		c.Warmup = c.Len
		for v := range c.tracks {
			c.tracks[v].earlier, c.tracks[v].last = Moments{}, math.NaN()
		}
	}
}

// SetWarmup moves the end of a chain's warm-up. If that changes the standing of
// draws already taken, estimates come from the kept draws from then on.
func (r *Record) SetWarmup(chain, n int) {
	c := &r.Chains[chain]
	if min(n, c.Len) != min(c.Warmup, c.Len) {
		r.exact, r.streams = false, nil
		c.divergences.count, c.saturations.count = 0, 0
	}
	c.Warmup = n
}

// Truncate drops a chain's draws from number n on.
func (r *Record) Truncate(chain, n int) {
	c := &r.Chains[chain]
	if n >= c.Len {
		return
	}
	c.kept.truncate(divideUp(n, c.stride))
	c.recent.truncate(n)
	c.energies.truncate(n)
	for v := range c.tracks {
		c.tracks[v].truncate(n)
	}
	c.divergences.truncate(n)
	c.saturations.truncate(n)
	c.Len, c.moves, c.diverged = n, nil, nil
	r.exact, r.streams = false, nil
}

// Clone returns a copy that later draws do not touch. It shares the stored draws, so it is cheap.
func (r *Record) Clone() *Record {
	c := *r
	c.Chains, c.streams, c.column = make([]Chain, len(r.Chains)), slices.Clone(r.streams), nil
	for i := range r.Chains {
		c.Chains[i] = r.Chains[i].clone()
	}
	for v, stream := range r.streams {
		c.streams[v] = stream.Clone()
	}
	return &c
}

// Footprint estimates the bytes that a clone holds on to after the run has moved on.
func (r *Record) Footprint() int {
	const perStream, perTrack, perMoves = 100 << 10, 24 * mostBuckets / 4, 48 * Shown
	bytes := perStream * len(r.streams)
	for i := range r.Chains {
		c := &r.Chains[i]
		bytes += 8*r.width*(c.recent.end-c.recent.first+c.kept.end/4) + 8*(c.energies.end-c.energies.first) + perTrack*len(c.tracks) + perMoves
	}
	return bytes
}
