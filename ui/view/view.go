// Package view has the ways of looking at a snapshot of draws, one to a file.
//
// A view owns its state, its keys and its estimates. Its panes make panels that only describe
// what to show, so cells, pixels and a saved picture all draw the same series.
package view

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// kinds lists every view, in the order of the tabs.
var kinds = []kind{
	traceKind,
	islandsKind,
	jointKind,
	mixingKind,
	tableKind,
	tuningKind,
	pairsKind,
	forestKind,
	fitKind,
	chainsKind,
	bayesKind,
	gridKind,
	raceKind,
	raceJointKind,
}

// kind describes a view. No code outside the view's own file tests its name.
type kind struct {
	name string
	// suits reports whether the view is for this kind of source. It is asked only once.
	suits func(*source.Snapshot) bool
	// lacks names what the view needs and the run does not have, such as "two variables".
	// It returns "" if the view can be shown. If it is nil, that is always.
	lacks func(*source.Snapshot) string
	// isUseful reports whether a view that can be shown has a tab, even if nobody asked for it.
	// If it is nil, that is always. It and lacks are asked at each frame, if there is a record.
	isUseful func(*source.Snapshot) bool
	// open returns the view in its first state.
	open func() view

	// variables lists those whose densities it shows. If it is nil, that is the chosen variable.
	variables func(*shared) []int

	// stageName, unless it is empty, is another name for --view, which gives the whole screen
	// to its main picture.
	stageName string

	unlisted      bool // only a race has it, so --view does not list it
	isPreferred   bool // a run that can have it opens on it
	animates      bool // it plays each move
	aboutData     bool // it is about what a model's data do, so the keys that feed those are hinted
	showsMany     bool // it has several variables, so the status line names the chosen one
	placesStep    bool // it finds room for the worked step; otherwise that goes underneath
	scrolls       bool // the scroll keys move through its rows, even in a lesson
	aboutAccuracy bool // it is about the error of the estimates, so the sentences should be too
	keysAnywhere  bool // its keys work from every view, but are listed only while it is on show
	experiments   bool // it answers the Experiment message

	showsIntervals bool // it follows the keys that choose an interval, even with no density pane
}

// view is one way of looking at the draws. With defaults embedded, it needs only panes and update.
type view interface {
	// panes lays the view out in a rectangle, in reading order.
	panes(s *shared, r plot.Rect) []pane
	// keys returns its bindings. They take precedence over those that all views share.
	keys(s *shared) []keys.Binding
	// estimate returns the job that makes its own estimates, or nil.
	// While the view is on show, it is called again whenever the draws have changed.
	estimate(s *shared) job.Job
	// update takes any message, such as its job's result, and returns one for the root or nil.
	update(s *shared, msg tea.Msg) tea.Msg
}

// surveyor is a view with a second, slower estimate, which must not hold up the first.
type surveyor interface {
	survey(s *shared) job.Job
}

// stageChecker is a view with a stageName, whose main picture only some runs have.
type stageChecker interface {
	hasStage() bool
}

// pane is a panel's place in a view, and the way to make that panel.
// It is made for another rectangle if the user has it fill the screen.
type pane struct {
	place plot.Rect
	panel panelMaker
	page  plot.Rect // the size of a picture of it alone, if that is not the usual one
}

// panelMaker describes what to show in a rectangle.
type panelMaker = func(s *shared, r plot.Rect) plot.Panel

// messagePane has nothing to show but a sentence.
func messagePane(place plot.Rect, title, message string) pane {
	return pane{place: place, panel: func(_ *shared, r plot.Rect) plot.Panel {
		return plot.Panel{Rect: r, Title: title, Empty: message}
	}}
}

// defaults has the methods that a view may leave out: no keys, and no estimate.
type defaults struct{}

func (defaults) keys(*shared) []keys.Binding { return nil }
func (defaults) estimate(*shared) job.Job    { return nil }

// Messages that views receive.
type (
	// runBegan goes to every view when the draws are replaced by those of another run.
	runBegan struct{}
	// drawsChanged goes to the view on show when the same run's draws change.
	drawsChanged struct{}
	// Experiment asks the view on show to make the measurements that it otherwise makes on a key.
	Experiment struct{}
)

// Names lists the views that a user can ask for.
func Names() []string {
	var names []string
	for _, k := range kinds {
		if !k.unlisted {
			names = append(names, k.names()...)
		}
	}
	return names
}

func (k kind) names() []string {
	if k.stageName == "" {
		return []string{k.name}
	}
	return []string{k.name, k.stageName}
}

// IsForFollowing reports whether the view of a name is there to have each move followed,
// so that draws should come slowly. In a race, any view that plays moves is.
func IsForFollowing(name string, inRace bool) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(kinds, func(k kind) bool {
		return k.animates && k.stageName != "" && (name == k.stageName || name == k.name && inRace)
	})
}

// IsOnlyForOneRun reports whether a name is that of a view that a race does not have.
func IsOnlyForOneRun(name string) bool {
	name = strings.ToLower(name)
	isOfRace := func(k kind) bool { return k.unlisted && slices.Contains(k.names(), name) }
	return slices.Contains(Names(), name) && !slices.ContainsFunc(kinds, isOfRace)
}

// ofRace suits the lanes of a race.
func ofRace(s *source.Snapshot) bool { return s.Standings != nil }

// ofOneRun suits the draws of a single run, whether it is made here or read from files.
func ofOneRun(s *source.Snapshot) bool { return s.Standings == nil }

// listPanes lays out a list of so many rows. A short one leaves room to see the chosen variable.
func (s *shared) listPanes(r plot.Rect, rows int, list panelMaker) []pane {
	const leastPaneRows = 10
	spare := r.Inside().H - rows
	if spare < leastPaneRows {
		return []pane{{place: r, panel: list}}
	}
	above, below := r.Top(r.H - spare)
	left, right := below.Left(below.W * 11 / 20)
	return []pane{
		{place: above, panel: list},
		tracePane(left, s.variable),
		densityPane(right, s.variable),
	}
}

// halves cuts a rectangle in two, giving the first part a share of it.
// The parts are side by side, unless it is narrow and tall enough to stack them.
func halves(r plot.Rect, share float64) (first, second plot.Rect) {
	const leastStackedHeight = 14
	if r.W >= plot.SideBySideWidth || r.H < leastStackedHeight {
		return r.Left(int(float64(r.W) * share))
	}
	return r.Top(int(float64(r.H) * share))
}
