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

// dealer puts each row in its chain, by one layout.
type dealer struct {
	*layout
	variables []variable
	out       format.Output
	file      string // for notes

	// sources says where a row has each variable, for each chain that stands side by side.
	sources    [][]source
	chainSlots []int
	weight     int
	chains     []*chain
	byKey      map[string]*chain // the chain that now takes each key's rows
	key        []byte
	latest     *chain

	rows    int
	waiting int   // values that have not been flushed
	joins   int   // times that the header has come again
	broken  error // the fault in the line before, unless this one forgives it
	gaps    int
}

// source is a variable's slot in a row, and the scale of the number there.
type source struct {
	slot  int
	scale float64
}

// chain is one chain's draws that have not been flushed, and what it has had so far.
type chain struct {
	format.Chain
	block      draws.Block
	length     int
	joins      int // the dealer's, at the chain's latest row
	iterations iterations
}

func newDealer(l *layout, variables []variable, file string, out format.Output) *dealer {
	d := &dealer{layout: l, variables: variables, file: file, out: out, byKey: map[string]*chain{}}
	for _, i := range l.having(asChain) {
		d.chainSlots = append(d.chainSlots, l.columns[i].slot)
	}
	d.sources = make([][]source, len(variables[0].columns))
	for _, v := range variables {
		for side, i := range v.columns {
			d.sources[side] = append(d.sources[side], source{l.columns[i].slot, l.columns[i].scale})
		}
	}
	d.weight = slices.IndexFunc(l.columns, func(c column) bool { return c.role == asWeight })
	return d
}

// dealsLike reports whether another layout would give the same draws, and the same account of them.
func (d *dealer) dealsLike(other *layout) bool {
	sameRole := func(a, b column) bool { return a.role == b.role }
	return slices.EqualFunc(d.columns, other.columns, sameRole) &&
		d.writer == other.writer && d.tentative == other.tentative &&
		d.walkers == other.walkers && d.iteration == other.iteration &&
		d.statistics == other.statistics
}

func (d *dealer) mark(marks ...mark) error {
	for _, m := range marks {
		switch {
		case m.kind == headerAgain:
			d.joins++
		case m.kind == brokenLine && !d.resumes:
			return m.err
		case m.kind == brokenLine:
			d.broken = m.err
		case m.kind == warmupEnded && d.latest != nil && d.latest.joins == d.joins:
			d.out.EndWarmup(d.latest.Chain, d.latest.length)
		}
	}
	return nil
}

// value returns what a row has in a column, or NaN if the table lacks that column.
func (l *layout) value(row []float64, column int) float64 {
	if column == none {
		return math.NaN()
	}
	return row[l.columns[column].slot]
}

func (d *dealer) deal(row []float64, line int) error {
	for side := range d.sources {
		if d.padded && d.isPadding(row, side) {
			d.out.Note("Rows with no draws in them are left out.")
			continue
		}
		c, err := d.chainFor(row, side, line)
		if err != nil {
			return err
		}
		if err := d.add(c, row, side, line); err != nil {
			return err
		}
	}
	d.rows++
	const mostWaiting = 1 << 17
	if d.waiting > mostWaiting {
		d.flush()
	}
	return nil
}

func (d *dealer) isPadding(row []float64, side int) bool {
	return !slices.ContainsFunc(d.sources[side], func(s source) bool { return !math.IsNaN(row[s.slot]) })
}

func (d *dealer) add(c *chain, row []float64, side, line int) error {
	weight := 1.0
	if d.weight != none {
		weight = d.value(row, d.weight)
		if err := checkWeight(weight); err != nil {
			return d.errorIn(line, d.weight, err)
		}
		c.block.Weights = append(c.block.Weights, int(weight))
	}
	for _, s := range d.sources[side] {
		c.block.Values = append(c.block.Values, row[s.slot]*s.scale)
	}
	if d.energetic() {
		c.block.Moves = append(c.block.Moves, d.move(row))
	}
	c.length += int(weight)
	c.joins, d.latest = d.joins, c
	d.waiting += len(d.variables)
	return nil
}

func checkWeight(weight float64) error {
	switch {
	case !(weight >= 0 && weight <= MaxWeight):
		return fmt.Errorf("a weight must be from 0 to %d, not %g", MaxWeight, weight)
	case !isWhole(weight):
		return fmt.Errorf("the weight %g is fractional, as after importance or nested sampling, "+
			"so the rows are not a Markov chain", weight)
	}
	return nil
}

// chainFor returns the chain that a row belongs to, which may be a new one.
func (d *dealer) chainFor(row []float64, side, line int) (*chain, error) {
	// Walkers take turns by the row, and chains that stand side by side within it.
	turn := side + d.rows%max(d.walkers, 1)
	d.key = binary.LittleEndian.AppendUint32(d.key[:0], uint32(turn))
	for _, slot := range d.chainSlots {
		d.key = binary.LittleEndian.AppendUint64(d.key, math.Float64bits(row[slot]))
	}
	c := d.byKey[string(d.key)]
	if c == nil || d.startsAgain(c, row) {
		if c != nil {
			d.out.Note("A new chain begins wherever " + d.restartSign() + ".")
		}
		if len(d.chains) == format.MaxChains {
			return nil, fmt.Errorf("line %d: there are more than the limit of %d chains", line, format.MaxChains)
		}
		c = &chain{Chain: format.Chain{Index: len(d.chains), Label: d.labelOf(row, side)}}
		d.chains, d.byKey[string(d.key)] = append(d.chains, c), c
	}
	if d.iteration == none {
		return c, nil
	}
	return c, d.place(c, d.value(row, d.iteration), line)
}

// startsAgain reports whether a row begins another run, under the labels of the one before.
func (d *dealer) startsAgain(c *chain, row []float64) bool {
	joined := c.joins != d.joins
	if d.iteration == none {
		return joined
	}
	iteration := d.value(row, d.iteration)
	if iteration <= c.iterations.first() {
		return c.length > 1
	}
	return joined && !d.resumes && iteration <= c.iterations.last()
}

func (d *dealer) restartSign() string {
	if d.iteration == none {
		return "the header comes again"
	}
	return d.heading(d.iteration) + " starts again"
}

func (d *dealer) labelOf(row []float64, side int) string {
	if d.sideBySide != nil {
		_, number := splitSideBySide(d.columns[d.variables[0].columns[side]].name)
		return number
	}
	for i := range d.columns {
		if c := &d.columns[i]; c.role == asChain {
			return c.label(row[c.slot])
		}
	}
	return ""
}

// flush hands over the draws that have been dealt.
func (d *dealer) flush() {
	for _, c := range d.chains {
		if len(c.block.Values) > 0 {
			d.out.Add(c.Chain, c.block)
			c.block = draws.Block{Values: make([]float64, 0, len(c.block.Values)*9/8)}
		}
	}
	d.waiting = 0
}

func (d *dealer) finish() error {
	d.flush()
	return d.broken
}

// errorIn places an error at a cell.
func (l *layout) errorIn(line, column int, err error) error {
	if l.columns[column].unnamed {
		return fmt.Errorf("line %d, column %d: %w", line, column+1, err)
	}
	return fmt.Errorf("line %d, column %d (%s): %w", line, column+1, l.columns[column].name, err)
}
