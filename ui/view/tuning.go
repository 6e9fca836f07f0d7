package view

import (
	"cmp"
	"context"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/race"
	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

const tuningName = "tuning"

var tuningKind = kind{
	name:         tuningName,
	suits:        func(s *source.Snapshot) bool { return s.Live != nil },
	isUseful:     func(s *source.Snapshot) bool { return s.Live.Plan.Algorithm.HasStepSize() },
	open:         func() view { return &tuningView{} },
	experiments:  true,
	keysAnywhere: true,
}

// tuningView is the efficiency and the acceptance rate at each step size that has been tried.
// It gathers those of the live run even while another view is on show.
type tuningView struct {
	defaults
	trials []trial
	setup  int    // of the runs that the trials are from
	sweep  *sweep // the one under way; nil if there is none
}

// trial is a point on the graphs.
type trial struct {
	estimate.Trial
	// from and to are the stretch of the live run that it came from.
	// Both are zero for a trial from a sweep or from an earlier run.
	from, to int
}

func (*tuningView) keys(s *shared) []keys.Binding {
	askForSweep := func() tea.Msg {
		if algorithm := s.Live.Plan.Algorithm; !algorithm.HasStepSize() {
			return source.NoKnob(algorithm)
		}
		return event.All{event.ShowView{Name: tuningName}, Experiment{}}
	}
	sweep := keys.Key("a", "try a range of step sizes", askForSweep).In(keys.InView)
	return []keys.Binding{sweep.ListedIf(s.Live.Plan.Algorithm.HasStepSize())}
}

func (t *tuningView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		t.beginRun(s.Live.Setup)
	case source.Diagnosed:
		t.takeDiagnosis(s.Live, msg)
	case Experiment:
		return t.startSweep(s)
	case stepMeasured:
		return t.takeMeasurement(msg)
	}
	return nil
}

// beginRun keeps the trials only if the new run is a restart of the old one.
func (t *tuningView) beginRun(setup int) {
	if setup != t.setup {
		t.trials = nil
	}
	for i, old := range t.trials {
		t.trials[i] = trial{Trial: old.Trial}
	}
	t.setup = setup
	t.stopSweep()
}

func (t *tuningView) stopSweep() {
	if t.sweep != nil {
		t.sweep.cancel()
	}
	t.sweep = nil
}

func (t *tuningView) takeDiagnosis(live *source.Live, d source.Diagnosed) {
	if !live.Plan.Algorithm.HasStepSize() || d.StepSize != live.StepSize {
		return
	}
	if measured, enough := d.Report.Trial(d.StepSize, d.Tally); enough {
		t.keep(trial{Trial: measured, from: d.From, to: d.To})
	}
}

// keep stores a trial. It replaces any with fewer draws at the same step size,
// and any from the same stretch of the live run or from draws that have been rewound.
func (t *tuningView) keep(latest trial) {
	t.trials = slices.DeleteFunc(t.trials, func(old trial) bool {
		overlaps := latest.to > 0 && old.to > latest.from
		outdone := old.StepSize == latest.StepSize && old.Draws <= latest.Draws
		return overlaps || outdone
	})
	t.trials = append(t.trials, latest)
}

// sweep measures a range of step sizes, each on a fresh chain. The live chain is left alone.
type sweep struct {
	plan   *run.Plan
	steps  []float64
	ctx    context.Context
	cancel context.CancelFunc
}

type measureStepJob struct {
	sweep *sweep
	index int
}

type stepMeasured struct {
	of    measureStepJob
	trial estimate.Trial // has no draws if they were too few to place on a graph
	err   error
}

func (t *tuningView) startSweep(s *shared) tea.Msg {
	if !s.Live.Plan.Algorithm.HasStepSize() {
		return nil
	}
	t.stopSweep()
	ctx, cancel := context.WithCancel(context.Background())
	t.sweep = &sweep{plan: s.Live.Plan, steps: sweepSteps(s), ctx: ctx, cancel: cancel}
	return measureStepJob{sweep: t.sweep}
}

// sweepSteps is the round numbers over some three powers of ten, around a suitable step size.
func sweepSteps(s *shared) []float64 {
	const mostSteps = 40
	plan := s.Live.Plan
	floor := plan.Algorithm.StepFloor
	center := s.Live.StepSize - floor
	if truth := s.Truth(0); truth != nil && plan.Dim() == 1 && plan.Algorithm.StepIsDistance {
		center = truth.Window.Width() / 4
	}
	top := 25 * center
	if plan.Algorithm.Gradient { // much larger steps only diverge
		top = 5 * center
	}
	var steps []float64
	step := run.RoundStep(center/30, 1)
	for step < top && len(steps) < mostSteps {
		steps = append(steps, floor+step)
		step = run.RoundStep(step, 1)
	}
	return append(steps, floor+run.RoundStep(top, 1))
}

func (j measureStepJob) Run() tea.Msg {
	plan := j.sweep.plan
	step := j.sweep.steps[j.index]
	evaluations := max(400_000/plan.Dim(), 20_000)
	if plan.Program() != nil {
		evaluations = 4000 // each is costly, so longer error bars will do
	}
	record, err := race.RunAtStepSize(j.sweep.ctx, plan, step, evaluations)
	if err != nil {
		return stepMeasured{of: j, err: err}
	}
	measured, _ := estimate.Diagnose(record).Trial(step, record.Tally())
	return stepMeasured{of: j, trial: measured}
}

func (t *tuningView) takeMeasurement(result stepMeasured) tea.Msg {
	if result.of.sweep != t.sweep {
		return nil
	}
	if result.err != nil {
		return event.ForError(result.err)
	}
	if result.trial.Draws > 0 {
		t.keep(trial{Trial: result.trial})
	}
	next := measureStepJob{sweep: t.sweep, index: result.of.index + 1}
	if next.index == len(t.sweep.steps) {
		return event.Redraw{}
	}
	return event.All{event.Redraw{}, next}
}

// shownTrials is the trial with the most draws at each step size, in order of step size.
func (t *tuningView) shownTrials(s *shared) []trial {
	isRewound := func(candidate trial) bool { return candidate.from > s.Record.Len() }
	trials := slices.DeleteFunc(slices.Clone(t.trials), isRewound)
	slices.SortFunc(trials, func(a, b trial) int {
		return cmp.Or(cmp.Compare(a.StepSize, b.StepSize), cmp.Compare(b.Draws, a.Draws))
	})
	return slices.CompactFunc(trials, func(a, b trial) bool { return a.StepSize == b.StepSize })
}

func (t *tuningView) panes(s *shared, r plot.Rect) []pane {
	if algorithm := s.Live.Plan.Algorithm; !algorithm.HasStepSize() {
		return []pane{messagePane(r, "Tuning", source.NoKnob(algorithm).Text)}
	}
	left, right := halves(r, 0.55)
	return []pane{{place: left, panel: t.efficiencyPanel}, {place: right, panel: t.acceptancePanel}}
}

func (t *tuningView) efficiencyPanel(s *shared, r plot.Rect) plot.Panel {
	trials := t.shownTrials(s)
	f := trialFigure(s, trials, 0.01, func(t trial) (value, margin float64) {
		return t.Efficiency, t.EfficiencyMargin
	})
	f.Y.Name = "ESS per draw"
	best := bestNote(trials)
	return plot.Panel{Rect: r, Title: "ESS per draw", Note: best, Figures: []plot.Figure{f}}
}

func (t *tuningView) acceptancePanel(s *shared, r plot.Rect) plot.Panel {
	f := trialFigure(s, t.shownTrials(s), 1, func(t trial) (value, margin float64) {
		return t.Acceptance, t.AcceptanceMargin
	})
	f.Y.Name = "acceptance"
	note := "by " + f.X.Name
	return plot.Panel{Rect: r, Title: "Acceptance", Note: note, Figures: []plot.Figure{f}}
}

// bestNote names the step size whose efficiency is surely highest, once there are a few to compare.
func bestNote(trials []trial) string {
	if len(trials) < 3 {
		return "↑↓ try steps; a sweeps"
	}
	best := slices.MaxFunc(trials, func(a, b trial) int {
		return cmp.Compare(a.Efficiency-a.EfficiencyMargin, b.Efficiency-b.EfficiencyMargin)
	})
	return "best so far: " + words.Number(best.StepSize, 3) +
		", accepting " + words.Percent(best.Acceptance)
}

// trialFigure plots one measure of the trials against their step size.
// Its y axis goes up to at least top.
func trialFigure(
	s *shared, trials []trial, top float64, measure func(trial) (value, margin float64),
) plot.Figure {
	const reach, room = 0.7, 1.25 // the first in powers of ten, the second as a ratio
	now := s.Live.StepSize
	x := plot.Axis{Log: true, Name: s.Live.Plan.Algorithm.Knob, Key: "step size"}
	x.Lo = math.Pow(10, math.Floor(math.Log10(now)-reach))
	x.Hi = math.Pow(10, math.Ceil(math.Log10(now)+reach))
	points := plot.Layer{Kind: plot.Marks, Mark: '●', Ink: plot.Estimate}
	errorBars := plot.Layer{Kind: plot.Whisker, Ink: plot.Faint}
	for _, t := range trials {
		at := t.StepSize
		value, margin := measure(t)
		addPoint(&points, at, value)
		addPoint(&errorBars, at, max(value-margin, 0))
		errorBars.Y2 = append(errorBars.Y2, value+margin)

		x.Lo = min(x.Lo, at/room)
		x.Hi = max(x.Hi, at*room)
		// A long error bar is cut off, so that it does not flatten the points.
		top = max(top, min(value+margin, 1.3*value, max(value, 1)))
	}
	y := plot.Round(0, top)
	y.IsHeight = true
	return plot.Figure{X: x, Y: y, Layers: []plot.Layer{
		{Kind: plot.Post, Ink: plot.Accent, Name: "now", X: []float64{now}},
		{Kind: plot.Path, Ink: plot.Frame, X: points.X, Y: points.Y},
		errorBars,
		points,
	}}
}
