package ui

import (
	"cmp"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// trial is a point on the tuning graphs, with the stretch of the run that it came from. A sweep's has none.
type trial struct {
	estimate.Trial
	from, to int
}

// keepTrial stores a trial, in place of any from the same stretch or from a future that was rewound.
func (s *scene) keepTrial(t trial) {
	if t.to > 0 && (s.plan.Algorithm.Knob == "" || t.StepSize != s.step) {
		return
	}
	s.trials = append(slices.DeleteFunc(s.trials, func(old trial) bool {
		return old.to > t.from && t.to > 0 || old.StepSize == t.StepSize && old.Draws <= t.Draws
	}), t)
}

// lasting detaches trials from their run, so that they outlive a restart.
func lasting(trials []trial) []trial {
	for i := range trials {
		trials[i].from, trials[i].to = 0, 0
	}
	return trials
}

// sweep measures a range of round step sizes, each on a fresh chain, and leaves the live one alone.
func (s *sampling) sweep() tea.Cmd {
	m, plan := s.m, s.session.Plan
	if plan.Algorithm.Knob == "" {
		return s.noKnob()
	}
	m.view = slices.IndexFunc(m.views, func(v view) bool { return v.name == "tuning" })
	s.sweeps++
	own := s.sweeps
	var measure func(steps []float64) tea.Cmd
	measure = func(steps []float64) tea.Cmd {
		return m.background(func() done {
			t, err := measureStep(plan, steps[0])
			return func() tea.Cmd {
				if own != s.sweeps || m.source != s {
					return nil
				}
				if err != nil {
					return m.complain(err)
				}
				if m.screen.stale = true; t.Draws > 0 {
					m.keepTrial(t)
				}
				if len(steps) > 1 {
					return measure(steps[1:])
				}
				return nil
			}
		})
	}
	return measure(s.sweepSteps())
}

// sweepSteps is the round numbers over some three powers of ten, around a step that suits the density.
func (s *sampling) sweepSteps() (steps []float64) {
	plan, center := s.session.Plan, s.m.step
	if truth := s.m.truth(0); truth != nil && len(plan.Problem.Support) == 1 && !plan.Algorithm.Gradient && plan.Config.Proposal == "" {
		center = truth.Window.Width() / 4
	}
	top := 25 * center
	if plan.Algorithm.Gradient {
		top = 5 * center
	}
	for step := run.RoundStep(center/30, 1); step < top && len(steps) < 40; step = run.RoundStep(step, 1) {
		steps = append(steps, step)
	}
	return append(steps, run.RoundStep(top, 1))
}

func measureStep(plan *run.Plan, step float64) (trial, error) {
	record, err := plan.Trial(step, max(400_000/len(plan.Problem.Support), 20_000))
	if err != nil {
		return trial{}, err
	}
	t, _ := estimate.Diagnose(record).Trial(step, record.Tally())
	return trial{Trial: t}, nil
}

func (s *scene) tuningView(r plot.Rect) []plot.Panel {
	knob := s.plan.Algorithm.Knob
	if knob == "" {
		return []plot.Panel{{Rect: r, Title: "Tuning", Empty: s.plan.Algorithm.Title + " has no step size to tune."}}
	}
	trials := slices.DeleteFunc(slices.Clone(s.trials), func(t trial) bool { return t.from > s.record.Len() })
	slices.SortFunc(trials, func(a, b trial) int { return cmp.Or(cmp.Compare(a.StepSize, b.StepSize), b.Draws-a.Draws) })
	trials = slices.CompactFunc(trials, func(a, b trial) bool { return a.StepSize == b.StepSize })

	now := math.Log10(s.step)
	x := plot.Axis{Lo: math.Floor(now - 0.7), Hi: math.Ceil(now + 0.7), Log: true, Name: knob}
	for _, t := range trials {
		at := math.Log10(t.StepSize)
		x.Lo, x.Hi = min(x.Lo, at-0.1), max(x.Hi, at+0.1)
	}
	graph := func(rect plot.Rect, title string, top float64, read func(trial) (value, margin float64)) plot.Panel {
		points := plot.Layer{Kind: plot.Marks, Mark: '●', Ink: plot.Estimate}
		bars := plot.Layer{Kind: plot.Whisker, Ink: plot.Faint}
		for _, t := range trials {
			value, margin := read(t)
			points.X, points.Y = append(points.X, math.Log10(t.StepSize)), append(points.Y, value)
			bars.Y, bars.Y2, top = append(bars.Y, max(value-margin, 0)), append(bars.Y2, value+margin), max(top, min(value+margin, 1.3*value, max(value, 1)))
		}
		bars.X = points.X
		return plot.Panel{Rect: rect, Title: title, Note: knob + ", on a log scale", Figures: []plot.Figure{{X: x, Y: plot.Round(0, top), Layers: []plot.Layer{
			{Kind: plot.Post, Ink: plot.Accent, Name: "now", X: []float64{now}},
			{Kind: plot.Path, Ink: plot.Frame, X: points.X, Y: points.Y}, bars, points,
		}}}}
	}
	left, right := halves(r, 0.55)
	efficiency := graph(left, "ESS per draw", 0.01, func(t trial) (float64, float64) { return t.Efficiency, t.EfficiencyMargin })
	if efficiency.Note = "↑↓ try steps; a sweeps"; len(trials) > 2 {
		best := slices.MaxFunc(trials, func(a, b trial) int {
			return cmp.Compare(a.Efficiency-a.EfficiencyMargin, b.Efficiency-b.EfficiencyMargin)
		})
		efficiency.Note = "best so far: " + words.Number(best.StepSize, 3) + ", accepting " + words.Percent(best.Acceptance)
	}
	return []plot.Panel{efficiency, graph(right, "Acceptance", 1, func(t trial) (float64, float64) { return t.Acceptance, t.AcceptanceMargin })}
}
