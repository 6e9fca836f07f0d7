// Package rows reads a table of numbers as programs write it and as people save
// it: with any common separator, line end or decimal mark, and with titles,
// comments and empty rows.
package rows

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"

	"mixwell/internal/words"
)

// Limits on what is read.
const (
	MaxLine    = 32 << 20 // bytes
	MaxColumns = 200_000
	maxHead    = 64 << 20 // bytes before the first row of data
)

// Reader gives the rows of a table one at a time.
type Reader struct {
	Header   []string // nil if the table has none
	Numeric  []bool   // for each column of the first rows, whether it holds numbers
	Filled   []bool   // and whether it holds anything
	Comments []string // the # lines above the first row
	Line     int      // the number of the latest row's line
	// OnComment, if set, is given each # line that comes after the first row.
	OnComment func(text string)

	numbers
	cutter
	lines       *lines
	held        []line // rows that were read to learn the table's shape
	totals      error
	headerCells [][]byte // as the file has them
}

// NewReader reads far enough to learn the table's shape. If growing is not nil,
// the table is still being written: it reads no further than it must, and shows
// growing each line on the way.
func NewReader(source io.Reader, growing func(line []byte)) (*Reader, error) {
	const enoughLines, enoughBytes = 200, 1 << 20
	r := &Reader{lines: newLines(source)}
	var head []line
	for count, size := 0, 0; count < enoughLines && (size < enoughBytes || count < 4); {
		text, err := r.lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if size += len(text) + 1; size > maxHead {
			return nil, fmt.Errorf("there is no table in its first %d MB", maxHead>>20)
		}
		if bytes.IndexByte(text, 0) >= 0 {
			return nil, errors.New("it is a binary file, not a table in text: save or export it as CSV")
		}
		if empty(text) && !loneCell(text) || Blank(text) {
			continue
		}
		l := line{text: bytes.Clone(text), number: r.lines.number}
		_, isComment := comment(text)
		l.aside = isComment || loneCell(text)
		if head = append(head, l); !l.aside {
			count++
		}
		if growing != nil {
			if growing(text); !l.aside && surelyData(l) {
				break
			}
		}
	}
	var err error
	if r.held, err = r.readHead(head); err != nil {
		return nil, err
	}
	if columns := max(len(r.Header), len(r.Numeric)); columns > MaxColumns {
		return nil, fmt.Errorf("it has %s columns, more than the limit of %s", words.Count(columns), words.Count(MaxColumns))
	}
	return r, nil
}

// Next returns the cells of the next row, which last until the next call. After the last row it
// returns io.EOF, or an error if that row was one of totals.
func (r *Reader) Next() ([][]byte, error) {
	cells, err := r.nextRow()
	if r.totals != nil && errors.Is(err, io.EOF) {
		return nil, r.totals
	}
	r.totals = nil
	if len(cells) > 0 && len(cells[0]) > 2 && cells[0][0] > '9' && totalsLabel.Match(cells[0]) {
		r.totals = fmt.Errorf("line %d holds totals, not data: remove it", r.Line)
	}
	return cells, err
}

// Totals returns an error if the latest row is labelled as one of totals.
func (r *Reader) Totals() error { return r.totals }

var totalsLabel = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|mean|average):?\s*$`)

func (r *Reader) nextRow() ([][]byte, error) {
	for {
		text, err := r.nextLine()
		if err != nil {
			return nil, err
		}
		if empty(text) && (len(r.Numeric) != 1 || !loneCell(text)) {
			continue
		}
		remark, isComment := comment(text)
		if !isComment {
			return r.cut(text), nil
		}
		// A label such as #ff0000 in a column of text starts a row, not a comment.
		if cells := r.cut(text); len(r.Numeric) > 0 && !r.Numeric[0] && r.fits(cells) {
			return cells, nil
		}
		if r.OnComment != nil {
			r.OnComment(remark)
		}
	}
}

func (r *Reader) nextLine() ([]byte, error) {
	if len(r.held) > 0 {
		l := r.held[0]
		r.held, r.Line = r.held[1:], l.number
		return l.text, nil
	}
	text, err := r.lines.next()
	r.Line = r.lines.number
	return text, err
}

// CheckWidth refuses a row that has something to the right of the last of so many columns.
func (r *Reader) CheckWidth(cells [][]byte, columns int) error {
	if len(cells) <= columns || filled(cells) <= columns {
		return nil
	}
	return fmt.Errorf("line %d has %d cells, but the table has %s: is there a stray separator, or a decimal comma?",
		r.Line, filled(cells), words.Plural(columns, "column"))
}

// Cell reads the number in one column of a row. Its error names the line and the column.
func (r *Reader) Cell(cells [][]byte, column int) (float64, error) {
	var cell []byte
	if column < len(cells) {
		cell = cells[column]
	}
	x, err := r.Number(cell)
	if err != nil {
		return 0, r.ErrorIn(column, err)
	}
	return x, nil
}

// ErrorIn places an error at a column of the latest row.
func (r *Reader) ErrorIn(column int, err error) error {
	name := ""
	if column < len(r.Header) && r.Header[column] != "" {
		name = " (" + words.Plain(r.Header[column]) + ")"
	}
	return fmt.Errorf("line %d, column %d%s: %w", r.Line, column+1, name, err)
}

// Unended reports whether the latest row is the last, and has no line end.
func (r *Reader) Unended() bool { return r.lines.unended && r.Line == r.lines.number }

// Aligned reports whether the cells are separated by tabs or spaces.
func (r *Reader) Aligned() bool { return r.separator == space || r.separator == '\t' }

// Peek returns the numbers in one column of the rows that were read to learn the table's shape.
func (r *Reader) Peek(column int) (values []float64) {
	for _, l := range r.held {
		if cells := r.cut(l.text); !l.aside && column < len(cells) {
			if x, err := r.Number(cells[column]); err == nil {
				values = append(values, x)
			}
		}
	}
	return values
}

// Fractions counts, for each column, the numbers with a fraction in the first few rows. It stops at enough.
func (r *Reader) Fractions(enough int) []int {
	counts, numbers := make([]int, len(r.Numeric)), r.numbers
	for _, l := range r.held[:min(len(r.held), 20)] {
		cells := r.cut(l.text)
		for i := 0; i < min(len(cells), len(counts)) && !l.aside; i++ {
			if counts[i] == enough {
				continue
			}
			if x, err := numbers.Number(cells[i]); err == nil && x-math.Floor(x) > 0 {
				counts[i]++
			}
		}
	}
	return counts
}

// Width returns the number of columns: of the header, or else up to the last that holds anything.
func (r *Reader) Width() int {
	width := len(r.Filled)
	for width > 0 && !r.Filled[width-1] {
		width--
	}
	return cmp.Or(len(r.Header), width)
}
