package chainfile

import (
	"cmp"
	"strings"
	"time"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// notCreatedYet is the reason for waiting that is shown for a file that does not exist.
const notCreatedYet = "does not exist yet"

// File is the state of one file in a FileSet.
type File struct {
	Path     string
	Rows     int       // the draws that the record has from it, including burn-in
	Waiting  string    // why it has no rows yet
	LastRow  time.Time // when its latest row was written; zero if that is unknown
	Finished bool      // it will not grow any more

	progress readProgress
	caughtUp bool // all that it holds so far has been read
	replaced bool // it has been truncated or replaced since it was first read
	inRecord bool // it has declared its columns, and its draws go into the record
	leftOut  bool // it has declared columns that are not the record's
	notes    []string

	columns format.Columns // as it last declared them, when it joined the record
	choice  choice         // the one that gave those columns
	chains  []int          // the record's index for each of its chains
	// variableOrder has, for each variable of the record, the index of that variable in this file.
	// It is nil if the two orders are the same.
	variableOrder []int

	// A file is loaded once it has been read to its end for the first time. Rows that come after
	// that show how fast the sampler is going.
	loadedAt   time.Time
	loadedRows int
}

// isPresent reports whether the file is in the record, and has not been removed.
func (f *File) isPresent() bool { return f.inRecord && !f.progress.removed }

// hasSureColumns reports whether the file is present, with enough rows to be sure of its columns.
func (f *File) hasSureColumns() bool { return f.isPresent() && !f.columns.Tentative }

func (f *File) isLoaded() bool { return !f.loadedAt.IsZero() }

// leaveOut keeps the file's draws out of the record, until it declares its columns again.
func (f *File) leaveOut(reason string) {
	f.inRecord = false
	f.leftOut = true
	f.Waiting = reason
}

// update takes the file's state from an event, after which the record has so many of its rows.
func (f *File) update(e *Event, rows int, now time.Time) {
	rowsChanged := rows != f.Rows
	f.Rows = rows
	f.progress = e.progress
	if e.finished {
		f.Finished = true
	}
	if e.caughtUp {
		f.caughtUp = true
	} else if rowsChanged || e.columns != nil {
		f.caughtUp = false
	}

	if !f.inRecord && e.waitReason != "" {
		f.Waiting = e.waitReason
	}
	if f.Waiting == notCreatedYet && e.progress.bytesRead > 0 {
		f.Waiting = ""
	}

	if !e.modified.IsZero() {
		f.LastRow = e.modified
	} else if rowsChanged && f.isLoaded() {
		f.LastRow = now
	}

	// A pipe has no old rows to load, so it counts as loaded from its first row on.
	pipeHasBegun := e.progress.initialSize == 0 && rows > 0
	justLoaded := !f.isLoaded() && (e.caughtUp || pipeHasBegun)
	rowsWereDropped := rows < f.loadedRows
	if justLoaded || rowsWereDropped {
		f.loadedAt = now
		f.loadedRows = rows
	}
}

// Rate returns the rows per second that have been added since the file was loaded.
func (f *File) Rate(now time.Time) float64 {
	if f.Finished || !f.isLoaded() || f.Rows == f.loadedRows {
		return 0
	}
	elapsed := max(now.Sub(f.loadedAt), pollInterval)
	return float64(f.Rows-f.loadedRows) / elapsed.Seconds()
}

// Status says in a few words how the file is getting on.
func (f *File) Status(now time.Time) string {
	rows := words.Plural(f.Rows, "row")
	inWarmup := f.Rows <= f.columns.Burnin.Rows
	switch {
	case f.progress.removed:
		return rows + ", but the file is gone"
	case f.Rows == 0:
		return cmp.Or(f.Waiting, "no rows yet")
	case f.Finished && !inWarmup:
		return rows + ", finished"
	}

	parts := []string{rows}
	if inWarmup {
		parts = append(parts, "still in warm-up")
	}
	if rate := f.Rate(now); rate > 0 {
		parts = append(parts, formatRate(rate))
	}
	if !f.LastRow.IsZero() {
		silence := now.Sub(f.LastRow)
		parts = append(parts, "last "+words.Duration(silence.Seconds())+" ago")
	}
	return strings.Join(parts, ", ")
}

func formatRate(perSecond float64) string {
	if perSecond >= 100 {
		return words.Roughly(perSecond) + "/s"
	}
	return words.Number(perSecond, 2) + "/s"
}
