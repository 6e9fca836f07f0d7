package view

import (
	"math"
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
	"mixwell/ui/keys"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

const jointName = "joint"

var jointKind = kind{
	name:       jointName,
	suits:      ofOneRun,
	open:       func() view { return &jointView{} },
	variables:  distinctPair,
	placesStep: true,
}

// Speeds, in draws a second.
const (
	fastestWithPath     = 60 // up to here the latest move is drawn
	fastestWithMovement = 10 // up to here its path grows frame by frame
)

// jointView is the draws of two variables against each other, over their true density.
type jointView struct {
	scatter  *estimate.Scatter
	second   secondCorner
	contours *estimate.Contours // nil unless the target has two variables and a known truth

	animated *sampler.Detail // the move whose path is growing; nil if none is
	drawn    float64         // the share of that path so far
	ticking  bool            // a pathGrew is on its way
}

// pair gives the two variables: the chosen one and its partner.
// That is the next of those named, or of all, unless the user has picked one.
func pair(s *shared) (x, y int) {
	place := slices.Index(s.named, s.variable)
	switch {
	case s.partner != nil:
		return s.variable, *s.partner
	case place >= 0 && len(s.named) == 2:
		return s.named[0], s.named[1]
	case place >= 0 && len(s.named) > 2:
		return s.variable, s.named[(place+1)%len(s.named)]
	case s.Record.IsStatistic(s.variable):
		return nextParameter(s.Record, -1), s.variable
	}
	next := nextParameter(s.Record, s.variable)
	if len(s.Record.Names) == 2 { // their places do not depend on which is chosen
		return min(s.variable, next), max(s.variable, next)
	}
	return s.variable, next
}

// nextParameter returns the variable after v, going round, that is not a log density.
// If all of them are, it is simply the next.
func nextParameter(r *draws.Record, v int) int {
	count := len(r.Names)
	for step := 1; step <= count; step++ {
		if next := (v + step) % count; !r.IsLogDensity(next) {
			return next
		}
	}
	return (v + 1) % count
}

// partnerPicked names the variable to plot against the chosen one.
type partnerPicked struct{ name string }

func (*jointView) keys(s *shared) []keys.Binding {
	pick := keys.Key("y", "choose the variable up", func() tea.Msg {
		picked := func(name string) tea.Msg { return partnerPicked{name: name} }
		return s.askForVariable("Plot against "+s.Record.Name(s.variable), picked)
	})
	if s.Record == nil {
		return nil
	}
	if len(s.Record.Names) > 2 {
		pick.Hint = "variable up"
	}
	return []keys.Binding{pick.In(keys.Looking)}
}

// distinctPair is pair as a list, which has one entry if there is only one variable.
func distinctPair(s *shared) []int {
	x, y := pair(s)
	return slices.Compact([]int{x, y})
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

func (j *jointView) estimate(s *shared) job.Job {
	next := jointJob{record: s.Record.Clone(), second: s.secondRecord()}
	next.x, next.y = pair(s)
	if j.contours == nil && len(s.Truths()) == 2 {
		next.problem = s.Problem
	}
	return next
}

func (j jointJob) Run() tea.Msg {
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
		return result
	}
	density := j.problem.New()
	truth := j.problem.Truth
	result.contours = estimate.ContoursOf(density, truth[0].Window, truth[1].Window)
	return event.All{result, event.ForError(sampler.Close(density))}
}

// pathGrew is the timer's message for the next frame of a move.
type pathGrew struct{ view *jointView }

func (j *jointView) update(s *shared, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case runBegan:
		j.scatter = nil
		j.second = secondCorner{}
		j.contours = nil
	case jointEstimated:
		j.scatter = msg.scatter
		j.second = msg.second
		if msg.contours != nil {
			j.contours = msg.contours
		}
	case partnerPicked:
		v, refusal := s.findVariable(msg.name)
		if refusal != nil {
			return refusal
		}
		s.partner = &v
		return event.Refresh{}
	case drawsChanged:
		return j.animate(s)
	case pathGrew:
		if msg.view == j {
			return j.growPath(s)
		}
	}
	return nil
}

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

func (j *jointView) panes(s *shared, r plot.Rect) []pane {
	const leastTraceWidth, stepWidth = 30, 42
	width := max(2*r.H+10, r.W/2) // a cell is about twice as tall as it is wide
	if s.showsStep() {
		width = min(width, max(r.W-stepWidth, r.W/2))
	} else if r.W-width < leastTraceWidth {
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
	if x == y {
		p.Title = "Each draw against the one before"
		f.Y.Name = "next " + s.Record.Name(y)
	}
	if j.contours != nil && min(x, y) == 0 && max(x, y) == 1 {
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
		path, marks := j.moveLayers(s, x, y)
		f.Layers = slices.Concat(f.Layers, trails(s, x, y), path, jointDivergences(s, x, y), marks)
	} else if at, dropped := s.droppedAt(x); dropped {
		f.Layers = append(f.Layers, plot.MarkAt(at, at, s.chainMark(0), plot.Strong))
	} else if s.showsWalkers() {
		f.Layers = append(f.Layers, s.walkersAgainstLast(x))
	}
	if roomForMargins := r.H >= 22 && r.W >= 40; roomForMargins {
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

// scatterNote says which draws are not to be seen.
func scatterNote(scatter *estimate.Scatter, layers []plot.Layer, xAxis, yAxis plot.Axis) string {
	shown, offScreen := 0, 0
	for _, dots := range layers {
		shown += len(dots.X)
		for i, x := range dots.X {
			y := dots.Y[i]
			if x < xAxis.Lo || x > xAxis.Hi || y < yAxis.Lo || y > yAxis.Hi {
				offScreen++
			}
		}
	}
	var notes []string
	if shown+len(layers) < scatter.Total { // a lag plot has one dot fewer than draws in each chain
		notes = append(notes, words.Count(shown)+" of the draws")
	}
	if share := float64(offScreen) / float64(shown); share > 0.02 {
		notes = append(notes, words.Percent(share)+" off screen")
	}
	return strings.Join(notes, "; ")
}

// marginLayers is never nil, so that the margin keeps its room while there is nothing in it.
func marginLayers(s *shared, v int) []plot.Layer {
	layers := []plot.Layer{}
	if truth := s.Truth(v); truth != nil {
		layers = append(layers, s.trueShape(v, truth))
	}
	if estimated := s.densities.byVariable[v]; worthDrawing(estimated) {
		curve := plot.Layer{Kind: plot.Curve, Ink: s.pooledInk()}
		curve.Func = s.onAxis(v, estimated.Density.On)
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
