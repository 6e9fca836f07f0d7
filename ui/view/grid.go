package view

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var gridKind = kind{
	name:  "grid",
	suits: ofOneRun,
	lacks: func(s *source.Snapshot) string {
		if s.Problem == nil || s.Problem.Truth == nil || s.Problem.Islands > 0 {
			return "a density of real numbers whose true curves are known"
		}
		return ""
	},
	isUseful: func(*source.Snapshot) bool { return false },
	open:     func() view { return &gridView{} },
}

// gridView sets a grid approximation beside the draws. The grid may evaluate the density as often
// as the chains have.
type gridView struct {
	defaults
	lattice *estimate.Lattice
}

type latticeJob struct {
	problem        *target.Problem
	variable, side int
}

func (g *gridView) estimate(s *shared) job.Job {
	dim := s.Live.Plan.Dim()
	side := estimate.LatticeSide(s.Record.Tally().Evaluations, dim)
	isCurrent := g.lattice != nil && g.lattice.Side == side && g.lattice.Variable == s.variable
	if isCurrent || s.variable >= dim {
		return nil
	}
	return latticeJob{problem: s.Problem, variable: s.variable, side: side}
}

func (j latticeJob) Run() tea.Msg {
	density := j.problem.New()
	lattice := estimate.LatticeOf(density, j.problem.Truth, j.variable, j.side)
	return event.All{lattice, event.ForError(sampler.Close(density))}
}

func (g *gridView) update(_ *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		g.lattice = nil
	case *estimate.Lattice:
		g.lattice = msg
	}
	return nil
}

func (g *gridView) panes(_ *shared, r plot.Rect) []pane {
	left, right := halves(r, 0.5)
	return []pane{
		{place: left, panel: asTallAs(g.gridPanel, drawsPanel)},
		{place: right, panel: asTallAs(drawsPanel, g.gridPanel)},
	}
}

// asTallAs raises a panel's axis to that of another, so that the two can be compared.
func asTallAs(own, other panelMaker) panelMaker {
	return func(s *shared, r plot.Rect) plot.Panel {
		p, beside := own(s, r), other(s, r)
		if p.Figures != nil && beside.Figures != nil {
			p.Figures[0].Y.Hi = max(p.Figures[0].Y.Hi, beside.Figures[0].Y.Hi)
		}
		return p
	}
}

func drawsPanel(s *shared, r plot.Rect) plot.Panel {
	p := s.densityPanel(r, s.variable)
	p.Title = "Draws: " + words.Plural(s.Record.Tally().Evaluations, "point") + " tried"
	return p
}

func (g *gridView) gridPanel(s *shared, r plot.Rect) plot.Panel {
	v, lattice := s.variable, g.lattice
	switch {
	case v >= s.Live.Plan.Dim():
		return plot.Panel{Rect: r, Title: "Grid", Empty: s.Record.Name(v) + " is only reported."}
	case lattice == nil || lattice.Variable != v:
		return plot.Panel{Rect: r, Title: "Grid", Empty: "Working…"}
	}
	f, _ := s.densityFigure(v, nil, r.W)
	steps := plot.Layer{Kind: plot.Curve, Ink: plot.Proposal, Name: "grid"}
	steps.Func = s.onAxis(v, plot.Each(lattice.At))
	f.Layers = append(f.Layers, steps)
	f.Y.Hi = max(f.Y.Hi, peak(steps, s.shownAxis(v)))

	const mostMarked = 20
	if lattice.Side <= mostMarked {
		points := plot.Layer{Kind: plot.Pins, Mark: '•', Ink: plot.Strong, X: lattice.Centres}
		points.Y = steps.Func(lattice.Centres)
		f.Layers = append(f.Layers, points)
	}
	return plot.Panel{
		Rect:  r,
		Title: "Grid: " + words.Plural(lattice.Points, "point"),
		Note: fmt.Sprintf("%s a side, in %s",
			words.Count(lattice.Side), words.Plural(s.Live.Plan.Dim(), "variable")),
		Figures: []plot.Figure{f},
	}
}
