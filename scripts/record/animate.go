package main

import (
	"image"
	"image/color"
	"image/gif"
	"iter"
	"time"

	"mixwell/internal/ptytest"
)

const gifTick = 10 * time.Millisecond // the unit of a GIF's delays

// animate renders the snapshots twice: once to choose the palette, and once to use it. Keeping
// the pictures in between would take too much memory.
func animate(r *renderer, snapshots []ptytest.Snapshot) *gif.GIF {
	colors := newPalette(countColors(r, snapshots))
	animation := &gif.GIF{Config: image.Config{
		ColorModel: colors.Palette,
		Width:      frameBounds.Dx(),
		Height:     frameBounds.Dy(),
	}}
	previous := image.NewRGBA(frameBounds)
	for _, snapshot := range snapshots {
		frame := r.render(snapshot)
		changed := difference(previous, frame, colors)
		if !changed.Rect.Empty() {
			animation.Image = append(animation.Image, changed)
			animation.Delay = append(animation.Delay, 0)
		}
		animation.Delay[len(animation.Delay)-1] += int(frameTime / gifTick)
		previous = frame
	}
	return animation
}

// countColors counts how often a pixel changes to each colour.
func countColors(r *renderer, snapshots []ptytest.Snapshot) map[color.RGBA]int {
	counts := map[color.RGBA]int{}
	previous := image.NewRGBA(frameBounds)
	for _, snapshot := range snapshots {
		frame := r.render(snapshot)
		for x, y := range changedPixels(previous, frame) {
			counts[frame.RGBAAt(x, y)]++
		}
		previous = frame
	}
	return counts
}

// difference returns the smallest rectangle of frame that holds all that looks different from the
// previous one. Its other pixels are transparent. This makes the GIF much smaller.
func difference(previous, frame *image.RGBA, colors *palette) *image.Paletted {
	changed := image.NewPaletted(frameBounds, colors.Palette)
	var bounds image.Rectangle
	for x, y := range changedPixels(previous, frame) {
		index := colors.nearest(frame.RGBAAt(x, y))
		if index != colors.nearest(previous.RGBAAt(x, y)) {
			changed.SetColorIndex(x, y, index)
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	cropped, _ := changed.SubImage(bounds).(*image.Paletted)
	return cropped
}

func changedPixels(previous, frame *image.RGBA) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := range frame.Rect.Dy() {
			for x := range frame.Rect.Dx() {
				if previous.RGBAAt(x, y) != frame.RGBAAt(x, y) && !yield(x, y) {
					return
				}
			}
		}
	}
}
