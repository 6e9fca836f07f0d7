// Package rows reads a table of numbers as programs write it and as people save
// it: with any common separator, line end or decimal mark, and with titles,
// comments and empty rows.
package rows

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"

	"mixwell/internal/words"
)

const megabyte = 1 << 20

// Limits on what is read.
const (
	MaxLine      = 32 * megabyte // the bytes in one line
	MaxColumns   = 200_000
	maxHeadBytes = 64 * megabyte // the bytes that are read to learn the table's shape
)

// Reader gives the rows of a table one at a time.
type Reader struct {
	Header   []string // nil if the table has none
	Numeric  []bool   // for each column, whether it holds numbers in the first rows
	Filled   []bool   // for each column, whether it holds anything in the first rows
	Comments []string // the text of the # lines above the first row
	Line     int      // the line number of the latest row
	// BlanksAbove is the most blank lines in a row between the latest row and the one before it,
	// or the header.
	BlanksAbove int
	// OnComment, if set, is given the text of each # line that comes after the first row.
	OnComment func(text string)

	numberParser
	cellSplitter
	lines       *lineReader
	lookahead   []headLine // rows that were read to learn the shape, and that Next has yet to give
	totalsErr   error      // set while the latest row is labelled as totals
	headerCells [][]byte   // the header as the file has it, before decoding
	blanksAbove int        // the blank lines just above the latest line
	forModel    bool       // see NewDataReader
}

// NewReader reads far enough to learn the table's shape.
//
// Give onGrowingLine only if the table is still being written. NewReader then stops at the first
// row of data, so as not to wait for more, and calls onGrowingLine with each line up to there.
func NewReader(source io.Reader, onGrowingLine func(line []byte)) (*Reader, error) {
	r := &Reader{lines: newLineReader(source)}
	if err := r.start(onGrowingLine); err != nil {
		return nil, err
	}
	return r, nil
}

// start reads the first lines, and learns the table's shape from them.
func (r *Reader) start(onGrowingLine func(line []byte)) error {
	head, err := r.readHead(onGrowingLine)
	if err != nil {
		return err
	}
	// Learning the shape of so wide a table would take seconds.
	if err := checkColumns(evidentWidth(head)); err != nil {
		return err
	}
	r.lookahead, err = r.learnShape(head)
	if err != nil {
		return err
	}
	return checkColumns(max(len(r.Header), len(r.Numeric)))
}

func checkColumns(columns int) error {
	if columns > MaxColumns {
		return fmt.Errorf("it has %s columns, more than the limit of %s",
			words.Count(columns), words.Count(MaxColumns))
	}
	return nil
}

// Next returns the cells of the next row, which are valid until the next call. After the last row
// it returns io.EOF, or another error if that row held totals.
func (r *Reader) Next() ([][]byte, error) {
	cells, err := r.nextRow()
	if r.totalsErr != nil && errors.Is(err, io.EOF) {
		return nil, r.totalsErr
	}
	r.totalsErr = nil
	if len(cells) > 0 && isTotalsLabel(cells[0]) {
		r.totalsErr = fmt.Errorf("line %d holds totals, not data: remove it", r.Line)
	}
	return cells, err
}

// TotalsError returns an error if the latest row has a label such as "Total" or "Mean".
func (r *Reader) TotalsError() error { return r.totalsErr }

var totalsLabel = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|mean|average):?\s*$`)

func isTotalsLabel(cell []byte) bool {
	// Digits and signs sort before letters, so rows of numbers never reach the slow pattern.
	mayBeWord := len(cell) >= len("sum") && cell[0] > '9'
	return mayBeWord && totalsLabel.Match(cell)
}

// nextRow skips empty lines and comments, and returns the cells of the row after them.
func (r *Reader) nextRow() ([][]byte, error) {
	r.BlanksAbove = 0
	for {
		text, err := r.nextLine()
		if err != nil {
			return nil, err
		}
		r.BlanksAbove = max(r.BlanksAbove, r.blanksAbove)
		isMissingValue := len(r.Numeric) == 1 && isQuotedEmptyCell(text)
		if hasNoContent(text) && !isMissingValue {
			continue
		}
		cells := r.split(text)
		comment, isComment := parseComment(text)
		if !isComment {
			return cells, nil
		}
		// A label such as #ff0000 in a column of text starts a row, not a comment.
		if r.firstColumnIsText() && r.isCompleteRow(cells) {
			return cells, nil
		}
		if r.OnComment != nil {
			r.OnComment(comment)
		}
	}
}

// nextLine returns the next line that is not blank, from the lookahead while that lasts.
func (r *Reader) nextLine() ([]byte, error) {
	if len(r.lookahead) > 0 {
		line := r.lookahead[0]
		r.lookahead = r.lookahead[1:]
		r.Line = line.number
		r.blanksAbove = line.blanksAbove
		return line.text, nil
	}
	r.blanksAbove = 0
	for {
		text, err := r.lines.next()
		r.Line = r.lines.number
		if err != nil || !isBlankRow(text) {
			return text, err
		}
		r.blanksAbove++
	}
}

// CheckWidth returns an error if the latest row has a filled cell beyond the given columns.
func (r *Reader) CheckWidth(cells [][]byte, columns int) error {
	if len(cells) <= columns || filledWidth(cells) <= columns {
		return nil
	}
	return fmt.Errorf("line %d has %d cells, but the table has %s: "+
		"is there a stray separator, or a decimal comma or thousands separator without quotes?",
		r.Line, filledWidth(cells), words.Plural(columns, "column"))
}

// NumberAt reads the number in one column of the latest row. Its error names the line and column.
func (r *Reader) NumberAt(cells [][]byte, column int) (float64, error) {
	var cell []byte
	if column < len(cells) {
		cell = cells[column]
	}
	x, err := r.Number(cell)
	if err != nil {
		return 0, r.ErrorAt(column, err)
	}
	return x, nil
}

// ErrorAt wraps an error with the latest row's line number, and a column's number and heading.
func (r *Reader) ErrorAt(column int, err error) error {
	return r.ErrorOnLine(r.Line, column, err)
}

// ErrorOnLine is like ErrorAt, for any line.
func (r *Reader) ErrorOnLine(line, column int, err error) error {
	heading := ""
	if column < len(r.Header) && r.Header[column] != "" {
		heading = " (" + words.Plain(r.Header[column]) + ")"
	}
	return fmt.Errorf("line %d, column %d%s: %w", line, column+1, heading, err)
}

// LacksLineEnd reports whether the latest row is the last in the file and has no line end.
func (r *Reader) LacksLineEnd() bool { return r.lines.lacksLineEnd && r.Line == r.lines.number }

// SeparatedByWhitespace reports whether the cells are separated by tabs or spaces.
func (r *Reader) SeparatedByWhitespace() bool {
	return r.separator == whitespace || r.separator == '\t'
}

// PeekColumn returns the numbers that a column has in the first rows, without consuming the rows.
// Call it before Next.
func (r *Reader) PeekColumn(column int) []float64 {
	var values []float64
	for _, line := range r.lookahead {
		cells := r.split(line.text)
		if line.ignored || column >= len(cells) {
			continue
		}
		if x, err := r.Number(cells[column]); err == nil {
			values = append(values, x)
		}
	}
	return values
}

// CountFractions counts, for each column, the numbers in the first few rows that are not whole.
// No count goes above limit. Call it before Next.
func (r *Reader) CountFractions(limit int) []int {
	const maxRows = 20
	counts := make([]int, len(r.Numeric))
	parser := r.numberParser // a copy, so that a column of text cannot set the decimal mark
	for _, line := range r.lookahead[:min(len(r.lookahead), maxRows)] {
		if line.ignored {
			continue
		}
		cells := r.split(line.text)
		for i := range min(len(cells), len(counts)) {
			if counts[i] == limit {
				continue
			}
			if x, err := parser.Number(cells[i]); err == nil && x > math.Floor(x) {
				counts[i]++
			}
		}
	}
	return counts
}

// Width returns the number of columns in the header. Without a header, it counts the columns up to
// the last that holds anything.
func (r *Reader) Width() int {
	if len(r.Header) > 0 {
		return len(r.Header)
	}
	width := len(r.Filled)
	for width > 0 && !r.Filled[width-1] {
		width--
	}
	return width
}
