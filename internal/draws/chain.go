package draws

import "slices"

// Shown is how many of the latest moves and proposals are kept: enough for the widest screen.
const Shown = 512

// Tally counts a sampler's moves and their cost.
type Tally struct {
	Moves       int
	Evaluations int // of the density or its gradient
	// Accepted is the number of moves accepted. For a gradient sampler,
	// it is the sum of their probabilities of acceptance instead.
	Accepted float64
}

// Acceptance returns the share of proposals accepted. It is NaN before there are any.
func (t Tally) Acceptance() float64 { return t.Accepted / float64(t.Moves) }

// Chain is the record of one chain. Draws are numbered from 0, warm-up included.
type Chain struct {
	Label  string // its name in messages
	File   string // the file that it was read from, if there are several
	Len    int    // the number of draws so far
	Warmup int    // the draws before this one are in no estimate
	Since  int    // the first draw after the latest change of setting
	Tally         // of the draws from Start on, or of warm-up while that lasts

	kept   weightedTable // draws 0, stride, 2·stride and so on
	stride int           // 1 until the chain is thinned
	recent table         // the latest draws, unthinned, once the kept ones are thinned
	totals []totals      // for the first columns, or for none: see columnsWithTotals

	moves     []Move    // the latest
	proposals []float64 // the latest, row by row

	// These are only for a gradient sampler.
	energies      table     // the latest
	saturations   events    // the draws whose paths hit the depth limit
	divergences   events    // the draws whose paths diverged
	divergentRows []float64 // the values of the last few of those, row by row
}

// totals summarises every draw of one variable in a chain, including those lost to thinning.
type totals struct {
	band         band
	beforeChange Moments // from the end of warm-up to the latest change of setting
	sinceChange  Moments // of the draws after those
	last         float64 // the latest draw after warm-up, or NaN
}

// Start is the first draw that acceptance, ESS and R-hat count.
func (c *Chain) Start() int { return max(c.Warmup, c.Since) }

// Recent returns the number of the first draw after which none has been lost to thinning.
func (c *Chain) Recent() int {
	if c.stride == 1 {
		return 0
	}
	return c.recent.windowStart()
}

// Row returns the values of draw i, which must not be before Recent.
func (c *Chain) Row(i int) []float64 {
	if c.stride == 1 {
		return c.kept.draw(i)
	}
	return c.recent.row(i)
}

// Move returns how draw i came about, if that is still known.
func (c *Chain) Move(i int) (Move, bool) {
	firstKnown := c.Len - len(c.moves)
	if i < firstKnown {
		return Move{}, false
	}
	return c.moves[i-firstKnown], true
}

// Proposal returns the value proposed at draw i for variable v of dim, if that is still known.
func (c *Chain) Proposal(i, v, dim int) (float64, bool) {
	rowStart := len(c.proposals) - (c.Len-i)*dim
	if rowStart < 0 || v >= dim {
		return 0, false
	}
	return c.proposals[rowStart+v], true
}

// Divergences returns the numbers of the latest divergent draws from Start on.
// The count also includes any from Start on that are too old to be listed.
func (c *Chain) Divergences() (at []int, count int) {
	return c.divergences.from(c.Start())
}

// DivergenceOverview returns the numbers of the divergent draws from the whole run after warm-up.
// If there are over a thousand, one stands for all those within a pixel or so of it.
func (c *Chain) DivergenceOverview() []int {
	var overview []int
	for _, e := range c.divergences.overviewFrom(c.Warmup) {
		overview = append(overview, e.draw)
	}
	return overview
}

// Saturated returns how many paths from Start on were cut short by the depth limit.
func (c *Chain) Saturated() int {
	_, count := c.saturations.from(c.Start())
	return count
}

// Diverged returns one variable's values at the last few divergences from Start on.
func (c *Chain) Diverged(v int) []float64 {
	at, _ := c.Divergences()
	width := c.kept.width
	first := max(len(c.divergentRows)-len(at)*width, 0)
	var values []float64
	for row := range slices.Chunk(c.divergentRows[first:], width) {
		values = append(values, row[v])
	}
	return values
}

// Energies returns the latest energies from Start on.
func (c *Chain) Energies() []float64 {
	from := max(c.Start(), c.energies.windowStart())
	return c.energies.appendColumn(nil, 0, from, 1)
}

// keep stores those of the next rows that fall on the stride.
// It first doubles the stride as often as is needed to stay within the limit.
func (c *Chain) keep(values []float64, limit int) {
	width := c.kept.width
	n := len(values) / width
	if c.stride == 1 && c.Len+n > limit {
		c.recent = c.kept.table.clone() // until now, the kept draws have served as the latest too
	}
	for (c.Len+n)/c.stride > limit {
		c.doubleStride()
	}
	if c.stride == 1 {
		c.kept.add(values)
		return
	}
	nextToKeep := c.kept.end * c.stride
	for i := nextToKeep - c.Len; i < n; i += c.stride {
		c.kept.add(rowAt(values, i, width))
	}
}

// doubleStride drops every other kept draw.
func (c *Chain) doubleStride() {
	c.kept = c.kept.everyOtherDraw()
	c.stride *= 2
}

// tallyMoves counts the next moves of a sampler that has no energies.
func (c *Chain) tallyMoves(moves []Move) {
	var accepted, evaluations int
	for i := range moves {
		increment := 0 // in this form the test compiles without a branch
		if moves[i].Accepted {
			increment = 1
		}
		accepted += increment
		evaluations += int(moves[i].Evaluations)
	}
	c.Moves += len(moves)
	c.Evaluations += evaluations
	c.Accepted += float64(accepted)
}

// tallyGradientMoves counts the next moves of a gradient sampler, whose rows are in values.
// It also records their energies, divergences and saturations, of which it keeps about limit.
func (c *Chain) tallyGradientMoves(moves []Move, values []float64, limit int) {
	const maxDivergentValues = 1 << 12
	width := c.kept.width
	divergentLimit := max(maxDivergentValues/width, 1) * width // a whole number of rows
	afterWarmup := c.Len >= c.Warmup

	energies := make([]float64, len(moves))
	for i := range moves {
		move := &moves[i]
		energies[i] = move.Energy
		c.Moves++
		c.Evaluations += int(move.Evaluations)
		c.Accepted += move.AcceptStat()
		if move.Saturated {
			c.saturations.add(c.Len+i, limit, afterWarmup)
		}
		if move.Divergent {
			c.divergences.add(c.Len+i, limit, afterWarmup)
			c.divergentRows = appendLatest(c.divergentRows, rowAt(values, i, width), divergentLimit)
		}
	}
	c.energies.addLatest(energies, limit)
}

// resetEventCounts is for when Start has moved, so that the counts no longer begin there.
func (c *Chain) resetEventCounts() {
	c.divergences.count = 0
	c.saturations.count = 0
}

// clone returns a copy that shares the stored draws. Each shared
// slice is clipped, so that appending to it in the copy reallocates it.
func (c *Chain) clone() Chain {
	clone := *c
	clone.kept = c.kept.clone()
	clone.recent = c.recent.clone()
	clone.moves = slices.Clip(c.moves)
	clone.proposals = slices.Clip(c.proposals)
	clone.energies = c.energies.clone()
	clone.saturations = c.saturations.clone()
	clone.divergences = c.divergences.clone()
	clone.divergentRows = slices.Clip(c.divergentRows)
	clone.totals = slices.Clone(c.totals)
	for v := range clone.totals {
		band := &clone.totals[v].band
		band.full = slices.Clip(band.full)
	}
	return clone
}
