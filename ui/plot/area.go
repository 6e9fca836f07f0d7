package plot

import "image"

// Area says where one figure of a panel was drawn, so that a mouse position can be mapped back to
// a panel and a value. Its rectangles count cells from the top left of the canvas.
type Area struct {
	Title string          // the panel's title
	Panel image.Rectangle // the whole panel, with its border
	Plot  image.Rectangle // the cells inside the axes; empty if the panel shows no figure
	X, Y  Scale
}

// At returns the data values at the centre of a cell of the canvas. If the cell is not inside
// the axes, it returns zeros and false.
//
// The values are in the units of the figure's layers, which can differ from the ticks' labels:
// see the Origin and Log fields of [Axis].
func (a Area) At(column, row int) (x, y float64, inside bool) {
	if !image.Pt(column, row).In(a.Plot) {
		return 0, 0, false
	}
	fromLeft := column - a.Plot.Min.X
	fromBottom := a.Plot.Max.Y - 1 - row
	return a.X.value(float64(fromLeft)), a.Y.value(float64(fromBottom)), true
}

// Scale is an axis as it was drawn over a run of cells. Lo is at the centre of the first cell,
// which is the left or bottom one, and Hi is at the centre of the last. The range may differ from
// the one that the figure asked for, because ticks must fall on rows.
type Scale struct {
	Axis
	cells int
}

// position returns where a value falls, in cells from the first. Whole numbers are the centres of
// cells. If there is only one cell, the range runs from its centre to its far edge.
func (s *Scale) position(value float64) float64 {
	return (value - s.Lo) / (s.Hi - s.Lo) * max(float64(s.cells-1), 0.5)
}

// value returns the value at a position.
func (s *Scale) value(position float64) float64 {
	return s.Lo + position/float64(max(s.cells-1, 1))*(s.Hi-s.Lo)
}

// bounds returns the same cells as an image.Rectangle.
func (r Rect) bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }
