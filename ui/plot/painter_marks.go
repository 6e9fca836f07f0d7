package plot

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// paintBars paints bars with a hairline between them, if they are wide enough to spare one.
func (p *painter) paintBars(l *Layer, opacity float64) {
	for i, x := range l.X {
		if isGap(x, l.Y[i]) || l.Y[i] == 0 {
			continue
		}
		bar := between(p.point(x-l.Width/2, 0), p.point(x+l.Width/2, l.Y[i]))
		from, to := &bar.Min.X, &bar.Max.X
		if p.Sideways {
			from, to = &bar.Min.Y, &bar.Max.Y
		}
		switch {
		case l.Width == 0:
			*from -= 2 * p.unit
			*to += 2 * p.unit
		case *to-*from >= 3*p.pixel:
			*to -= p.pixel
		}
		bar.Min = p.snap(p.inside(bar.Min))
		bar.Max = p.snap(p.inside(bar.Max))
		p.box(bar, p.color(l.Ink, opacity))
	}
}

// paintPile stacks the counters one by one, until they are so thin that they merge into bars.
func (p *painter) paintPile(l *Layer) {
	xScale, yScale := p.scales()
	size := between(p.point(0, 0), p.point(0, l.Unit)).Size().
		Add(between(p.point(xScale.Lo, 0), p.point(xScale.Lo+l.Width, 0)).Size())
	if min(size.X, size.Y) < 4*p.unit || xScale.Log || yScale.Log {
		p.paintBars(l, 0.2)
		return
	}
	var centres []vg.Point
	for i, x := range l.X {
		for counter := range int(math.Round(l.Y[i] / l.Unit)) {
			centre := p.point(x, (float64(counter)+0.5)*l.Unit)
			if p.clip.Contains(centre) {
				centres = append(centres, centre)
			}
		}
	}
	gap := vg.Point{X: 1.2 * p.unit, Y: 1.2 * p.unit}
	p.stamp([]outline{counter(size.Sub(gap))}, centres, p.color(l.Ink, 0.8))
}

// paintDots paints translucent dots, so that a heap of them is brighter than one.
func (p *painter) paintDots(l *Layer) {
	centres := make([]vg.Point, 0, len(l.X))
	for i, x := range l.X {
		if centre := p.point(x, l.Y[i]); p.clip.Contains(centre) {
			centres = append(centres, centre)
		}
	}
	p.stamp([]outline{polygon(8, 1.6*p.unit, 0)}, centres, p.color(l.Ink, 0.7))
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
	switch {
	case l.Kind == Crowd: // a rim sets the marks off from any dots under them
		p.stamp(scaled(shape, 1.4), centres, p.paper())
	case len(l.X) == 1 && isDisc(l.Mark): // a glow picks out where the chain is
		p.stamp(scaled(shape, 2), centres, p.color(l.Ink, 0.25))
		p.stamp(scaled(shape, 1.3), centres, p.paper())
	}
	p.stamp(shape, centres, p.color(l.Ink, 1))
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
