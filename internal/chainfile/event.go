package chainfile

import (
	"time"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// Event is news from one file, for Run.Apply.
type Event struct {
	file       int
	added      string // the path of a file that is new to the run
	passedOver string // a note on a file that is not read
	restart    bool
	columns    *format.Columns
	changes    []change
	notes      []string
	read, size int64
	modified   time.Time
	waiting    string // why there are no rows yet
	missing    bool   // it has been removed
	idle       bool   // all that there is has been read
	finished   bool   // and there will be no more
	err        error
}

// change is one thing that happens to a chain.
type change struct {
	chain format.Chain
	kind  changeKind
	block draws.Block // that is added
	n     int         // the draws that are left after truncating, or that are warm-up
}

type changeKind int

const (
	added changeKind = iota
	truncated
	warmupEnded
)

// Changes reports whether the event alters the record.
func (e *Event) Changes() bool {
	return len(e.changes) > 0 || e.restart || e.columns != nil || e.added != ""
}

// A source is the format.Output of its file. It gathers what it is told into the next event.

func (s *source) Declare(columns format.Columns) {
	<-s.turn
	s.pending.columns, s.pending.changes = &columns, nil
	s.deliver()
	s.passTurn()
}

func (s *source) Add(chain format.Chain, block draws.Block) {
	s.pending.changes = append(s.pending.changes, change{chain: chain, kind: added, block: block})
	const mostWaiting = 1 << 17
	if s.waiting += len(block.Values); s.waiting > mostWaiting {
		s.deliver()
	}
}

func (s *source) Truncate(chain format.Chain, n int) {
	s.pending.changes = append(s.pending.changes, change{chain: chain, kind: truncated, n: n})
}

func (s *source) EndWarmup(chain format.Chain, n int) {
	s.pending.changes = append(s.pending.changes, change{chain: chain, kind: warmupEnded, n: n})
}

func (s *source) Note(text string) { s.pending.notes = withNote(s.pending.notes, text) }

func (s *source) Wait(why string) { s.pending.waiting = why }

func (s *source) Finish() { s.pending.finished = true }
