package plot

import (
	"image"
	"image/color"
	"sort"
)

// finelyGraded are the levels of a Heat layer that gives none of its own.
var finelyGraded = []float64{0.01, 0.05, 0.2, 0.4, 0.6, 0.8}

func (l *Layer) levels() []float64 {
	if l.Levels == nil {
		return finelyGraded
	}
	return l.Levels
}

// inBands returns the level by which to shade a cell. If the layer gives levels of its own, there
// is one shade between each two of them, and none outside the lowest.
func (l *Layer) inBands(level float64) float64 {
	if l.Levels == nil {
		return level
	}
	share := float64(sort.SearchFloat64s(l.Levels, level)) / float64(len(l.Levels))
	return share * share // shades go by the square root
}

// paintContours paints a field's contours. On a screen it keeps their picture, which takes longer
// to make than all the rest of a frame.
func (p *painter) paintContours(l *Layer) {
	ink := p.color(l.Ink, 1)
	if p.contours == nil {
		p.traceContours(l, ink)
		return
	}
	bounds := pixelsOf(p.clip.Rectangle)
	key := contourKey{field: l.Field, across: p.across.Axis, up: p.up.Axis, bounds: bounds}
	p.contours.paint(key, ink, func(blank surface) {
		offScreen := *p
		offScreen.sheet = &sheet{surface: blank, cell: p.cell, pixel: p.pixel, unit: p.unit}
		offScreen.traceContours(l, ink)
	})
}

// traceContours paints a line at each of a layer's levels. For Heat, it also paints the regions
// within them, which grow stronger towards the peak.
func (p *painter) traceContours(l *Layer, ink color.NRGBA) {
	const fillOfAll = 0.5 // the opacities of the regions add up to this
	levels := l.levels()
	fill, line := ink, ink
	fill.A = uint8(255 * fillOfAll / float64(len(levels)))
	line.A = uint8(255 * min(2/float64(len(levels)), 0.8))

	samples := p.step.Scale(1 / (2 * p.unit)) // in a cell; they are two fine lines apart
	relief := p.reliefOf(l.Field, float64(samples.X), float64(samples.Y))
	for _, level := range levels {
		loops := relief.outlines(level)
		if loops == nil {
			continue
		}
		edges := p.pointsOf(relief.awayFromEdges(loops))
		if l.Kind == Heat {
			p.fill(p.pointsOf(loops), fill)
			p.stroke(edges, p.unit, line)
		} else {
			p.stroke(edges, 1.6*p.unit, ink)
		}
	}
}

// pointsOf returns where some lines of a relief fall on the surface.
func (p *painter) pointsOf(lines [][]place) []outline {
	points := make([]outline, len(lines))
	for i, line := range lines {
		for _, at := range line {
			points[i] = append(points[i], p.at(at.column, at.row))
		}
	}
	return points
}

// drawContours draws the lines of a Contour layer in cells.
func (d *drawer) drawContours(l *Layer) {
	relief := d.reliefOf(l.Field, dotsAcross, dotsUp)
	for _, level := range l.levels() {
		for _, line := range relief.awayFromEdges(relief.outlines(level)) {
			for _, at := range line { // they are no further apart than the dots
				d.drawPathDot(at.column, at.row, l.Ink)
			}
		}
	}
}

// contourCache keeps the pictures of the fields of this frame and the last, as masks.
type contourCache struct {
	screen         *raster // where they are shown
	masks, earlier map[contourKey]*image.Alpha
}

type contourKey struct {
	field      Field
	across, up Axis
	bounds     image.Rectangle // in pixels
}

func (c *contourCache) nextFrame() {
	c.earlier = c.masks
	c.masks = map[contourKey]*image.Alpha{}
}

// paint shows a field in an ink. If its picture is not kept, trace first paints that on a blank.
func (c *contourCache) paint(key contourKey, ink color.NRGBA, trace func(blank surface)) {
	mask := c.earlier[key]
	if mask == nil {
		var blank raster
		blank.reset(key.bounds)
		trace(&blank)
		mask = image.NewAlpha(key.bounds)
		for i := range mask.Pix {
			mask.Pix[i] = blank.Pix[4*i+3]
		}
	}
	c.masks[key] = mask
	const strengths = 24 // few, so that the picture has few colours to send
	c.screen.blend(mask, image.Point{}, shadesOf(ink, strengths))
}
