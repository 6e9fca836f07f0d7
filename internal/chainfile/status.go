package chainfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// File is how one file stands.
type File struct {
	Path     string
	Rows     int
	Waiting  string    // why it has no rows yet
	LastRow  time.Time // zero if unknown
	Finished bool

	read, size int64
	idle       bool
	missing    bool
	declared   bool
	replaced   bool // since it was first read
	outdated   bool // it is left out, since its columns are not the record's
	tentative  bool // it has too few rows for its columns to be sure
	burnin     Burnin
	warmup     string // says which draws the file marks as warm-up
	account    string // of its columns
	notes      []string
	chains     []int // its own, in the record
	columns    []int // where it has each of the record's variables; nil if in the same order

	loadedAt   time.Time // when it was first read to the end
	loadedRows int
}

func (f *File) update(e *Event, rows int, now time.Time) {
	f.read, f.size, f.Finished = e.read, e.size, f.Finished || e.finished
	f.missing = e.missing
	f.idle = e.idle || f.idle && rows == f.Rows && e.columns == nil
	if !f.declared {
		f.Waiting = cmp.Or(e.waiting, f.Waiting)
	}
	if e.read > 0 && f.Waiting == "does not exist yet" {
		f.Waiting = ""
	}
	switch {
	case !e.modified.IsZero():
		f.LastRow = e.modified
	case rows != f.Rows && !f.loadedAt.IsZero():
		f.LastRow = now
	}
	// A pipe has no backlog to load: all of it is news.
	if f.Rows = rows; f.loadedAt.IsZero() && (e.idle || e.size == 0 && rows > 0) || rows < f.loadedRows {
		f.loadedAt, f.loadedRows = now, rows
	}
}

// Rate returns the rows a second that have come since the file was loaded.
func (f *File) Rate(now time.Time) float64 {
	if f.Finished || f.Rows == f.loadedRows || f.loadedAt.IsZero() {
		return 0
	}
	return float64(f.Rows-f.loadedRows) / max(now.Sub(f.loadedAt).Seconds(), pollEvery.Seconds())
}

// Status says in a few words how the file is getting on.
func (f *File) Status(now time.Time) string {
	parts := []string{words.Plural(f.Rows, "row")}
	switch {
	case f.missing:
		return parts[0] + ", but the file is gone"
	case f.Rows == 0:
		return cmp.Or(f.Waiting, "no rows yet")
	case f.Rows <= f.burnin.Rows:
		parts = append(parts, "still in warm-up")
	case f.Finished:
		return parts[0] + ", finished"
	}
	if rate := f.Rate(now); rate >= 100 {
		parts = append(parts, words.Roughly(rate)+"/s")
	} else if rate > 0 {
		parts = append(parts, words.Number(rate, 2)+"/s")
	}
	if !f.LastRow.IsZero() {
		parts = append(parts, "last "+words.Duration(now.Sub(f.LastRow).Seconds())+" ago")
	}
	return strings.Join(parts, ", ")
}

func (r *Run) all(holds func(*File) bool) bool {
	return len(r.Files) > 0 && !slices.ContainsFunc(r.Files, func(f *File) bool { return !holds(f) })
}

// Finished reports whether every file is known to be complete.
func (r *Run) Finished() bool { return r.all(func(f *File) bool { return f.Finished && f.idle }) }

// Loading reports whether what the files held at first is still being read, and the share that has been.
func (r *Run) Loading() (done float64, loading bool) {
	var read, size int64
	for _, f := range r.Files {
		read, size = read+min(f.read, f.size), size+f.size
		loading = loading || f.loadedAt.IsZero() && f.size > 0
	}
	return float64(read) / float64(max(size, 1)), loading
}

// Waiting says why there are no draws to show, or is empty if there are some.
func (r *Run) Waiting(now time.Time) string {
	switch {
	case len(r.Files) == 0:
		return "Waiting for a file that matches " + Name(r.Paths[0]) + "."
	case r.Record != nil && r.Record.Draws() > 0:
		return ""
	}
	return fmt.Sprintf("Waiting for draws: %s (%s).", Name(r.Files[0].Path), r.Files[0].Status(now))
}

// Title names the files and their format.
func (r *Run) Title() string {
	title := Name(r.Paths[0])
	if len(r.Files) > 0 {
		title = Name(r.Files[0].Path)
	}
	if len(r.Files) > 1 {
		title += fmt.Sprintf(" and %d more", len(r.Files)-1)
	}
	if r.Format != "" {
		title += " · " + r.Format
	}
	return title
}

// CurrentBurnin returns the burn-in in force, of the first file if each has its own.
func (r *Run) CurrentBurnin() Burnin {
	if r.first == nil {
		return *cmp.Or(r.Burnin, new(Burnin))
	}
	return r.burninOf(r.first.chains[0])
}

// Adapting returns the most draws that any file marks as warm-up. They are not from the posterior, however they look.
func (r *Run) Adapting() (draws int) {
	for _, o := range r.owners {
		draws = max(draws, cmp.Or(o.warmup, o.file.burnin.Rows))
	}
	return draws
}

// Describe says what was read, and what was dropped as burn-in.
func (r *Run) Describe() string {
	rows := 0
	for _, f := range r.Files {
		rows += f.Rows
	}
	b, dropped := r.CurrentBurnin(), rows-r.Record.Draws()
	burnin := fmt.Sprintf("burn-in %v of each chain, %s in all", b, words.Plural(dropped, "row"))
	switch {
	case dropped == 0 && b == Burnin{}:
		burnin = "no burn-in"
	case r.Burnin == nil && r.first.warmup != "":
		burnin = "burn-in is " + r.first.warmup + ", " + words.Plural(dropped, "row") + " in all"
	}
	return fmt.Sprintf("%s: %s, %s; %s.", r.Title(), words.Plural(len(r.Record.Chains), "chain"), words.Plural(r.Record.Draws(), "draw"), burnin)
}

// Remedies words the changes open to whoever ran the sampler.
func (r *Run) Remedies(now time.Time) diag.Remedies {
	remedies := diag.Remedies{
		Divergent: "raise adapt_delta, or reparameterise",
		Depth:     "raise max_depth",
		Modes:     "run for longer, and look for several modes",
		Rate:      math.Inf(1),
	}
	if r.Format != "Stan" {
		remedies.Divergent = "tune for a higher acceptance rate, or reparameterise"
	}
	for _, f := range r.Files {
		remedies.Rate = min(remedies.Rate, f.Rate(now)*float64(len(r.Files))/float64(len(r.owners)))
	}
	return remedies
}

// Watching is the capacity of a record that follows files for as long as they grow.
var Watching = draws.Capacity{Values: 8 << 20, Draws: 1 << 19}
