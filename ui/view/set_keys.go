package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// sharedPanes says which of the panes that views share are in a layout.
// The help lists a pane's keys only while it is on the screen.
type sharedPanes struct {
	trace, density bool
	shading        bool // of an interval, and above a threshold
	curve          bool // the density is of a continuous variable, so it could be a histogram
}

// Keys returns the keys of the view on show, and those that choose a view or a variable.
func (set *Set) Keys(pageRows int) []keys.Binding {
	s := &set.shared
	shown := set.onShow()
	bindings := shown.view.keys(s)
	for i := range bindings {
		if bindings[i].Hint != "" { // it comes early, so that a narrow bottom line keeps it
			bindings[i].Group = keys.InView
		}
	}
	bindings = slices.Concat(bindings, set.divergencesKeys(), set.tabKeys())
	bindings = append(bindings, set.fillKey(), set.backKey())
	bindings = append(bindings, s.variableKeys(&shown.kind, pageRows)...)
	bindings = append(bindings, set.paneKeys()...)
	for _, t := range set.tabs {
		if !t.keysAnywhere {
			continue
		}
		for _, binding := range t.view.keys(s) {
			bindings = append(bindings, binding.ListedIf(false))
		}
	}
	for i := range bindings {
		bindings[i].Noticed = &set.wasChanged
	}
	return bindings
}

// paneKeys are those of the panes that the views of one run share.
func (set *Set) paneKeys() []keys.Binding {
	s := &set.shared
	if !ofOneRun(&s.Snapshot) {
		return nil
	}
	var bindings []keys.Binding
	add := func(isOnScreen bool, more ...keys.Binding) {
		for _, binding := range more {
			bindings = append(bindings, binding.ListedIf(isOnScreen))
		}
	}
	if s.Live != nil {
		add(true, s.workedStepKey())
	}
	add(set.onScreen.trace, s.extentKey())
	add(set.onScreen.curve, s.histogramKey())
	shown := &set.onShow().kind
	add(set.onScreen.shading || shown.showsIntervals, s.intervalKeys(shown)...)
	add(set.onScreen.shading, s.thresholdKeys()...)
	add(set.onScreen.density, s.priorKeys()...)
	return bindings
}

// fillKey gives the screen to each pane in turn. In a view that has a stage, it shows that.
func (set *Set) fillKey() keys.Binding {
	s := &set.shared
	hasStage := set.onShow().stageName != "" && (s.Live != nil || s.Lanes != nil)
	if checker, checks := set.onShow().view.(stageChecker); checks {
		hasStage = checker.hasStage()
	}
	fill := keys.Key("o", "one pane fills the screen", func() tea.Msg {
		switch {
		case s.isStage:
			s.isStage = false
		case hasStage && set.filling == 0:
			s.isStage = true
		default:
			set.filling = keys.Cycle(set.filling, 1, len(set.places)+1)
		}
		return nil
	}).In(keys.Zooming)
	if hasStage && !s.isStage && set.filling == 0 {
		return fill.WithHint(set.onShow().stageName).In(keys.InView)
	}
	return fill.ListedIf(s.isStage || len(set.places) > 1)
}

// backKey undoes any zoom, then a pane that fills the screen, and then the choice of view.
func (set *Set) backKey() keys.Binding {
	isZoomed := !set.shared.lens.IsClear()
	isAway := set.current != set.home && set.isOffered(set.home)
	back := keys.Key("esc", "go back", func() tea.Msg {
		switch {
		case isZoomed:
			set.shared.lens = plot.Lens{}
		case set.filling > 0:
			set.filling = 0
		case set.shared.isStage:
			set.shared.isStage = false
		case isAway:
			return set.show(set.home)
		}
		return nil
	}).In(keys.Looking)
	if isZoomed || set.filling > 0 {
		return back.WithHint("back").In(keys.Leaving)
	}
	return back.ListedIf(set.shared.isStage || isAway)
}
