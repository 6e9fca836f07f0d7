package view

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/sampler"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// Speeds, in draws a second.
const (
	fastestWithPath     = 60 // up to here the latest move is drawn
	fastestWithMovement = 10 // up to here its path grows frame by frame
)

// pathGrew is the timer's message for the next frame of a move.
type pathGrew struct{ view *jointView }

// animate starts drawing the path of a new move, if the draws come slowly enough to watch that.
func (j *jointView) animate(s *shared) tea.Msg {
	live := s.Live
	if live == nil || live.Paused || live.Speed > fastestWithMovement || live.Detail == j.animated {
		return nil
	}
	j.animated = live.Detail
	j.drawn = 0
	return j.nextFrame()
}

func (j *jointView) nextFrame() tea.Msg {
	if j.ticking || j.drawn == 1 {
		return nil
	}
	j.ticking = true
	return job.Timer{Wait: job.FrameTime, Then: pathGrew{view: j}}
}

// growPath draws the path in two thirds of the time between draws.
func (j *jointView) growPath(s *shared) tea.Msg {
	j.ticking = false
	j.drawn = min(j.drawn+1.5*s.Live.Speed*job.FrameTime.Seconds(), 1)
	if s.Live.Paused {
		j.drawn = 1
	}
	return event.All{event.Redraw{}, j.nextFrame()}
}

// shareDrawn returns how much of the latest move's path is to be shown.
func (j *jointView) shareDrawn(s *shared) float64 {
	if s.forPicture || s.Live.Paused || s.Live.Detail != j.animated {
		return 1
	}
	return j.drawn
}

// trails is the way that each chain has lately come, while its draws come slowly enough to follow.
// Warm-up has no dots, so it has trails at any speed. A gradient sampler has its path instead.
func trails(s *shared, x, y int) []plot.Layer {
	if s.Live == nil || s.forPicture || s.Record.Walkers {
		return nil
	}
	length := 20
	if kept := s.Record.Len() - s.Record.Chains[0].Warmup; kept >= 0 {
		if s.Live.Speed > fastestWithPath || s.Live.Plan.Algorithm.Gradient {
			return nil
		}
		length = min(length, kept-1) // so that it does not show a drop as a move
	}
	var layers []plot.Layer
	for i := range min(len(s.Record.Chains), mostLines) {
		trail := latestLine(s.Record, i, y, length)
		trail.Kind = plot.Path
		trail.X = latestLine(s.Record, i, x, length).Y
		if i == 0 && len(trail.X) > 0 && showsMove(s.Live, max(x, y)) { // that shows the last move
			trail.X = trail.X[:len(trail.X)-1]
		}
		layers = append(layers, trail)
	}
	return layers
}

// moveLayers shows where each chain is and, at slow speeds, how the first one got there.
func (j *jointView) moveLayers(s *shared, x, y int) (path, marks []plot.Layer) {
	const mostDrawsInPicture = 500 // among more, the latest is of no interest once they stand still
	if s.forPicture && s.Record.Draws() > mostDrawsInPicture && !s.showsStep() {
		return nil, nil
	}
	firstIsOnItsWay := false
	if showsMove(s.Live, max(x, y)) {
		detail := s.Live.Detail
		share := j.shareDrawn(s)
		firstIsOnItsWay = share < 1
		path = []plot.Layer{pathLayer(detail, x, y, share)}
		marks = []plot.Layer{plot.MarkAt(detail.From[x], detail.From[y], '○', plot.Proposal)}
		if !detail.Accepted && !firstIsOnItsWay {
			rejected := plot.MarkAt(detail.Proposal[x], detail.Proposal[y], '×', plot.Bad)
			marks = append(marks, rejected)
		}
		if stretch := detail.Stretch; stretch != nil {
			at := stretch.PartnerX
			marks = append(marks, plot.MarkAt(at[x], at[y], partnerMark, plot.Proposal))
		}
	}
	numbered := min(len(s.Record.Chains), mostLines)
	if s.showsWalkers() {
		path = slices.Insert(path, 0, s.otherWalkers(x, y)) // so that the stretch lies over them
		numbered = 1
	}
	for i := range numbered {
		atX, hasX := s.position(i, x)
		atY, hasY := s.position(i, y)
		if hasX && hasY && (i > 0 || !firstIsOnItsWay) {
			marks = append(marks, plot.MarkAt(atX, atY, s.chainMark(i), plot.Strong))
		}
	}
	return path, marks
}

func showsMove(live *source.Live, lastVariable int) bool {
	if live == nil || live.Detail == nil || lastVariable >= live.Plan.Dim() {
		return false
	}
	return live.Paused || live.Speed <= fastestWithPath
}

// pathLayer is the first share of a move: its proposal, its leapfrog path or its zigzag.
func pathLayer(detail *sampler.Detail, x, y int, share float64) plot.Layer {
	points := detail.Path
	if len(points) < 2 {
		points = [][]float64{detail.From, detail.Proposal}
	}
	segments, part := math.Modf(share * float64(len(points)-1))
	last := int(segments)
	path := plot.Layer{Kind: plot.Path, Ink: plot.Proposal}
	for _, point := range points[:last+1] {
		addPoint(&path, point[x], point[y])
	}
	if part > 0 {
		from, to := points[last], points[last+1]
		addPoint(&path, from[x]+part*(to[x]-from[x]), from[y]+part*(to[y]-from[y]))
	}
	return path
}
