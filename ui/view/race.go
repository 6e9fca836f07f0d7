package view

import (
	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/race"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var raceKind = kind{
	name:      "race",
	suits:     ofRace,
	open:      func() view { return &raceView{} },
	variables: func(*shared) []int { return nil }, // each lane has a density of its own
	unlisted:  true,
}

// raceView is each lane's latest draws and density, above a scoreboard.
type raceView struct {
	densities []*estimate.Marginal // one for each lane; nil before the first estimate
}

func (*raceView) keys(s *shared) []keys.Binding { return []keys.Binding{s.histogramKey()} }

type laneDensitiesJob struct{ requests []densityRequest }

type laneDensitiesEstimated struct{ densities []*estimate.Marginal }

func (*raceView) estimate(s *shared) job.Job {
	var next laneDensitiesJob
	for _, lane := range s.Standings {
		next.requests = append(next.requests, densityRequest{
			record:   lane.Record.Clone(),
			variable: s.variable,
			options:  s.KDEOptions(s.variable),
		})
	}
	return next
}

func (j laneDensitiesJob) Run() tea.Msg {
	return laneDensitiesEstimated{densities: estimateAll(j.requests)}
}

func (v *raceView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		v.densities = nil
	case laneDensitiesEstimated:
		v.densities = msg.densities
		v.fitAxis(s)
	case source.Scored:
		v.fitAxis(s)
	}
	return nil
}

// fitAxis sets the one that all the lanes share.
func (v *raceView) fitAxis(s *shared) {
	if v.densities != nil {
		s.densities.keep(coveringAll(numeric.At(v.densities, lanesForAxes(s.Standings))))
	}
}

// lanesForAxes lists the best lane, or else the first, and then every other that has not failed.
// One that has may be anywhere.
func lanesForAxes(standings race.Standings) []int {
	lanes := []int{max(standings.Leader(), 0)}
	for i, lane := range standings {
		if i != lanes[0] && lane.Score.Level != diag.Failing {
			lanes = append(lanes, i)
		}
	}
	return lanes
}

// coveringAll returns the first estimate, with a window that also shows the others.
func coveringAll(estimates []*estimate.Marginal) *estimate.Marginal {
	first := *estimates[0]
	for _, other := range estimates[1:] {
		if other.Density != nil {
			first.Window = first.Window.Hull(other.Window)
		}
	}
	return &first
}

// boardFrameRows are those of the scoreboard's border and headings.
const boardFrameRows = 3

func (v *raceView) panes(s *shared, r plot.Rect) []pane {
	track, board := r.Top(r.H - len(s.Standings) - boardFrameRows)
	if rowsPerLane(s, track) < 2 {
		return []pane{{place: r, panel: scoreboardPanel}}
	}
	left, right := track.Left(r.W * 3 / 5)
	return []pane{
		{place: left, panel: laneTraces},
		{place: right, panel: v.laneDensities},
		{place: board, panel: scoreboardPanel},
	}
}

func rowsPerLane(s *shared, track plot.Rect) int {
	const frameRows = 3 // the border and the axis
	return (track.H - frameRows) / len(s.Standings)
}

func scoreboardPanel(s *shared, r plot.Rect) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Scoreboard"}
	for row, text := range source.Scoreboard(s.Standings, s.variable, r.Inside().W) {
		ink := plot.Faint
		if row > 0 {
			ink = plot.SeriesInk(row - 1)
		}
		p.Lines = append(p.Lines, plot.Line{{Text: text, Ink: ink}})
	}
	return p
}

func laneTraces(s *shared, r plot.Rect) plot.Panel {
	y := s.axis(s.variable)
	shown := s.shownAxis(s.variable)
	y.Hidden = true
	p := plot.Panel{
		Rect:  r,
		Title: s.titled("Latest draws", s.variable),
		Note:  "each from " + words.Number(shown.Lo, 6) + " to " + words.Number(shown.Hi, 6),
	}
	count := min(2*r.W, s.Record.MostShown()) // fine lines fit two draws in a column
	for i, lane := range s.Standings {
		f := latestOfLane(lane.Lane, s.variable, count)
		if s.extent == wholeOnly {
			p.Title = s.titled("Whole runs", s.variable)
			f = wholeOfLane(lane.Lane, s.variable)
		}
		f.Label = plot.Span{Text: lane.Label, Ink: plot.SeriesInk(i)}
		f.Y = y
		f.X.Hidden = i < len(s.Standings)-1
		for k := range f.Layers {
			if f.Layers[k].Kind == plot.Series {
				f.Layers[k].Ink = f.Label.Ink
			}
		}
		p.Figures = append(p.Figures, f)
	}
	return p
}

// latestOfLane is a line for each of a lane's first few chains.
func latestOfLane(lane *race.Lane, variable, count int) plot.Figure {
	f := plot.Figure{X: latestAxis(lane.Record, count), Dim: true}
	f.DimBefore = float64(lane.Plan.Warmup)
	f.X.Origin = f.X.Hi
	for chain := range min(len(lane.Record.Chains), mostLines) {
		f.Layers = append(f.Layers, latestLine(lane.Record, chain, variable, count))
	}
	return f
}

// wholeOfLane is every draw of a lane's first few chains, and every divergence.
// Lanes make different numbers of draws, so the axis is a share of them.
func wholeOfLane(lane *race.Lane, variable int) plot.Figure {
	record := lane.Record
	perDraw := 1 / float64(max(record.Len(), 1))
	f := plot.Figure{X: plot.Axis{Hi: 1, Name: "share of the run"}, Dim: true}
	f.DimBefore = float64(lane.Plan.Warmup) * perDraw
	for chain := range record.Chains {
		if chain < mostLines {
			f.Layers = append(f.Layers, wholeLine(record, chain, variable))
		}
		f.Layers = append(f.Layers, divergenceRug(&record.Chains[chain], "")...)
	}
	for _, layer := range f.Layers {
		floats.Scale(perDraw, layer.X)
	}
	return f
}

// laneDensities draws every lane's density on one scale.
func (v *raceView) laneDensities(s *shared, r plot.Rect) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Density"}
	top := 0.0
	for i := range s.Standings {
		f := v.laneDensity(s, i, r.W)
		top = max(top, f.Y.Hi)
		p.Figures = append(p.Figures, f)
	}
	if s.Truth(s.variable) != nil {
		top = 1.3 * peak(p.Figures[0].Layers[0], s.shownAxis(s.variable))
	}
	for i := range p.Figures {
		p.Figures[i].Y.Hi = top
	}
	return p
}

func (v *raceView) laneDensity(s *shared, lane, width int) plot.Figure {
	var estimated *estimate.Marginal
	if v.densities != nil && v.densities[lane].Variable == s.variable {
		estimated = v.densities[lane]
	}
	f, _ := s.densityFigure(s.variable, estimated, width)
	if last := len(f.Layers) - 1; last >= 0 && isEstimate(f.Layers[last]) {
		f.Layers[last].Ink = plot.SeriesInk(lane)
		f.Layers[last].Unlisted = true
	}
	f.X.Hidden = lane < len(s.Standings)-1
	f.Y.Hidden = true
	return f
}
