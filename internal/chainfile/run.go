package chainfile

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"mixwell/internal/draws"
)

// Run is a set of files as one record. Goroutines read the files and send Events;
// whoever owns the Run applies them.
type Run struct {
	Record *draws.Record // nil until a file has shown its columns
	Files  []*File
	Format string
	Burnin *Burnin // nil is each file's own
	Paths  []string

	options Options
	events  chan Event
	stopped <-chan struct{}
	notes   []string // of the run as a whole
	owners  []owner  // of each chain of the record
	first   *File    // the one whose columns are the record's
}

// owner says where a chain of the record comes from.
type owner struct {
	file   *File
	label  string // in that file
	warmup int    // the draws that the file marks as warm-up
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

// Apply takes an event in.
func (r *Run) Apply(e Event) error {
	if e.err != nil {
		return e.err
	}
	switch {
	case e.passedOver != "":
		r.notes = withNote(r.notes, e.passedOver)
		return nil
	case e.added != "":
		r.Files = append(r.Files, &File{Path: e.added})
		r.adopt(r.Files[len(r.Files)-1])
		return nil
	}
	f := r.Files[e.file]
	if e.restart {
		r.notes = withNote(r.notes, Name(f.Path)+" was truncated or replaced, and is read afresh.")
		r.forget(f)
		*f = File{Path: f.Path, chains: f.chains, replaced: true}
	}
	if e.columns != nil {
		if err := r.declare(f, e.columns); err != nil {
			return err
		}
	}
	for _, note := range e.notes {
		f.notes = withNote(f.notes, note)
	}
	for i := 0; i < len(e.changes) && f.declared; i++ {
		r.change(f, e.changes[i])
	}
	f.update(&e, r.rowsOf(f), time.Now())
	r.SetBurnin(r.Burnin)
	return nil
}

func withNote(notes []string, text string) []string {
	if text == "" || slices.Contains(notes, text) {
		return notes
	}
	return append(notes, text)
}

// Notes says what became of the columns that are not variables, and whatever else the user should know.
func (r *Run) Notes() (notes []string) {
	for _, f := range r.Files {
		notes = withNote(notes, f.account)
	}
	for _, f := range r.Files {
		for _, note := range f.notes {
			notes = withNote(notes, note)
		}
	}
	return append(notes, r.notes...)
}

// adopt adds a chain for a file. Each gets its first at once, so that chains are numbered in the order of the files.
func (r *Run) adopt(f *File) {
	f.chains, r.owners = append(f.chains, len(r.owners)), append(r.owners, owner{file: f})
	if r.Record != nil {
		r.Record.Grow(len(r.owners))
	}
}

func (r *Run) change(f *File, c change) {
	for len(f.chains) <= c.chain.Index {
		r.adopt(f)
	}
	chain := f.chains[c.chain.Index]
	if o := &r.owners[chain]; o.label != c.chain.Label {
		o.label = c.chain.Label
		r.relabel()
	}
	switch c.kind {
	case truncated:
		r.Record.Truncate(chain, c.n)
	case warmupEnded:
		r.owners[chain].warmup = c.n
	case added:
		f.reorder(c.block.Values)
		r.placeBurnin(chain, r.Record.Chains[chain].Len+c.block.Draws(len(r.Record.Names)))
		r.Record.Add(chain, c.block)
	}
	if len(r.Files) > 1 {
		r.Record.Chains[chain].File = Name(filepath.Base(f.Path))
	}
}

// relabel calls the chains what their files do, if that tells them all apart. Otherwise it numbers them.
func (r *Run) relabel() {
	labels := map[string]bool{"": true}
	for _, o := range r.owners {
		labels[o.label] = true
	}
	for i, o := range r.owners {
		r.Record.Chains[i].Label = strconv.Itoa(i + 1)
		if len(labels) > len(r.owners) {
			r.Record.Chains[i].Label = o.label
		}
	}
}

// SetBurnin sets the burn-in of every chain. With nil it is each file's own.
func (r *Run) SetBurnin(b *Burnin) {
	r.Burnin = b
	for i := 0; r.Record != nil && i < len(r.owners); i++ {
		r.placeBurnin(i, r.Record.Chains[i].Len)
	}
}

func (r *Run) placeBurnin(chain, length int) {
	r.Record.SetWarmup(chain, r.burninOf(chain).Of(length))
}

func (r *Run) burninOf(chain int) Burnin {
	switch o := r.owners[chain]; {
	case r.Burnin != nil:
		return *r.Burnin
	case o.warmup > 0:
		return Burnin{Rows: o.warmup}
	default:
		return o.file.burnin
	}
}

func (r *Run) rowsOf(f *File) (n int) {
	for i := 0; r.Record != nil && i < len(f.chains); i++ {
		n += r.Record.Chains[f.chains[i]].Len
	}
	return n
}
