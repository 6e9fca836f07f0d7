package view

import (
	"math"
	"slices"

	"mixwell/sampler"
	"mixwell/ui/plot"
)

// shading is a stretch of an estimate that is picked out.
type shading struct {
	stretch sampler.Interval
	ink     plot.Ink
	name    string
}

// shade marks a variable's interval and the tail above its threshold in its density figure,
// and reports whether there is either.
func (s *shared) shade(f *plot.Figure, v int) bool {
	// A picture has no lines of text above the figure, so its legend has the statements.
	nameOf := func(stated statement) string {
		if s.forPicture {
			return stated.sentence(s.truthName(v))
		}
		return ""
	}
	var shadings []shading
	var marks []plot.Layer
	threshold, hasThreshold := s.thresholdOf(v)
	r := s.shownInterval(v)
	if r != nil {
		name := nameOf(s.intervalStatement(v))
		ends := []float64{r.interval.Lo, r.interval.Hi}
		bracket := plot.Layer{Kind: plot.Bracket, Ink: plot.Strong, X: ends}
		// The tail would cover part of the shading, and what was left would pass for the interval.
		if s.forPicture && hasThreshold && threshold < r.interval.Hi {
			bracket.Name = name
		} else {
			shadings = append(shadings, shading{stretch: r.interval, ink: plot.Within, name: name})
		}
		marks = append(marks, bracket)
	}
	if hasThreshold {
		name := nameOf(s.tailStatement(v, threshold))
		from := latticeOf(s.densities.byVariable[v]).edgeAbove(threshold)
		tail := sampler.Interval{Lo: math.Nextafter(from, math.Inf(1)), Hi: math.Inf(1)}
		shadings = append(shadings, shading{stretch: tail, ink: plot.Beyond, name: name})
		marks = slices.Insert(marks, 0, plot.Layer{Kind: plot.Post, X: []float64{threshold}})
	}
	if shadings == nil {
		return false
	}
	if place := slices.IndexFunc(f.Layers, isEstimate); place >= 0 {
		f.Layers = slices.Replace(f.Layers, place, place+1, shaded(f.Layers[place], shadings)...)
	}
	f.Layers = append(f.Layers, marks...)
	return true
}

// shaded returns the layers that draw an estimate with some shadings. Later ones cover earlier.
func shaded(estimated plot.Layer, shadings []shading) []plot.Layer {
	if estimated.Kind == plot.Bars {
		return shadedBars(estimated, shadings)
	}
	var layers []plot.Layer
	for _, each := range shadings {
		layers = append(layers, each.under(estimated))
	}
	return append(layers, estimated)
}

func (sh shading) under(curve plot.Layer) plot.Layer {
	ends := []float64{sh.stretch.Lo, sh.stretch.Hi}
	return plot.Layer{Kind: plot.Shade, Ink: sh.ink, Name: sh.name, Func: curve.Func, X: ends}
}

// shadedBars sorts bars into a layer for each shading, after a quiet one for the rest.
func shadedBars(bars plot.Layer, shadings []shading) []plot.Layer {
	rest := shading{stretch: sampler.RealLine(), ink: plot.Faint}
	shadings = slices.Insert(shadings, 0, rest)
	layers := make([]plot.Layer, len(shadings))
	for k, each := range shadings {
		layers[k] = plot.Layer{Kind: plot.Bars, Ink: each.ink, Name: each.name, Width: bars.Width}
	}
	for i, x := range bars.X {
		for k, each := range slices.Backward(shadings) {
			if each.stretch.Contains(x) {
				addPoint(&layers[k], x, bars.Y[i])
				break
			}
		}
	}
	return layers
}
