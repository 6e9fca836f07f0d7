package text

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// MaxWeight is the limit on the draws that one row may stand for.
const MaxWeight = 100_000

// router sends each row to its chain, according to one layout.
//
// A row usually holds one draw. If the chains stand side by side, it holds one for each of them.
// The cells that make up one draw are called a side of the row.
type router struct {
	*layout
	chosenColumns
	out      format.Output
	fileName string // for notes

	sides        [][]scaledSlot // for each side, where each variable is in a row
	chainSlots   []int          // the slots of the columns that label the chains
	weightColumn int            // or noColumn

	chains      []*chain
	chainByKey  map[string]*chain // the chain that now takes the rows with each key; see chainKey
	keyBuffer   []byte
	latestChain *chain // the one that took the latest draw

	rowCount        int   // the rows routed so far
	unflushedValues int   // the values in all the chains' blocks
	headerRepeats   int   // how often the header has come again so far
	brokenLineErr   error // set after a brokenLine, until the next row shows a resumed run
	gapsNoted       int
}

// scaledSlot is a variable's slot in a row, and the scale to multiply the number there by.
type scaledSlot struct {
	slot  int
	scale float64
}

// chain is what the router knows of one chain.
type chain struct {
	format.Chain
	block         draws.Block // the draws that have not been flushed
	length        int         // all its draws, flushed or not
	headerRepeats int         // the router's count when the chain took its latest row
	iterations    iterationHistory
}

func newRouter(l *layout, chosen chosenColumns, fileName string, out format.Output) *router {
	r := &router{
		layout:        l,
		chosenColumns: chosen,
		out:           out,
		fileName:      fileName,
		sides:         make([][]scaledSlot, len(chosen.variables[0].columns)),
		weightColumn:  noColumn,
		chainByKey:    map[string]*chain{},
	}
	for _, v := range chosen.variables {
		for side, i := range v.columns {
			c := &l.columns[i]
			r.sides[side] = append(r.sides[side], scaledSlot{slot: c.slot, scale: c.scale})
		}
	}
	for _, i := range l.withRole(roleChain) {
		r.chainSlots = append(r.chainSlots, l.columns[i].slot)
	}
	if weights := l.withRole(roleWeight); len(weights) > 0 {
		r.weightColumn = weights[0]
	}
	return r
}

// applyMarkers takes the markers that come before the next row.
func (r *router) applyMarkers(markers []marker) error {
	for _, m := range markers {
		switch m.kind {
		case headerRepeated:
			r.headerRepeats++
		case brokenLine:
			if !r.mayResume {
				return m.err
			}
			r.brokenLineErr = m.err
		case warmupEnded:
			// After a repeated header, the marker is about a chain that has had no rows yet.
			if c := r.latestChain; c != nil && !r.headerRepeatedSince(c) {
				r.out.EndWarmup(c.Chain, c.length)
			}
		}
	}
	return nil
}

// headerRepeatedSince reports whether the header has come again since a chain's latest row.
func (r *router) headerRepeatedSince(c *chain) bool { return c.headerRepeats != r.headerRepeats }

// route adds each draw in a row to its chain. The line number is for messages.
func (r *router) route(row []float64, line int) error {
	const maxUnflushedValues = 1 << 17
	for side := range r.sides {
		if r.mayHavePadding && r.isAllMissing(row, side) {
			r.out.Note("Rows with no draws in them are left out.")
			continue
		}
		c, err := r.chainFor(row, side, line)
		if err != nil {
			return err
		}
		if r.iteration != noColumn {
			if err := r.recordIteration(c, r.valueAt(row, r.iteration), line); err != nil {
				return err
			}
		}
		if err := r.addDraw(c, row, side, line); err != nil {
			return err
		}
	}
	r.rowCount++
	if r.unflushedValues > maxUnflushedValues {
		r.flush()
	}
	return nil
}

func (r *router) isAllMissing(row []float64, side int) bool {
	hasValue := func(s scaledSlot) bool { return !math.IsNaN(row[s.slot]) }
	return !slices.ContainsFunc(r.sides[side], hasValue)
}

func (r *router) addDraw(c *chain, row []float64, side, line int) error {
	weight := 1.0
	if r.weightColumn != noColumn {
		weight = r.valueAt(row, r.weightColumn)
		if err := checkWeight(weight); err != nil {
			return r.errorAt(line, r.weightColumn, err)
		}
		c.block.Weights = append(c.block.Weights, int(weight))
	}
	for _, s := range r.sides[side] {
		c.block.Values = append(c.block.Values, row[s.slot]*s.scale)
	}
	for _, column := range r.keptStatistics {
		c.block.Statistics = append(c.block.Statistics, r.valueAt(row, column))
	}
	if r.statistics.energetic() {
		c.block.Moves = append(c.block.Moves, r.moveOf(row))
	}
	c.length += int(weight)
	c.headerRepeats = r.headerRepeats
	r.latestChain = c
	r.unflushedValues += len(r.variables) + len(r.keptStatistics)
	return nil
}

func checkWeight(weight float64) error {
	if math.IsNaN(weight) || weight < 0 || weight > MaxWeight {
		return fmt.Errorf("a weight must be from 0 to %d, not %g", MaxWeight, weight)
	}
	if !isWhole(weight) {
		return fmt.Errorf("the weight %g is fractional, as after importance or nested sampling, "+
			"so the rows are not a Markov chain", weight)
	}
	return nil
}

// chainFor returns the chain that one side of a row belongs to, which may be a new chain.
func (r *router) chainFor(row []float64, side, line int) (*chain, error) {
	key := r.chainKey(row, side)
	if c := r.chainByKey[string(key)]; c != nil {
		if !r.startsNewChain(c, row) {
			return c, nil
		}
		r.out.Note("A new chain begins wherever " + r.newChainSign() + ".")
	}
	if len(r.chains) == format.MaxChains {
		return nil, fmt.Errorf("line %d: there are more than the limit of %d chains",
			line, format.MaxChains)
	}
	c := &chain{Chain: format.Chain{Index: len(r.chains), Label: r.chainLabel(row, side)}}
	r.chains = append(r.chains, c)
	r.chainByKey[string(key)] = c
	return c, nil
}

// chainKey encodes all that tells chains apart: the walker or the side, and the values in the
// chain columns. The key is valid until the next call.
func (r *router) chainKey(row []float64, side int) []byte {
	walker := r.rowCount % max(r.walkers, 1)
	// A table never has both walkers and several sides, so one number serves for either.
	key := binary.LittleEndian.AppendUint32(r.keyBuffer[:0], uint32(side+walker))
	for _, slot := range r.chainSlots {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(row[slot]))
	}
	r.keyBuffer = key
	return key
}

// startsNewChain reports whether a row begins a new chain, although it has the same key as c.
func (r *router) startsNewChain(c *chain, row []float64) bool {
	afterHeader := r.headerRepeatedSince(c)
	if r.iteration == noColumn {
		return afterHeader
	}
	iteration := r.valueAt(row, r.iteration)
	if iteration <= c.iterations.first() {
		return c.length > 1 // after just one draw, the row repeats it or is out of order
	}
	return afterHeader && !r.mayResume && iteration <= c.iterations.last()
}

// newChainSign says, for a note, what startsNewChain goes by.
func (r *router) newChainSign() string {
	if r.iteration == noColumn {
		return "the header comes again"
	}
	return r.displayName(r.iteration) + " starts again"
}

// chainLabel returns what the file calls the chain of one side of a row, if anything.
func (r *router) chainLabel(row []float64, side int) string {
	if r.sideBySide != nil {
		firstColumn := r.sideBySide[0][side]
		_, label := splitChainFromHeading(r.columns[firstColumn].name)
		return label
	}
	for i := range r.columns {
		if c := &r.columns[i]; c.role == roleChain {
			return c.label(row[c.slot])
		}
	}
	return ""
}

// flush gives the Output every chain's new draws.
func (r *router) flush() {
	for _, c := range r.chains {
		size := len(c.block.Values)
		if size == 0 {
			continue
		}
		r.out.Add(c.Chain, c.block)
		// The next block is likely to be about as large.
		c.block = draws.Block{Values: make([]float64, 0, size+size/8)}
	}
	r.unflushedValues = 0
}

// finish flushes at the end of the file. It returns an error if the last line was broken.
func (r *router) finish() error {
	r.flush()
	return r.brokenLineErr
}
