package ptytest

import (
	"image"
	"image/draw"

	uv "github.com/charmbracelet/ultraviolet"
)

// Snapshot is the screen at one moment, by row and then column. Do not change it: it may be shared.
type Snapshot [][]Cell

// Cell is one cell of a snapshot.
type Cell struct {
	Text  string // a space if an image covers the cell
	Style uv.Style
	patch *patch // nil if it shows no image
}

// Snapshot returns what a user would see. During a synchronized update, that is the screen as it
// was when the update began. It is cheap, as it copies no pixels.
func (t *Terminal) Snapshot() Snapshot {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.screen.snapshot()
}

// Pixels is short for Snapshot().Pixels().
func (t *Terminal) Pixels() *image.RGBA { return t.Snapshot().Pixels() }

func (s *screen) snapshot() Snapshot {
	if s.frozen != nil {
		return s.frozen
	}
	snapshot := make(Snapshot, s.Height())
	for row := range snapshot {
		snapshot[row] = make([]Cell, s.Width())
	}
	for at := range points(s.Bounds()) {
		live := s.CellAt(at.X, at.Y)
		cell := Cell{Text: live.Content, Style: live.Style, patch: s.patchAt(at)}
		if s.isPlaceholder(live) {
			cell.Text = " "
			cell.patch = s.placeholderPatch(live)
		}
		snapshot[at.Y][at.X] = cell
	}
	return snapshot
}

// Pixels returns a picture of the whole screen with only the images. The rest is transparent.
func (s Snapshot) Pixels() *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, len(s[0])*CellWidth, len(s)*CellHeight))
	for _, at := range s.ImageCells() {
		s[at.Y][at.X].DrawImage(canvas, CellPixels(at))
	}
	return canvas
}

// ImageCells returns the column and row of each cell that shows an image, even a transparent one.
func (s Snapshot) ImageCells() []image.Point {
	var covered []image.Point
	for row, cells := range s {
		for column, cell := range cells {
			if cell.patch != nil {
				covered = append(covered, image.Pt(column, row))
			}
		}
	}
	return covered
}

// ImageBounds returns the smallest rectangle of cells that holds all of ImageCells.
func (s Snapshot) ImageBounds() image.Rectangle {
	var bounds image.Rectangle
	for _, at := range s.ImageCells() {
		bounds = bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return bounds
}

// DrawImage draws the cell's part of an image, if it has one, over an area the size of a cell.
func (c Cell) DrawImage(canvas draw.Image, area image.Rectangle) {
	if c.patch != nil {
		c.patch.drawOver(canvas, area)
	}
}
