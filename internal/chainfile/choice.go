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
