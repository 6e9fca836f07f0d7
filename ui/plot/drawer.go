package plot

import "math"

// drawer draws one figure on a canvas.
//
// In its methods, x and y are data values. Columns count from the left of the figure's rectangle
// and rows from its bottom. They may be fractions, and whole numbers are the centres of cells.
type drawer struct {
	Rect   // the cells inside the axes
	x, y   Scale
	canvas *Canvas
}

// cell returns a cell of the figure. What is drawn in one outside the figure is discarded.
func (d *drawer) cell(column, row int) *cell {
	if column < 0 || column >= d.W || row < 0 || row >= d.H {
		return &d.canvas.offCanvas
	}
	return d.canvas.at(d.X+column, d.Y+d.H-1-row)
}

// nearest rounds a column or row to a whole number. One that is NaN or huge is put off any screen.
func nearest(position float64) int {
	const farAway = 1e6
	if math.Abs(position) < farAway {
		return int(math.Floor(position + 0.5))
	}
	return -farAway
}

// sampleXs returns n values of x, at equal steps from a column on. None is outside the axis.
func (d *drawer) sampleXs(n int, firstColumn, step float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = clamp(d.x.value(firstColumn+float64(i)*step), d.x.Lo, d.x.Hi)
	}
	return xs
}

func (d *drawer) drawFigure(f *Figure, yTicks []Tick, p *Panel) {
	d.drawYAxis(f.Label, yTicks, p)
	if !f.X.Hidden {
		d.drawXAxis(p)
	}
	for i := range f.Layers {
		d.drawLayer(&f.Layers[i])
	}
	d.drawTopMargin(f.Margins[topMargin])
	d.drawRightMargin(f.Margins[rightMargin])
	if f.Dim {
		d.dimBefore(f.DimBefore)
	}
}

func (d *drawer) drawYAxis(label string, ticks []Tick, p *Panel) {
	axisColumn := d.X - 1
	labelsStart := p.Inside().X
	labelsEnd := d.X - yAxisColumns
	printLabel := func(text string, canvasRow int) {
		start := max(labelsEnd-Width(text), labelsStart)
		d.canvas.Print(start, canvasRow, labelsEnd-labelsStart, Span{Text: text, Ink: Faint})
	}

	for row := range d.H {
		d.canvas.set(axisColumn, d.Y+row, '│', Frame)
	}
	if label != "" {
		printLabel(label, d.Y+(d.H-1)/2)
	}
	for _, tick := range ticks {
		canvasRow := d.Y + d.H - 1 - int(math.Round(d.y.position(tick.Value)))
		d.canvas.set(axisColumn, canvasRow, '┤', Frame)
		printLabel(tick.Label, canvasRow)
	}
}

func (d *drawer) drawXAxis(p *Panel) {
	axisRow := d.Y + d.H
	d.canvas.set(d.X-1, axisRow, '└', Frame)
	for column := range d.W {
		d.canvas.set(d.X+column, axisRow, '─', Frame)
	}

	firstFree := p.X + 1 // the first column that the next label may use
	rightBorder := p.X + p.W - 1
	for _, tick := range d.x.ticksAcross(d.W) {
		tickColumn := d.X + int(math.Round(d.x.position(tick.Value)))
		d.canvas.set(tickColumn, axisRow, '┬', Frame)

		// A label is centred on its tick, or moved left to clear the border. It is left out if it
		// would touch the label before it.
		width := len(tick.Label)
		start := min(tickColumn-(width-1)/2, rightBorder-width)
		if start >= firstFree {
			d.canvas.Print(start, axisRow+1, p.W, Span{Text: tick.Label, Ink: Faint})
			firstFree = start + width + 1
		}
	}
}

func (d *drawer) drawLayer(l *Layer) {
	switch l.Kind {
	case Curve, Series:
		d.drawLine(l)
	case Fill:
		d.drawFill(l)
	case Band:
		d.drawBand(l)
	case Bars:
		d.drawBars(l)
	case Heat:
		d.drawHeat(l)
	case Path:
		d.drawPath(l.X, l.Y, l.Ink)
	case Dots:
		for i, x := range l.X {
			d.drawDot(d.x.position(x), d.y.position(l.Y[i]), l.Ink)
		}
	case Marks:
		for i, x := range l.X {
			d.drawMark(d.x.position(x), d.y.position(l.Y[i]), l.Mark, l.Ink)
		}
	case Whisker:
		for i, x := range l.X {
			d.drawPath([]float64{x, x}, []float64{l.Y[i], l.Y2[i]}, l.Ink)
		}
	case Level:
		for _, y := range l.Y {
			row := nearest(d.y.position(y))
			for column := range d.W {
				d.cell(column, row).draw('╌', l.Ink)
			}
		}
	case Post:
		for _, x := range l.X {
			column := nearest(d.x.position(x))
			for row := range d.H {
				d.cell(column, row).draw('┊', l.Ink)
			}
		}
	}
}

// drawMark draws a glyph, or an arrow at the edge if its row is above or below the figure.
func (d *drawer) drawMark(column, row float64, glyph rune, ink Ink) {
	if !d.drawArrowIfOutside(column, row, ink) {
		d.cell(nearest(column), nearest(row)).draw(glyph, ink)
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
		if d.x.value(float64(column)) < x {
			for row := range d.H {
				d.cell(column, row).fg = Faint
			}
		}
	}
}
