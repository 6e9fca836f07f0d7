package plot

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// This file draws the layers of kinds Thread and Boxes.

// AsCurve returns a Series as a Curve through the same points.
func (l Layer) AsCurve() Layer {
	curve := l
	curve.Kind = Curve
	curve.Func = Each(l.interpolate)
	return curve
}

// drawThread is like drawPath, but leaves out what is above or below the figure.
func (d *drawer) drawThread(l *Layer) {
	if d.canvas.Theme.Color(l.Ink) == nil && !d.isAmongLastThreads(l) {
		return
	}
	if d.canvas.isDotted(l) {
		d.drawDotted(l)
		return
	}
	ys := make([]float64, len(l.Y))
	for i, y := range l.Y {
		ys[i] = y
		row := d.up.position(y)
		if row < -0.5 || row > float64(d.H)-0.5 {
			ys[i] = math.NaN()
		}
	}
	d.drawPath(l.X, ys, l.Ink)
}

// isDotted reports whether a thread is drawn as dots far apart. One that has a Mark is, where no
// colour sets it off from a line beside it.
func (c *Canvas) isDotted(l *Layer) bool { return l.Mark != 0 && c.Theme.Color(l.Ink) == nil }

func (d *drawer) drawDotted(l *Layer) {
	const columnsApart = 3
	for _, x := range d.across.sample(d.W/columnsApart, 0, columnsApart) {
		column, row := d.position(x, l.interpolate(x))
		d.drawDot(column, row, l.Ink)
	}
}

// isAmongLastThreads picks the few to draw where no colour sets them off from other lines.
func (d *drawer) isAmongLastThreads(l *Layer) bool {
	left := 3
	if d.canvas.isDotted(l) {
		left = 1
	}
	for i := len(d.Layers) - 1; i >= 0 && left > 0; i-- {
		if &d.Layers[i] == l {
			return true
		}
		if d.Layers[i].Kind == Thread {
			left--
		}
	}
	return false
}

func (p *painter) paintThread(l *Layer) {
	p.paintLine(l.X, l.Y, p.lineWidth(1.1), p.color(l.Ink, 0.38))
}

// drawBoxes draws a pale background where there are colours for it, and otherwise a line.
func (d *drawer) drawBoxes(l *Layer) {
	for i, x := range l.X {
		if !d.canvas.solidFills() {
			d.drawPath([]float64{x, x}, []float64{l.Y[i], l.Y2[i]}, Faint)
			continue
		}
		// A box has the column of its centre, and any others that it mostly covers.
		centre := nearest(d.across.position(x))
		first := min(nearest(d.across.position(x-l.Width/2)+0.5), centre)
		last := max(nearest(d.across.position(x+l.Width/2)-0.5), centre)
		low, high := d.up.position(l.Y[i]), d.up.position(l.Y2[i])
		covers := func(row float64) bool { return row >= low && row <= high }
		for column := max(first, 0); column <= min(last, d.W-1); column++ {
			for row := range d.H {
				d.cell(column, row).wash(covers(float64(row)+0.25), covers(float64(row)-0.25))
			}
		}
	}
}

func (p *painter) paintBoxes(l *Layer) {
	for i, x := range l.X {
		if isGap(x, l.Y[i]+l.Y2[i]) {
			continue
		}
		box := between(p.point(x-l.Width/2, l.Y[i]), p.point(x+l.Width/2, l.Y2[i]))
		least := vg.Point{X: p.unit / 2, Y: p.unit / 2} // so that one of no size still shows
		box.Min = p.snap(p.inside(box.Min.Sub(least)))
		box.Max = p.snap(p.inside(box.Max.Add(least)))
		p.box(box, p.color(l.Ink, 0.28))
	}
}
