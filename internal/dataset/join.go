package dataset

import (
	"cmp"
	"fmt"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// A table of groups, such as counties, has one row for each group in a table of members, such as
// houses. The two share a column. In the table of groups it is a key: no value comes twice, and
// every value in the other table is there.

// reconcile returns an error unless a name that two columns have can mean the first of them.
func reconcile(members, other *column) error {
	if members == other {
		return nil
	}
	for _, c := range []*column{members, other} {
		if c.contents().isBad() {
			return c.contents().err
		}
	}
	if members.contents().equal(other.contents()) {
		return nil
	}
	heading := words.Plain(members.heading)
	if !mayJoin(members, other) {
		return fmt.Errorf("%s is in both %s and %s, with different values: rename one",
			heading, members.file.name, other.file.name)
	}
	fault := keyFault(members, other)
	if fault == "" {
		return nil
	}
	return fmt.Errorf("%s %s. If it is not a table of groups, rename its column %s",
		other.file.name, fault, heading)
}

// mayJoin reports whether two different columns are sound, and of kinds that could be joined.
// A key of numbers is not trusted if it is the longer, since 1 to 100 happens to cover much.
func mayJoin(members, key *column) bool {
	if key.file == members.file || key.file.rows == 0 || members.file.rows == 0 {
		return false
	}
	cells, keys := members.contents(), key.contents()
	isPlain := func(c contents) bool { return !c.isBad() && c.matrixColumns == 0 }
	isTrusted := key.file.rows <= members.file.rows || keys.text != nil
	return isPlain(keys) && isPlain(cells) && isTrusted && !keys.equal(cells)
}

func isKey(members, key *column) bool {
	return mayJoin(members, key) && keyFault(members, key) == ""
}

// keyFault says why a column is not a key to the groups in another. It is empty if it is.
func keyFault(members, key *column) string {
	groups := key.contents()
	isGroup := make(map[string]bool, key.file.rows)
	for row := range key.file.rows {
		label := groups.label(row)
		if isGroup[label] {
			return "has more than one row for " + rows.QuoteCell(label)
		}
		isGroup[label] = true
	}
	cells := members.contents()
	for row := range members.file.rows {
		label := cells.label(row)
		if !isGroup[label] {
			return fmt.Sprintf("has no row for %s, which is in row %d of %s",
				rows.QuoteCell(label), row+1, members.file.name)
		}
	}
	return ""
}

// groupsKeyedBy returns the column of another table to which a column is the key, or nil.
// Of two columns that have the same values in different orders, the later file's is the key.
func (s *Set) groupsKeyedBy(key *column) *column {
	members, known := s.keyedBy[key]
	if !known {
		members = s.findMembers(key)
		s.keyedBy[key] = members
	}
	return members
}

func (s *Set) findMembers(key *column) *column {
	isLater := false
	for _, f := range s.files {
		isLater = isLater || f == key.file
		shared := f.byHeading[key.heading]
		if len(shared) == 0 {
			shared = f.byLooseHeading[SnakeCase(key.heading)]
		}
		if len(shared) != 1 || !isKey(shared[0], key) {
			continue
		}
		if !isLater || !isKey(key, shared[0]) {
			return shared[0]
		}
	}
	return nil
}

// followKey returns the column of members if c is a key to it, and otherwise c.
func (s *Set) followKey(c *column) *column { return cmp.Or(s.groupsKeyedBy(c), c) }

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
