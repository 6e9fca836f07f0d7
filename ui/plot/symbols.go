package plot

import (
	"math"
	"slices"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"
)

// outline is a closed polygon. One that runs the other way round inside it is a hole.
type outline = []vg.Point

// symbol returns the shape that a painter draws for a mark, centred on the origin.
// A mark with no shape of its own, such as a digit, is a disc.
func symbol(mark rune, unit vg.Length) []outline {
	const round = 16 // corners enough to look like a circle
	switch mark {
	case '×':
		return []outline{cross(3.6*unit, 0.65*unit, math.Pi/4)}
	case '+':
		return []outline{cross(8*unit, unit, 0)}
	case '○':
		hole := polygon(round, 3.2*unit, 0)
		slices.Reverse(hole)
		return []outline{polygon(round, 4.8*unit, 0), hole}
	case ReferenceMark:
		return []outline{counter(vg.Point{X: 2 * unit, Y: 14 * unit})}
	case '•':
		return []outline{polygon(round, 3*unit, 0)}
	case '·':
		return []outline{polygon(round, 2.3*unit, 0)}
	case '◆':
		return []outline{polygon(4, 4.4*unit, 0)}
	case '▶':
		return []outline{polygon(3, 4*unit, 0)}
	case '▲':
		return []outline{polygon(3, 4*unit, math.Pi/2)}
	case '◀':
		return []outline{polygon(3, 4*unit, math.Pi)}
	case '▼':
		return []outline{polygon(3, 4*unit, -math.Pi/2)}
	}
	return []outline{polygon(round, 4.2*unit, 0)}
}

// polygon returns a regular polygon whose first corner is at an angle from the x axis.
func polygon(corners int, radius vg.Length, angle float64) outline {
	points := make(outline, corners)
	for i := range points {
		points[i] = turned(vg.Point{X: radius}, angle+2*math.Pi*float64(i)/float64(corners))
	}
	return points
}

// cross returns four arms of a length and a half-width, the first at an angle from the x axis.
func cross(length, half vg.Length, angle float64) outline {
	arm := []vg.Point{{X: length, Y: -half}, {X: length, Y: half}, {X: half, Y: half}}
	var points outline
	for quarter := range 4 {
		for _, point := range arm {
			points = append(points, turned(point, angle+math.Pi/2*float64(quarter)))
		}
	}
	return points
}

// counter returns a rounded box of a size, centred on the origin.
func counter(size vg.Point) outline {
	const cornersPerQuarter = 4
	radius := min(size.X, size.Y) / 2
	var points outline
	signs := []vg.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}
	for quarter, sign := range signs {
		centre := vg.Point{X: sign.X * (size.X/2 - radius), Y: sign.Y * (size.Y/2 - radius)}
		for i := range cornersPerQuarter + 1 {
			angle := math.Pi / 2 * (float64(quarter) + float64(i)/cornersPerQuarter)
			points = append(points, centre.Add(turned(vg.Point{X: radius}, angle)))
		}
	}
	return points
}

func turned(p vg.Point, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return vg.Point{
		X: p.X*vg.Length(cos) - p.Y*vg.Length(sin),
		Y: p.X*vg.Length(sin) + p.Y*vg.Length(cos),
	}
}

// scaled returns a shape that is so many times as large.
func scaled(shape []outline, times vg.Length) []outline {
	larger := make([]outline, len(shape))
	for i, points := range shape {
		for _, point := range points {
			larger[i] = append(larger[i], point.Scale(times))
		}
	}
	return larger
}

// isDisc reports whether a mark's symbol is a disc.
func isDisc(mark rune) bool { return mark == '●' || mark < utf8.RuneSelf && mark != '+' }
