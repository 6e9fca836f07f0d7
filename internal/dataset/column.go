package dataset

import (
	"slices"
	"sync"

	"mixwell/internal/words"
)

// file is the named columns of one file.
type file struct {
	name    string // its path, made safe to print
	rows    int    // zero unless it is a table or an array of records
	isJSON  bool
	columns []*column

	byHeading      map[string][]*column
	byLooseHeading map[string][]*column // by SnakeCase; empty for JSON, whose names are exact
}

func newFile(path string) *file {
	return &file{
		name:           words.Plain(path),
		byHeading:      map[string][]*column{},
		byLooseHeading: map[string][]*column{},
	}
}

// add adds a column, which is loaded when it is first needed.
func (f *file) add(heading string, load func() contents) *column {
	c := &column{file: f, heading: heading, contents: sync.OnceValue(load)}
	f.columns = append(f.columns, c)
	f.byHeading[heading] = append(f.byHeading[heading], c)
	return c
}

// column is a column of a table, or a variable in JSON.
type column struct {
	file        *file
	heading     string
	contents    func() contents
	checkLabels func() error // see model.Description; nil in JSON, where text is in quotes
}

// contents is what a column holds.
type contents struct {
	numbers       []float64
	text          []string
	matrixColumns int
	err           error // why there are no numbers
}

// isBad reports whether there are neither numbers nor text.
func (c contents) isBad() bool { return c.numbers == nil && c.text == nil }

func (c contents) equal(other contents) bool {
	if c.numbers == nil {
		return slices.Equal(c.text, other.text)
	}
	return c.matrixColumns == other.matrixColumns && slices.Equal(c.numbers, other.numbers)
}

// label returns a row's cell as the name of a group.
func (c contents) label(row int) string {
	if c.text != nil {
		return c.text[row]
	}
	return words.Exact(c.numbers[row] + 0) // adding zero turns -0 into 0
}
