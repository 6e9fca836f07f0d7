package chainfile

import (
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// Every file of a run must have the same variables. While files are followed they
// may differ for a time: a model is changed and run again, or a young file is misjudged.

// declare takes in a file's columns, for the first time or as a revision.
func (r *Run) declare(f *File, c *format.Columns) error {
	revised := f.declared || f.outdated
	if revised {
		r.forget(f)
	}
	if r.Record != nil && !sameNames(c.Variables, r.Record.Names) {
		present := func(other *File) bool { return other.declared && !other.missing }
		settled := func(other *File) bool { return present(other) && !other.tentative }
		switch {
		case c.Tentative && !f.replaced && slices.ContainsFunc(r.Files, present):
			f.outdated, f.Waiting = true, "has other columns"
			return nil
		case f.replaced:
			const leftOut = " has new columns: files with the old ones are left out until they are replaced."
			r.notes = withNote(r.notes, Name(f.Path)+leftOut)
			r.startOver()
		case !slices.ContainsFunc(r.Files, settled):
			r.startOver()
		}
	}
	f.declared, f.outdated, f.tentative, f.Waiting = true, false, c.Tentative, ""
	f.burnin, f.warmup, f.account = c.Burnin, c.Warmup, c.Account
	if r.Record == nil {
		r.Record = draws.New(c.Variables, len(c.Variables), len(r.owners), r.options.Capacity)
		r.Record.Energetic, r.Format, r.first = c.Energetic, c.Writer, f
	}
	// A later file may record divergences although the first does not.
	r.Record.Energetic = r.Record.Energetic || c.Energetic
	return r.match(f, c.Variables)
}

func sameNames(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// forget drops all that was read from a file.
func (r *Run) forget(f *File) {
	f.declared, f.notes, f.columns = false, nil, nil
	if !slices.ContainsFunc(r.Files, func(other *File) bool { return other.declared }) {
		r.startOver()
		return
	}
	for _, chain := range f.chains {
		r.Record.Truncate(chain, 0)
		r.owners[chain] = owner{file: f}
	}
}

// startOver drops the record. The files that are in it are left out until they declare their columns again.
func (r *Run) startOver() {
	r.Record, r.first, r.owners = nil, nil, nil
	for _, f := range r.Files {
		f.chains = nil
		r.adopt(f)
		if f.declared {
			f.declared, f.outdated, f.Rows, f.Waiting = false, true, 0, "has the old columns"
		}
	}
}

// match finds where a file has each of the record's variables.
func (r *Run) match(f *File, names []string) error {
	if slices.Equal(names, r.Record.Names) {
		return nil
	}
	differ := func(has, lacks *File, name string) error {
		// The other file may have the column too, but have taken it for its chains or a counter.
		if strings.Contains(lacks.account, " "+name+",") || strings.Contains(lacks.account, " "+name+".") {
			return fmt.Errorf("%s is a variable in %s but not in %s, which was read so: %s (--chain-column settles the chains)",
				name, Name(has.Path), Name(lacks.Path), lacks.account)
		}
		return fmt.Errorf("the files have different columns: %s has %s, and %s does not (--var picks the columns to use)",
			Name(has.Path), name, Name(lacks.Path))
	}
	unmatched := map[string]int{}
	for i, name := range names {
		unmatched[name] = i
	}
	for _, name := range r.Record.Names {
		i, found := unmatched[name]
		if !found {
			return differ(r.first, f, name)
		}
		f.columns = append(f.columns, i)
		delete(unmatched, name)
	}
	for _, name := range names {
		if _, left := unmatched[name]; left {
			return differ(f, r.first, name)
		}
	}
	return nil
}

// reorder puts the values in each row in the order of the record's variables.
func (f *File) reorder(values []float64) {
	if f.columns == nil {
		return
	}
	ordered := make([]float64, len(f.columns))
	for row := range slices.Chunk(values, len(f.columns)) {
		for i, from := range f.columns {
			ordered[i] = row[from]
		}
		copy(row, ordered)
	}
}
