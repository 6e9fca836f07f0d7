// Package dataset reads the data for a model from tables and JSON files, and finds it by name.
//
// A file often holds more than a model uses. So a bad column is an error only if it is asked for,
// and text is not kept until then.
package dataset

import (
	"fmt"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler/model"
)

// Set is the data in one or more files. It is not safe for concurrent use.
type Set struct {
	files []*file
	names []string // the answer of Names, once it is known
	// keyedBy keeps the answers of groupsKeyedBy, each of which takes a pass over two columns.
	keyedBy map[*column]*column
}

var (
	_ model.DescribedData = (*Set)(nil)
	_ model.GapExplainer  = (*Set)(nil)
)

// Read reads the files. The content of each shows its format.
func Read(paths ...string) (*Set, error) {
	set := &Set{keyedBy: map[*column]*column{}}
	budget := &cellBudget{left: MaxCells}
	for _, path := range paths {
		f, err := readFile(path, budget)
		if err != nil {
			return nil, err
		}
		set.files = append(set.files, f)
	}
	return set, nil
}

// Has reports whether any column goes by that name.
func (s *Set) Has(name string) bool { return len(s.find(name)) > 0 }

// Column returns the numbers that go by a name. A matrix is given column by column.
func (s *Set) Column(name string) ([]float64, error) {
	c, err := s.resolve(name)
	if err != nil {
		return nil, err
	}
	held := c.contents()
	return held.numbers, held.err
}

// Describe says what a name refers to. Where that is unclear, Column gives the error.
func (s *Set) Describe(name string) model.Description {
	c, err := s.resolve(name)
	if err != nil {
		return model.Description{Heading: name}
	}
	held := c.contents()
	return model.Description{
		Heading:     c.heading,
		Columns:     held.matrixColumns,
		Text:        held.text,
		RowLabels:   s.rowLabels(c.file),
		CheckLabels: c.checkLabels,
	}
}

// resolve returns the one column that a name means.
func (s *Set) resolve(name string) (*column, error) {
	found := s.find(name)
	if len(found) == 0 {
		return nil, fmt.Errorf("the data have no column called %s", words.Plain(name))
	}
	for _, c := range found {
		if err := refuseRepeats(name, c.file, found); err != nil {
			return nil, err
		}
	}
	longest := slices.MaxFunc(found, func(a, b *column) int { return a.file.rows - b.file.rows })
	meant := s.followKey(longest)
	for _, other := range found {
		if err := reconcile(meant, other); err != nil {
			return nil, err
		}
	}
	return meant, nil
}

// refuseRepeats returns an error if a file has more than one of the columns that a name found.
func refuseRepeats(name string, f *file, found []*column) error {
	count := 0
	for _, c := range found {
		if c.file == f {
			count++
		}
	}
	if count > 1 {
		return fmt.Errorf("%s: %d columns are called %s", f.name, count, words.Plain(name))
	}
	return nil
}
