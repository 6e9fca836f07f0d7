package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/internal/fit"
	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// curvesPanel has the prior, the likelihood and the posterior, under the data so far.
func (b *bayesView) curvesPanel(s *shared, r plot.Rect) plot.Panel {
	v, u := s.variable, b.shown
	p := plot.Panel{Rect: r, Title: s.Record.Name(v)}
	switch {
	case s.Record.IsStatistic(v):
		p.Empty = "That is one of the sampler's statistics, so it has no prior."
		return p
	case u == nil || u.posterior.Variable != v:
		p.Empty = s.whyNoEstimate()
		return p
	case worthDrawing(u.posterior) && u.posterior.Density.Atoms != nil:
		return s.densityPanel(r, v)
	}

	if s.laidOut != nil {
		s.laidOut.shading = true
	}
	wide := *s
	wide.widerAxis = new(plot.Round(u.axis.Lo, u.axis.Hi))
	s = &wide
	f := plot.Figure{X: s.axis(v), Y: plot.Axis{Name: "density", IsHeight: true}, Tag: takesDrops}
	posterior := s.posteriorLayers(u)
	f.Layers = slices.Concat(s.priorAndLikelihood(u), posterior)
	if b.before != nil && b.before != u && b.before.posterior.Variable == v && b.before.rows > 0 {
		ghost := plot.Layer{Kind: plot.Dashed, Ink: plot.Faint, Name: "before"}
		if b.before.rows > u.rows { // "before" would seem to mean before these data
			ghost.Name = words.Plural(b.before.rows, "row")
		}
		ghost.Func = s.posteriorLayers(b.before)[0].Func
		f.Layers = append(f.Layers, ghost)
	}
	f.Y.Hi = heightForAll(f.Layers, s.shownAxis(v))
	s.shade(&f, v)
	f.Layers = slices.DeleteFunc(f.Layers, isEstimate) // it was there only to be shaded
	// Lines must come after a fill, to be seen over it. A legend has them in this order too.
	slices.SortStableFunc(f.Layers, func(a, b plot.Layer) int { return depthOf(a) - depthOf(b) })

	statements, notes := s.statementLines(v, r)
	if s.shownAxis(v).Log {
		notes = append(notes, "densities of log "+s.Record.Name(v))
	}
	p.Lines = append([]plot.Line{u.dataLine(r.Inside().W)}, statements...)
	p.Note = strings.Join(append(notes, u.notes()...), "; ")
	p.Figures = []plot.Figure{f}
	return p
}

func depthOf(l plot.Layer) int {
	switch l.Kind {
	case plot.Fill:
		return 0
	case plot.Shade:
		return 1
	}
	return 2
}

// heightForAll is that of the tallest curve, in a few large steps so that it holds still.
func heightForAll(layers []plot.Layer, axis plot.Axis) float64 {
	const points = 301
	tallest := 0.0
	xs := axis.EvenlySpaced(points)[1 : points-1] // a density may be infinite on a bound
	for _, layer := range layers {
		for _, height := range layer.Func(xs) {
			if numeric.IsFinite(height) {
				tallest = max(tallest, height)
			}
		}
	}
	if tallest == 0 {
		return 1
	}
	return powerAbove(1.4, 1.03*tallest)
}

// posteriorLayers is a filled shape, which is the truth if that is known. Once there are enough
// draws, its outline follows, as the layer under which intervals are shaded.
func (s *shared) posteriorLayers(u *update) []plot.Layer {
	v := u.posterior.Variable
	name := "posterior"
	if u.rows == 0 {
		name = "prior"
	}
	shape := plot.Layer{Kind: plot.Fill, Ink: plot.Truth, Name: name}
	shape.Func = plot.Each(func(float64) float64 { return 0 })
	if worthDrawing(u.posterior) {
		shape.Func = s.curveOf(v, u.posterior.Density, u.posterior.Window)
	}
	if truth := u.truth(); truth != nil && !s.TruthIsHidden {
		shape.Func = s.trueShape(v, truth).Func
	}
	if !worthDrawing(u.posterior) {
		return []plot.Layer{shape}
	}
	return []plot.Layer{shape, {Kind: plot.Curve, Ink: plot.Estimate, Func: shape.Func}}
}

func (s *shared) priorAndLikelihood(u *update) []plot.Layer {
	v := u.posterior.Variable
	var layers []plot.Layer
	if u.prior.IsKnown() {
		prior := s.backdropLayer(v, u.prior, plot.Dashed, '○')
		prior.Ink, prior.Name = plot.Good, "prior"
		if prior.Func != nil {
			layers = append(layers, prior)
		}
	}
	if u.likelihood.X != nil {
		likelihood := plot.Layer{Kind: plot.Fine, Ink: plot.Proposal, Name: "likelihood"}
		likelihood.Func = u.likelihood.AsCurve().Func
		if axis := s.shownAxis(v); axis.Log {
			likelihood.Func = withAreaOfOne(likelihood.Func, axis)
		}
		layers = append(layers, likelihood)
	}
	return layers
}

// withAreaOfOne scales a curve for a logarithmic axis. A likelihood is no density, so it keeps
// its shape there.
func withAreaOfOne(curve curveFunc, axis plot.Axis) curveFunc {
	const points = 301
	area := stat.Mean(curve(axis.EvenlySpaced(points)), nil) * math.Log(axis.Hi/axis.Lo)
	if !(area > 0) {
		return curve
	}
	return func(xs []float64) []float64 {
		heights := curve(xs)
		floats.Scale(1/area, heights)
		return heights
	}
}

func (u *update) notes() []string {
	switch {
	case u.prior == nil:
		return nil
	case u.isCutOff:
		return []string{"the likelihood is cut off, so its height is arbitrary"}
	case u.prior.Note != "":
		return []string{u.prior.Note}
	case u.likelihood.X != nil && len(u.problem.Support) > 1:
		return []string{"the other parameters are averaged out"}
	}
	return nil
}

// dataLine counts the rows in use, and lists as many of the latest as fit a width.
func (u *update) dataLine(width int) plot.Line {
	all := u.problem.Rows
	if u.rows == 0 {
		return plot.Line{{Text: "no data yet", Ink: plot.Faint}}
	}
	count := fmt.Sprintf("%s of %s", words.Count(u.rows), words.Plural(all, "row"))
	observations := u.problem.Observations
	if all == 1 || len(observations) == 0 || len(observations[0].Values) != u.rows {
		if u.rows == all {
			count = "all the data"
		}
		return plot.Line{{Text: count, Ink: plot.Faint}}
	}
	lead := plot.Span{Text: count + "  " + observations[0].Name + ":", Ink: plot.Faint}
	room := width - plot.Width(lead.Text)
	var values plot.Line
	for i, value := range slices.Backward(observations[0].Values) {
		span := plot.Span{Text: " " + words.Number(value, 6)}
		if i == u.rows-1 {
			span.Ink = plot.Accent
		}
		const cut = " …"
		if values.Width()+len(span.Text)+plot.Width(cut) > room {
			values = slices.Insert(values, 0, plot.Span{Text: cut, Ink: plot.Faint})
			break
		}
		values = slices.Insert(values, 0, span)
	}
	return slices.Insert(values, 0, lead)
}

// linesPanel is the expected outcome at each of the latest draws, through the rows in use.
// Its axes are those of all the data, so that the lines are seen to close in.
func (b *bayesView) linesPanel(s *shared, r plot.Rect) plot.Panel {
	const margin = 0.2 // of the data's range, above and below
	checked := b.fit.onShow()
	chart := checked.check.Charts[0]
	drawn := fitPane{check: checked.check, chart: chart, traces: checked.traces[0]}
	f := plot.Figure{X: drawn.axis(chart.X), Y: drawn.axis(chart.Y), Layers: drawn.traceLayers(s)}
	if chart.X.Labels != nil {
		f.X.Categories = &plot.Categories{Names: chart.X.Labels}
	}
	if span := chart.Outcomes; span.Width() > 0 {
		f.Y.Lo, f.Y.Hi = span.Lo-margin*span.Width(), span.Hi+margin*span.Width()
	}
	if checked.rows > 0 {
		under, over := drawn.dataLayers(s, r)
		f.Layers = slices.Concat(under, f.Layers, over, latestRow(checked))
	}
	f.Layers = append(f.Layers, drawn.keyLayers(s)...)
	p := plot.Panel{Rect: r, Title: drawn.title(s), Figures: []plot.Figure{f}}
	p.Note = "from the prior alone"
	if checked.rows > 0 {
		p.Note = "given " + words.Plural(checked.rows, "row")
	}
	return p
}

// latestRow picks out the last row in use, while there are more to come.
func latestRow(checked fitChecked) []plot.Layer {
	chart := checked.check.Charts[0]
	data := chart.Groups[0].Data
	if chart.Kind != fit.Rows || len(data.X) != checked.rows || checked.rows == checked.allRows {
		return nil
	}
	last := len(data.X) - 1
	return []plot.Layer{plot.MarkAt(data.X[last], data.Y[last], '●', plot.Accent)}
}
