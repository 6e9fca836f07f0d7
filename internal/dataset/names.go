package dataset

import (
	"regexp"
	"slices"
	"strings"

	"mixwell/sampler/syntax"
)

// This file has the rule by which a name in a model finds a heading.

// Names returns a name for each column in all the files, each once. It is spelled so that a
// model can use it, as reaction_ms is for "Reaction (ms)". Where no such spelling would find the
// column, the name is its heading. The caller must not change the list.
func (s *Set) Names() []string {
	if s.names != nil {
		return s.names
	}
	listed := map[string]bool{}
	for _, f := range s.files {
		for _, c := range f.columns {
			name := s.nameOf(c)
			if !listed[name] {
				s.names = append(s.names, name)
			}
			listed[name] = true
		}
	}
	return s.names
}

func (s *Set) nameOf(c *column) string {
	if syntax.IsName(c.heading) {
		return c.heading
	}
	name := SnakeCase(c.heading)
	if !syntax.IsName(name) { // it begins with a digit, or is empty
		name = "_" + name
	}
	isOnlyOneInFile := len(c.file.byLooseHeading[SnakeCase(name)]) == 1
	if isOnlyOneInFile && slices.Contains(s.find(name), c) {
		return name
	}
	return c.heading
}

// find returns the columns with exactly that name. If there are none, it ignores letter case and
// punctuation in the headings of tables, so that mom_iq finds "Mom IQ".
func (s *Set) find(name string) []*column {
	var exact, loose []*column
	for _, f := range s.files {
		exact = append(exact, f.byHeading[name]...)
		loose = append(loose, f.byLooseHeading[SnakeCase(name)]...)
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

var punctuation = regexp.MustCompile(`[^\pL\pM\d]+`)

// SnakeCase turns "Mom IQ" into mom_iq. It makes names equal if they differ only in letter case
// and punctuation.
func SnakeCase(name string) string {
	joined := punctuation.ReplaceAllString(name, "_")
	return strings.ToLower(strings.Trim(joined, "_"))
}
