package draws

import (
	"slices"
	"sort"
)

// events records the draws at which something happened, such as a divergence.
type events struct {
	at    []int // the latest
	count int   // all since the chain's Start, unless that has been moved
}

func (e *events) add(draw, keep int, counts bool) {
	e.at = latest(e.at, []int{draw}, keep)
	if counts {
		e.count++
	}
}

// from returns the latest events from a draw on, and how many there are in all.
func (e *events) from(draw int) (at []int, count int) {
	at = e.at[sort.SearchInts(e.at, draw):]
	return at, max(len(at), e.count)
}

// truncate drops the events from a draw on.
func (e *events) truncate(draw int) {
	*e = events{at: slices.Clip(e.at[:sort.SearchInts(e.at, draw)])}
}

func (e *events) clone() events { return events{slices.Clip(e.at), e.count} }
