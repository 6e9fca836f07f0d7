package chainfile

import (
	"fmt"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// Every file in a set must have the same variables, though in any order. While files are followed,
// they may differ for a time: the model may have been changed and run again, or a file may be too
// short as yet for its columns to be read correctly.

// declareColumns takes in a file's columns, for the first time or in place of earlier ones.
func (s *FileSet) declareColumns(f *File, columns *format.Columns) error {
	if f.inRecord || f.leftOut {
		s.dropFromRecord(f)
	}
	if s.Record != nil && !sameNamesInAnyOrder(columns.Variables, s.Record.Names) {
		switch {
		case columns.Tentative && !f.replaced && s.anyFile((*File).isPresent):
			// The file may yet agree with the others, once it has more rows.
			f.leaveOut("has other columns")
			return nil
		case f.replaced:
			s.addNote(Name(f.Path) + " has new columns: " +
				"files with the old ones are left out until they are replaced.")
			s.dropRecord()
		case !s.anyFile((*File).hasSureColumns):
			s.dropRecord()
		}
		// In any other case the files really differ, and matchVariables reports that.
	}
	if f.replaced && s.fileOfAnotherFit(columns) != nil {
		s.addNote(Name(f.Path) + " is now of " + columns.Origin + ": " +
			"files of the earlier fit are left out until they are replaced.")
		s.dropRecord()
	}

	f.columns = *columns
	f.inRecord = true
	f.leftOut = false
	f.Waiting = ""
	if s.Record == nil {
		width := len(columns.Variables)
		s.Record = draws.NewWithStatistics(
			columns.Variables, columns.Statistics, width, len(s.origins), s.options.Capacity)
		s.Writer = columns.Writer
		s.Record.Walkers = columns.Ensemble
		s.leadFile = f
		for _, name := range columns.Variables {
			isLogDensity := columns.IsLogDensity(name) && !s.IsDerived(name)
			s.Record.LogDensities = append(s.Record.LogDensities, isLogDensity)
		}
	}
	// Beside any other chains, walkers are held to the same standard as those.
	if !columns.Ensemble {
		s.Record.Walkers = false
	}
	// Any file may record divergences, even if the first does not.
	if columns.Energetic {
		s.Record.Energetic = true
	}
	return s.matchVariables(f)
}

// fileOfAnotherFit returns a file in the record that says it is of another model or other data.
func (s *FileSet) fileOfAnotherFit(columns *format.Columns) *File {
	for _, f := range s.Files {
		bothSay := f.columns.Origin != "" && columns.Origin != ""
		if f.inRecord && bothSay && f.columns.Origin != columns.Origin {
			return f
		}
	}
	return nil
}

// originsNote warns that the chains may be of different posteriors. It is empty if none says so.
func (s *FileSet) originsNote() string {
	lead := slices.IndexFunc(s.Files, func(f *File) bool { return f.inRecord })
	if lead < 0 {
		return ""
	}
	first := s.Files[lead]
	other := s.fileOfAnotherFit(&first.columns)
	if other == nil {
		return ""
	}
	return fmt.Sprintf("These may be different fits: %s is of %s, and %s of %s.",
		Name(first.Path), first.columns.Origin, Name(other.Path), other.columns.Origin)
}

func sameNamesInAnyOrder(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// dropFromRecord drops all that was read from a file. If no other file is in the record, it drops
// the record too.
func (s *FileSet) dropFromRecord(f *File) {
	f.inRecord = false
	f.notes = nil
	f.variableOrder = nil
	if !s.anyFile(func(other *File) bool { return other.inRecord }) {
		s.dropRecord()
		return
	}
	for _, chain := range f.chains {
		s.Record.Truncate(chain, 0)
		s.origins[chain] = chainOrigin{file: f}
	}
}

// dropRecord drops the record, so that the next file to declare its columns starts a new one.
// The files that were in the record are left out until they declare their columns again.
func (s *FileSet) dropRecord() {
	s.Record = nil
	s.leadFile = nil
	s.origins = nil
	for _, f := range s.Files {
		f.chains = nil
		s.addChain(f)
		if f.inRecord {
			f.Rows = 0
			f.leaveOut("is of an earlier run")
		}
	}
}

// matchVariables finds where a file has each of the record's variables. It returns an error unless
// the file has just those variables.
func (s *FileSet) matchVariables(f *File) error {
	names := f.columns.Variables
	if slices.Equal(names, s.Record.Names) {
		return nil
	}
	unmatched := map[string]int{} // from a name to its index in the file
	for i, name := range names {
		unmatched[name] = i
	}
	for _, name := range s.Record.Names {
		i, found := unmatched[name]
		if !found {
			return missingVariableError(name, s.leadFile, f)
		}
		f.variableOrder = append(f.variableOrder, i)
		delete(unmatched, name)
	}
	for _, name := range names {
		if _, isExtra := unmatched[name]; isExtra {
			return missingVariableError(name, f, s.leadFile)
		}
	}
	return nil
}

// missingVariableError says that one file has a variable which another lacks.
func missingVariableError(name string, with, without *File) error {
	// The second file may have the column too, but have taken it for its chains or a counter.
	if slices.Contains(without.columns.NonVariables, name) {
		return fmt.Errorf("%s is a variable in %s but not in %s, which was read so: %s "+
			"(--chain-column settles the chains)",
			name, Name(with.Path), Name(without.Path), without.columns.RolesNote)
	}
	return fmt.Errorf("the files have different columns: %s has %s, and %s does not "+
		"(--var picks the columns to use)", Name(with.Path), name, Name(without.Path))
}

// reorder rearranges the values in each of a block's rows into the order of the record's variables.
func (f *File) reorder(values []float64) {
	if f.variableOrder == nil {
		return
	}
	width := len(f.variableOrder)
	ordered := make([]float64, width)
	for row := range slices.Chunk(values, width) {
		for i, indexInFile := range f.variableOrder {
			ordered[i] = row[indexInFile]
		}
		copy(row, ordered)
	}
}
