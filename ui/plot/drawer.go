package plot

import (
	"image"
	"math"
)

// drawer draws one figure in the cells of a canvas.
//
// In its methods, x and y are data values. Columns count from the left of the figure's rectangle
// and rows from its bottom. They may be fractions, and whole numbers are the centres of cells.
type drawer struct {
	*placed
	canvas *Canvas
}

// cell returns a cell of the figure. What is drawn in one outside the figure is discarded.
func (d *drawer) cell(column, row int) *cell {
	if column < 0 || column >= d.W || row < 0 || row >= d.H {
		return &d.canvas.offCanvas
	}
	return d.canvas.at(d.Rect.X+column, d.Rect.Y+d.H-1-row)
}

// cellAt is like cell, but counts along the figure's X and its Y, whichever way they run.
func (d *drawer) cellAt(alongX, alongY int) *cell {
	if d.Sideways {
		return d.cell(alongY, alongX)
	}
	return d.cell(alongX, alongY)
}

// nearest rounds a column or row to a whole number. One that is NaN or huge is put off any screen.
func nearest(position float64) int {
	const farAway = 1e6
	if math.Abs(position) < farAway {
		return int(math.Floor(position + 0.5))
	}
	return -farAway
}

func (d *drawer) drawFigure() {
	if d.role != margin && d.Footings == nil {
		d.drawAxisLines()
	}
	fill := d.firstLayer(Fill)
	var rim *Layer
	if d.canvas.solidFills() && d.canvas.Glyphs == Lines {
		rim = d.firstLayer(Curve)
	}
	if fill != nil || rim != nil || d.firstLayer(Shade) != nil {
		d.drawShape(fill, rim)
	}
	for i := range d.Layers {
		if layer := &d.Layers[i]; layer != fill && layer != rim {
			d.drawLayer(layer)
		}
	}
	if d.Dim {
		d.dimBefore(d.DimBefore)
	}
}

// firstLayer returns the figure's first layer of a kind, or nil.
func (f *Figure) firstLayer(kind Kind) *Layer {
	for i := range f.Layers {
		if f.Layers[i].Kind == kind {
			return &f.Layers[i]
		}
	}
	return nil
}

func (d *drawer) drawLayer(l *Layer) {
	switch l.Kind {
	case Curve, Series:
		d.drawLine(l)
	case Shade: // it is part of the shape
	case Bracket:
		d.drawBracket(l)
	case Fine:
		d.drawBrailleLine(l)
	case Dashed:
		d.drawDashed(l)
	case Band:
		d.drawBand(l)
	case Bars:
		d.drawBars(l)
	case Pile:
		d.drawPile(l)
	case Heat:
		d.drawHeat(l)
	case Contour:
		d.drawContours(l)
	case Path:
		d.drawPath(l.X, l.Y, l.Ink)
	case Stroke, Patch:
		d.drawStroke(l)
	case Arrow:
		d.drawArrow(l)
	case Thread:
		d.drawThread(l)
	case Boxes:
		d.drawBoxes(l)
	case Crowd:
		d.drawCrowd(l)
	case Level:
		d.drawLevels(l)
	default:
		for i := range l.X {
			d.drawItem(l, i)
		}
	}
}

// drawItem draws the i'th dot, mark, pin, tick, span, whisker or post of a layer.
func (d *drawer) drawItem(l *Layer, i int) {
	x := l.X[i]
	switch l.Kind {
	case Dots, Specks:
		column, row := d.position(x, l.Y[i])
		d.drawDot(column, row, l.Ink)
	case Marks, Sprite:
		column, row := d.position(x, l.Y[i])
		d.drawMark(column, row, l.Mark, l.inkInCells())
	case Pins:
		d.drawPin(x, l.Y[i], l.Mark, l.Ink)
	case Rug:
		d.cell(nearest(d.across.position(x)), d.H-1).draw(l.Mark, l.Ink)
	case Spans:
		first := nearest(d.across.position(l.X[i-i%2]))
		last := nearest(d.across.position(x))
		for column := max(first, 0); column <= min(last, d.W-1); column++ {
			d.cell(column, nearest(d.up.position(l.Y[i]))).draw('━', l.Ink)
		}
	case Whisker:
		d.drawPath([]float64{x, x}, []float64{l.Y[i], l.Y2[i]}, l.Ink)
	case Post:
		d.drawPost(x, l.Ink)
	}
}

func (d *drawer) drawPost(x float64, ink Ink) {
	glyph := '┊'
	if d.Sideways {
		glyph = '╌'
	}
	xScale, yScale := d.scales()
	for out := range yScale.cells {
		d.cellAt(nearest(xScale.position(x)), out).draw(glyph, ink)
	}
}

func (d *drawer) drawLevels(l *Layer) {
	for _, y := range l.Y {
		row := nearest(d.up.position(y))
		for column := range d.W {
			d.cell(column, row).draw('╌', l.Ink)
		}
	}
}

// drawMark draws a glyph, or an arrow at the edge if its row is above or below the figure.
func (d *drawer) drawMark(column, row float64, glyph rune, ink Ink) {
	if !d.drawArrowIfOutside(column, row, ink) {
		d.cell(nearest(column), nearest(row)).draw(glyph, ink)
	}
}

// drawPin puts a mark in the first free cell beyond a shape's edge, so that it bites no hole.
func (d *drawer) drawPin(x, y float64, glyph rune, ink Ink) {
	xScale, yScale := d.scales()
	along := nearest(xScale.position(x))
	out := nearest(clamp(yScale.position(y), 0, yScale.length()))
	for out < yScale.cells-1 && !d.cellAt(along, out).isBlank() {
		out++
	}
	d.cellAt(along, out).draw(glyph, ink)
}

// drawCrowd draws a mark where a cell has one point, the same in reverse where it has a few, and
// a solid block where it has many. Without colours, it shades the cell ever more darkly.
func (d *drawer) drawCrowd(l *Layer) {
	counts := map[image.Point]int{}
	for i, x := range l.X {
		column, row := d.position(x, l.Y[i])
		if !d.drawArrowIfOutside(column, row, l.Ink) {
			counts[image.Pt(nearest(column), nearest(row))]++
		}
	}
	for at, count := range counts {
		switch into := d.cell(at.X, at.Y); {
		case count == 1:
			into.draw(l.Mark, l.Ink)
		case d.canvas.solidFills() && count < 8:
			*into = cell{glyph: l.Mark, fg: Wash, bg: l.Ink}
		case d.canvas.solidFills():
			*into = cell{bg: l.Ink}
		default:
			into.draw([]rune("▒▓█")[min(count/4, 2)], l.Ink)
		}
	}
}

// drawArrowIfOutside draws an arrow at the top or bottom edge if a row lies beyond that edge, and
// reports whether it did.
func (d *drawer) drawArrowIfOutside(column, row float64, ink Ink) bool {
	switch {
	case row >= float64(d.H)-0.5:
		d.cell(nearest(column), d.H-1).draw('▲', ink)
	case row < -0.5:
		d.cell(nearest(column), 0).draw('▼', ink)
	default:
		return false
	}
	return true
}

// dimBefore makes all that has been drawn to the left of x faint.
func (d *drawer) dimBefore(x float64) {
	for column := range d.W {
		if d.across.value(float64(column)) < x {
			for row := range d.H {
				if dimmed := d.cell(column, row); dimmed.fg != Wash {
					dimmed.fg = Faint
				}
			}
		}
	}
}
