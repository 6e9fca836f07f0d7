package chainfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"mixwell/internal/draws"
	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// Limits on a chain file, besides those of package rows.
const (
	MaxChains = 1024
	MaxWeight = 100_000
)

var errOutOfOrder = errors.New("the table is not one row for each draw, in order: sort it, add a chain column, or reshape it if it is in long form")

// parser turns one file's rows into draws.
type parser struct {
	*layout
	table   *rows.Reader
	chains  map[string]*chainState
	latest  *chainState
	rows    int
	pending Event // what has been found since the last delivery
	row     []float64
	deliver func()
	// broken is the fault in the row before. It is forgiven if the next shows that the run was killed there and resumed.
	broken error
}

type chainState struct {
	part
	length     int
	iterations []stretch
}

// stretch is consecutive rows whose iterations rise in equal steps.
type stretch struct {
	row         int
	first, step float64
	last        float64
}

func (p *parser) readRows() error {
	p.table.OnComment = func(text string) {
		if p.onComment != nil {
			p.onComment(text, p)
		}
	}
	for {
		cells, err := p.table.Next()
		if errors.Is(err, io.EOF) {
			return p.broken
		}
		if err != nil {
			return err
		}
		switch err := p.readRow(cells); {
		case err == nil && p.table.Unended() && p.format != "table":
			p.note("The last line has no line end, so its last number may be cut short.")
		case err == nil:
		case p.table.RepeatsHeader(cells) && p.resumes:
		case p.table.RepeatsHeader(cells):
			return fmt.Errorf("line %d repeats the header, as if files had been joined: name each file by itself", p.table.Line)
		case p.broken != nil:
			return p.broken
		case errors.Is(err, errOutOfOrder):
			return err
		case p.table.Unended() && p.rows > 0 && len(cells) < p.width:
			p.note("The last line is cut short, and is left out.")
		case p.resumes && p.rows > 1:
			p.broken = err
		default:
			return err
		}
	}
}

func (p *parser) readRow(cells [][]byte) error {
	usable, err := p.usableCells(cells)
	if err != nil {
		return err
	}
	p.row = p.row[:0]
	for _, v := range p.variables {
		x := math.NaN()
		if v.column < usable {
			// An empty cell is how pandas writes NaN.
			if x, err = p.table.Cell(cells, v.column); err != nil && !rows.Blank(cells[v.column]) {
				return err
			} else if err != nil {
				x = math.NaN()
			}
		}
		p.row = append(p.row, x)
	}
	repeats, err := p.repeats(cells)
	if err != nil {
		return err
	}
	move, err := p.move(cells)
	if err != nil {
		return err
	}
	chain := p.chainFor(cells)
	if len(p.chains) > MaxChains {
		return p.table.ErrorIn(p.chain, fmt.Errorf("there are more than the limit of %d chains", MaxChains))
	}
	if err := p.place(chain, cells); err != nil {
		return err
	}
	for range repeats {
		if chain.block.Values = append(chain.block.Values, p.row...); p.energetic() {
			chain.block.Moves = append(chain.block.Moves, move)
		}
		if chain.length, p.rows = chain.length+1, p.rows+1; len(chain.block.Values) > 1<<18 {
			p.deliver()
		}
	}
	return nil
}

// usableCells checks a row's length, and returns how many of its cells are where the header says.
func (p *parser) usableCells(cells [][]byte) (int, error) {
	err := p.table.CheckWidth(cells, p.width)
	if len(cells) < p.width {
		err = fmt.Errorf("line %d has %s, but the table has %d columns", p.table.Line, words.Plural(len(cells), "cell"), p.width)
	}
	if err == nil || p.ragged == 0 || len(cells) < p.ragged {
		return p.width, err
	}
	p.note("Rows differ in length, so values that cannot be matched with a name are missing.")
	if p.lastVector {
		return min(len(cells), p.width), nil
	}
	return p.ragged, nil
}

func (p *parser) note(text string) {
	if n := len(p.pending.notes); n == 0 || p.pending.notes[n-1] != text {
		p.pending.notes = append(p.pending.notes, text)
	}
}

func (p *parser) repeats(cells [][]byte) (int, error) {
	if p.weight < 0 {
		return 1, nil
	}
	switch weight, err := p.table.Cell(cells, p.weight); {
	case err != nil:
		return 0, err
	case weight != math.Trunc(weight):
		return 0, p.table.ErrorIn(p.weight, fmt.Errorf("the weight %g is fractional, as after importance or nested sampling, so the rows are not a Markov chain", weight))
	case weight < 0 || weight > MaxWeight:
		return 0, p.table.ErrorIn(p.weight, fmt.Errorf("a weight must be from 0 to %d, not %g", MaxWeight, weight))
	default:
		return int(weight), nil
	}
}

func (l *layout) energetic() bool { return l.divergent >= 0 || l.energy >= 0 }

func (p *parser) move(cells [][]byte) (move draws.Move, err error) {
	if !p.energetic() {
		return move, nil
	}
	read := func(column int) float64 {
		if column < 0 || err != nil {
			return math.NaN()
		}
		var x float64
		x, err = p.table.Cell(cells, column)
		return x
	}
	if p.divergent >= 0 {
		if move.Divergent, err = strconv.ParseBool(string(cells[p.divergent])); err != nil {
			err = nil
			move.Divergent = read(p.divergent) > 0
		}
	}
	move.Energy, move.LogAccept = read(p.energy), math.Log(read(p.accepted))
	move.Saturated, move.Accepted = p.maxDepth > 0 && read(p.depth) >= float64(p.maxDepth), true
	return move, err
}

func (p *parser) chainFor(cells [][]byte) *chainState {
	var key []byte
	if p.chain >= 0 {
		key = bytes.TrimSpace(cells[p.chain])
	}
	if p.latest != nil && p.latest.key == string(key) {
		return p.latest
	}
	if p.latest = p.chains[string(key)]; p.latest == nil {
		p.latest = &chainState{part: part{key: string(key), order: len(p.chains), keep: -1}}
		p.chains[string(key)] = p.latest
	}
	return p.latest
}

// place notes the row's iteration. If that has come before, the run was resumed, and the rows from it on are dropped.
func (p *parser) place(c *chainState, cells [][]byte) error {
	if p.iteration < 0 {
		return nil
	}
	iteration, err := p.table.Cell(cells, p.iteration)
	if err == nil && math.IsNaN(iteration-iteration) {
		err = p.table.ErrorIn(p.iteration, errors.New("the iteration is missing"))
	}
	if err != nil {
		return err
	}
	if n := len(c.iterations); p.broken != nil {
		if n == 0 || iteration > c.iterations[n-1].last+c.iterations[n-1].step {
			return p.broken
		}
		p.broken = nil
		p.note("A half-written line, where the run was resumed, is left out.")
	}
	if n := len(c.iterations); n > 0 && iteration <= c.iterations[n-1].last {
		// In a table that no logger wrote as it stands, going back to the very start is the next chain.
		afresh := iteration <= c.iterations[0].first
		if !p.resumes || afresh && !p.table.Aligned() {
			return p.table.ErrorIn(p.iteration, fmt.Errorf("%g comes after %g, so %w", iteration, c.iterations[n-1].last, errOutOfOrder))
		}
		if afresh {
			p.note("The run began again from its first iteration: only the rows after that are read.")
		} else {
			p.note("The run was resumed: where iterations repeat, the later rows stand.")
		}
		c.rewind(iteration, len(p.variables))
	}
	if n := len(c.iterations); n > 0 {
		if s := &c.iterations[n-1]; s.first == s.last || iteration-s.last == s.step || !p.resumes {
			s.step, s.last = iteration-s.last, iteration
			return nil
		}
	}
	c.iterations = append(c.iterations, stretch{c.length, iteration, 1, iteration})
	return nil
}

func (c *chainState) rewind(iteration float64, width int) {
	length := 0
	for n := len(c.iterations); n > 0; n-- {
		if s := &c.iterations[n-1]; s.first < iteration {
			before := math.Ceil((min(iteration, s.last+s.step) - s.first) / s.step)
			s.last, length = s.first+(before-1)*s.step, s.row+int(before)
			break
		}
		c.iterations = c.iterations[:n-1]
	}
	delivered := c.length - len(c.block.Values)/width
	if length < delivered {
		c.keep = length
	}
	kept := max(length-delivered, 0)
	c.block.Values, c.block.Moves, c.length = c.block.Values[:kept*width], c.block.Moves[:min(kept, len(c.block.Moves))], length
}
