package chainfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// A set may have a second run to be compared against. That is a set of its own, whose events
// come through the first's channel, so that the owner of the first follows both.

// openAgainst starts to read the second run, with the options of the first.
func (s *FileSet) openAgainst(ctx context.Context, stdin io.Reader) {
	options := s.options
	options.isSecondRun = true
	s.Against = open(ctx, options.Against, stdin, options, s.events)
}

// applyToEither gives an event to the run that it is about.
func (s *FileSet) applyToEither(e Event) error {
	var err error
	if e.ofSecondRun {
		err = s.Against.applyOwn(e)
		if err != nil {
			err = fmt.Errorf("--against: %w", err)
		}
	} else {
		err = s.applyOwn(e)
	}
	switch {
	case err != nil:
		return err
	case e.newFile != "":
		s.noteSharedFile(e.newFile)
	case e.columns != nil:
		return s.checkColumnsOfBoth()
	}
	return nil
}

// noteSharedFile tells the user if both runs have a file, as when one pattern covers the other.
func (s *FileSet) noteSharedFile(path string) {
	isSame := func(f *File) bool { return filepath.Clean(f.Path) == filepath.Clean(path) }
	if s.anyFile(isSame) && s.Against.anyFile(isSame) {
		s.addNote(Name(path) + " is in both runs, which makes them look alike.")
	}
}

func (s *FileSet) checkColumnsOfBoth() error {
	if !s.anyFile((*File).hasSureColumns) || !s.Against.anyFile((*File).hasSureColumns) {
		return nil
	}
	return cmp.Or(s.checkNamesAreUsed(), s.checkVariablesInCommon())
}

// checkNamesAreUsed refuses --names if it fits neither run. With --var, there is no telling.
func (s *FileSet) checkNamesAreUsed() error {
	if s.options.Names == nil || s.options.Variables != nil {
		return nil
	}
	isGiven := func(name string) bool { return slices.Contains(s.options.Names, name) }
	if slices.ContainsFunc(slices.Concat(s.Record.Names, s.Against.Record.Names), isGiven) {
		return nil
	}
	return usage.InFlag("names", fmt.Errorf("neither run has %s to name",
		words.Plural(len(s.options.Names), "column")))
}

func (s *FileSet) checkVariablesInCommon() error {
	isMatched := func(index int) bool { return index >= 0 }
	if slices.ContainsFunc(s.Counterparts(), isMatched) {
		return nil
	}
	return fmt.Errorf("--against: the two runs have no variable in common: "+
		"the first has %s, and the second %s",
		words.List(s.ListedNames()), words.List(s.Against.ListedNames()))
}

// Counterparts returns, for each listed column, the place of its name in the second run's list,
// or -1. Both runs must have a Record.
func (s *FileSet) Counterparts() []int {
	indices := map[string]int{}
	for i, name := range s.Against.ListedNames() {
		indices[name] = i
	}
	names := s.ListedNames()
	counterparts := make([]int, len(names))
	for v, name := range names {
		counterpart, found := indices[name]
		if !found {
			counterpart = -1
		}
		counterparts[v] = counterpart
	}
	return counterparts
}

// BothNotes returns the set's Notes, and then those of any second run that say something new.
func (s *FileSet) BothNotes() []string {
	notes := s.Notes()
	if s.Against == nil {
		return notes
	}
	for _, note := range s.Against.Notes() {
		if !slices.Contains(notes, note) {
			notes = append(notes, s.Against.ShortName()+": "+note)
		}
	}
	return notes
}

// BothFinished is like Finished, but also waits for any second run.
func (s *FileSet) BothFinished() bool {
	return s.Finished() && (s.Against == nil || s.Against.Finished())
}

// ShortName names the files in a few characters, for a legend.
func (s *FileSet) ShortName() string {
	const maxLength = 24
	name := []rune(Name(s.Paths[0]))
	if len(name) > maxLength {
		name = append([]rune("…"), name[len(name)-maxLength+1:]...)
	}
	if len(s.Paths) > 1 {
		return fmt.Sprintf("%s +%d", string(name), len(s.Paths)-1)
	}
	return string(name)
}

// CheckAgainst refuses paths that cannot be those of two runs.
func CheckAgainst(paths, against []string) error {
	if slices.Contains(paths, stdinPath) && slices.Contains(against, stdinPath) {
		return usage.InFlag("against", errors.New("only one run can come from standard input"))
	}
	return nil
}
