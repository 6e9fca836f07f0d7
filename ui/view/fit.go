package view

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/internal/usage"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// FitName is the name of the view that compares data with their replicates.
const FitName = "fit"

var fitKind = kind{
	showsMany: true,
	name:      FitName,
	suits:     ofOneRun,
	lacks:     lacksReplicates,
	open: func() view {
		return &fitView{method: method{compare: fit.Compare, trace: (*fit.Check).Traces}}
	},

	showsIntervals: true,
}

func lacksReplicates(s *source.Snapshot) string {
	switch {
	case s.Data != nil:
		_, lacking := s.Data.Match(s.Record)
		return lacking
	case s.Problem == nil:
		return "--data, with the y that a variable such as y_rep replicates"
	case s.Problem.Outcomes == nil:
		return "a --model with data on the left of a ~, or in a logp += that is one _lpdf, " +
			"a log_mix of them, or an _lpdf and its _lccdf for censored rows"
	}
	return ""
}

// fitView is the data, against what the posterior predicts of them.
//
// Its estimate is only the traces of the latest draws. The check under them takes longer, so it is
// a job apart, and the traces go on moving meanwhile.
type fitView struct {
	choice    fit.Choice // what the keys have asked for; until then, the shared one is in force
	shown     fitChecked // has no check until this run's first is done
	earlier   fitChecked // of the run with other rows of data, which stands in until then
	pending   *checkJob  // nil unless a check of this run is being made
	hasOpened bool       // the shared choice has been found once
	method
}

// method is how a view has its check made, and its draws traced.
type method struct {
	compare func(fit.Outcome, string, *draws.Record, estimate.Credible) *fit.Check
	trace   tracing
}

// checkJob compares an outcome with its replicates.
type checkJob struct {
	record   *draws.Record
	problem  *target.Problem // nil for files
	matches  fit.Matches     // nil for a model
	choice   fit.Choice
	interval estimate.Credible
	// mustFind makes an unknown name an error. A later run falls back to the defaults.
	mustFind bool
	rows     rowCounts
	method
}

// rowCounts say how many rows of its data a model was given. They are zero for files.
type rowCounts struct{ rows, allRows int }

type fitChecked struct {
	of     *checkJob
	choice fit.Choice
	menu   fit.Menu
	rowCounts
	fitTraced
}

// traceJob traces the latest draws over a check, if there is one.
type traceJob struct {
	view   *fitView // only to tell whose they are
	record *draws.Record
	check  *fit.Check
	trace  tracing
}

// tracing is one of a Check's ways of tracing draws.
type tracing func(*fit.Check, *draws.Record) [][]fit.Trace

type fitTraced struct {
	view   *fitView
	check  *fit.Check
	traces [][]fit.Trace
}

func (f *fitView) estimate(s *shared) job.Job {
	return traceJob{view: f, record: s.Record.Clone(), check: f.shown.check, trace: f.trace}
}

func (j traceJob) Run() tea.Msg {
	if j.check == nil {
		return fitTraced{view: j.view}
	}
	return fitTraced{view: j.view, check: j.check, traces: j.trace(j.check, j.record)}
}

// checkIfDue returns the job that makes the check afresh, or nil.
func (f *fitView) checkIfDue(s *shared) tea.Msg {
	if f.pending != nil || s.Record == nil || lacksReplicates(&s.Snapshot) != "" {
		return nil
	}
	choice := cmp.Or(f.choice, s.fitChoice)
	interval := cmp.Or(s.interval, estimate.DefaultCredible)
	check := f.shown.check
	isAsAsked := check != nil && f.shown.choice == choice && check.Interval == interval
	if isAsAsked && !check.IsStale(s.Record) {
		return nil
	}
	f.pending = &checkJob{
		mustFind: !f.hasOpened,
		record:   s.Record.Clone(),
		problem:  s.Problem,
		choice:   choice,
		interval: interval,
		method:   f.method,
	}
	if s.Live != nil {
		f.pending.rows = rowCounts{rows: s.Live.Plan.Rows(), allRows: s.Problem.Rows}
	}
	if s.Data != nil {
		f.pending.matches, _ = s.Data.Match(s.Record)
	}
	return f.pending
}

func (j *checkJob) Run() tea.Msg {
	outcomes := j.matches.Outcomes(j.record)
	if j.problem != nil {
		outcomes = fit.OfModel(j.problem)
	}
	menu, err := j.choice.Find(outcomes)
	if err != nil && !j.mustFind {
		menu, err = fit.Choice{}.Find(outcomes)
	}
	if err != nil {
		return event.Fatal{Err: usage.InFlag("fit", err)}
	}
	check := j.compare(menu.Outcome, menu.X, j.record, j.interval)
	traced := fitTraced{check: check, traces: j.trace(check, j.record)}
	return fitChecked{of: j, choice: j.choice, menu: menu, rowCounts: j.rows, fitTraced: traced}
}

func (f *fitView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		f.earlier = f.onShow()
		if s.Live == nil || !s.Live.WasFed {
			f.earlier = fitChecked{}
		}
		f.shown = fitChecked{}
		f.pending = nil
	case fitTraced:
		if msg.view != f {
			return nil
		}
		if msg.check == f.shown.check {
			f.shown.fitTraced = msg
		}
		return f.checkIfDue(s)
	case fitChecked:
		if msg.of != f.pending {
			return nil
		}
		f.pending = nil
		f.hasOpened = true
		f.shown = msg
		f.shown.of = nil                                  // it holds a copy of the record
		return event.All{event.Redraw{}, event.Refresh{}} // the draws may have moved on meanwhile
	}
	return nil
}

func (f *fitView) keys(*shared) []keys.Binding {
	if f.shown.check == nil {
		return nil
	}
	var bindings []keys.Binding
	if len(f.shown.menu.Xs) > 1 {
		nextX := keys.Key("X", "next x, or none", f.nextX)
		bindings = append(bindings, nextX.WithHint("next x").In(keys.Looking))
	}
	if len(f.shown.menu.Ys) > 1 {
		nextY := keys.Key("Y", "next outcome", f.nextY)
		bindings = append(bindings, nextY.WithHint("next outcome").In(keys.Looking))
	}
	return bindings
}

// nextX goes on from the latest key's choice, which may not be on show yet.
func (f *fitView) nextX() tea.Msg {
	menu := f.shown.menu
	if f.choice.Y != "" && f.choice.Y != menu.Y {
		return nil // the next outcome's xs are not known yet
	}
	f.choice = fit.Choice{Y: menu.Y, X: after(cmp.Or(f.choice.X, menu.X), menu.Xs)}
	return event.Refresh{}
}

func (f *fitView) nextY() tea.Msg {
	f.choice = fit.Choice{Y: after(cmp.Or(f.choice.Y, f.shown.menu.Y), f.shown.menu.Ys)}
	return event.Refresh{}
}

// after returns the name that follows one in a ring of them.
func after(name string, ring []string) string {
	return ring[keys.Cycle(slices.Index(ring, name), 1, len(ring))]
}

// onShow returns the check that is to be drawn, which is zero if there is none.
func (f *fitView) onShow() fitChecked {
	if f.shown.check == nil {
		return f.earlier
	}
	return f.shown
}

func (f *fitView) panes(_ *shared, r plot.Rect) []pane {
	shown := f.onShow()
	check := shown.check
	switch {
	case check == nil:
		return []pane{messagePane(r, "Fit", "Working…")}
	case len(check.Charts) == 0:
		return []pane{messagePane(r, "Fit", "The data have no finite values.")}
	}
	places := []plot.Rect{r}
	const leastStackedHeight = 24
	if len(check.Charts) > 1 && (r.W >= plot.SideBySideWidth || r.H >= leastStackedHeight) {
		first, second := halves(r, 0.64)
		places = []plot.Rect{first, second}
	}
	var panes []pane
	for i, place := range places {
		chart := fitPane{check: check, chart: check.Charts[i], traces: shown.traces[i]}
		panes = append(panes, pane{place: place, panel: chart.panel})
	}
	return panes
}
