package dataset

import (
	"fmt"
	"math"

	"mixwell/internal/rows"
)

// rowChecks finds the faults in a table's rows that would put a value in the wrong place.
type rowChecks struct {
	reader *rows.Reader
	width  int // of the header
	rows   int

	// In a table of one column, an empty cell is a blank line.
	isDoubleSpaced bool  // every row so far has a blank line above it
	blankLine      error // for the first blank line
	extraBlankLine error // for the first that double spacing does not explain

	// A number that is split at its comma makes a row longer than the others. If the row's last
	// cell is empty, nothing is pushed beyond the header, so only that length gives it away.
	shortestFullRow int // the fewest cells in a row that reaches the last column
	splitRowLength  int // the most cells in a row that may hold such a number
	splitRowLine    int
}

func newRowChecks(reader *rows.Reader) *rowChecks {
	return &rowChecks{
		reader:          reader,
		width:           len(reader.Header),
		isDoubleSpaced:  true,
		shortestFullRow: math.MaxInt,
	}
}

// add checks the reader's latest row.
func (c *rowChecks) add(cells [][]byte) error {
	c.rows++
	if c.width == 1 {
		c.noteBlankLines()
	}
	if c.width > 1 && c.reader.RepeatsHeader(cells) {
		return fmt.Errorf("line %d repeats the header: remove it", c.reader.Line)
	}
	if len(cells) >= c.width {
		c.shortestFullRow = min(c.shortestFullRow, len(cells))
	}
	isLongest := len(cells) > max(c.width, c.splitRowLength)
	if isLongest && !rows.IsBlank(cells[c.width-1]) && c.reader.MayHoldSplitThousands(cells) {
		c.splitRowLength = len(cells)
		c.splitRowLine = c.reader.Line
	}
	return c.reader.CheckWidth(cells, c.width)
}

func (c *rowChecks) noteBlankLines() {
	blanks := c.reader.BlanksAbove
	if blanks == 0 {
		c.isDoubleSpaced = false
	}
	if blanks > 0 && c.blankLine == nil {
		c.blankLine = c.blankLineError(c.reader.Line - blanks)
	}
	if blanks > 1 && c.extraBlankLine == nil {
		c.extraBlankLine = c.blankLineError(c.reader.Line - blanks + 1)
	}
}

func (c *rowChecks) blankLineError(line int) error {
	err := fmt.Errorf("%w; in a table of one column, a blank line is a missing value: "+
		"remove each such line, or fill it in", errEmptyCell)
	return fmt.Errorf("row %d, on %w", c.rows, c.reader.ErrorOnLine(line, 0, err))
}

// missingCell returns the error for the first blank line that stands for a cell, if there is one.
func (c *rowChecks) missingCell() error {
	if c.isDoubleSpaced {
		return c.extraBlankLine
	}
	return c.blankLine
}

// splitNumber returns an error if some row is longer than others because a number in it was split.
func (c *rowChecks) splitNumber() error {
	if c.splitRowLength <= c.shortestFullRow {
		return nil
	}
	return fmt.Errorf("line %d has %d cells, but other rows have %d: "+
		"is there a stray separator, or a thousands separator without quotes?",
		c.splitRowLine, c.splitRowLength, c.shortestFullRow)
}
