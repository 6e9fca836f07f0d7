package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// This file draws the layers of kinds Stroke, Arrow and Patch.

// inkInCells is the layer's ink, or a quiet one once it has mostly faded.
func (l *Layer) inkInCells() Ink {
	switch {
	case l.Fade > 0.7:
		return Frame
	case l.Fade > 0.4:
		return Faint
	}
	return l.Ink
}

// drawStroke is like drawPath, but leaves out what is beyond the figure.
func (d *drawer) drawStroke(l *Layer) {
	const reach = 1e4 // so that clipping cannot overflow
	var line []vg.Point
	for i, x := range l.X {
		if column, row := d.position(x, l.Y[i]); !isGap(column, row) {
			column, row = clamp(column, -reach, reach), clamp(row, -reach, reach)
			line = append(line, vg.Point{X: vg.Length(column), Y: vg.Length(row)})
		}
	}
	figure := draw.Canvas{Rectangle: vg.Rectangle{
		Min: vg.Point{X: -0.5, Y: -0.5},
		Max: vg.Point{X: vg.Length(d.W) - 0.5, Y: vg.Length(d.H) - 0.5},
	}}
	for _, part := range figure.ClipLinesXY(line) {
		for i, to := range part {
			from := part[max(i-1, 0)]
			d.drawDotsBetween(
				float64(from.X), float64(from.Y), float64(to.X), float64(to.Y), l.inkInCells())
		}
	}
}

// arrowHeads are in order of their angles, an eighth of a turn apart.
var arrowHeads = []rune("→↗↑↖←↙↓↘")

func (d *drawer) drawArrow(l *Layer) {
	d.drawStroke(l)
	fromColumn, fromRow := d.position(l.X[0], l.Y[0])
	column, row := d.position(l.X[1], l.Y[1])
	angle := math.Atan2(cellMedium.cellShape*(row-fromRow), column-fromColumn)
	eighths := nearest(angle/(math.Pi/4)) & (len(arrowHeads) - 1)
	d.cell(nearest(column), nearest(row)).draw(arrowHeads[eighths], l.inkInCells())
}

func (p *painter) paintStroke(l *Layer) {
	width := p.lineWidth(vg.Length(2.2 - l.Fade))
	p.paintLine(l.X, l.Y, width, p.color(l.Ink, 1-l.Fade))
}

func (p *painter) paintArrow(l *Layer) {
	from, tip := p.point(l.X[0], l.Y[0]), p.point(l.X[1], l.Y[1])
	along := tip.Sub(from)
	length := vg.Length(math.Hypot(float64(along.X), float64(along.Y)))
	if !(length > 0) {
		return
	}
	ink := p.color(l.Ink, 1-l.Fade)
	head := along.Scale(min(11*p.unit/length, 1))
	base := tip.Sub(head)
	side := vg.Point{X: -head.Y, Y: head.X}.Scale(0.42)
	p.stroke(p.clip.ClipLinesXY([]vg.Point{from, base}), p.lineWidth(2.4), ink)
	p.fill([]outline{p.clip.ClipPolygonXY(outline{tip, base.Add(side), base.Sub(side)})}, ink)
}

func (p *painter) paintPatch(l *Layer) {
	if slices.ContainsFunc(slices.Concat(l.X, l.Y), math.IsNaN) {
		return
	}
	shape := make(outline, len(l.X))
	for i, x := range l.X {
		shape[i] = p.point(x, l.Y[i])
	}
	p.fill([]outline{p.clip.ClipPolygonXY(shape)}, p.color(l.Ink, 0.13*(1-l.Fade)))
	p.paintLine(l.X, l.Y, p.lineWidth(1.2), p.color(l.Ink, 0.8*(1-l.Fade)))
}
