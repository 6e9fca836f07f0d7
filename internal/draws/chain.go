package draws

import (
	"slices"

	"mixwell/sampler"
)

// Move is how one draw came about.
type Move = sampler.Transition

// Shown is how many of the latest moves and proposals are kept: enough for the widest screen.
const Shown = 512

// Block is consecutive draws of one chain.
type Block struct {
	Values    []float64 // row by row
	Moves     []Move    // one for each row, or nil
	Proposals []float64 // rows of the variables, for the last few draws, or nil
	// Weights says how many draws each row stands for. It is nil in every block of a chain, or in none.
	Weights []int
}

// Draws returns how many draws a block of rows of that width holds.
func (b Block) Draws(width int) (n int) {
	if b.Weights == nil {
		return len(b.Values) / width
	}
	for _, weight := range b.Weights {
		n += weight
	}
	return n
}

// Tally counts how draws came about.
type Tally struct {
	Moves, Evaluations int
	Accepted           float64 // with energies, the summed chance of acceptance
}

// Chain is the record of one chain. Draws are numbered from 0, warm-up included.
type Chain struct {
	Label  string // its name in messages
	File   string // that it was read from, if there are several
	Len    int
	Warmup int // the draws before this one are in no estimate
	Since  int // the first draw after the latest change of setting
	Tally      // of the draws from Start on, or of warm-up while that lasts

	kept   runs // draws 0, stride, 2·stride and so on
	stride int
	recent table
	tracks []track // for each variable, unless there are too many

	moves       []Move
	proposals   []float64
	energies    table
	saturations events // of the limit on a path's depth
	divergences events
	diverged    []float64 // the rows of the last few
}

// track is what is known of every draw of a variable, kept or not.
type track struct {
	band
	earlier, current Moments // after warm-up: before the latest change, and since
	last             float64
}

// Start is the first draw that acceptance, ESS and R-hat count.
func (c *Chain) Start() int { return max(c.Warmup, c.Since) }

// Recent returns the number of the earliest draw from which every later one is at hand.
func (c *Chain) Recent() int {
	if c.stride == 1 {
		return 0
	}
	return c.recent.oldest()
}

// Row returns a draw from Recent on.
func (c *Chain) Row(i int) []float64 {
	if c.stride == 1 {
		return c.kept.draw(i)
	}
	return c.recent.row(i)
}

// Move returns how a draw came about, if that is still known.
func (c *Chain) Move(i int) (Move, bool) {
	if i -= c.Len - len(c.moves); i >= 0 {
		return c.moves[i], true
	}
	return Move{}, false
}

// Proposal returns what was proposed for one of dim variables at a draw, if that is still known.
func (c *Chain) Proposal(i, v, dim int) (float64, bool) {
	if at := len(c.proposals) - (c.Len-i)*dim; at >= 0 && v < dim {
		return c.proposals[at+v], true
	}
	return 0, false
}

// Divergences returns the numbers of the latest divergent draws from Start on, and how many there are in all.
func (c *Chain) Divergences() (at []int, count int) {
	return c.divergences.from(c.Start())
}

// Saturated returns how many paths from Start on were cut short by the depth limit.
func (c *Chain) Saturated() int {
	_, count := c.saturations.from(c.Start())
	return count
}

// Diverged returns one variable's values at the last few divergences from Start on.
func (c *Chain) Diverged(v int) (values []float64) {
	at, _ := c.Divergences()
	for row := range slices.Chunk(c.diverged[max(len(c.diverged)-len(at)*c.kept.width, 0):], c.kept.width) {
		values = append(values, row[v])
	}
	return values
}

// Energies returns the latest energies from Start on.
func (c *Chain) Energies() []float64 {
	return c.energies.column(nil, 0, max(c.Start(), c.energies.oldest()), 1)
}

// keep stores rows, and halves what is stored whenever it outgrows limit.
func (c *Chain) keep(values []float64, limit int) {
	width := c.kept.width
	n := len(values) / width
	for (c.Len+n)/c.stride > limit {
		c.kept, c.stride = c.kept.halved(), 2*c.stride
	}
	if c.stride == 1 {
		c.kept.add(values)
		return
	}
	for i := c.kept.end*c.stride - c.Len; i < n; i += c.stride {
		c.kept.add(values[i*width:][:width])
	}
}

func (c *Chain) count(moves []Move) {
	accepted, evaluations := 0, 0
	for i := range moves {
		step := 0
		if moves[i].Accepted {
			step = 1
		}
		accepted, evaluations = accepted+step, evaluations+int(moves[i].Evaluations)
	}
	c.Moves, c.Evaluations, c.Accepted = c.Moves+len(moves), c.Evaluations+evaluations, c.Accepted+float64(accepted)
}

// countEnergetic is count for a sampler that follows gradients.
func (c *Chain) countEnergetic(moves []Move, values []float64, keep int) {
	width := c.kept.width
	energies := make([]float64, len(moves))
	for i := range moves {
		move := &moves[i]
		energies[i] = move.Energy
		c.Moves, c.Evaluations, c.Accepted = c.Moves+1, c.Evaluations+int(move.Evaluations), c.Accepted+move.AcceptStat()
		if move.Saturated {
			c.saturations.add(c.Len+i, keep, c.Len >= c.Warmup)
		}
		if move.Divergent {
			const mostValues = 1 << 12
			c.divergences.add(c.Len+i, keep, c.Len >= c.Warmup)
			c.diverged = latest(c.diverged, values[i*width:][:width], max(mostValues/width, 1)*width)
		}
	}
	c.energies.addLatest(energies, keep)
}

func (c *Chain) clone() Chain {
	d := *c
	d.kept, d.recent, d.energies = c.kept.clone(), c.recent.clone(), c.energies.clone()
	d.moves, d.proposals = slices.Clip(c.moves), slices.Clip(c.proposals)
	d.saturations, d.divergences = c.saturations.clone(), c.divergences.clone()
	d.diverged = slices.Clip(c.diverged)
	d.tracks = slices.Clone(c.tracks)
	for v := range d.tracks {
		d.tracks[v].full = slices.Clip(d.tracks[v].full)
	}
	return d
}
