package plot

import "image"

// Area says where one figure of a panel was drawn, so that a mouse position can be mapped back to
// a panel and a value. Its rectangles count cells from the top left of the canvas.
type Area struct {
	Title string          // the panel's title
	Panel image.Rectangle // the whole panel, with its border
	Plot  image.Rectangle // the cells inside the axes; empty if the panel shows no figure
	X, Y  Scale           // across and up, even if the figure is sideways
	Tag   int             // the figure's
}

// At returns the data values at the centre of a cell of the canvas, and whether that cell is
// inside the axes. The values can differ from the ticks' labels: see the Origin field of [Axis].
func (a Area) At(column, row int) (x, y float64, inside bool) {
	fromLeft := column - a.Plot.Min.X
	fromBottom := a.Plot.Max.Y - 1 - row
	inside = image.Pt(column, row).In(a.Plot)
	return a.X.value(float64(fromLeft)), a.Y.value(float64(fromBottom)), inside
}

// Scale is an axis as it was drawn over a run of cells. Lo is at the centre of the first cell,
// which is the left or bottom one, and Hi is at the centre of the last.
type Scale struct {
	Axis
	cells int
	// asked is the axis that the figure asked for. The one that was drawn may be wider,
	// because ticks must fall on rows.
	asked Axis
}

// position returns where a value falls, in cells from the first. Whole numbers are the centres of
// cells. If there is only one cell, the range runs from its centre to its far edge.
func (s *Scale) position(value float64) float64 { return s.share(value) * s.length() }

// value returns the value at a position.
func (s *Scale) value(position float64) float64 { return s.valueAt(position / s.length()) }

// length returns the distance from Lo to Hi, in cells.
func (s *Scale) length() float64 { return max(float64(s.cells-1), 0.5) }

// sample returns n values, at equal steps from a position on. None is outside the axis.
func (s *Scale) sample(n int, first, step float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = clamp(s.value(first+float64(i)*step), s.Lo, s.Hi)
	}
	return values
}

// bounds returns the same cells as an image.Rectangle.
func (r Rect) bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }

// Contains reports whether a cell is in the rectangle.
func (r Rect) Contains(cell image.Point) bool { return cell.In(r.bounds()) }

// Overlaps reports whether two rectangles have a cell in common.
func (r Rect) Overlaps(other Rect) bool { return r.bounds().Overlaps(other.bounds()) }
