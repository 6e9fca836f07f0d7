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
	total int // the number of events in the whole chain

	// overview has one event from each stretch of 2^shift draws that has any, however old.
	overview []event
	shift    int
}

// event is a draw at which something happened, and the number of times that it had before.
type event struct{ draw, earlier int }

// add records an event, and lets go of all but about the latest limit.
func (e *events) add(draw, limit int, afterWarmup bool) {
	e.at = appendLatest(e.at, []int{draw}, limit)
	if afterWarmup {
		e.count++
	}
	e.addToOverview(event{draw: draw, earlier: e.total})
	e.total++
}

func (e *events) addToOverview(next event) {
	const mostStretches = 2 * maxBuckets
	sameStretch := func(a, b event) bool { return a.draw>>e.shift == b.draw>>e.shift }
	if last := len(e.overview) - 1; last >= 0 && sameStretch(e.overview[last], next) {
		return
	}
	e.overview = append(e.overview, next)
	for len(e.overview) > mostStretches {
		e.shift++
		e.overview = slices.CompactFunc(slices.Clone(e.overview), sameStretch) // clones share it
	}
}

// overviewFrom returns the overview from a draw on.
func (e *events) overviewFrom(draw int) []event {
	first := sort.Search(len(e.overview), func(i int) bool { return e.overview[i].draw >= draw })
	return e.overview[first:]
}

// from returns the latest events from a draw on, and how many there are in all. If the count has
// restarted and some are too old to be listed, it may miss those in the draw's own stretch.
func (e *events) from(draw int) (at []int, count int) {
	first := sort.SearchInts(e.at, draw)
	at = e.at[first:]
	count = max(len(at), e.count)
	if overview := e.overviewFrom(draw); len(overview) > 0 {
		count = max(count, e.total-overview[0].earlier)
	}
	return at, count
}

// truncate drops the events from a draw on.
func (e *events) truncate(draw int) {
	listed := sort.SearchInts(e.at, draw)
	e.total -= len(e.at) - listed
	e.at = slices.Clip(e.at[:listed])
	e.overview = slices.Clip(e.overview[:len(e.overview)-len(e.overviewFrom(draw))])
	e.count = 0
	if listed == 0 { // some that were too old to be listed may have been dropped too
		e.total = 0
		if last := len(e.overview) - 1; last >= 0 {
			e.total = e.overview[last].earlier + 1
		}
	}
}

func (e *events) clone() events {
	clone := *e
	clone.at = slices.Clip(e.at)
	clone.overview = slices.Clip(e.overview)
	return clone
}
