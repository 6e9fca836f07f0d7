package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sync"

	"mixwell/internal/numeric"
	"mixwell/internal/rows"
)

var errEmptyCell = errors.New("the cell is empty")

// table reads a file of rows. The first pass keeps only numbers. If a column with anything else
// in it is asked for, the file is read again for that column's text.
type table struct {
	file    *file
	reopen  opener
	columns []tableColumn
	// blankLineErr is set if the table has one column, and a blank line among its cells.
	blankLineErr error
	markIsKnown  bool // some cell has shown whether a point marks decimals
}

// tableColumn is what the first pass learns of a column.
type tableColumn struct {
	asNumbers   contents // its numbers, or the error for its first cell that is not one
	startsTruth bool     // its first cell is true or false
	pointErr    error    // for its first cell such as 1.234, unless the mark turns out to be known
}

func (f *file) readTable(source io.Reader, reopen opener, budget *cellBudget) error {
	reader, err := rows.NewDataReader(source)
	if err != nil {
		return err
	}
	if reader.Header == nil {
		return errors.New("it needs a first row that names the columns")
	}
	t := &table{file: f, reopen: reopen, columns: make([]tableColumn, len(reader.Header))}
	checks := newRowChecks(reader)
	err = eachRow(reader, func(cells [][]byte) error {
		f.rows++
		if err := budget.spend(len(t.columns)); err != nil {
			return err
		}
		t.addNumbers(reader, cells)
		t.weighPoints(reader, cells)
		return checks.add(cells)
	})
	if err != nil {
		return err
	}
	if f.rows == 0 {
		return errors.New("it has a header but no rows")
	}
	if err := checks.splitNumber(); err != nil {
		return err
	}
	if err := checks.missingCell(); err != nil {
		t.blankLineErr = fmt.Errorf("%s: %w", f.name, err)
	}

	for i, heading := range reader.Header {
		if heading == "" {
			continue
		}
		c := f.add(heading, func() contents { return t.load(i) })
		c.checkLabels = sync.OnceValue(func() error { return t.checkLabels(i) })
		loose := SnakeCase(heading)
		f.byLooseHeading[loose] = append(f.byLooseHeading[loose], c)
	}
	return nil
}

// eachRow visits the rows of a table, until the first error.
func eachRow(reader *rows.Reader, visit func(cells [][]byte) error) error {
	// A last row that is labelled "average" is data, and not totals, if an earlier row is too.
	averages := 0
	lastIsAverage := false
	for {
		cells, err := reader.Next()
		isLevelOfRating := lastIsAverage && averages > 1 && errors.Is(err, reader.TotalsError())
		if errors.Is(err, io.EOF) || (err != nil && isLevelOfRating) {
			return nil
		}
		if err != nil {
			return err
		}
		lastIsAverage = bytes.EqualFold(cellAt(cells, 0), []byte("average"))
		if lastIsAverage {
			averages++
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
}

// cellAt returns a trimmed cell, which is empty if the row is too short to have it.
func cellAt(cells [][]byte, column int) []byte {
	if column >= len(cells) {
		return nil
	}
	return bytes.TrimSpace(cells[column])
}

// addNumbers adds a row's numbers to the columns that have held nothing else so far.
func (t *table) addNumbers(reader *rows.Reader, cells [][]byte) {
	row := t.file.rows
	for i := range t.columns {
		column := &t.columns[i]
		if column.asNumbers.err != nil {
			continue
		}
		if row == 1 {
			_, column.startsTruth = truthWords[string(bytes.ToLower(cellAt(cells, i)))]
		}
		x, err := reader.NumberAt(cells, i)
		if err == nil && !numeric.IsFinite(x) {
			quoted := rows.QuoteCell(string(cells[i]))
			err = reader.ErrorAt(i, fmt.Errorf("%s is a missing or infinite value", quoted))
		}
		if err != nil {
			column.asNumbers = contents{err: t.inRow(row, err)}
			continue
		}
		column.asNumbers.numbers = append(column.asNumbers.numbers, x)
	}
}

// weighPoints looks for a cell that shows what a point means, and for any that depend on it.
func (t *table) weighPoints(reader *rows.Reader, cells [][]byte) {
	for i := 0; i < len(t.columns) && !t.markIsKnown; i++ {
		cell := cellAt(cells, i)
		isInDoubt, settles := reader.WeighPoint(cell)
		t.markIsKnown = settles
		if isInDoubt && t.columns[i].pointErr == nil {
			err := fmt.Errorf("the point in %s could mark decimals or thousands: "+
				"save the file with commas between the cells, and no grouping", cell)
			t.columns[i].pointErr = t.inRow(t.file.rows, reader.ErrorAt(i, err))
		}
	}
}

func (t *table) inRow(row int, err error) error {
	return fmt.Errorf("%s: row %d, on %w", t.file.name, row, err)
}

// load returns the contents of a column.
func (t *table) load(index int) contents {
	if t.blankLineErr != nil {
		return contents{err: t.blankLineErr}
	}
	column := t.columns[index]
	if column.asNumbers.err == nil && column.pointErr != nil && !t.markIsKnown {
		return contents{err: column.pointErr}
	}
	if column.asNumbers.err == nil && !column.startsTruth {
		return column.asNumbers
	}
	text, errorAt, err := t.readText(index)
	if err != nil {
		return contents{err: fmt.Errorf("%s: %w", t.file.name, err)}
	}
	return text.interpret(t.file, column.asNumbers, errorAt)
}

var zeroFraction = regexp.MustCompile(`[.,]0+$`)

// checkLabels returns an error if two cells of a column of numbers read as the same number, and
// yet may name different groups. That is so of 1.1 and 1.10, or of two very long identifiers.
func (t *table) checkLabels(index int) error {
	numbers := t.columns[index].asNumbers.numbers
	if numbers == nil {
		return nil
	}
	text, errorAt, err := t.readText(index)
	if err != nil {
		return fmt.Errorf("%s: %w", t.file.name, err)
	}
	spelling := func(cell string) string { return zeroFraction.ReplaceAllString(cell, "") }
	cells := map[float64]string{}
	for _, c := range text.distinct {
		number := numbers[c.row-1]
		if earlier, seen := cells[number]; seen && spelling(earlier) != spelling(c.text) {
			return errorAt(c, fmt.Errorf("%s reads as the same number as %s: "+
				"if they are one group, spell them alike; if not, put a letter before each label",
				rows.QuoteCell(c.text), rows.QuoteCell(earlier)))
		}
		cells[number] = c.text
	}
	return nil
}

// readText makes the second pass over the file, for one column.
// It also returns a function that puts the place of a cell before an error.
func (t *table) readText(index int) (*textColumn, func(cell, error) error, error) {
	source, err := t.reopen()
	if err != nil {
		return nil, nil, err
	}
	defer source.Close() //nolint:errcheck // it is only read
	reader, err := rows.NewDataReader(source)
	if err != nil {
		return nil, nil, err
	}
	column := newTextColumn(decodeTableCell)
	err = eachRow(reader, func(cells [][]byte) error {
		column.add(cellAt(cells, index), reader.Line)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	if len(column.text) != t.file.rows {
		return nil, nil, errors.New("it changed while it was being read")
	}
	errorAt := func(c cell, err error) error {
		return t.inRow(c.row, reader.ErrorOnLine(c.place, index, err))
	}
	return column, errorAt, nil
}

func decodeTableCell(raw []byte) cell {
	return cell{text: rows.DecodeName(raw), isNumber: rows.IsNumber(raw)}
}
