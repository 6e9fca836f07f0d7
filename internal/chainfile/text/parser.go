package text

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// markKind is something between two rows that bears on how they are dealt.
type markKind int

const (
	noMark      markKind = iota
	headerAgain          // files were joined here, or a run was resumed
	warmupEnded
	runEnded
	brokenLine // forgiven if the next row shows that the run was killed here and resumed
)

type mark struct {
	kind markKind
	err  error // what is wrong with a broken line
}

// parser turns lines into rows of numbers, with one slot for each column that is read.
type parser struct {
	*layout
	table *rows.Reader
	out   format.Output
	rows  int
	read  []int  // the column in each slot
	text  []bool // for each slot, whether it holds words
	row   []float64
	marks []mark // since the row before
}

func newParser(l *layout, table *rows.Reader, out format.Output) *parser {
	p := &parser{layout: l, table: table, out: out}
	for i, c := range l.columns {
		if c.slot != none {
			p.read, p.text = append(p.read, i), append(p.text, c.labels != nil)
		}
	}
	p.row = make([]float64, len(p.read))
	table.OnComment = p.readComment
	return p
}

func (p *parser) readComment(text string) {
	kind := noMark
	if p.markOf != nil {
		kind = p.markOf(text)
	}
	switch {
	case kind == runEnded: // no row may follow, so this cannot wait for one
		p.out.Finish()
	case kind != noMark:
		p.marks = append(p.marks, mark{kind: kind})
	case p.table.CommentRepeatsHeader(text):
		p.marks = append(p.marks, mark{kind: headerAgain})
	}
}

// next returns the next row and the marks before it. Both last until the next call.
func (p *parser) next() (row []float64, marks []mark, err error) {
	p.marks = p.marks[:0]
	var broken error
	for {
		cells, err := p.table.Next()
		if err != nil {
			return nil, p.marks, err
		}
		if p.table.RepeatsHeader(cells) {
			p.marks = append(p.marks, mark{kind: headerAgain})
			continue
		}
		switch err := p.parse(cells); {
		case err == nil:
			if p.table.LacksLineEnd() && p.writtenByProgram() {
				p.out.Note("The last line has no line end, so its last number may be cut short.")
			}
			p.rows++
			return p.row, p.marks, nil
		case p.logger != nil && isMrBayesStamp(cells):
		case p.table.TotalsError() != nil:
			return nil, nil, p.table.TotalsError()
		case broken != nil:
			return nil, nil, broken
		case p.table.LacksLineEnd() && p.rows > 0 && len(cells) < len(p.columns):
			p.out.Note("The last line is cut short, and is left out.")
		case p.logger != nil && p.rows > 1:
			broken = err
			p.marks = append(p.marks, mark{brokenLine, err})
		default:
			return nil, nil, err
		}
	}
}

// writtenByProgram reports whether the writer always ends its lines, as an editor may not.
func (p *parser) writtenByProgram() bool { return p.writer != plainWriter || p.logger != nil }

func (p *parser) parse(cells [][]byte) error {
	usable, err := p.usableCells(cells)
	if err != nil {
		return err
	}
	for slot, i := range p.read {
		c := &p.columns[i]
		switch {
		case i >= usable:
			p.row[slot] = math.NaN()
		case p.text[slot]:
			p.row[slot] = c.labels.number(cells[i])
		default:
			if p.row[slot], err = p.table.Number(cells[i]); err != nil {
				if p.row[slot], err = c.otherCell(cells[i], err); err != nil {
					return p.table.ErrorAt(i, err)
				}
			}
		}
	}
	return nil
}

var flagWords = map[string]float64{"t": 1, "f": 0, "y": 1, "n": 0, "yes": 1, "no": 0}

// otherCell reads a cell that is not a number, or returns the reason given why it is not.
func (c *column) otherCell(cell []byte, why error) (float64, error) {
	if rows.IsBlank(cell) { // this is how pandas writes NaN
		c.blanks++
		return math.NaN(), nil
	}
	flag, isFlag := flagWords[strings.ToLower(string(bytes.TrimSpace(cell)))]
	if isFlag && namesDivergence(c.name) {
		return flag, nil
	}
	if c.role == asVariable && !c.wanted {
		return math.NaN(), nil
	}
	return 0, why
}

// usableCells checks a row's length, and returns how many of its cells are where the header says.
func (p *parser) usableCells(cells [][]byte) (int, error) {
	width := len(p.columns)
	err := p.table.CheckWidth(cells, width)
	if len(cells) < width {
		err = fmt.Errorf("line %d has %s, but the table has %d columns",
			p.table.Line, words.Plural(len(cells), "cell"), width)
	}
	if err == nil || p.raggedFrom == 0 || len(cells) < p.raggedFrom {
		return width, err
	}
	p.out.Note("Rows differ in length, so values that cannot be matched with a name are missing.")
	if p.raggedVector {
		return min(len(cells), width), nil
	}
	return p.raggedFrom, nil
}
