package chainfile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// Run is a set of files as one record. Goroutines read the files and send Events;
// whoever owns the Run applies them.
type Run struct {
	Record *draws.Record // nil until a file has shown its columns
	Files  []*File
	Format string
	Notes  []string
	Burnin *Burnin // nil is each file's own
	Paths  []string

	options Options
	events  chan Event
	stopped <-chan struct{}
	owners  []owner // of each chain of the record
	first   *File   // the one whose columns are the record's
}

type owner struct {
	file  *File
	key   string
	taken bool
}

// Open starts reading. It stops when the context ends.
func Open(ctx context.Context, paths []string, stdin io.Reader, options Options) *Run {
	r := &Run{options: options, Burnin: options.Burnin, Paths: paths, events: make(chan Event, 4), stopped: ctx.Done()}
	go discover(ctx, paths, stdin, options, r.events)
	return r
}

// Load reads finished files to the end.
func Load(ctx context.Context, paths []string, stdin io.Reader, options Options) (*Run, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := Open(ctx, paths, stdin, options)
	for !r.all(func(f *File) bool { return f.Finished && f.idle }) {
		for _, e := range r.Await() {
			if err := r.Apply(e); err != nil {
				return nil, err
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Events gives the news to Apply.
func (r *Run) Events() <-chan Event { return r.events }

// Await waits for news, and returns it with whatever else has come. It returns none once reading has been stopped.
func (r *Run) Await() (events []Event) {
	for len(events) == 0 || len(events) < cap(r.events) && len(r.events) > 0 {
		select {
		case e := <-r.events:
			events = append(events, e)
		case <-r.stopped:
			return nil
		}
	}
	return events
}

// Changes reports whether the event alters the record.
func (e *Event) Changes() bool {
	return len(e.parts) > 0 || e.restart || e.layout != nil || e.added != "" || e.warmupRows > 0
}

// Apply takes an event in.
func (r *Run) Apply(e Event) error {
	if e.err != nil {
		return e.err
	}
	if e.added != "" {
		r.Files = append(r.Files, &File{Path: e.added})
		r.adopt(r.Files[len(r.Files)-1])
		return nil
	}
	f := r.Files[e.file]
	if e.restart {
		r.forget(f)
	}
	if e.layout != nil {
		if err := r.declare(f, e.layout); err != nil {
			return err
		}
	}
	if e.warmupRows > 0 {
		f.burnin = Burnin{Rows: e.warmupRows}
	}
	for _, note := range e.notes {
		r.note(note)
	}
	for i := 0; i < len(e.parts) && !f.outdated; i++ {
		r.add(f, e.parts[i])
	}
	f.update(&e, r.rowsOf(f), time.Now())
	r.SetBurnin(r.Burnin)
	return nil
}

func (r *Run) note(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// adopt gives a file its first chain at once, so that chains are numbered in the order of the files.
func (r *Run) adopt(f *File) int {
	if r.owners = append(r.owners, owner{file: f}); r.Record != nil {
		r.Record.Grow(len(r.owners))
	}
	return len(r.owners) - 1
}

// forget drops all that was read from a file, which is being written anew.
func (r *Run) forget(f *File) {
	r.note(Name(f.Path) + " was truncated or replaced, and is read afresh.")
	*f = File{Path: f.Path, replaced: true}
	if !slices.ContainsFunc(r.Files, func(other *File) bool { return other.declared }) {
		r.startOver()
	}
	for i := range r.owners {
		if o := &r.owners[i]; o.file == f && r.Record != nil {
			r.Record.Truncate(i, 0)
			o.taken = false
		}
	}
}

// startOver drops the record. The files that are in it are left out until they are replaced.
func (r *Run) startOver() {
	r.Record, r.first, r.owners = nil, nil, nil
	for _, f := range r.Files {
		if r.adopt(f); f.declared {
			f.declared, f.outdated, f.Rows, f.Waiting = false, true, 0, "has the old columns"
		}
	}
}

// beginsAnotherRun reports whether a file's other columns are those of a changed model, whose files are taking the place of the old.
func (r *Run) beginsAnotherRun(f *File, names []string) bool {
	if r.Record == nil || !f.replaced && slices.ContainsFunc(r.Files, func(other *File) bool { return other.declared && !other.missing }) {
		return false
	}
	return !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(r.Record.Names)))
}

func (r *Run) declare(f *File, l *layout) error {
	names := suggest.Names(l.variables, func(v variable) string { return v.name })
	if r.beginsAnotherRun(f, names) {
		r.note(Name(f.Path) + " has new columns: files with the old ones are left out until they are replaced.")
		r.startOver()
	}
	f.burnin, f.declared, f.Waiting = l.burnin, true, ""
	if r.Record == nil {
		r.Record, r.Format, r.first = draws.New(names, len(names), len(r.owners), r.options.Capacity), l.format, f
		r.Record.Energetic = l.energetic()
	}
	if slices.Equal(names, r.Record.Names) {
		return nil
	}
	columns := map[string]int{}
	for i, name := range names {
		columns[name] = i
	}
	differ := func(has, lacks *File, name string) error {
		return fmt.Errorf("the files have different columns: %s has %s, and %s does not (--var picks the columns to use)", Name(has.Path), name, Name(lacks.Path))
	}
	for _, name := range r.Record.Names {
		i, found := columns[name]
		if !found {
			return differ(r.first, f, name)
		}
		f.columns = append(f.columns, i)
		delete(columns, name)
	}
	if i := slices.IndexFunc(names, func(name string) bool { _, left := columns[name]; return left }); i >= 0 || len(names) != len(f.columns) {
		return differ(f, r.first, names[max(i, 0)])
	}
	return nil
}

func (r *Run) add(f *File, p part) {
	chain := slices.IndexFunc(r.owners, func(o owner) bool { return o.file == f && o.taken && o.key == p.key })
	if chain < 0 {
		if chain = slices.IndexFunc(r.owners, func(o owner) bool { return o.file == f && !o.taken }); chain < 0 {
			chain = r.adopt(f)
		}
		r.owners[chain] = owner{f, p.key, true}
		if c := &r.Record.Chains[chain]; len(r.Files) == 1 {
			c.Label = cmp.Or(words.Plain(p.key), c.Label)
		}
	}
	if p.keep >= 0 {
		r.Record.Truncate(chain, p.keep)
	}
	if width := len(f.columns); width > 0 {
		row := make([]float64, width)
		for values := range slices.Chunk(p.block.Values, width) {
			for i, from := range f.columns {
				row[i] = values[from]
			}
			copy(values, row)
		}
	}
	r.placeBurnin(chain, r.Record.Chains[chain].Len+len(p.block.Values)/len(r.Record.Names))
	r.Record.Add(chain, p.block)
}

// SetBurnin sets the burn-in of every chain. With nil it is each file's own.
func (r *Run) SetBurnin(b *Burnin) {
	r.Burnin = b
	for i := 0; r.Record != nil && i < len(r.owners); i++ {
		r.placeBurnin(i, r.Record.Chains[i].Len)
	}
}

func (r *Run) placeBurnin(chain, length int) {
	r.Record.SetWarmup(chain, cmp.Or(r.Burnin, &r.owners[chain].file.burnin).Of(length))
}

func (r *Run) rowsOf(f *File) (n int) {
	for i := 0; r.Record != nil && i < len(r.owners); i++ {
		if r.owners[i].file == f {
			n += r.Record.Chains[i].Len
		}
	}
	return n
}
