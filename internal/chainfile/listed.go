package chainfile

import (
	"slices"

	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/varname"
)

// This file says which of a record's columns are shown, and which come first.

// Listed returns the record's columns that the user wants, in order. Any other variables are there
// only for the verdict. The set must have a Record.
func (s *FileSet) Listed() []int {
	if s.NamesVariables() {
		columns := varname.Columns{Variables: s.Record.Names, Statistics: s.Record.Statistics}
		return columns.Named(s.options.Variables)
	}
	listed := numeric.Indices(len(s.Record.Names) - s.leadFile.choice.witnesses)
	notLeftOut := varname.Columns{Variables: s.Record.Statistics}.Named(s.options.Variables)
	for _, i := range notLeftOut {
		if s.IsDerived(s.Record.Statistics[i]) {
			listed = append(listed, len(s.Record.Names)+i)
		}
	}
	return listed
}

// ListedNames returns the names of those columns.
func (s *FileSet) ListedNames() []string { return suggest.Names(s.Listed(), s.Record.Name) }

// NamesVariables reports whether --var asks for some variables, and does not just leave some out.
func (s *FileSet) NamesVariables() bool { return varname.NamesAny(s.options.Variables) }

// IsDerived reports whether --derive made one of the record's columns.
func (s *FileSet) IsDerived(name string) bool { return s.options.Derived.Makes(name) }

// Foremost lists the variables that the user most likely wants to see first: the first that --var
// names, or else what the last --derive makes, or else the parameters. The set must have a Record.
func (s *FileSet) Foremost() []int {
	if s.NamesVariables() {
		return s.Listed()[:1]
	}
	latest := s.options.Derived.Latest()
	isNotLatest := func(v int) bool { return !latest.Makes(s.Record.Name(v)) }
	if derived := slices.DeleteFunc(s.Listed(), isNotLatest); len(derived) > 0 {
		return derived
	}
	return s.Record.Parameters(s.Listed())
}
