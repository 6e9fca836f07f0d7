package ptytest

import (
	"image"
	"image/color"
	"image/draw"

	uv "github.com/charmbracelet/ultraviolet"
)

// patch is the part of an image that one cell shows. It never changes.
//
// A Sixel or iTerm2 patch is stored in the emulator's cell, as its underline colour. The emulator
// then moves and erases it with the cell, just as a real terminal does.
type patch struct {
	color.Alpha // only so that a patch counts as a colour

	picture image.Image
	corner  image.Point // the pixel of the picture that is at the cell's top left
}

func (p *patch) drawOver(canvas draw.Image, area image.Rectangle) {
	draw.Draw(canvas, area, p.picture, p.corner, draw.Over)
}

// over returns a patch in which an older one shows through the transparent pixels of p.
func (p *patch) over(older *patch) *patch {
	both := image.NewRGBA(CellPixels(image.Point{}))
	older.drawOver(both, both.Rect)
	p.drawOver(both, both.Rect)
	return &patch{picture: both}
}

// patchAt returns a cell's Sixel or iTerm2 patch, or nil.
func (s *screen) patchAt(at image.Point) *patch {
	stored, _ := s.CellAt(at.X, at.Y).Style.UnderlineColor.(*patch)
	return stored
}

// cellsCovered returns the cells that a picture covers, wholly or partly, if it is at the cursor.
func (s *screen) cellsCovered(picture image.Image) image.Rectangle {
	size := picture.Bounds().Size()
	columns := (size.X + CellWidth - 1) / CellWidth
	rows := (size.Y + CellHeight - 1) / CellHeight
	return image.Rect(0, 0, columns, rows).Add(s.CursorPosition())
}

// paint puts a picture at the cursor, which stays where it is. If seeThrough is true, older
// images show through the picture's transparent pixels.
func (s *screen) paint(picture image.Image, seeThrough bool) {
	cells := s.cellsCovered(picture)
	for at := range points(cells.Intersect(s.Bounds())) {
		s.notePainted(at)
		part := &patch{picture: picture, corner: CellPixels(at.Sub(cells.Min)).Min}
		older := s.patchAt(at)
		if seeThrough && older != nil {
			part = part.over(older)
		}
		cell := uv.EmptyCell
		cell.Style.Bg = s.CellAt(at.X, at.Y).Style.Bg
		cell.Style.UnderlineColor = part
		s.SetCell(at.X, at.Y, &cell)
	}
}
