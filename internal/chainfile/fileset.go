package chainfile

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"mixwell/internal/draws"
)

// FileSet is a set of chain files, with the draws of all of them in one record.
//
// Goroutines read the files and send Events. The set changes only when its owner applies those
// events, so it needs no lock.
type FileSet struct {
	Record  *draws.Record // nil until a file has shown its columns
	Files   []*File
	Writer  string   // the program that wrote the files, or "table"
	Burnin  *Burnin  // if nil, each file has its own
	Paths   []string // as the user gave them, so they may be patterns
	Against *FileSet // a second run to compare with, or nil

	options  Options
	events   chan Event
	stopped  <-chan struct{} // closed when reading has been stopped
	notes    []string        // for the user, besides each file's own
	origins  []chainOrigin   // one for each chain of the record
	leadFile *File           // the one that gave the record its variables; nil without a record
}

// chainOrigin says where a chain of the record comes from.
type chainOrigin struct {
	file   *File
	label  string // what the file calls the chain
	warmup int    // the number of draws that the file marks as warm-up
}

// Open starts to read files in the background. Reading stops when the context ends.
func Open(ctx context.Context, paths []string, stdin io.Reader, options Options) *FileSet {
	const maxQueuedEvents = 4
	set := open(ctx, paths, stdin, options, make(chan Event, maxQueuedEvents))
	if options.Against != nil {
		set.openAgainst(ctx, stdin)
	}
	return set
}

func open(
	ctx context.Context, paths []string, stdin io.Reader, options Options, events chan Event,
) *FileSet {
	set := &FileSet{
		Burnin:  options.Burnin,
		Paths:   paths,
		options: options,
		events:  events,
		stopped: ctx.Done(),
	}
	d := &discoverer{
		sender:  sender{ctx: ctx, events: events, ofSecondRun: options.isSecondRun},
		paths:   paths,
		stdin:   stdin,
		options: options,
		seen:    map[string]bool{},
	}
	go d.discover()
	return set
}

// Load reads finished files to the end.
func Load(ctx context.Context, paths []string, stdin io.Reader, options Options) (*FileSet, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	set := Open(ctx, paths, stdin, options)
	for !set.BothFinished() {
		for _, e := range set.Await() {
			if err := set.Apply(e); err != nil {
				return nil, err
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// Events returns the channel of events, each of which must be given to Apply.
func (s *FileSet) Events() <-chan Event { return s.events }

// Await waits for an event, and returns it with any others that are ready. It returns nil once
// reading has been stopped.
func (s *FileSet) Await() []Event {
	var events []Event
	for {
		select {
		case e := <-s.events:
			events = append(events, e)
		case <-s.stopped:
			return nil
		}
		// The batch is limited, or a fast reader could keep this loop going for ever.
		if len(s.events) == 0 || len(events) == cap(s.events) {
			return events
		}
	}
}

// Apply updates the set with an event. If a reading goroutine has failed, it returns the error.
// After a panic, that is a *fault.Panic.
func (s *FileSet) Apply(e Event) error {
	if s.Against != nil {
		return s.applyToEither(e)
	}
	return s.applyOwn(e)
}

func (s *FileSet) applyOwn(e Event) error {
	switch {
	case e.err != nil:
		return e.err
	case e.skippedFileNote != "":
		s.addNote(e.skippedFileNote)
		return nil
	case e.newFile != "":
		s.addFile(e.newFile)
		return nil
	default:
		return s.applyToFile(s.Files[e.fileIndex], &e)
	}
}

// addFile gives the new file its first chain at once, so that the chains are numbered in the order
// of the files, whichever is read first.
func (s *FileSet) addFile(path string) {
	f := &File{Path: path}
	s.Files = append(s.Files, f)
	s.addChain(f)
}

func (s *FileSet) applyToFile(f *File, e *Event) error {
	if e.restarted {
		s.addNote(Name(f.Path) + " was truncated or replaced, and is read afresh.")
		s.dropFromRecord(f)
		*f = File{Path: f.Path, chains: f.chains, replaced: true}
	}
	if e.columns != nil {
		f.choice = e.choice
		if err := cmp.Or(s.checkExclusions(), s.declareColumns(f, e.columns)); err != nil {
			return err
		}
	}
	for _, note := range e.notes {
		f.notes = appendNote(f.notes, note)
	}
	if f.inRecord {
		for _, change := range e.changes {
			s.applyChange(f, change)
		}
	}
	f.update(e, s.countRows(f), time.Now())
	s.updateAllBurnins()
	return nil
}

// addChain adds an empty chain to the record, for a file's next chain.
func (s *FileSet) addChain(f *File) {
	f.chains = append(f.chains, len(s.origins))
	s.origins = append(s.origins, chainOrigin{file: f})
	if s.Record != nil {
		s.Record.Grow(len(s.origins))
	}
}

func (s *FileSet) applyChange(f *File, change chainChange) {
	for len(f.chains) <= change.chain.Index {
		s.addChain(f)
	}
	chain := f.chains[change.chain.Index]
	origin := &s.origins[chain]
	if origin.label != change.chain.Label {
		origin.label = change.chain.Label
		s.relabelChains()
	}

	switch change.kind {
	case chainTruncated:
		s.Record.Truncate(chain, change.count)
	case warmupEnded:
		origin.warmup = change.count
	case drawsAdded:
		change.block.Statistics = f.statisticsOf(change.block, s.Record.Statistics)
		f.reorder(change.block.Values)
		// The burn-in is moved first, so that the record knows which of the new draws are in it.
		newDraws := change.block.Draws(len(s.Record.Names))
		s.updateBurnin(chain, s.Record.Chains[chain].Len+newDraws)
		s.Record.Add(chain, change.block)
	}
	if len(s.Files) > 1 {
		s.Record.Chains[chain].File = Name(filepath.Base(f.Path))
	}
}

// relabelChains gives the chains the labels that their files do, if every chain has a label and no
// two are the same. Otherwise it numbers them.
func (s *FileSet) relabelChains() {
	distinct := map[string]bool{}
	for _, origin := range s.origins {
		if origin.label != "" {
			distinct[origin.label] = true
		}
	}
	useLabels := len(distinct) == len(s.origins)
	for i, origin := range s.origins {
		if useLabels {
			s.Record.Chains[i].Label = origin.label
		} else {
			s.Record.Chains[i].Label = strconv.Itoa(i + 1)
		}
	}
}

// countRows returns the number of draws that the record has from a file, including burn-in.
func (s *FileSet) countRows(f *File) int {
	if s.Record == nil {
		return 0
	}
	rows := 0
	for _, chain := range f.chains {
		rows += s.Record.Chains[chain].Len
	}
	return rows
}

func (s *FileSet) anyFile(holds func(*File) bool) bool {
	return slices.ContainsFunc(s.Files, holds)
}

// Notes returns what the user should know: first what was made of the columns that are not
// variables, and then anything else.
func (s *FileSet) Notes() []string {
	var notes []string
	for _, f := range s.Files {
		notes = appendNote(notes, f.columns.RolesNote)
	}
	for _, f := range s.Files {
		for _, note := range f.notes {
			notes = appendNote(notes, note)
		}
	}
	return appendNote(append(notes, s.notes...), s.originsNote())
}

// IsRoutine reports whether a note only lists columns whose roles were never in doubt.
func (s *FileSet) IsRoutine(note string) bool {
	return s.anyFile(func(f *File) bool {
		return f.columns.RolesAreFixed && f.columns.RolesNote == note
	})
}

func (s *FileSet) addNote(note string) { s.notes = appendNote(s.notes, note) }

// appendNote appends a note, unless it is empty or is there already.
func appendNote(notes []string, note string) []string {
	if note == "" || slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}
