package view

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var raceJointKind = kind{
	name:      jointName,
	suits:     ofRace,
	isUseful:  func(s *source.Snapshot) bool { return len(s.Record.Names) > 1 },
	open:      func() view { return &raceJointView{} },
	variables: func(*shared) []int { return nil },
	unlisted:  true,
	animates:  true,
	stageName: stageName,
}

// raceJointView is a stage for each lane, side by side on the same axes.
type raceJointView struct {
	defaults
	lanes []jointView
}

type laneJointsJob struct {
	lanes []jointJob
	axes  [][]densityRequest // for each variable and some lanes, if no truth gives the axes
}

type laneJointsEstimated struct{ lanes []jointEstimated }

// laneState returns the state of one lane, as if it were the only run.
func (s *shared) laneState(lane int) *shared {
	own := *s
	own.Record = s.Standings[lane].Record
	own.Live = &s.Lanes[lane]
	own.workedStep = false
	own.isStage = true
	if s.motions != nil {
		own.motions = s.motions[lane : lane+1]
	}
	return &own
}

func (v *raceJointView) estimate(s *shared) job.Job {
	var next laneJointsJob
	for i := range v.lanes {
		lane := v.lanes[i].nextJob(s.laneState(i))
		if i > 0 {
			lane.problem = nil // they all share the first one's contours
		}
		next.lanes = append(next.lanes, lane)
	}
	if s.Truths() == nil {
		for _, variable := range distinctPair(s) {
			var requests []densityRequest
			for _, lane := range lanesForAxes(s.Standings) {
				request := densityRequest{record: next.lanes[lane].record, variable: variable}
				request.options = s.KDEOptions(variable)
				requests = append(requests, request)
			}
			next.axes = append(next.axes, requests)
		}
	}
	return next
}

func (j laneJointsJob) Run() tea.Msg {
	var result laneJointsEstimated
	var axes densitiesEstimated
	for _, requests := range j.axes {
		axes.densities = append(axes.densities, coveringAll(estimateAll(requests)))
	}
	reply := event.All{axes}
	for _, lane := range j.lanes {
		estimated, err := lane.estimate()
		result.lanes = append(result.lanes, estimated)
		reply = append(reply, event.ForError(err))
	}
	return append(reply, result)
}

func (v *raceJointView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		v.lanes = make([]jointView, len(s.Standings))
	case laneJointsEstimated:
		for i, lane := range msg.lanes {
			lane.contours = msg.lanes[0].contours
			v.lanes[i].keep(lane)
		}
	}
	return nil
}

func (v *raceJointView) panes(s *shared, r plot.Rect) []pane {
	const leastStageRows = 9
	count := len(v.lanes)
	stages, board := r.Top(r.H - count - boardFrameRows)
	var below []pane
	if stages.H < leastStageRows || s.isStage {
		stages = r
	} else {
		below = []pane{{place: board, panel: scoreboardPanel}}
	}
	var panes []pane
	for lane, place := range tile(stages, count) {
		panel := func(s *shared, r plot.Rect) plot.Panel { return v.lanePanel(s, r, lane) }
		panes = append(panes, pane{place: place, panel: panel})
	}
	return append(panes, below...)
}

func (v *raceJointView) lanePanel(s *shared, r plot.Rect, lane int) plot.Panel {
	p := v.lanes[lane].jointPanel(s.laneState(lane), r)
	p.Title = s.Standings[lane].Label
	p.Note = s.Standings[lane].Progress()
	p.Figures[0].Tag = 0 // a lane cannot be steered
	return p
}

// tile cuts a rectangle into so many parts, in the rows that make them most nearly square.
func tile(r plot.Rect, count int) []plot.Rect {
	columns, bestSide := count, 0.0
	for tried := count; tried >= 1; tried-- {
		rows := math.Ceil(float64(count) / float64(tried))
		side := min(float64(r.W)/float64(tried), 2*float64(r.H)/rows) // a cell is twice as tall
		if side > bestSide {
			columns, bestSide = tried, side
		}
	}
	rows := (count + columns - 1) / columns
	parts := make([]plot.Rect, count)
	for i := range parts {
		parts[i] = plot.Rect{W: r.W / columns, H: r.H / rows}
		parts[i].X = r.X + i%columns*parts[i].W
		parts[i].Y = r.Y + i/columns*parts[i].H
	}
	return parts
}
