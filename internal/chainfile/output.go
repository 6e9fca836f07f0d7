package chainfile

import (
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// A source is the format.Output of its file. It gathers what the reader finds in a pending event,
// which it sends before the next read of the file.

func (s *source) Declare(columns format.Columns) {
	s.turn.wait()
	if s.choice.plan != nil {
		columns.Variables = s.choice.plan.Variables
		columns.Statistics = slices.Concat(columns.Statistics, s.choice.plan.DerivedStatistics)
	}
	s.pending.choice = s.choice
	s.pending.notes = append(s.pending.notes, s.choice.notes...)
	s.pending.columns = &columns
	s.pending.changes = nil // they were made under the earlier columns
	s.sendPending()
	s.turn.end()
}

func (s *source) Add(chain format.Chain, block draws.Block) {
	maxPendingValues := 1 << 17
	if s.replacing { // a single event replaces the draws without the screen going blank
		maxPendingValues = WatchCapacity.Values
	}
	if s.choice.plan != nil {
		block = s.choice.plan.Apply(block)
	}
	s.addChange(chainChange{chain: chain, kind: drawsAdded, block: block})
	s.pendingValues += len(block.Values) + len(block.Statistics)
	if s.pendingValues > maxPendingValues {
		s.sendPending()
	}
}

func (s *source) Truncate(chain format.Chain, n int) {
	if n == 0 {
		s.replacing = true
	}
	s.addChange(chainChange{chain: chain, kind: chainTruncated, count: n})
}

func (s *source) EndWarmup(chain format.Chain, n int) {
	s.addChange(chainChange{chain: chain, kind: warmupEnded, count: n})
}

func (s *source) Note(text string) { s.pending.notes = appendNote(s.pending.notes, text) }

func (s *source) ExplainWait(reason string) { s.pending.waitReason = reason }

func (s *source) Finish() { s.pending.finished = true }

func (s *source) addChange(change chainChange) {
	s.pending.changes = append(s.pending.changes, change)
}

// sendPending sends the pending event, and begins the next.
func (s *source) sendPending() {
	e := s.pending
	e.fileIndex = s.fileIndex
	s.pending = Event{progress: e.progress}
	s.pendingValues = 0
	s.replacing = false
	s.send(e)
}

// flush has the reader hand over its draws, and then sends the pending event.
func (s *source) flush(backlog format.Backlog) error {
	var err error
	if s.reader != nil {
		err = s.reader.Flush(backlog)
	}
	s.pending.caughtUp = backlog == format.BacklogEmpty && err == nil
	s.sendPending()
	return err
}
