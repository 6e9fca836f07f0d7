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
	name:  FitName,
	suits: ofOneRun,
	lacks: lacksReplicates,
	open:  func() view { return &fitView{} },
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
			"a log_mix of them, or if(event, _lpdf, _lccdf)"
	}
	return ""
}

// fitView is the data, against what the posterior predicts of them.
type fitView struct {
	choice  fit.Choice // what the keys have asked for; until then, the shared one is in force
	checked fit.Choice // what the check was made for
	menu    *fit.Menu  // nil until the first job is done
	check   *fit.Check // nil until this run's first job is done
	traces  [][]fit.Trace
}

// fitJob makes the traces, and first the check if it has none.
type fitJob struct {
	record *draws.Record
	check  *fit.Check

	problem  *target.Problem // nil for files
	matches  fit.Matches
	choice   fit.Choice
	interval estimate.Credible
}

type fitEstimated struct {
	asked  fit.Choice
	menu   *fit.Menu // nil if the check is the one that the job was given
	check  *fit.Check
	traces [][]fit.Trace
}

func (f *fitView) estimate(s *shared) job.Job {
	if lacksReplicates(&s.Snapshot) != "" {
		return nil
	}
	j := fitJob{
		record:   s.Record.Clone(),
		problem:  s.Problem,
		choice:   f.asked(s),
		interval: cmp.Or(s.interval, estimate.DefaultCredible),
	}
	if s.Data != nil {
		j.matches, _ = s.Data.Match(s.Record)
	}
	isCurrent := f.check != nil && f.checked == j.choice && f.check.Interval == j.interval
	if isCurrent && !f.check.IsStale(s.Record) {
		j.check = f.check
	}
	return j
}

func (f *fitView) asked(s *shared) fit.Choice { return cmp.Or(f.choice, s.fitChoice) }

func (j fitJob) Run() tea.Msg {
	result := fitEstimated{asked: j.choice, check: j.check}
	if j.check == nil {
		outcomes := j.matches.Outcomes(j.record)
		if j.problem != nil {
			outcomes = fit.OfModel(j.problem)
		}
		menu, err := j.choice.Find(outcomes)
		if err != nil {
			return event.Fatal{Err: usage.InFlag("fit", err)}
		}
		result.menu = &menu
		result.check = fit.Compare(menu.Outcome, menu.X, j.record, j.interval)
	}
	result.traces = result.check.Traces(j.record)
	return result
}

func (f *fitView) update(_ *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		f.check = nil
	case fitEstimated:
		f.checked = msg.asked
		f.menu = cmp.Or(msg.menu, f.menu)
		f.check = msg.check
		f.traces = msg.traces
	}
	return nil
}

func (f *fitView) keys(*shared) []keys.Binding {
	if f.menu == nil {
		return nil
	}
	var bindings []keys.Binding
	if len(f.menu.Xs) > 1 {
		nextX := keys.Key("X", "next x, or none", f.nextX)
		bindings = append(bindings, nextX.WithHint("next x").In(keys.Looking))
	}
	if len(f.menu.Ys) > 1 {
		nextY := keys.Key("Y", "next outcome", f.nextY)
		bindings = append(bindings, nextY.WithHint("next outcome").In(keys.Looking))
	}
	return bindings
}

// nextX goes on from the latest key's choice, which may not be on show yet.
func (f *fitView) nextX() tea.Msg {
	if f.choice.Y != "" && f.choice.Y != f.menu.Y {
		return nil // the next outcome's xs are not known yet
	}
	f.choice = fit.Choice{Y: f.menu.Y, X: after(cmp.Or(f.choice.X, f.menu.X), f.menu.Xs)}
	return event.Refresh{}
}

func (f *fitView) nextY() tea.Msg {
	f.choice = fit.Choice{Y: after(cmp.Or(f.choice.Y, f.menu.Y), f.menu.Ys)}
	return event.Refresh{}
}

// after returns the name that follows one in a ring of them.
func after(name string, ring []string) string {
	return ring[keys.Cycle(slices.Index(ring, name), 1, len(ring))]
}

func (f *fitView) panes(_ *shared, r plot.Rect) []pane {
	switch {
	case f.check == nil:
		return []pane{messagePane(r, "Fit", "Working…")}
	case len(f.check.Charts) == 0:
		return []pane{messagePane(r, "Fit", "The data have no finite values.")}
	}
	places := []plot.Rect{r}
	const leastStackedHeight = 24
	if len(f.check.Charts) > 1 && (r.W >= plot.SideBySideWidth || r.H >= leastStackedHeight) {
		first, second := halves(r, 0.64)
		places = []plot.Rect{first, second}
	}
	var panes []pane
	for i, place := range places {
		chart := fitPane{check: f.check, chart: f.check.Charts[i], traces: f.traces[i], isFirst: i == 0}
		panes = append(panes, pane{place: place, panel: chart.panel})
	}
	return panes
}
