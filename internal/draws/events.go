package draws

import (
	"slices"
	"sort"
)

// events records the draws at which something happened, such as a divergence.
type events struct {
	at []int // the numbers of the latest such draws, in order
	// count is the number of events after warm-up, including any that are too old to be in at.
	// It restarts from zero when the chain's Start moves or the chain is truncated.
	count int
}

// add records an event, and lets go of all but about the latest limit.
func (e *events) add(draw, limit int, afterWarmup bool) {
	e.at = appendLatest(e.at, []int{draw}, limit)
	if afterWarmup {
		e.count++
	}
}

// from returns the latest events from a draw on, and how many there are in all.
func (e *events) from(draw int) (at []int, count int) {
	first := sort.SearchInts(e.at, draw)
	at = e.at[first:]
	return at, max(len(at), e.count)
}

// truncate drops the events from a draw on.
func (e *events) truncate(draw int) {
	end := sort.SearchInts(e.at, draw)
	e.at = slices.Clip(e.at[:end])
	e.count = 0
}

func (e *events) clone() events { return events{at: slices.Clip(e.at), count: e.count} }
