package dataset

import (
	"errors"
	"fmt"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// A table of groups, such as counties, has one row for each group in a longer table, such as
// houses. The two share a column. In the table of groups it is a key: no value comes twice, and
// every value in the longer table is there.

// reconcile returns an error unless a name that two columns have can mean the first of them.
func reconcile(longer, other *column) error {
	if longer == other {
		return nil
	}
	for _, c := range []*column{longer, other} {
		if c.contents().isBad() {
			return c.contents().err
		}
	}
	if longer.contents().equal(other.contents()) {
		return nil
	}
	clash := fmt.Sprintf("%s is in both %s and %s, with different values: rename one",
		words.Plain(longer.heading), longer.file.name, other.file.name)
	if !mayJoin(longer, other) {
		return errors.New(clash)
	}
	fault := keyFault(longer, other)
	if fault == "" {
		return nil
	}
	return fmt.Errorf("%s. If %s is a table of groups, %s", clash, other.file.name, fault)
}

// mayJoin reports whether two columns are sound, and are in tables of which the first is longer.
func mayJoin(longer, key *column) bool {
	if key.file.rows == 0 || key.file.rows >= longer.file.rows {
		return false
	}
	isPlain := func(c contents) bool { return !c.isBad() && c.matrixColumns == 0 }
	return isPlain(key.contents()) && isPlain(longer.contents())
}

// keyFault says why a column is not a key to the groups in a longer one. It is empty if it is.
func keyFault(longer, key *column) string {
	groups := key.contents()
	isGroup := make(map[string]bool, key.file.rows)
	for row := range key.file.rows {
		label := groups.label(row)
		if isGroup[label] {
			return "it has more than one row for " + rows.QuoteCell(label)
		}
		isGroup[label] = true
	}
	members := longer.contents()
	for row := range longer.file.rows {
		label := members.label(row)
		if !isGroup[label] {
			return fmt.Sprintf("it has no row for %s, which is in row %d of %s",
				rows.QuoteCell(label), row+1, longer.file.name)
		}
	}
	return ""
}

// groupsKeyedBy returns the column of a longer table to which a column is the key, or nil.
func (s *Set) groupsKeyedBy(key *column) *column {
	for _, f := range s.files {
		shared := f.byHeading[key.heading]
		if len(shared) == 0 {
			shared = f.byLooseHeading[snakeCase(key.heading)]
		}
		if len(shared) == 1 && mayJoin(shared[0], key) && keyFault(shared[0], key) == "" {
			return shared[0]
		}
	}
	return nil
}

// followKey returns the longer table's column if c is a key to it, and otherwise c. That matters
// where the tables spell the heading differently, so that a name finds only the key.
func (s *Set) followKey(c *column) *column {
	longer := s.groupsKeyedBy(c)
	if longer == nil {
		return c
	}
	return longer
}

// rowLabels returns the cells of a table's key, or nil if it is not a table of groups.
// Of several keys it takes the first that is text, or else the first.
func (s *Set) rowLabels(f *file) []string {
	var labels []string
	for _, c := range f.columns {
		if s.groupsKeyedBy(c) == nil {
			continue
		}
		key := c.contents()
		if key.text != nil {
			return key.text
		}
		if labels == nil {
			for row := range f.rows {
				labels = append(labels, key.label(row))
			}
		}
	}
	return labels
}
