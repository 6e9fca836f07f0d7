package view

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/internal/race"
	"mixwell/internal/words"
	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var raceKind = kind{
	name:      "race",
	suits:     func(s *source.Snapshot) bool { return s.Standings != nil },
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
		v.fitAxisToLeader(s)
	case source.Scored:
		v.fitAxisToLeader(s)
	}
	return nil
}

// fitAxisToLeader lets the best lane, or else the first, set the axis that they all share.
func (v *raceView) fitAxisToLeader(s *shared) {
	if v.densities != nil {
		s.densities.keep(v.densities[max(s.Standings.Leader(), 0)])
	}
}

func (v *raceView) panels(s *shared, r plot.Rect) []plot.Panel {
	const boardFrameRows, trackFrameRows = 3, 4 // the border, and the headings or the axis
	lanes := len(s.Standings)
	track, board := r.Top(r.H - lanes - boardFrameRows)
	rowsPerLane := (track.H - trackFrameRows) / lanes
	if rowsPerLane < 2 {
		return []plot.Panel{scoreboardPanel(s, r)}
	}
	left, right := track.Left(r.W * 3 / 5)
	return []plot.Panel{
		laneTraces(s, left),
		v.laneDensities(s, right, rowsPerLane),
		scoreboardPanel(s, board),
	}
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
	y.Hidden = true
	p := plot.Panel{
		Rect:  r,
		Title: s.titled("Latest draws", s.variable),
		Note:  fmt.Sprintf("each from %s to %s", words.Number(y.Lo, 6), words.Number(y.Hi, 6)),
	}
	count := 2 * r.W // fine lines fit two draws in a column
	for i, lane := range s.Standings {
		f := plot.Figure{Label: lane.Label, Y: y, Dim: true, DimBefore: float64(lane.Plan.Warmup)}
		f.X = latestAxis(lane.Record, count)
		f.X.Origin = f.X.Hi
		f.X.Hidden = i < len(s.Standings)-1
		f.Layers = laneLines(lane.Lane, plot.SeriesInk(i), s.variable, count)
		p.Figures = append(p.Figures, f)
	}
	return p
}

// laneLines is a fine line for each of a lane's first few chains.
func laneLines(lane *race.Lane, ink plot.Ink, variable, count int) []plot.Layer {
	var lines []plot.Layer
	for chain := range min(len(lane.Record.Chains), mostLines) {
		line := latestLine(lane.Record, chain, variable, count)
		line.Kind = plot.Path
		line.Ink = ink
		lines = append(lines, line)
	}
	return lines
}

// laneDensities draws every lane's density on one scale.
func (v *raceView) laneDensities(s *shared, r plot.Rect, rowsPerLane int) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Density"}
	top := 0.0
	for i := range s.Standings {
		f := v.laneDensity(s, i, r.W)
		top = max(top, f.Y.Hi)
		p.Figures = append(p.Figures, f)
	}
	hasTruth := s.Truth(s.variable) != nil
	if hasTruth {
		first := &p.Figures[0]
		top = 1.3 * peak(first.Layers[0], first.X)
	}
	for i := range p.Figures {
		f := &p.Figures[i]
		f.Y.Hi = top
		// In two or three rows, a line over a filled shape would leave nothing of its outline.
		if hasTruth && rowsPerLane < 4 {
			f.Layers[0].Kind = plot.Curve
			f.Layers[0].Ink = plot.TruthLine
		}
	}
	return p
}

func (v *raceView) laneDensity(s *shared, lane, width int) plot.Figure {
	var estimated *estimate.Marginal
	if v.densities != nil && v.densities[lane].Variable == s.variable {
		estimated = v.densities[lane]
	}
	f, _ := s.densityFigure(s.variable, estimated, width)
	if last := len(f.Layers) - 1; last >= 0 && f.Layers[last].Kind == plot.Curve {
		f.Layers[last].Ink = plot.SeriesInk(lane)
		f.Layers[last].Name = ""
	}
	f.X.Hidden = lane < len(s.Standings)-1
	f.Y.Hidden = true
	return f
}
