package rows

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/words"
)

// MaxCells limits the size of a Table.
const MaxCells = 100_000_000

// Table is a whole file of named columns. A column's faults come to light only if it is asked for.
type Table struct {
	path    string
	names   []string
	columns [][]float64
	faults  []error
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
	r, err := NewReader(source, nil)
	if err != nil {
		return err
	}
	if r.Header == nil {
		return errors.New("it needs a first row that names the columns")
	}
	t.names, t.columns, t.faults = r.Header, make([][]float64, len(r.Header)), make([]error, len(r.Header))
	for row := 1; ; row++ {
		cells, err := r.Next()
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
		if err := r.CheckWidth(cells, len(t.names)); err != nil {
			return err
		}
		for i := range t.columns {
			if t.faults[i] != nil {
				continue
			}
			x, err := r.Cell(cells, i)
			if err == nil && math.IsNaN(x-x) {
				err = r.ErrorIn(i, fmt.Errorf("%s is a missing or infinite value", quote(string(cells[i]))))
			}
			if t.columns[i] = append(t.columns[i], x); err != nil {
				t.columns[i], t.faults[i] = nil, fmt.Errorf("%s: row %d, on %w", t.path, row, err)
			}
		}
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
	return t.columns[found[0]], t.faults[found[0]]
}

var punctuation = regexp.MustCompile(`[^\pL\pM\d]+`)

// find prefers the exact name. Failing that, mom_iq finds "Mom IQ".
func (t *Table) find(name string) (found []int) {
	same := func(heading string) bool { return heading == name }
	if !slices.Contains(t.names, name) {
		loose := func(text string) string {
			return strings.ToLower(strings.Trim(punctuation.ReplaceAllString(text, "_"), "_"))
		}
		same = func(heading string) bool { return heading != "" && loose(heading) == loose(name) }
	}
	for i, heading := range t.names {
		if same(heading) {
			found = append(found, i)
		}
	}
	return found
}
