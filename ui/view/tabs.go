package view

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/suggest"
	"mixwell/ui/event"
	"mixwell/ui/keys"
)

// tab is a view that is open. It is offered only while it suits the run.
type tab struct {
	kind
	view view
}

func (set *Set) onShow() *tab { return &set.tabs[set.current] }

func (set *Set) indexOf(name string) int {
	return slices.IndexFunc(set.tabs, func(t tab) bool { return t.name == name })
}

// show puts a tab on show, with all its panes.
func (set *Set) show(index int) tea.Msg {
	set.current = index
	set.filling = 0
	set.shared.isStage = false
	return event.Refresh{}
}

// openOn makes the view of a name the one that the set opens on.
func (set *Set) openOn(name string) error {
	var names []string
	for _, t := range set.tabs {
		names = append(names, t.names()...)
	}
	found, err := suggest.Find("view", name, names, func(name string) string { return name })
	if err != nil {
		return err
	}
	hasName := func(t tab) bool { return slices.Contains(t.names(), found) }
	set.home = slices.IndexFunc(set.tabs, hasName)
	set.show(set.home)
	set.shared.isStage = found == set.onShow().stageName
	return set.whyNotShown(set.home)
}

// openOnPreferred opens on a view that is made for the run, if there is one.
func (set *Set) openOnPreferred() {
	for i, t := range set.tabs {
		if t.isPreferred && set.shared.Record != nil && set.whyNotShown(i) == nil {
			set.home = i
			set.show(i)
			return
		}
	}
}

// whyNotShown says what a view needs that the run does not have, or returns nil.
// While there is no record, nothing is known to be lacking.
func (set *Set) whyNotShown(index int) error {
	t := &set.tabs[index]
	if t.lacks == nil || set.shared.Record == nil {
		return nil
	}
	if lacking := t.lacks(&set.shared.Snapshot); lacking != "" {
		return fmt.Errorf("the %s view needs %s", t.name, lacking)
	}
	return nil
}

// leaveIfLacking goes to the first view, and says why, if a new run cannot have the one on show.
func (set *Set) leaveIfLacking() tea.Msg {
	err := set.whyNotShown(set.current)
	if err == nil {
		return nil
	}
	if set.onShow().isPreferred { // it came with its target, and so it goes
		err = nil
	}
	return event.All{set.show(0), event.ForError(err)}
}

// isOffered reports whether a view has a tab.
func (set *Set) isOffered(index int) bool {
	t := &set.tabs[index]
	switch {
	case index == set.current:
		return true
	case set.shared.Record == nil:
		return t.lacks == nil && t.isUseful == nil
	case set.whyNotShown(index) != nil:
		return false
	}
	return index == set.home || t.isUseful == nil || t.isUseful(&set.shared.Snapshot)
}

// offered lists the views that have a tab.
func (set *Set) offered() []int {
	var indices []int
	for i := range set.tabs {
		if set.isOffered(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Tabs returns the names of the views on offer, and the index of the one on show.
func (set *Set) Tabs() (names []string, current int) {
	offered := set.offered()
	for _, i := range offered {
		names = append(names, set.tabs[i].name)
	}
	return names, slices.Index(offered, set.current)
}

// tabKeys are the keys that choose among the views on offer.
func (set *Set) tabKeys() []keys.Binding {
	offered := set.offered()
	if len(offered) < 2 {
		return nil
	}
	showNth := func(n int) tea.Msg { return set.show(offered[n]) }
	showNext := func(direction int) tea.Msg {
		return showNth(keys.Cycle(slices.Index(offered, set.current), direction, len(offered)))
	}
	next := keys.Pair("tab", "shift+tab", "next view; shift+tab: back", showNext)
	next.Label = "tab"
	next.SpareHint = true
	return []keys.Binding{
		next.WithHint("view").In(keys.Looking),
		keys.Digits(len(offered), "choose a view", showNth).In(keys.Looking),
	}
}
