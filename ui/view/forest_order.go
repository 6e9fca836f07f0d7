package view

import (
	"cmp"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/suggest"
	"mixwell/ui/event"
	"mixwell/ui/job"
)

// Order is a way to sort the rows of the forest view.
type Order int

// The orders. Each but the first puts the greatest first.
const (
	AsDeclared Order = iota
	ByMedian
	ByWidth
	ByMixing
)

// Orders lists them all, as the key goes through them.
var Orders = []Order{AsDeclared, ByMedian, ByWidth, ByMixing}

var orderWords = [...]struct{ name, caption string }{
	AsDeclared: {name: "declared"},
	ByMedian:   {name: "median", caption: "highest first"},
	ByWidth:    {name: "width", caption: "widest first"},
	ByMixing:   {name: "mixing", caption: "worst mixing first"},
}

// String returns the order's name, as --sort takes it.
func (o Order) String() string { return orderWords[o].name }

// ParseOrder returns the order of a name.
func ParseOrder(name string) (Order, error) {
	return suggest.Find("order", name, Orders, Order.String)
}

// sortKey returns what a variable is sorted by. It is NaN if that is unknown, which sorts last.
func (f *forestView) sortKey(s *shared, v int) float64 {
	row := f.estimates.row(v)
	switch order := s.forest.Order; {
	case order == ByMixing:
		return s.trouble(v)
	case order == AsDeclared || !f.estimates.hasAll() || row == nil || !row.Pooled.Known():
		return math.NaN()
	case order == ByMedian:
		return row.Pooled.Median
	}
	return row.Pooled.Asked.Width()
}

// trouble is above 1 for a variable that has not converged, and NaN if there is no report on it.
func (s *shared) trouble(v int) float64 {
	if s.Report == nil || v >= len(s.Report.Variables) {
		return math.NaN()
	}
	summary := &s.Report.Variables[v]
	if summary.NonFinite > 0 || math.IsInf(summary.Rhat, 1) {
		return math.Inf(1)
	}
	return summary.Trouble(s.Report.Chains)
}

// isUnconverged reports whether a variable is known not to have converged.
func (s *shared) isUnconverged(v int) bool { return s.trouble(v) > 1 }

// arrange makes the list afresh. The rows of each section are sorted, since only they share an
// axis, and then the sections are, by their first rows.
func (f *forestView) arrange(s *shared) {
	keyOf := make([]float64, len(s.Record.Names)+len(s.Record.Statistics))
	candidates := f.variables(s)
	for _, v := range candidates {
		keyOf[v] = f.sortKey(s, v)
	}
	greatestFirst := func(a, b int) int { return cmp.Compare(keyOf[b], keyOf[a]) }

	sections := divide(s.Record, candidates, &f.estimates, f.list)
	for _, section := range sections {
		slices.SortStableFunc(section.variables, greatestFirst)
	}
	slices.SortStableFunc(sections, func(a, b *section) int {
		return greatestFirst(a.variables[0], b.variables[0])
	})
	f.list = newForestList(s.Record, sections)
	f.list.isComplete = f.estimates.hasAll()
	f.list.fitAxes(&f.estimates)
}

// isSorted reports whether all that the order depends on is known.
func (f *forestView) isSorted(s *shared) bool {
	if s.forest.Order == ByMixing {
		return s.Report != nil
	}
	return f.list.isComplete
}

// orderHold keeps the rows in their places for a while, so that they can be read as draws come in.
type orderHold struct {
	list     *forestList // the one that is held; nil if none is
	version  job.Version // of the draws when the hold began
	outdated bool        // there are figures that the list does not reflect
}

type holdEnded struct{ list *forestList }

// rearrange brings the list up to date with new figures: now, or else once its hold has ended.
func (f *forestView) rearrange(s *shared) tea.Msg {
	isAwaited := !f.list.isComplete || f.wantsTop && s.forest.Order != AsDeclared
	if f.hold.list != nil && !isAwaited {
		f.hold.outdated = true
		f.list.fitAxes(&f.estimates)
		return nil
	}
	f.arrange(s)
	f.hold.outdated = false
	return event.All{f.goToTopIfWanted(s), event.Redraw{}, f.beginHold(s)}
}

func (f *forestView) beginHold(s *shared) job.Timer {
	const holdTime = 3 * time.Second
	f.hold.list = f.list
	f.hold.version = s.Version
	return job.Timer{Wait: holdTime, Then: holdEnded{list: f.list}}
}

// endHold sorts the list again if it is out of date. That would carry a user who has scrolled
// down it to wherever their variable lands, so for them it waits until the draws stop or double.
func (f *forestView) endHold(s *shared, ended holdEnded) tea.Msg {
	if ended.list != f.hold.list {
		return nil
	}
	isBeingRead := s.forest.Order != AsDeclared && !f.isAtTop
	if isBeingRead && s.Version != f.hold.version && s.Record.Draws() < 2*f.list.draws {
		return f.beginHold(s)
	}
	f.hold.list = nil
	if !f.hold.outdated || !f.estimates.hasAll() { // a survey that is under way will sort it
		return nil
	}
	return f.rearrange(s)
}
