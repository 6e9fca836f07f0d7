package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/fit"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// fitPane draws one chart of a check.
type fitPane struct {
	check   *fit.Check
	chart   *fit.Chart
	traces  []fit.Trace
	isFirst bool
}

// groupMarks tell the groups apart where there is no colour.
var groupMarks = [fit.MostGroups]rune{'•', '×', '○', '◆'}

func (p fitPane) panel(s *shared, r plot.Rect) plot.Panel {
	figure := plot.Figure{X: p.axis(p.chart.X), Y: p.axis(p.chart.Y)}
	if p.chart.X.Labels != nil {
		figure.X.Categories = &plot.Categories{Names: p.chart.X.Labels}
	}
	if !p.isAgainstX() {
		figure.Y = plot.Round(0, p.chart.Y.Hi)
		figure.Y.Name = p.chart.Y.Name
		figure.Y.IsHeight = true
	}
	for g := range p.chart.Groups {
		figure.Layers = append(figure.Layers, p.intervalLayers(g)...)
	}
	under, over := p.dataLayers(s, r)
	figure.Layers = slices.Concat(figure.Layers, under, p.traceLayers(s), over)
	return plot.Panel{
		Rect:    r,
		Title:   p.title(),
		Note:    p.note(r),
		Figures: []plot.Figure{figure},
	}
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

func (p fitPane) intervalLayers(g int) []plot.Layer {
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
	var layers []plot.Layer
	if band := group.Band; band.X != nil {
		layers = append(layers,
			plot.Layer{Kind: plot.Band, Ink: ink, Name: name, X: band.X, Y: band.Lo, Y2: band.Hi})
	}
	for _, box := range group.Boxes {
		layer := plot.Layer{Kind: plot.Boxes, Ink: ink, Name: name, Width: box.Width}
		layer.X, layer.Y, layer.Y2 = []float64{box.X}, []float64{box.Lo}, []float64{box.Hi}
		layers = append(layers, layer)
	}
	return layers
}

// mass names the intervals, as in "90%" or "94% HDI".
func (p fitPane) mass() string { return strings.TrimSuffix(p.check.Interval.String(), " interval") }

// traceLayers shows the latest draws. In cells, more than a few would merge into a blot.
func (p fitPane) traceLayers(s *shared) []plot.Layer {
	const mostInCells = 8
	most := len(p.traces)
	if isCoarse := s.resolution.PointsPerColumn == 1; isCoarse {
		most = mostInCells
	} else if p.chart.Kind == fit.Survival {
		most /= len(p.chart.Groups)
	}
	var layers []plot.Layer
	for _, trace := range p.traces[max(len(p.traces)-most, 0):] {
		layer := plot.Layer{Kind: plot.Dots, X: trace.X, Y: trace.Y}
		if trace.IsLine {
			layer.Kind = plot.Thread
		}
		_, layer.Ink = p.inks(trace.Group)
		if len(p.chart.Groups) == 1 {
			layer.Name = p.traceName()
		}
		if s.Record.Draws() == 0 {
			layer.Ink = plot.Faint
			layer.Name = "warm-up"
		}
		layers = append(layers, layer)
	}
	return layers
}

func (p fitPane) traceName() string {
	if p.isAgainstX() {
		return "expected"
	}
	return "replicates"
}

// dataLayers returns the data that go under the traces, and those that go over them.
func (p fitPane) dataLayers(s *shared, r plot.Rect) (under, over []plot.Layer) {
	const cellsPerMark = 6
	isCrowded := p.check.Rows > r.W*r.H/cellsPerMark
	mostDots := int(s.resolution.DotsPerCell*float64(r.W*r.H)) / len(p.chart.Groups)
	for g, group := range p.chart.Groups {
		ink, _ := p.inks(g)
		name := cmp.Or(group.Name, "data")
		marks := plot.Layer{Kind: plot.Marks, Mark: groupMarks[g], Ink: ink, Name: name}
		marks.X, marks.Y = group.Observed.X, group.Observed.Y
		dots := plot.Layer{Kind: plot.Dots, Ink: ink, Name: name}
		dots.X, dots.Y = thinned(group.Data.X, mostDots), thinned(group.Data.Y, mostDots)
		if len(p.chart.Groups) == 1 {
			dots.Ink = plot.Faint
		}

		switch p.chart.Kind {
		case fit.Rows:
			if isCrowded {
				under = append(under, dots)
				continue
			}
			marks.X, marks.Y = group.Data.X, group.Data.Y
		case fit.Bins:
			dots.Name = ""
			under = append(under, dots)
			marks.Name = cmp.Or(group.Name, "binned data")
		case fit.Density, fit.Survival:
			marks.Kind = plot.Series
		case fit.Pooled:
			marks = plot.Layer{Kind: plot.Post, Ink: ink, Name: name, X: group.Data.X}
		}
		over = append(over, marks)
	}
	return under, over
}

// thinned returns at most so many of some values, evenly spread.
func thinned(values []float64, most int) []float64 {
	if len(values) <= most {
		return values
	}
	kept := make([]float64, most)
	for i := range kept {
		kept[i] = values[i*len(values)/most]
	}
	return kept
}

func (p fitPane) title() string {
	name := p.chart.X.Name
	switch p.chart.Kind {
	case fit.Density:
		return "Density of " + name
	case fit.Shares:
		return "Shares of " + name
	case fit.Survival:
		return "Survival, by " + name
	case fit.Pooled:
		return "New values in place of " + name
	}
	title := p.chart.Y.Name + " against " + name
	const mostListed = 2
	switch held := p.chart.Held; {
	case len(held) > mostListed:
		return fmt.Sprintf("%s; curves hold %d others typical", title, len(held))
	case len(held) > 0:
		return title + "; curves at " + strings.Join(held, ", ")
	}
	return title
}

// note says how much of the data is inside the intervals, with as much more as there is room for.
func (p fitPane) note(r plot.Rect) string {
	coverage := p.chart.Coverage
	isOfRows := coverage.Of == fit.RowsInBand || coverage.Of == fit.RowsInIntervals
	switch {
	case !p.isFirst && (isOfRows || coverage.Total == 0):
		return "" // the first pane has said it
	case coverage.Total == 0:
		return "too few draws for a band"
	}
	share := float64(coverage.Inside) / float64(coverage.Total)
	count := fmt.Sprintf("%d of %d", coverage.Inside, coverage.Total)
	amount := map[fit.Counted]string{
		fit.BinsInIntervals:   count + " bins",
		fit.SharesInIntervals: count + " shares",
		fit.CurveInBand:       words.Percent(share) + " of the curve",
	}[coverage.Of]
	const fewRows = 20
	switch {
	case !isOfRows:
	case coverage.Total < fewRows:
		amount = count + " data"
	case p.check.Rows < p.check.AllRows:
		amount = words.Percent(share) + " of " + words.Count(p.check.Rows) + " sampled rows"
	default:
		amount = words.Percent(share) + " of the data"
	}
	place := p.mass() + " intervals"
	if coverage.Of == fit.RowsInBand || coverage.Of == fit.CurveInBand {
		place = "the " + p.mass() + " band"
	}

	note := amount + " in " + place
	const noticeable = 0.02
	if isOfRows && math.Abs(coverage.Expected-p.check.Interval.Mass) > noticeable {
		note = ifItFits(note+" (expect "+words.Percent(coverage.Expected)+")", note, r)
	}
	if p.isFirst && p.check.Partial {
		return ifItFits(note+"; ignores other logp terms", "ignores other logp terms", r)
	}
	return ifItFits(note, words.Percent(share)+" in "+place, r)
}

// ifItFits returns a note if a pane's border has room for it, and otherwise a shorter one.
func ifItFits(note, shorter string, r plot.Rect) string {
	if plot.Width(note) > r.Inside().W-2 {
		return shorter
	}
	return note
}
