package view

import (
	"math"
	"slices"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/plot"
)

// marginalFigure is one variable's density, for a place on the diagonal that is so many cells wide.
func (p *pairsView) marginalFigure(s *shared, c *estimate.Column, width int) plot.Figure {
	v := c.Variable
	f := plot.Figure{X: p.axis(s, v), Y: plot.Axis{Hi: 1, Hidden: true, IsHeight: true}}
	f.Y.Key = "height of " + f.X.Key
	f.Label = plot.Span{Text: s.Record.Name(v), Ink: plot.Strong}
	f.Aside = columnFigures(c)
	if c.IsSmooth() && !c.Log {
		f.Aside = words.Clauses(f.Aside, spikeNote(c.Spike, c.Moments, c.Window()))
	}
	shown := s.lens.Show(f.X)
	if shown.Log {
		f.Aside = words.Clauses(f.Aside, "log scale")
	}

	tallest := 0.0
	add := func(c *estimate.Column, kind plot.Kind, ink plot.Ink) {
		if c != nil && c.Density != nil && c.Log == shown.Log {
			layer, height := columnDensity(c, kind, shown, width*s.resolution.CurvePointsPerColumn)
			layer.Ink = ink
			f.Layers = append(f.Layers, layer)
			tallest = max(tallest, height)
		}
	}
	add(c, plot.Fill, plot.Truth)
	if c.Interval != nil && c.IsSmooth() && f.Layers != nil {
		within := plot.Layer{Kind: plot.Shade, Ink: plot.Within, Func: f.Layers[0].Func}
		within.X = []float64{c.Interval.Lo, c.Interval.Hi}
		if s.forPicture {
			within.Name = p.latest.credible.String()
		}
		f.Layers = append(f.Layers, within)
	}
	add(p.latest.second.columns[v], plot.Curve, plot.Rival)
	if tallest > 0 {
		const headroom = 1.05 // for a peak between two of the samples
		f.Y.Hi = headroom * tallest
	}
	if g := s.gatheringIn(v); g != nil {
		edge := plot.Layer{Kind: plot.Post, Ink: plot.Bad, X: []float64{g.Edge}}
		f.Layers = append(f.Layers, edge)
	}
	return f
}

// columnFigures gives a variable's credible interval if one is wanted, or else its mean and sd.
func columnFigures(c *estimate.Column) string {
	sd := c.Moments.SD()
	if c.Interval != nil {
		scale := 3 * c.Interval.Width() // for about two figures of the width
		return words.Beside(c.Interval.Lo, scale) + " to " + words.Beside(c.Interval.Hi, scale)
	}
	if math.IsNaN(sd) {
		return ""
	}
	scale := 10 * sd // for about two figures of the sd
	return words.Beside(c.Moments.Mean, scale) + " ± " + words.Beside(sd, scale)
}

// columnDensity returns a layer of the given kind, or else bars if the variable is discrete.
// It also returns the greatest height that the layer has on an axis with so many points.
func columnDensity(
	c *estimate.Column, kind plot.Kind, shown plot.Axis, points int,
) (layer plot.Layer, tallest float64) {
	if c.IsSmooth() {
		curve := c.Curve(sampler.Interval{Lo: shown.Lo, Hi: shown.Hi}, points)
		heights := curve(shown.EvenlySpaced(2 * points))
		return plot.Layer{Kind: kind, Func: curve}, slices.Max(heights)
	}
	layer = plot.Layer{Kind: plot.Bars, Width: 0.5}
	addAtoms(&layer, c.Density)
	return layer, slices.Max(layer.Y)
}
