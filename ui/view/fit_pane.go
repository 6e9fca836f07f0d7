package view

import (
	"cmp"
	"fmt"
	"slices"

	"mixwell/internal/fit"
	"mixwell/internal/numeric"
	"mixwell/ui/plot"
)

// fitPane draws one chart of a check.
type fitPane struct {
	check  *fit.Check
	chart  *fit.Chart
	traces []fit.Trace
}

// groupMarks tell the groups apart where there is no colour.
var groupMarks = [fit.MostGroups]rune{'●', '×', '○', '◆'}

func (p fitPane) panel(s *shared, r plot.Rect) plot.Panel {
	figure := plot.Figure{X: p.axis(p.chart.X), Y: p.axis(p.chart.Y)}
	if p.chart.X.Labels != nil {
		figure.X.Categories = &plot.Categories{Names: p.chart.X.Labels}
	}
	if !p.isAgainstX() {
		const headroom = 1.04
		figure.Y = plot.Axis{Hi: p.chart.Y.Hi, Name: p.chart.Y.Name, IsHeight: true}
		if p.chart.Kind != fit.Survival {
			figure.Y.Hi *= headroom
		}
	}
	for g := range p.chart.Groups {
		figure.Layers = append(figure.Layers, p.intervalLayers(s, g)...)
	}
	under, over := p.dataLayers(s, r)
	figure.Layers = slices.Concat(figure.Layers, under, p.traceLayers(s), over, p.keyLayers(s))
	return plot.Panel{
		Rect:    r,
		Title:   p.title(s),
		Note:    p.note(s, r),
		Figures: []plot.Figure{figure},
	}
}

// keyLayers are empty. They name the kinds of layer that every group has, for a picture's legend.
func (p fitPane) keyLayers(s *shared) []plot.Layer {
	if !s.forPicture || len(p.chart.Groups) <= 1 {
		return nil
	}
	var layers []plot.Layer
	if p.chart.Coverage.Total > 0 {
		layers = append(layers, plot.Layer{Kind: plot.Boxes, Ink: plot.Faint, Name: p.mass()})
	}
	if len(p.traces) > 0 {
		kind := layerKindOf(p.traces[0])
		layers = append(layers, plot.Layer{Kind: kind, Ink: plot.Faint, Name: p.traceName(s)})
	}
	return layers
}

func (p fitPane) isAgainstX() bool { return p.chart.Kind == fit.Rows || p.chart.Kind == fit.Bins }

// axis leaves a margin around the data, so that no mark is cut by an edge.
func (p fitPane) axis(of fit.Axis) plot.Axis {
	margin := 0.0
	if of.Labels == nil && (p.isAgainstX() || p.chart.Kind == fit.Pooled) {
		margin = 0.025 * of.Width()
	}
	return plot.Axis{
		Lo:    of.Lo - margin,
		Hi:    of.Hi + margin,
		Name:  of.Name,
		Count: of.IsWhole,
		Key:   fmt.Sprint("fit ", p.chart.Kind, " ", of.Name),
	}
}

// inks returns those of a group's data, and of what is predicted of them.
func (p fitPane) inks(group int) (data, predicted plot.Ink) {
	if len(p.chart.Groups) == 1 {
		return plot.Pooled, plot.Estimate
	}
	return plot.SeriesInk(group), plot.SeriesInk(group)
}

func (p fitPane) intervalLayers(s *shared, g int) []plot.Layer {
	group := &p.chart.Groups[g]
	_, ink := p.inks(g)
	name := ""
	if len(p.chart.Groups) == 1 {
		ink = plot.TruthLine
		name = p.mass()
	}
	if p.chart.Kind == fit.Pooled {
		name = "predicted"
	}
	if s.isInCells() {
		ink = plot.Wash // the only one that cells have for a band
	}
	var layers []plot.Layer
	band := group.Band
	if band.X != nil {
		layer := plot.Layer{Kind: plot.Band, Ink: ink, Name: name}
		layer.X, layer.Y, layer.Y2 = band.X, band.Lo, band.Hi
		if !p.isAgainstX() {
			layer.Mark = '░' // its edges would look like the curve of the data
		}
		layers = append(layers, layer)
	}
	for _, box := range group.Boxes {
		layer := plot.Layer{Kind: plot.Boxes, Ink: ink, Name: name, Width: box.Width}
		layer.X, layer.Y, layer.Y2 = []float64{box.X}, []float64{box.Lo}, []float64{box.Hi}
		layers = append(layers, layer)
	}
	return layers
}

// tracesShown is the latest traces, but not so many that they would hide the data.
func (p fitPane) tracesShown(s *shared) []fit.Trace {
	if len(p.traces) == 0 {
		return nil
	}
	mostLines, mostDots := 32, 200
	if s.isInCells() {
		mostLines, mostDots = 8, 64
	}
	most := mostLines
	last := p.traces[len(p.traces)-1]
	if !last.IsLine {
		most = max(mostDots/max(len(last.X), 1), len(p.chart.Groups))
	}
	return p.traces[max(len(p.traces)-most, 0):]
}

func (p fitPane) traceLayers(s *shared) []plot.Layer {
	var layers []plot.Layer
	for _, trace := range p.tracesShown(s) {
		layer := plot.Layer{Kind: layerKindOf(trace), X: trace.X, Y: trace.Y}
		if trace.IsLine && !p.isAgainstX() {
			layer.Mark = '┄' // or it could look like the curve of the data
		}
		_, layer.Ink = p.inks(trace.Group)
		switch {
		case len(p.chart.Groups) == 1:
			layer.Name = p.traceName(s)
		case s.isInCells() && p.chart.Kind == fit.Survival:
			layer.Ink = plot.Faint // or they could not be told from the data's curves
		case !trace.IsLine && p.isAgainstX():
			layer.Ink = plot.Faint // or they could not be told from the data's dots
		}
		if s.Record.Draws() == 0 {
			layer.Ink = plot.Faint
			layer.Name = "warm-up"
		}
		layers = append(layers, layer)
	}
	return layers
}

func layerKindOf(trace fit.Trace) plot.Kind {
	if trace.IsLine {
		return plot.Thread
	}
	return plot.Dots
}

func (p fitPane) traceName(s *shared) string {
	switch {
	case !p.isAgainstX():
		return "replicates"
	case s.forPicture && p.chart.Held != nil:
		return "expected " + p.describeHeld()
	}
	return "expected"
}

// dataLayers returns the data that go under the traces, and those that go over them.
func (p fitPane) dataLayers(s *shared, r plot.Rect) (under, over []plot.Layer) {
	const cellsForMark = 10
	mostMarks := min(130, r.W*r.H/cellsForMark) // more would hide the curves
	if p.chart.X.Labels != nil && !s.isInCells() {
		mostMarks = 250 // categories have no curves, and their traces are dots
	}
	for g, group := range p.chart.Groups {
		switch p.chart.Kind {
		case fit.Rows:
			if p.check.Rows <= mostMarks {
				over = append(over, p.marks(s, g, group.Data))
			} else {
				under = append(under, p.dots(s, r, g))
			}
		case fit.Bins:
			rows, means := p.dots(s, r, g), p.marks(s, g, group.Observed)
			rows.Name = ""
			rows.Ink = plot.Faint
			means.Name = cmp.Or(p.groupName(g), "binned data")
			under = append(under, rows)
			over = append(over, means)
		case fit.Shares:
			over = append(over, p.marks(s, g, group.Observed))
		case fit.Density, fit.Survival:
			over = append(over, p.line(s, g))
		case fit.Pooled:
			over = append(over, p.dataLayer(plot.Post, g, fit.Points{X: group.Data.X}))
		}
	}
	return under, over
}

func (p fitPane) dataLayer(kind plot.Kind, g int, points fit.Points) plot.Layer {
	ink, _ := p.inks(g)
	name := cmp.Or(p.groupName(g), "data")
	return plot.Layer{Kind: kind, Ink: ink, Name: name, X: points.X, Y: points.Y}
}

func (p fitPane) marks(s *shared, g int, points fit.Points) plot.Layer {
	layer := p.dataLayer(plot.Crowd, g, points) // in pixels, its rim sets it off from the traces
	layer.Mark = '●'
	if s.isInCells() {
		layer.Kind = plot.Marks
		layer.Mark = groupMarks[g]
	}
	return layer
}

// dots is as many of a group's rows as a pane can show.
func (p fitPane) dots(s *shared, r plot.Rect, g int) plot.Layer {
	data := p.chart.Groups[g].Data
	const mostDots = 1500 // more would hide the band
	room := min(s.resolution.DotsPerCell*float64(r.W*r.H), mostDots)
	most := int(room * float64(len(data.X)) / float64(p.check.Rows))
	shown := fit.Points{X: numeric.Thinned(data.X, most), Y: numeric.Thinned(data.Y, most)}
	return p.dataLayer(plot.Dots, g, shown)
}

// line is a group's observed curve. In pixels it is a Curve, which is the boldest kind of line.
func (p fitPane) line(s *shared, g int) plot.Layer {
	layer := p.dataLayer(plot.Series, g, p.chart.Groups[g].Observed)
	if s.isInCells() {
		return layer
	}
	return layer.AsCurve()
}
