package plot

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// This file has the layers that mark a stretch of a density: Shade and Bracket.

// shadings returns, for each column, the part of it that the last Shade over it covers.
func (d *drawer) shadings() []segment {
	xScale, _ := d.scales()
	shadings := make([]segment, xScale.cells)
	for i := range d.Layers {
		l := &d.Layers[i]
		if l.Kind != Shade {
			continue
		}
		first, last := d.columnsOf(l)
		for column, top := range d.tops(l) {
			if column >= first && column <= last {
				shadings[column] = segment{top: top, ink: l.Ink}
			}
		}
	}
	return shadings
}

// columnsOf returns those of the ends of a layer's stretch. An end that is out of view is put
// just outside the figure.
func (d *drawer) columnsOf(l *Layer) (first, last int) {
	xScale, _ := d.scales()
	columnOf := func(x float64) int {
		return nearest(clamp(xScale.position(x), -1, float64(xScale.cells)))
	}
	return columnOf(l.X[0]), columnOf(l.X[1])
}

// texture returns the character that fills a cell where there is no colour to do it.
func texture(ink Ink) rune {
	switch ink {
	case Within:
		return '▒'
	case Beyond:
		return '╱'
	}
	return '░'
}

// drawBracket draws a heavy line along the figure's base. An end that is in view has a cap.
func (d *drawer) drawBracket(l *Layer) {
	glyphs := []rune("┣━┫┃")
	if d.Sideways {
		glyphs = []rune("┻┃┳━")
	}
	hasBars := d.firstLayer(Bars) != nil
	first, last := d.columnsOf(l)
	for column := first; column <= last; column++ {
		glyph := glyphs[1]
		switch {
		case first == last:
			glyph = glyphs[3]
		case column == first:
			glyph = glyphs[0]
		case column == last:
			glyph = glyphs[2]
		}
		into := d.cellAt(column, 0)
		if isLowBar := hasBars && slices.Contains(d.blocks(), into.glyph); !isLowBar {
			into.draw(glyph, l.Ink)
		}
	}
}

// shownPart returns the part of a layer's stretch that is in view, and whether there is any.
func (p *placed) shownPart(l *Layer) (part Axis, isShown bool) {
	xScale, _ := p.scales()
	part = Axis{Lo: max(l.X[0], xScale.Lo), Hi: min(l.X[1], xScale.Hi), Log: xScale.Log}
	return part, part.Lo <= part.Hi
}

func (p *painter) paintShade(l *Layer) {
	part, isShown := p.shownPart(l)
	if !isShown {
		return
	}
	xs := part.EvenlySpaced(p.graphPoints())
	ys := l.Func(xs)
	p.fillUnder(xs, ys, p.paper()) // inks that showed through one another would be muddy
	p.fillUnder(xs, ys, p.color(l.Ink, shadeOpacity))
	if fill := p.firstLayer(Fill); fill != nil { // its edge must still be seen
		p.paintLine(xs, fill.Func(xs), p.lineWidth(1.8), p.color(fill.Ink, 1))
	}
}

const shadeOpacity = 0.7

func (p *painter) paintBracket(l *Layer) {
	part, isShown := p.shownPart(l)
	if !isShown {
		return
	}
	xScale, yScale := p.scales()
	ink := p.color(l.Ink, 1)
	// paintBlock paints from one point to another of the base, and so many units out from it.
	paintBlock := func(from, to float64, height vg.Length) {
		along, out := vg.Point{X: p.unit}, vg.Point{Y: p.unit}
		if p.Sideways {
			along, out = out, along
		}
		corner := p.point(from, yScale.Lo).Sub(along)
		opposite := p.point(to, yScale.Lo).Add(along).Add(out.Scale(height))
		p.box(between(p.snap(p.inside(corner)), p.snap(p.inside(opposite))), ink)
	}
	paintBlock(part.Lo, part.Hi, 3)
	for _, end := range l.X {
		if end >= xScale.Lo && end <= xScale.Hi {
			paintBlock(end, end, 10)
		}
	}
}

// swatchOpacity returns that of a filled layer's sample in the legend of a picture.
func swatchOpacity(l *Layer) float64 {
	if l.Ink == Within || l.Ink == Beyond {
		return shadeOpacity
	}
	return 0.4
}
