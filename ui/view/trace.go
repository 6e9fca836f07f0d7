package view

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

const traceName = "trace"

var traceKind = kind{
	name:         traceName,
	suits:        ofOneRun,
	open:         func() view { return &traceView{} },
	placesStep:   true,
	keysAnywhere: true,
}

// traceView is the opening screen: a variable's trace, and its density beside it.
type traceView struct {
	defaults
	sideways bool // the density is on its side, and shares the trace's axis
}

func (t *traceView) keys(*shared) []keys.Binding {
	turn := keys.Key("d", "turn the density sideways", func() tea.Msg {
		t.sideways = !t.sideways
		return event.ShowView{Name: traceName}
	})
	return []keys.Binding{turn.In(keys.Zooming)}
}

// update takes the density pane's messages, whichever view is on show.
func (*traceView) update(s *shared, msg tea.Msg) tea.Msg { return s.updateDensityPane(msg) }

func (t *traceView) panes(s *shared, r plot.Rect) []pane {
	if t.sideways {
		return sidewaysPanes(s, r)
	}
	left, right := halves(r, 0.52)
	if s.showsStep() && r.H < 2*stepRows && left.W < r.W { // it has the column to itself
		left, right = r.Left(tallStepWidthIn(r))
	}
	return append(s.traceColumn(left, s.variable), densityPane(right, s.variable))
}

// sidewaysPanes is the trace and the density at one height, over the strip or the worked step.
func sidewaysPanes(s *shared, r plot.Rect) []pane {
	const leastRowsForStrip, stripRows = 20, 6
	var below []pane
	switch {
	case s.showsStep():
		above, step := r.Top(r.H - min(stepRows, r.H/2))
		r, below = above, []pane{stepPane(step)}
	case s.extent == latestAndWhole && r.H >= leastRowsForStrip:
		above, strip := r.Top(r.H - stripRows)
		r, below = above, []pane{{place: strip, panel: stripPanel}}
	}
	left, right := r.Left(r.W * 3 / 5)
	density := func(s *shared, r plot.Rect) plot.Panel {
		s = s.coveringBackdrops()
		p := s.densityPanel(r, s.variable)
		p.Figures[0].X = overlaidTracePanel(s, left).Figures[0].Y
		p.Figures[0].Sideways = true
		return p
	}
	trace := func(s *shared, r plot.Rect) plot.Panel {
		p := overlaidTracePanel(s.coveringBackdrops(), r)
		// Blank lines keep its axis level with that of the density, under the statements there.
		statements, _ := s.statementLines(s.variable, right)
		p.Lines = make([]plot.Line, len(statements))
		return p
	}
	beside := []pane{{place: left, panel: trace}, {place: right, panel: density}}
	return append(beside, below...)
}

// overlaidTracePanel is a trace with no strip and no lanes, so that it has only one y axis.
func overlaidTracePanel(s *shared, r plot.Rect) plot.Panel {
	p := s.tracePanel(r, s.variable, max(s.extent, latestOnly))
	for i := range p.Figures[0].Layers {
		p.Figures[0].Layers[i].Lane = ""
	}
	return p
}

func stripPanel(s *shared, r plot.Rect) plot.Panel {
	strip := []plot.Figure{s.stripFigure(s.variable, r.W)}
	return plot.Panel{Rect: r, Title: "Whole run", Note: s.leftOutNote(), Figures: strip}
}
