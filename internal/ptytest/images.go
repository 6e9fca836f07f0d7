package ptytest

import (
	"errors"
	"fmt"
	"image"
	"iter"

	"golang.org/x/image/draw"
)

// maxSequence is the size at which the emulator silently cuts off a sequence's data.
const maxSequence = 4 << 20

var (
	errUnsupported = errors.New("this kind of terminal does not show such images")
	errTooLong     = errors.New("the sequence is too long for the emulator")
)

// Decoded counts images by protocol.
type Decoded struct {
	Kitty, ITerm2, Sixel int
}

// ImageStats says what has become of the images that the program sent.
type ImageStats struct {
	Decoded     Decoded // since the start
	KittyStored int     // uploaded and not yet deleted
	Err         error   // why the first image that could not be shown was refused
}

// ImageStats returns the figures so far.
func (t *Terminal) ImageStats() ImageStats {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return ImageStats{
		Decoded:     t.screen.decoded,
		KittyStored: len(t.screen.kittyImages),
		Err:         t.screen.imageErr,
	}
}

// keepFirstError does nothing if err is nil.
func (s *screen) keepFirstError(protocol string, err error) {
	if err != nil && s.imageErr == nil {
		s.imageErr = fmt.Errorf("%s image: %w", protocol, err)
	}
}

// CellPixels returns the pixels of the cell at a column and row, both counted from 0.
func CellPixels(at image.Point) image.Rectangle {
	corner := image.Pt(at.X*CellWidth, at.Y*CellHeight)
	return image.Rect(0, 0, CellWidth, CellHeight).Add(corner)
}

// stretch returns the picture at the size of the given number of cells.
func stretch(picture image.Image, columns, rows int) (image.Image, error) {
	if columns <= 0 || rows <= 0 {
		return nil, errors.New("its size is not given in cells")
	}
	box := image.Rect(0, 0, columns*CellWidth, rows*CellHeight)
	if picture.Bounds() == box {
		return picture, nil
	}
	stretched := image.NewRGBA(box)
	draw.ApproxBiLinear.Scale(stretched, box, picture, picture.Bounds(), draw.Src, nil)
	return stretched, nil
}

// points yields every point of a rectangle, row by row.
func points(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
