package plot

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// surface is what a painter paints on: the terminal's pixels, or a page. Its origin is the top
// left corner of the top left cell, and its y runs up, so that all its points have negative y.
type surface interface {
	fill(shape []outline, c color.NRGBA)
	stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA)
	// box fills a rectangle whose edges lie between pixels.
	box(r vg.Rectangle, c color.NRGBA)
	// stamp fills a shape once at each of some places.
	stamp(shape []outline, at []vg.Point, c color.NRGBA)
	// fade makes what has been painted in a rectangle faint.
	fade(r vg.Rectangle)
}

// sheet is a surface with its sizes and colours.
type sheet struct {
	surface
	cell     vg.Point      // the size of a cell
	pixel    vg.Length     // the size of a pixel
	unit     vg.Length     // the width of a fine line; other widths are multiples of it
	dark     bool          // the background is dark
	contours *contourCache // nil for a page, which is painted only once
}

// rectangle returns the place of some cells.
func (s *sheet) rectangle(r Rect) vg.Rectangle {
	return vg.Rectangle{
		Min: vg.Point{X: vg.Length(r.X) * s.cell.X, Y: -vg.Length(r.Y+r.H) * s.cell.Y},
		Max: vg.Point{X: vg.Length(r.X+r.W) * s.cell.X, Y: -vg.Length(r.Y) * s.cell.Y},
	}
}

// snap moves a point to the nearest corner between pixels.
func (s *sheet) snap(p vg.Point) vg.Point {
	inPixels := vg.Point{X: vg.Length(wholeOf(p.X / s.pixel)), Y: vg.Length(wholeOf(p.Y / s.pixel))}
	return inPixels.Scale(s.pixel)
}

// wholeOf rounds a length. A half always goes up, even if rounding error has left it just under.
func wholeOf(l vg.Length) int { return nearest(float64(l) + tolerance) }

// color returns an ink's colour, with an opacity from 0 to 1.
func (s *sheet) color(ink Ink, opacity float64) color.NRGBA {
	r, g, b, _ := smoothColor(ink, s.dark).RGBA()
	alpha := uint8(255 * opacity)
	return color.NRGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: alpha}
}

// paper returns a colour close to that of the background.
func (s *sheet) paper() color.NRGBA {
	if s.dark {
		return color.NRGBA{R: 0x14, G: 0x14, B: 0x18, A: 0xe0}
	}
	return color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xe0}
}
