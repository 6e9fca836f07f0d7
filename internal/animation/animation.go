// Package animation turns pictures into a GIF that loops.
//
// Each frame holds only the pixels that have changed, and has a palette of its own for them.
package animation

import (
	"bytes"
	"image"
	"image/gif"
	"io"
	"time"
)

// tick is the unit of a GIF's delays.
const tick = 10 * time.Millisecond

// GIF is an animation that is being made. The zero value has no frames.
type GIF struct {
	file     gif.GIF
	previous *image.RGBA
}

// Add takes the next picture, which is to be shown for a time. All must be opaque, of one size and
// at the origin. It keeps the picture until the next call, so that must not be changed before then.
func (g *GIF) Add(picture *image.RGBA, shown time.Duration) {
	changed := picture.Rect
	if g.previous == nil {
		g.file.Config = image.Config{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
	} else {
		changed = changedBounds(g.previous, picture)
	}
	if !changed.Empty() {
		g.file.Image = append(g.file.Image, difference(g.previous, picture, changed))
		g.file.Delay = append(g.file.Delay, 0)
	}
	g.file.Delay[len(g.file.Delay)-1] += int(shown / tick)
	g.previous = picture
}

// Write encodes the animation.
func (g *GIF) Write(w io.Writer) error { return gif.EncodeAll(w, &g.file) }

const bytesPerPixel = 4

// rowOf returns the bytes of a picture's pixels in one row of a rectangle.
func rowOf(picture *image.RGBA, within image.Rectangle, y int) []uint8 {
	return picture.Pix[picture.PixOffset(within.Min.X, y):][:bytesPerPixel*within.Dx()]
}

// changedBounds returns the smallest rectangle that holds all the pixels in which two differ.
func changedBounds(before, after *image.RGBA) (bounds image.Rectangle) {
	for y := range after.Rect.Dy() {
		old, row := rowOf(before, after.Rect, y), rowOf(after, after.Rect, y)
		if bytes.Equal(old, row) {
			continue
		}
		first, last := 0, len(row)-1
		for old[first] == row[first] {
			first++
		}
		for old[last] == row[last] {
			last--
		}
		bounds = bounds.Union(image.Rect(first/bytesPerPixel, y, last/bytesPerPixel+1, y+1))
	}
	return bounds
}

// difference returns a part of a picture, transparent where it is the same as the one before.
// That is nil for the first.
func difference(before, after *image.RGBA, bounds image.Rectangle) *image.Paletted {
	// eachChange visits the changed pixels, with their places in the result.
	eachChange := func(visit func(place int, color pixel)) {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			var old []uint8
			if before != nil {
				old = rowOf(before, bounds, y)
			}
			row := rowOf(after, bounds, y)
			if bytes.Equal(old, row) {
				continue
			}
			for x := range bounds.Dx() {
				at := bytesPerPixel * x
				if color := pixel(row[at:]); old == nil || color != pixel(old[at:]) {
					visit((y-bounds.Min.Y)*bounds.Dx()+x, color)
				}
			}
		}
	}
	counts := map[pixel]int{}
	eachChange(func(_ int, color pixel) { counts[color]++ })
	palette, indices := paletteFor(counts)
	frame := image.NewPaletted(bounds, palette)
	eachChange(func(place int, color pixel) { frame.Pix[place] = indices[color] })
	return frame
}
