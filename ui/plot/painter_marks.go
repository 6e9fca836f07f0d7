package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

func (p *painter) paintBars(l *Layer) {
	for i, x := range l.X {
		p.paintBar(x-l.Width/2, x+l.Width/2, l.Y[i], p.color(l.Ink, 0.85*(1-l.Fade)))
	}
}

// paintBar paints a bar between two values of x. It leaves a hairline before the next, if it is
// wide enough to spare one.
func (p *painter) paintBar(left, right, height float64, c color.NRGBA) {
	if isGap(left, height) || height == 0 {
		return
	}
	bar := between(p.point(left, 0), p.point(right, height))
	from, to := &bar.Min.X, &bar.Max.X
	if p.Sideways {
		from, to = &bar.Min.Y, &bar.Max.Y
	}
	switch {
	case left == right:
		*from -= 2 * p.unit
		*to += 2 * p.unit
	case *to-*from >= 3*p.pixel:
		*to -= p.pixel
	}
	p.box(vg.Rectangle{Min: p.snap(p.inside(bar.Min)), Max: p.snap(p.inside(bar.Max))}, c)
}

// paintPile stacks the counters one by one, or paints pale bars if those would not show.
func (p *painter) paintPile(l *Layer) {
	_, yScale := p.scales()
	size := between(p.point(l.X[0], 0), p.point(l.X[1], l.Unit)).Size()
	if min(size.X, size.Y) < 4*p.unit || yScale.Log {
		for i, height := range l.Y {
			p.paintBar(l.X[i], l.X[i+1], height, p.color(l.Ink, 0.2))
		}
		return
	}
	var centres []vg.Point
	for i, height := range l.Y {
		for counter := range int(math.Round(height / l.Unit)) {
			y := (float64(counter) + 0.5) * l.Unit
			centre := p.point(l.X[i], y).Add(p.point(l.X[i+1], y)).Scale(0.5)
			if p.clip.Contains(centre) {
				centres = append(centres, centre)
			}
		}
	}
	gap := vg.Point{X: 2.5 * p.unit, Y: 2.5 * p.unit}
	p.stamp([]outline{counter(size.Sub(gap))}, centres, p.color(l.Ink, 0.6))
}

// paintDots paints translucent dots, so that a heap of them is brighter than one.
func (p *painter) paintDots(l *Layer) {
	centres := make([]vg.Point, 0, len(l.X))
	for i, x := range l.X {
		if centre := p.point(x, l.Y[i]); p.clip.Contains(centre) {
			centres = append(centres, centre)
		}
	}
	radius, opacity := 1.6*p.unit, 0.7
	if l.Kind == Specks {
		radius, opacity = p.unit, 0.55
	}
	p.stamp([]outline{polygon(8, radius, 0)}, centres, p.color(l.Ink, opacity))
}

// paintMarks paints a symbol at each point, or an arrow at the edge for one above or below it.
func (p *painter) paintMarks(l *Layer) {
	var centres, above, below []vg.Point
	for i, x := range l.X {
		centre := p.point(x, l.Y[i])
		if l.Kind == Pins {
			if !p.clip.Contains(p.along(centre)) {
				continue
			}
			centre = p.inside(centre)
		}
		switch inset := 4 * p.unit; {
		case isGap(x, l.Y[i]) || !p.clip.ContainsX(centre.X):
		case centre.Y > p.clip.Max.Y:
			above = append(above, vg.Point{X: centre.X, Y: p.clip.Max.Y - inset})
		case centre.Y < p.clip.Min.Y:
			below = append(below, vg.Point{X: centre.X, Y: p.clip.Min.Y + inset})
		default:
			centres = append(centres, centre)
		}
	}

	shape := symbol(l.Mark, p.unit)
	if p.role == inGrid {
		shape = scaled(shape, 0.7)
	}
	if l.Kind == Sprite {
		shape = scaled(shape, 1.5)
	}
	switch {
	case l.Kind == Crowd: // a rim sets the marks off from any dots under them
		p.stamp(scaled(shape, 1.4), centres, p.paper())
	case len(l.X) == 1 && isDisc(l.Mark): // a glow picks out where the chain is
		p.stamp(scaled(shape, 2), centres, p.color(l.Ink, 0.25))
		p.stamp(scaled(shape, 1.3), centres, p.paper())
	}
	p.stamp(shape, centres, p.color(l.Ink, 1-l.Fade))
	p.stamp(symbol('▲', 0.8*p.unit), above, p.color(l.Ink, 0.7))
	p.stamp(symbol('▼', 0.8*p.unit), below, p.color(l.Ink, 0.7))
}

// along returns a point with its place along the figure's X kept, and the other brought inside.
func (p *painter) along(point vg.Point) vg.Point {
	moved := p.inside(point)
	if p.Sideways {
		moved.Y = point.Y
	} else {
		moved.X = point.X
	}
	return moved
}
