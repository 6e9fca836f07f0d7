package chainfile

import (
	"fmt"
	"slices"

	"mixwell/internal/derive"
	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// choice is what --var and --derive make of one file's variables.
type choice struct {
	plan *derive.Plan
	// witnesses is how many of the plan's last variables were not chosen, and are only there to be
	// judged. See derive.Variables.Witnesses.
	witnesses int
	// unmatched has the patterns that the file is allowed to lack.
	unmatched []varname.Unmatched
	notes     []string
}

// choose applies the options to the names of a file's columns. A second run need not have
// all that the options name. Nor need any one file have what they leave out.
func (o *Options) choose(own varname.Columns) (*choice, error) {
	c := &choice{}
	definitions := o.Derived
	if o.isSecondRun {
		var impossible []string
		definitions, impossible = definitions.Possible(own.Names())
		if impossible != nil {
			c.notes = append(c.notes, "--derive cannot add "+words.List(impossible)+" to it.")
		}
	}
	variables, err := definitions.Over(own)
	if err != nil {
		return nil, err
	}
	chosen, err := c.match(variables.Columns, o)
	if err != nil {
		return nil, err
	}

	witnesses := variables.Witnesses(chosen)
	c.witnesses = len(witnesses)
	c.plan = variables.Plan(slices.Concat(chosen, witnesses))
	if witnesses != nil {
		names := suggest.Names(witnesses, func(v int) string { return own.Variables[v] })
		c.notes = append(c.notes, "A comparison cannot show whether chains mix, so the verdict "+
			"also covers "+words.List(names)+".")
	}
	return c, nil
}

// match returns the indices of the columns that --var needs, and sets c.unmatched.
func (c *choice) match(columns varname.Columns, o *Options) ([]int, error) {
	patterns, unmatched := columns.Sift(o.Variables)
	if o.isSecondRun {
		if varname.NamesAny(o.Variables) && !varname.NamesAny(patterns) {
			return nil, fmt.Errorf("it has nothing that --var names, only %s",
				words.List(columns.Variables))
		}
	} else {
		asksFor := func(u varname.Unmatched) bool { return !u.IsExclusion }
		if i := slices.IndexFunc(unmatched, asksFor); i >= 0 {
			return nil, unmatched[i].Err
		}
		c.unmatched = unmatched
	}
	switch {
	case patterns != nil:
		return columns.ToRead(patterns)
	case o.Variables != nil && unmatched == nil: // there is no pattern at all, which is an error
		return columns.ToRead(o.Variables)
	}
	return numeric.Indices(len(columns.Variables)), nil
}

// checkExclusions refuses to leave out what no file has, since that is probably misspelt.
func (s *FileSet) checkExclusions() error {
	for _, unmatched := range s.Files[0].choice.unmatched {
		isSame := func(other varname.Unmatched) bool { return other.Pattern == unmatched.Pattern }
		mayHaveIt := func(f *File) bool { return !slices.ContainsFunc(f.choice.unmatched, isSame) }
		if !s.anyFile(mayHaveIt) {
			return unmatched.Err
		}
	}
	return nil
}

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
