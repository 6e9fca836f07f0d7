package chainfile

import (
	"context"
	"time"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// Event is what a reading goroutine has found. Give it to FileSet.Apply.
type Event struct {
	ofSecondRun bool

	// If one of these three fields is set, it is all that the event holds.
	err             error
	newFile         string // the path of a file to add to the set
	skippedFileNote string // says why a file is not read

	// The other fields are about one file, and cover the time since its previous event.
	fileIndex  int
	restarted  bool            // it was truncated or replaced, and is being read from the start
	columns    *format.Columns // nil unless they are new
	choice     choice          // goes with the columns
	changes    []chainChange
	notes      []string
	progress   readProgress
	modified   time.Time // its modification time, in the first event after it is opened
	waitReason string    // why it has no rows yet
	caughtUp   bool      // all that it holds so far has been read
	finished   bool      // it will not grow any more
}

// readProgress is the part of a file's state that is repeated in every one of its events.
type readProgress struct {
	bytesRead   int64
	initialSize int64 // in bytes, when the file was opened; 0 for a pipe
	removed     bool  // the file no longer exists
}

// chainChange is one thing that happens to a chain.
type chainChange struct {
	chain format.Chain
	kind  changeKind
	block draws.Block // for drawsAdded
	count int         // for chainTruncated, the draws to keep; for warmupEnded, those of warm-up
}

type changeKind int

const (
	drawsAdded changeKind = iota
	chainTruncated
	warmupEnded
)

// Changes reports whether the event alters the record.
func (e *Event) Changes() bool {
	return len(e.changes) > 0 || e.restarted || e.columns != nil || e.newFile != ""
}

// sender sends events to a FileSet, until reading is stopped.
type sender struct {
	ctx         context.Context
	events      chan<- Event
	ofSecondRun bool
}

func (s sender) send(e Event) {
	e.ofSecondRun = s.ofSecondRun
	select {
	case s.events <- e:
	case <-s.ctx.Done():
	}
}

func (s sender) sendError(err error) { s.send(Event{err: err}) }
