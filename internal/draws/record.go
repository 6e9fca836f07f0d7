// Package draws stores the draws of a run in bounded memory. Estimates and panes read only this.
//
// Every draw is kept up to a cap. Beyond that the draws are evenly thinned, and the latest ones
// are also kept unthinned. Every draw, kept or not, updates summaries of fixed size.
package draws

import (
	"math"
	"slices"
	"strconv"

	"mixwell/kde"
)

// Capacity caps the draws that are kept before thinning begins. The zero Capacity keeps them all.
type Capacity struct {
	Values int // numbers, over all chains and variables
	Draws  int // over all chains
}

func (c Capacity) isLimited() bool { return c != Capacity{} }

const (
	maxTotals  = 2048 // the most chains × variables for which totals are kept
	maxStreams = 4    // the most variables for which density streams are kept
)

// Record holds the chains of one run.
type Record struct {
	Names []string // of the variables
	// Statistics names the columns that follow the variables in each row, and say how the sampler
	// fared. They can be shown as variables are, but no verdict depends on their mixing.
	Statistics []string
	// LogDensities marks the variables that are a log posterior or a part of one. It may be nil.
	LogDensities []bool
	Chains       []Chain
	// Energetic is set for a gradient sampler, whose moves have energies and divergences.
	Energetic bool
	// Walkers is set if the chains are those of an ensemble, and so depend on one another.
	Walkers bool

	width      int // of a row
	blockWidth int // of a row of a block's Values, which may lack some of the statistics
	capacity   Capacity
	// totalsValid is set while the chains' moments and the streams
	// cover exactly the draws after warm-up.
	totalsValid bool
	streams     []*kde.Stream // for each variable, over all chains; may be nil
	scratch     []float64     // for one column of a block
	joined      []float64     // for a block's rows, with their statistics
}

// New returns an empty record. Each row has width values, of which the named ones come first.
func New(names []string, width, chains int, capacity Capacity) *Record {
	return NewWithStatistics(names, nil, width, chains, capacity)
}

func (r *Record) resetStreams() {
	r.streams = nil
	if !r.totalsValid || len(r.Names) > maxStreams {
		return
	}
	for range r.Names {
		r.streams = append(r.streams, new(kde.Stream))
	}
}

// invalidateTotals makes all later estimates come from the kept draws.
func (r *Record) invalidateTotals() {
	r.totalsValid = false
	r.streams = nil
}

// Grow adds empty chains until there are n.
func (r *Record) Grow(n int) {
	totalled := r.columnsWithTotals(n)
	for len(r.Chains) < n {
		c := Chain{
			Label:    strconv.Itoa(len(r.Chains) + 1),
			kept:     weightedTable{table: newTable(r.width, 0)},
			stride:   1,
			recent:   newTable(r.width, 0),
			energies: newTable(1, 0),
		}
		if totalled > 0 {
			empty := totals{band: newBand(), last: math.NaN()}
			c.totals = slices.Repeat([]totals{empty}, totalled)
		} else {
			r.invalidateTotals()
		}
		r.Chains = append(r.Chains, c)
	}
}

// limits returns how many draws each chain may keep: from the whole run, and from its end.
func (r *Record) limits() (kept, recent int) {
	const (
		unlimited    = math.MaxInt / 4 // small enough to double without overflow
		usefulDraws  = 1024            // a chain keeps this many even beyond the capacity,
		usefulInAll  = 32 * 1024       // or fewer, if the chains have this many between them,
		maxAllValues = 48_000_000      // or if the record would hold more values than this
		minDraws     = 16              // a chain keeps this many in any case
		maxRecent    = 1 << 14
	)
	if !r.capacity.isLimited() {
		return unlimited, 0
	}
	chains := max(len(r.Chains), 1)
	valuesPerDraw := chains * r.blockWidth
	kept = min(r.capacity.Values/valuesPerDraw, r.capacity.Draws/chains)
	kept = max(kept, min(usefulDraws, max(usefulInAll/chains, Shown)))
	kept = min(kept, maxAllValues/valuesPerDraw)
	kept = max(kept, minDraws)
	return kept, min(kept/2, maxRecent)
}

// MostShown returns how many of each chain's latest draws can always be shown.
func (r *Record) MostShown() int {
	if _, recent := r.limits(); recent > 0 {
		return min(recent, Shown)
	}
	return Shown
}

// Add takes the next draws of a chain. It keeps no reference to the block.
func (r *Record) Add(chain int, b Block) {
	c := &r.Chains[chain]
	b.Values = r.wholeRows(b)
	if b.Weights != nil {
		r.addWeighted(c, b)
		return
	}
	n := len(b.Values) / r.width
	c.moves = appendLatest(c.moves, b.Moves, Shown)
	if len(b.Proposals) > 0 {
		proposedDraws := min(n, Shown)
		limit := Shown * len(b.Proposals) / proposedDraws // the values in Shown rows
		c.proposals = appendLatest(c.proposals, b.Proposals, limit)
	}

	warmupLeft := c.Warmup - c.Len
	if warmupLeft <= 0 || warmupLeft >= n {
		r.addRows(c, b.Values, b.Moves)
		return
	}
	// Warm-up ends inside this block.
	warmupValues := warmupLeft * r.width
	warmupMoves := min(warmupLeft, len(b.Moves))
	r.addRows(c, b.Values[:warmupValues], b.Moves[:warmupMoves])
	r.addRows(c, b.Values[warmupValues:], b.Moves[warmupMoves:])
}

// addRows takes draws that are all in warm-up, or all after it.
func (r *Record) addRows(c *Chain, values []float64, moves []Move) {
	keptLimit, recentLimit := r.limits()
	if c.Len == c.Warmup {
		c.Tally = Tally{}
	}
	if r.Energetic {
		c.tallyGradientMoves(moves, values, keptLimit)
	} else {
		c.tallyMoves(moves)
	}
	c.keep(values, keptLimit)
	if c.stride > 1 {
		c.recent.addLatest(values, recentLimit)
	}
	for v := range c.totals {
		r.addToTotals(c, v, r.column(values, v))
	}
	c.Len += len(values) / r.width
}

// column returns one variable's values from some rows. The result is valid until the next call.
func (r *Record) column(values []float64, v int) []float64 {
	n := len(values) / r.width
	column := slices.Grow(r.scratch[:0], n)[:n]
	for i := range column {
		column[i] = values[i*r.width+v]
	}
	r.scratch = column
	return column
}

// addToTotals adds a chain's next draws of one variable to the summaries of fixed size.
// Only the band takes draws from warm-up.
func (r *Record) addToTotals(c *Chain, v int, draws []float64) {
	t := &c.totals[v]
	t.band.add(draws)
	if !r.totalsValid || c.Len < c.Warmup || len(draws) == 0 {
		return
	}
	t.sinceChange = t.sinceChange.Join(MomentsOf(draws))
	if v < len(r.streams) {
		r.streams[v].AddChain(t.last, draws)
	}
	t.last = draws[len(draws)-1]
}

// MarkChange notes a change of setting: acceptance, ESS and R-hat count from here.
func (r *Record) MarkChange() {
	for i := range r.Chains {
		c := &r.Chains[i]
		c.Since = c.Len
		c.Tally = Tally{}
		c.resetEventCounts()
		for v := range c.totals {
			t := &c.totals[v]
			t.beforeChange = t.beforeChange.Join(t.sinceChange)
			t.sinceChange = Moments{}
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
		for v := range c.totals {
			c.totals[v].beforeChange = Moments{}
			c.totals[v].last = math.NaN()
		}
	}
}

// SetWarmup moves the end of a chain's warm-up. If that moves any draw already taken
// into or out of warm-up, all later estimates come from the kept draws.
func (r *Record) SetWarmup(chain, n int) {
	c := &r.Chains[chain]
	if min(n, c.Len) != min(c.Warmup, c.Len) {
		r.invalidateTotals()
		c.resetEventCounts()
	}
	c.Warmup = n
}

// Truncate drops a chain's draws from number n on.
func (r *Record) Truncate(chain, n int) {
	c := &r.Chains[chain]
	if n >= c.Len {
		return
	}
	c.Len = n
	c.kept.truncate(divideUp(n, c.stride))
	c.recent.truncate(n)
	for v := range c.totals {
		c.totals[v].band.truncate(n)
	}
	c.moves = nil
	c.energies.truncate(n)
	c.saturations.truncate(n)
	c.divergences.truncate(n)
	c.divergentRows = nil
	r.invalidateTotals()
}

// Clone returns a copy that later draws do not touch. It shares the stored draws, so it is cheap.
func (r *Record) Clone() *Record {
	clone := *r
	clone.scratch = nil
	clone.joined = nil
	clone.Chains = make([]Chain, len(r.Chains))
	for i := range r.Chains {
		clone.Chains[i] = r.Chains[i].clone()
	}
	clone.streams = slices.Clone(r.streams)
	for v, stream := range r.streams {
		clone.streams[v] = stream.Clone()
	}
	return &clone
}

// Footprint estimates the bytes that only a clone still holds, once the run has moved on.
func (r *Record) Footprint() int {
	const (
		valueBytes  = 8
		bucketBytes = 5 * valueBytes
		moveBytes   = 48 // with its proposal
		streamBytes = 100 << 10
		// The kept draws and the bands are shared with other clones until they
		// are next halved, so only one part in this many is counted.
		sharing = 4
	)
	bytes := streamBytes * len(r.streams)
	for i := range r.Chains {
		c := &r.Chains[i]
		rows := c.recent.rows() + c.kept.rows()/sharing
		bytes += valueBytes * r.width * rows
		bytes += valueBytes * c.energies.rows()
		bytes += bucketBytes * maxBuckets / sharing * len(c.totals)
		bytes += moveBytes * Shown
	}
	return bytes
}
