package view

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/job"
	"mixwell/ui/plot"
)

const jointName, stageName = "joint", "stage"

var jointKind = kind{
	name:       jointName,
	suits:      ofOneRun,
	open:       func() view { return &jointView{} },
	variables:  distinctPair,
	showsMany:  true,
	placesStep: true,
	animates:   true,
	stageName:  stageName,
}

// jointView is the draws of two variables against each other, over their true density.
type jointView struct {
	scatter  *estimate.Scatter
	second   secondCorner
	contours *estimate.Contours // nil unless the target has two variables and a known truth
}

type jointJob struct {
	record  *draws.Record
	second  *draws.Record // nil unless there is a second run
	x, y    int
	problem *target.Problem // nil unless its contours are wanted
}

type jointEstimated struct {
	second   secondCorner
	scatter  *estimate.Scatter
	contours *estimate.Contours
}

func (j *jointView) estimate(s *shared) job.Job { return j.nextJob(s) }

func (j *jointView) nextJob(s *shared) jointJob {
	next := jointJob{record: s.Record.Clone(), second: s.secondRecord()}
	next.x, next.y = pair(s)
	if j.contours == nil && s.Problem != nil && len(s.Problem.Truth) == 2 {
		next.problem = s.Problem
	}
	return next
}

func (j jointJob) Run() tea.Msg {
	result, err := j.estimate()
	return event.All{result, event.ForError(err)}
}

func (j jointJob) estimate() (jointEstimated, error) {
	result := jointEstimated{scatter: estimate.ScatterOf(j.record, j.x, j.y)}
	if j.x != j.y {
		options := kde.Options{Discrete: true} // a second run is always of files
		wanted := []estimate.Wanted{
			{Variable: j.x, Options: options},
			{Variable: j.y, Options: options},
		}
		result.second = secondCornerOf(j.record, j.second, wanted)
	}
	if j.problem == nil {
		return result, nil
	}
	density := j.problem.New()
	truth := j.problem.Truth
	result.contours = estimate.ContoursOf(density, truth[0].Window, truth[1].Window)
	return result, sampler.Close(density)
}

func (j *jointView) keep(latest jointEstimated) {
	j.scatter = latest.scatter
	j.second = latest.second
	if latest.contours != nil {
		j.contours = latest.contours
	}
}

func (j *jointView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		j.scatter = nil
		j.second = secondCorner{}
		j.contours = nil
	case jointEstimated:
		j.keep(msg)
	case partnerPicked:
		v, refusal := s.findVariable(msg.name)
		if refusal != nil {
			return refusal
		}
		s.partner = &v
		return event.Refresh{}
	}
	return nil
}

func (j *jointView) panes(s *shared, r plot.Rect) []pane {
	const leastTraceWidth = 30
	width := max(2*r.H+10, r.W/2) // a cell is about twice as tall as it is wide
	switch {
	case s.showsStep() && (s.isStage || r.H < 2*stepRows):
		left, right := r.Left(r.W - tallStepWidthIn(r))
		return []pane{{place: left, panel: j.jointPanel}, stepPane(right)}
	case s.showsStep():
		width = min(width, r.W-stepWidthIn(r))
	case s.isStage || r.W-width < leastTraceWidth:
		return []pane{{place: r, panel: j.jointPanel}}
	}
	left, right := r.Left(width)
	joint := pane{place: left, panel: j.jointPanel}
	return append([]pane{joint}, s.traceColumn(right, distinctPair(s)...)...)
}

func (j *jointView) jointPanel(s *shared, r plot.Rect) plot.Panel {
	x, y := pair(s)
	p := plot.Panel{Rect: r, Title: s.Record.Name(y) + " against " + s.Record.Name(x)}
	f := plot.Figure{X: j.axis(s, x), Y: j.axis(s, y), Tag: takesDrops}
	// A true shape should keep its form. A model's variables may be in any units.
	f.SameScale = j.contours != nil
	f.Snug = s.isStage
	if x == y {
		p.Title = "Each draw against the one before"
		f.Y.Name = "next " + s.Record.Name(y)
	}
	// The shading is of the density of x and y, which is highest elsewhere than that of their logs.
	isLinear := !s.lens.Show(f.X).Log && !s.lens.Show(f.Y).Log
	if j.contours != nil && !s.TruthIsHidden && isLinear && min(x, y) == 0 && max(x, y) == 1 {
		truth := plot.Layer{Kind: plot.Heat, Ink: plot.Truth, Field: j.contours}
		if x > y {
			truth.Field = transposed{j.contours}
		}
		truth.Name = s.Truth(x).Source()
		f.Layers = append(f.Layers, truth)
	}
	if scatter := j.scatter; scatter != nil && scatter.Variables == [2]int{x, y} {
		room := s.resolution.DotsPerCell * float64(r.W*r.H)
		dots := scatterLayers(scatter, int(room))
		if s.sharePlayed() < 1 && scatter.Shown == s.Record.Draws() {
			withoutLatest(dots)
		}
		if s.showsWalkers() { // the draws are only a background for those
			for i := range dots {
				dots[i].Ink = pastWalkersInk
			}
		}
		f.Layers = append(f.Layers, dots...)
		p.Note = scatterNote(scatter, dots, s.lens.Show(f.X), s.lens.Show(f.Y))
	}
	f.Layers = append(f.Layers, j.second.contours(s, x, y)...)
	if x != y {
		st := newStage(s, x, y, &f)
		divergences := jointDivergences(s, x, y)
		f.Layers = slices.Concat(f.Layers, st.trails, st.moves, divergences, st.marks)
		if unseen := countOffScreen(divergences, s.lens.Show(f.X), s.lens.Show(f.Y)); unseen > 0 {
			note := words.Plural(unseen, "divergence") + " off screen; " + p.Note
			p.Note = strings.TrimSuffix(note, "; ")
		}
	} else if at, dropped := s.droppedAt(x); dropped {
		f.Layers = append(f.Layers, plot.MarkAt(at, at, s.chainMark(0), plot.Strong))
	} else if s.showsWalkers() {
		f.Layers = append(f.Layers, s.walkersAgainstLast(x))
	}
	if roomForMargins := r.H >= 22 && r.W >= 40; roomForMargins && !s.isStage {
		f.Margins = [2][]plot.Layer{marginLayers(s, x), marginLayers(s, y)}
	}
	p.Figures = []plot.Figure{f}
	return p
}

// axis is a variable's own, widened if need be to cover the second run.
func (j *jointView) axis(s *shared, v int) plot.Axis {
	axis := s.axis(v)
	own := sampler.Interval{Lo: axis.Lo, Hi: axis.Hi}
	if both := j.second.covering(v, own); both != own {
		return withRange(axis, both.Lo, both.Hi)
	}
	return axis
}

// transposed is a field with its x and y exchanged.
type transposed struct{ plot.Field }

func (t transposed) At(x, y float64) float64 { return t.Field.At(y, x) }

// scatterLayers is each chain's dots, thinned until there are no more than there is room for.
func scatterLayers(scatter *estimate.Scatter, room int) []plot.Layer {
	stride := 1
	for scatter.Shown/stride > max(room, 1) {
		stride *= 2
	}
	var layers []plot.Layer
	for i, chain := range scatter.Chains {
		dots := plot.Layer{Kind: plot.Dots, Ink: plot.SeriesInk(chain)}
		for k := 0; k < len(scatter.X[i]); k += stride {
			addPoint(&dots, scatter.X[i][k], scatter.Y[i][k])
		}
		layers = append(layers, dots)
	}
	return layers
}

// withoutLatest takes away each chain's last dot, which must wait until the chain has got there.
func withoutLatest(layers []plot.Layer) {
	for i := range layers {
		last := max(len(layers[i].X)-1, 0)
		layers[i].X, layers[i].Y = layers[i].X[:last], layers[i].Y[:last]
	}
}

// scatterNote says which draws are not to be seen.
func scatterNote(scatter *estimate.Scatter, layers []plot.Layer, xAxis, yAxis plot.Axis) string {
	shown := 0
	for _, dots := range layers {
		shown += len(dots.X)
	}
	offScreen := countOffScreen(layers, xAxis, yAxis)
	var notes []string
	if shown+len(layers) < scatter.Total { // a lag plot has one dot fewer than draws in each chain
		notes = append(notes, words.Count(shown)+" of the draws")
	}
	if share := float64(offScreen) / float64(shown); share > 0.02 {
		notes = append(notes, words.Percent(share)+" off screen")
	}
	return strings.Join(notes, "; ")
}

func countOffScreen(layers []plot.Layer, xAxis, yAxis plot.Axis) (count int) {
	for _, points := range layers {
		for i, x := range points.X {
			y := points.Y[i]
			if x < xAxis.Lo || x > xAxis.Hi || y < yAxis.Lo || y > yAxis.Hi {
				count++
			}
		}
	}
	return count
}

// marginLayers is never nil, so that the margin keeps its room while there is nothing in it.
func marginLayers(s *shared, v int) []plot.Layer {
	layers := []plot.Layer{}
	if truth := s.Truth(v); truth != nil {
		layers = append(layers, s.trueShape(v, truth))
	}
	if estimated := s.densities.byVariable[v]; worthDrawing(estimated) {
		curve := plot.Layer{Kind: plot.Curve, Ink: s.pooledInk()}
		density := estimated.Density
		if shown := s.shownAxis(v); !shown.Log && density.Atoms == nil {
			const finest = 0.01 // of the axis; a stuck chain's spike would fall between the points
			density = density.NoFinerThan(finest * (shown.Hi - shown.Lo))
		}
		curve.Func = s.fittedOnAxis(v, density)
		layers = append(layers, curve)
	}
	return layers
}

func jointDivergences(s *shared, x, y int) []plot.Layer {
	marks := divergenceMarks(plot.Crowd)
	marks.X = estimate.DivergentValues(s.Record, x)
	marks.Y = estimate.DivergentValues(s.Record, y)
	if marks.X == nil {
		return nil
	}
	return []plot.Layer{marks}
}
