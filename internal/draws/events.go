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

	// overview has one event from each stretch of 2^shift draws that has any, however old.
	overview []int
	shift    int
}

// add records an event, and lets go of all but about the latest limit.
func (e *events) add(draw, limit int, afterWarmup bool) {
	e.at = appendLatest(e.at, []int{draw}, limit)
	if afterWarmup {
		e.count++
	}
	e.addToOverview(draw)
}

func (e *events) addToOverview(draw int) {
	const mostStretches = 2 * maxBuckets
	sameStretch := func(a, b int) bool { return a>>e.shift == b>>e.shift }
	if last := len(e.overview) - 1; last >= 0 && sameStretch(e.overview[last], draw) {
		return
	}
	e.overview = append(e.overview, draw)
	for len(e.overview) > mostStretches {
		e.shift++
		e.overview = slices.CompactFunc(slices.Clone(e.overview), sameStretch) // clones share it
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
	e.at = slices.Clip(e.at[:sort.SearchInts(e.at, draw)])
	e.overview = slices.Clip(e.overview[:sort.SearchInts(e.overview, draw)])
	e.count = 0
}

func (e *events) clone() events {
	clone := *e
	clone.at = slices.Clip(e.at)
	clone.overview = slices.Clip(e.overview)
	return clone
}
