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

// A marker is a line between two rows that affects how the rows are put into chains.
type marker struct {
	kind markerKind
	err  error // for a brokenLine, what is wrong with it
}

type markerKind int

const (
	noMarker       markerKind = iota
	headerRepeated            // two files were joined here, or a run was resumed
	warmupEnded
	samplingEnded
	// brokenLine is a line that cannot be parsed. It is an error, unless the next row shows that
	// the run was killed in the middle of this line and then resumed.
	brokenLine
)

// parser turns lines into rows of numbers. A row has one slot for each column that is read.
type parser struct {
	*layout
	table        *rows.Reader
	out          format.Output
	columnOfSlot []int
	rowCount     int       // the rows parsed so far
	row          []float64 // the latest
	markers      []marker  // those found since the row before
}

func newParser(l *layout, table *rows.Reader, out format.Output) *parser {
	p := &parser{layout: l, table: table, out: out, columnOfSlot: l.columnsRead()}
	p.row = make([]float64, len(p.columnOfSlot))
	table.OnComment = p.readComment
	return p
}

// readComment turns a comment among the rows into a marker, if it means anything.
func (p *parser) readComment(text string) {
	kind := noMarker
	if p.markerOf != nil {
		kind = p.markerOf(text)
	}
	switch {
	case kind == samplingEnded:
		// A marker is passed on with the next row, but here there may never be one.
		p.out.Finish()
	case kind != noMarker:
		p.markers = append(p.markers, marker{kind: kind})
	case p.table.CommentRepeatsHeader(text):
		p.markers = append(p.markers, marker{kind: headerRepeated})
	}
}

// next returns the next row and the markers before it. Both are valid until the next call.
// At the end of the file it returns io.EOF, with any markers that follow the last row.
func (p *parser) next() (row []float64, markers []marker, err error) {
	p.markers = p.markers[:0]
	for {
		cells, err := p.table.Next()
		if err != nil {
			return nil, p.markers, err
		}
		if p.table.RepeatsHeader(cells) {
			p.markers = append(p.markers, marker{kind: headerRepeated})
			continue
		}
		if parseErr := p.parseRow(cells); parseErr != nil {
			if err := p.skipBadLine(cells, parseErr); err != nil {
				return nil, nil, err
			}
			continue
		}
		if p.table.LacksLineEnd() && p.writerEndsEveryLine() {
			p.out.Note("The last line has no line end, so its last number may be cut short.")
		}
		p.rowCount++
		return p.row, p.markers, nil
	}
}

// skipBadLine decides what to do about a line that could not be parsed. It returns nil if the line
// may be skipped, and otherwise the error to report.
func (p *parser) skipBadLine(cells [][]byte, parseErr error) error {
	if p.phyloLog != nil && isMrBayesIDLine(cells) {
		return nil
	}
	if err := p.table.TotalsError(); err != nil {
		return err
	}
	for _, m := range p.markers {
		if m.kind == brokenLine { // killing a run breaks one line, never two in a row
			return m.err
		}
	}
	isCutShort := p.table.LacksLineEnd() && len(cells) < len(p.columns)
	if isCutShort && p.rowCount > 0 {
		p.out.Note("The last line is cut short, and is left out.")
		return nil
	}
	if p.phyloLog != nil && p.rowCount > 1 {
		p.markers = append(p.markers, marker{kind: brokenLine, err: parseErr})
		return nil
	}
	return parseErr
}

// writerEndsEveryLine reports whether the file comes from a known program. Those end every line,
// whereas a text editor may leave the last one open.
func (p *parser) writerEndsEveryLine() bool {
	return p.writer != unknownWriter || p.phyloLog != nil
}

// parseRow fills p.row from the cells of a line.
func (p *parser) parseRow(cells [][]byte) error {
	usable, err := p.countUsableCells(cells)
	if err != nil {
		return err
	}
	for slot, i := range p.columnOfSlot {
		c := &p.columns[i]
		if i >= usable {
			p.row[slot] = math.NaN()
			continue
		}
		if c.holdsWords() {
			p.row[slot] = c.labels.encode(cells[i])
			continue
		}
		x, err := p.table.Number(cells[i])
		if err != nil {
			substitute, ok := c.substituteFor(cells[i])
			if !ok {
				return p.table.ErrorAt(i, err)
			}
			x = substitute
		}
		p.row[slot] = x
	}
	return nil
}

// flagWords are the ways to write a divergence, besides the numbers and true or false.
var flagWords = map[string]float64{"t": 1, "f": 0, "y": 1, "n": 0, "yes": 1, "no": 0}

// substituteFor returns the value to use for a cell that is not a number, if the column allows it.
func (c *column) substituteFor(cell []byte) (value float64, ok bool) {
	if rows.IsBlank(cell) { // this is how pandas writes NaN
		c.blankCells++
		return math.NaN(), true
	}
	flag, isFlag := flagWords[strings.ToLower(string(bytes.TrimSpace(cell)))]
	if isFlag && isDivergenceName(c.name) {
		return flag, true
	}
	// A bad cell does no harm in a column that nobody asked for.
	if c.role == roleVariable && !c.wanted || c.optional {
		return math.NaN(), true
	}
	return 0, false
}

// countUsableCells checks a row's length. It returns how many cells, from the left, are sure to be
// under their own headings.
func (p *parser) countUsableCells(cells [][]byte) (int, error) {
	width := len(p.columns)
	lengthErr := p.table.CheckWidth(cells, width)
	if len(cells) < width {
		lengthErr = fmt.Errorf("line %d has %s, but the table has %d columns",
			p.table.Line, words.Plural(len(cells), "cell"), width)
	}
	if lengthErr == nil {
		return width, nil
	}
	mayBeRagged := p.raggedFrom > 0 && len(cells) >= p.raggedFrom
	if !mayBeRagged {
		return 0, lengthErr
	}
	p.out.Note("Rows differ in length, so values that cannot be matched with a name are missing.")
	if p.raggedIsOneVector {
		return min(len(cells), width), nil
	}
	return p.raggedFrom, nil
}
