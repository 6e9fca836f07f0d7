package rows

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
)

// MaxCells limits the size of a Table.
const MaxCells = 100_000_000

// Table is a whole file of named columns. A bad cell is an error only if its column is asked for.
type Table struct {
	path    string
	names   []string
	columns []tableColumn
}

// tableColumn holds either a column's numbers or the error for its first bad cell.
type tableColumn struct {
	values []float64
	err    error
}

// ReadTable reads the table in a file.
func ReadTable(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	t := &Table{path: path}
	if err := t.read(file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func (t *Table) read(source io.Reader) error {
	reader, err := NewReader(source, nil)
	if err != nil {
		return err
	}
	if reader.Header == nil {
		return errors.New("it needs a first row that names the columns")
	}
	t.names = reader.Header
	t.columns = make([]tableColumn, len(t.names))
	for row := 1; ; row++ {
		cells, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && row == 1:
			return errors.New("it has a header but no rows")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case row*len(t.names) > MaxCells:
			return fmt.Errorf("it has more than the limit of %s cells", words.Count(MaxCells))
		}
		if err := reader.CheckWidth(cells, len(t.names)); err != nil {
			return err
		}
		t.addRow(reader, cells, row)
	}
}

// addRow adds a row's numbers to the columns that have had no bad cell so far.
func (t *Table) addRow(reader *Reader, cells [][]byte, row int) {
	for i := range t.columns {
		column := &t.columns[i]
		if column.err != nil {
			continue
		}
		x, err := reader.NumberAt(cells, i)
		if err == nil && !numeric.IsFinite(x) {
			cell := quoteCell(string(cells[i]))
			err = reader.ErrorAt(i, fmt.Errorf("%s is a missing or infinite value", cell))
		}
		if err != nil {
			*column = tableColumn{err: fmt.Errorf("%s: row %d, on %w", t.path, row, err)}
			continue
		}
		column.values = append(column.values, x)
	}
}

// Names returns the column headings.
func (t *Table) Names() []string { return t.names }

// Has reports whether a column goes by that name.
func (t *Table) Has(name string) bool { return len(t.find(name)) > 0 }

// Column returns the numbers in a column.
func (t *Table) Column(name string) ([]float64, error) {
	found := t.find(name)
	if len(found) != 1 {
		return nil, fmt.Errorf("%s: %d columns are called %s", t.path, len(found), name)
	}
	column := t.columns[found[0]]
	return column.values, column.err
}

// find returns the indices of the columns with exactly that name. If there are none, it ignores
// letter case and punctuation, so that mom_iq finds "Mom IQ".
func (t *Table) find(name string) []int {
	matches := func(heading string) bool { return heading == name }
	if !slices.Contains(t.names, name) {
		matches = func(heading string) bool {
			return heading != "" && snakeCase(heading) == snakeCase(name)
		}
	}
	var found []int
	for i, heading := range t.names {
		if matches(heading) {
			found = append(found, i)
		}
	}
	return found
}

var punctuation = regexp.MustCompile(`[^\pL\pM\d]+`)

// snakeCase turns "Mom IQ" into mom_iq.
func snakeCase(name string) string {
	joined := punctuation.ReplaceAllString(name, "_")
	return strings.ToLower(strings.Trim(joined, "_"))
}
