package plot

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sort"
	"strconv"

	"mixwell/internal/words"
)

// Pointer is a cell whose values the user wants to read.
type Pointer struct {
	Cell image.Point
	// Drawn is set if the canvas must show where it is. The terminal shows the mouse itself.
	Drawn bool
}

// readout returns the values under the pointer, and the figure with those points marked.
// Where the figure has curves or lines, the values are theirs, at the pointer's x.
func (p *placed) readout(pointer Pointer, m medium) (Line, *Figure) {
	if p.List != nil {
		return p.listReadout(pointer.Cell), p.withCross(pointer)
	}
	x, y, _ := p.area().At(pointer.Cell.X, pointer.Cell.Y)
	if p.Sideways {
		x, y = y, x
	}
	xScale, yScale := p.scales()
	var readings Line
	var marks []Layer
	at := x
	for i := range p.Layers {
		layer := &p.Layers[i]
		pointX, pointY, found := layer.pointNear(x, p.Figure)
		if !found {
			continue
		}
		at = pointX
		name := cmp.Or(layer.Lane, layer.Name, yScale.Name)
		readings = append(readings, reading(name, yScale.format(pointY), layer.Ink)...)
		marks = append(marks, MarkAt(pointX, pointY, '•', Strong))
	}
	if readings == nil {
		readings = reading(yScale.Name, yScale.format(y), Plain)
	} else {
		marks = append(marks, Layer{Kind: Post, Ink: Faint, X: []float64{at}})
	}
	if !m.smooth { // whole cells would hide what is being read
		marks = nil
	}
	if pointer.Drawn {
		marks = append(marks, MarkAt(x, y, '+', Accent))
	}
	marked := *p.Figure
	marked.Layers = slices.Concat(p.Layers, marks)
	return slices.Concat(reading(xScale.Name, xScale.format(at), Plain), readings), &marked
}

func reading(name, value string, ink Ink) Line {
	if ink == Truth {
		ink = TruthLine
	}
	if name != "" {
		name += " "
	}
	return Line{{Text: " " + name, Ink: Faint}, {Text: value + " ", Ink: ink}}
}

// pointNear returns the point of a curve, a line or a set of bars that is nearest to x.
func (l *Layer) pointNear(x float64, in *Figure) (pointX, pointY float64, found bool) {
	if l.Func != nil && l.Kind != Shade {
		return x, l.Func([]float64{x})[0], true
	}
	isGraph := l.Kind == Series || l.Kind == Bars || l.Kind == Path && in.X.Count
	last := len(l.X) - 1
	if !isGraph || last < 0 {
		return 0, 0, false
	}
	i := min(sort.SearchFloat64s(l.X, x), last)
	if i > 0 && x-l.X[i-1] < l.X[i]-x {
		i--
	}
	slack := max(l.Width, (in.X.Hi-in.X.Lo)/100)
	return l.X[i], l.Y[i], x > l.X[0]-slack && x < l.X[last]+slack
}

// format writes a value as the axis's labels count it, with enough digits to tell one cell
// from the next.
func (s *Scale) format(value float64) string {
	switch {
	case s.Categories != nil:
		return s.Categories.nameAt(value)
	case s.Count:
		return words.Whole(math.Round(value - s.Origin))
	case s.Log:
		return words.Number(value, 3)
	}
	return words.Beside(value-s.Origin, (s.Hi-s.Lo)/4)
}

// Rounded returns a value with no more digits than it takes to tell one cell from the next.
func (s Scale) Rounded(value float64) float64 {
	perCell := s.value(s.position(value)+1) - value
	decimals := 1 - decimalExponent(perCell)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', max(decimals, 0), 64), 64)
	return rounded
}
