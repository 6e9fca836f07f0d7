package plot

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// This file has the Dashed layer: a curve that stays behind the others.

// drawDashed draws one dot in each cell that the curve crosses, unless the cell already
// shows a line or the edge of a shape.
func (d *drawer) drawDashed(l *Layer) {
	xScale, yScale := d.scales()
	const samplesPerCell = 4
	xs := xScale.EvenlySpaced(samplesPerCell * xScale.cells)
	rim := d.firstLayer(Curve)
	for i, y := range l.Func(xs) {
		if !(y > 0 && y <= yScale.Hi) {
			continue
		}
		column, row := d.position(xs[i], y)
		at := dotAt(nearestDotColumn(column), nearest(dotRowAt(row)))
		into := d.cell(at.column, at.row)
		isRim := rim != nil && into.bg == rim.Ink
		if isRim || into.glyph != 0 && into.glyph != texture(into.fg) {
			continue
		}
		glyph, ink := brailleBlank|at.bit, l.Ink
		if d.canvas.Glyphs == ASCII {
			glyph = '.'
		}
		if into.backdrop != Plain && into.backdrop != Wash { // a quiet ink is lost on a strong fill
			ink = Plain
		}
		into.draw(glyph, ink)
	}
}

func (p *painter) paintDashed(l *Layer) {
	xs, ys := p.graph(l)
	for i, y := range ys {
		if y == 0 { // beyond a bound, it would only blur the axis
			ys[i] = math.NaN()
		}
	}
	var dashes [][]vg.Point
	for _, line := range p.linesThrough(xs, ys) {
		dashes = append(dashes, p.dashesOf(line)...)
	}
	p.stroke(dashes, p.lineWidth(1.8), p.color(l.Ink, 1))
}

// dashesOf cuts a line into dashes.
func (s *sheet) dashesOf(line []vg.Point) [][]vg.Point {
	const dash, period = 6, 11 // in units
	var dashes [][]vg.Point
	var travelled float64 // along the line, in units
	for i := 1; i < len(line); i++ {
		from, move := line[i-1], line[i].Sub(line[i-1])
		length := math.Hypot(float64(move.X), float64(move.Y)) / float64(s.unit)
		at := func(distance float64) vg.Point {
			return from.Add(move.Scale(vg.Length(clamp(distance/length, 0, 1))))
		}
		for start := -math.Mod(travelled, period); start < length && length > 0; start += period {
			switch {
			case start >= 0:
				dashes = append(dashes, []vg.Point{at(start), at(start + dash)})
			case start+dash > 0: // the last dash goes on round this corner
				last := &dashes[len(dashes)-1]
				*last = append(*last, at(start+dash))
			}
		}
		travelled += length
	}
	return dashes
}
