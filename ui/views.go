package ui

import (
	"slices"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/ui/plot"
)

// view is one way of looking at a scene.
type view struct {
	name   string
	panels func(s *scene, r plot.Rect) []plot.Panel
	// steered is set if it needs a sampler of mixwell's own.
	steered bool
}

var views = []view{
	{"trace", (*scene).traceView, false},
	{"joint", (*scene).jointView, false},
	{"mixing", (*scene).mixingView, false},
	{"table", (*scene).tableView, false},
	{"tuning", (*scene).tuningView, true},
}

// Views names the views.
func Views() []string { return suggest.Names(views, func(v view) string { return v.name }) }

func fileViews() []view {
	return slices.DeleteFunc(slices.Clone(views), func(v view) bool { return v.steered })
}

// open picks the view and the variable that the options name.
func (m *Model) open(options Options) error {
	if options.View != "" {
		found, err := suggest.Find("view", options.View, m.views, func(v view) string { return v.name })
		if err != nil {
			return usage.InFlag("view", err)
		}
		m.view = slices.IndexFunc(m.views, func(v view) bool { return v.name == found.name })
	}
	if options.Variable != "" {
		if m.variable = slices.Index(m.record.Names, options.Variable); m.variable < 0 {
			return usage.InFlag("var", suggest.Unknown("variable", options.Variable, m.record.Names))
		}
	}
	return nil
}

// panels lays out the current view.
func (s *scene) panels(r plot.Rect) []plot.Panel {
	if s.record == nil || s.waiting != "" && s.record.Len() == 0 {
		return []plot.Panel{{Rect: r, Empty: s.waiting}}
	}
	if name := s.viewName(); !s.showsStep() || name == "trace" || name == "joint" {
		return s.views[s.view].panels(s, r)
	}
	rest, step := r.Top(r.H - min(stepRows, r.H/2))
	return append(s.views[s.view].panels(s, rest), s.stepPanel(step))
}

// halves cuts a rectangle in two: side by side if it is wide enough, or else stacked.
func halves(r plot.Rect, share float64) (first, second plot.Rect) {
	if r.W >= sideBySide || r.H < 14 {
		return r.Left(int(float64(r.W) * share))
	}
	return r.Top(int(float64(r.H) * share))
}
