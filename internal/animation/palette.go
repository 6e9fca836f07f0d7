package animation

import (
	"bytes"
	"image/color"
	"maps"
	"math"
	"slices"
)

const maxColors = 256 // in a GIF's palette

// pixel is a colour: red, green, blue and alpha.
type pixel [bytesPerPixel]uint8

// paletteFor chooses from colours, given how often each is used, and returns the index of the one
// that stands for each. The first is transparent.
//
// It keeps adding the colour whose pixels would otherwise be most wrong in total. Large flat areas
// thus get their exact colour, the rest goes to the edges of lines and letters, and no dithering
// is needed.
func paletteFor(counts map[pixel]int) (color.Palette, map[pixel]uint8) {
	type candidate struct {
		color    pixel
		count    int64
		nearest  uint8 // of the colours chosen so far
		distance int64 // to that one, squared
	}
	inOrder := func(a, b pixel) int { return bytes.Compare(a[:], b[:]) }
	var candidates []candidate
	for _, c := range slices.SortedFunc(maps.Keys(counts), inOrder) {
		next := candidate{color: c, count: int64(counts[c]), distance: math.MaxInt32}
		candidates = append(candidates, next)
	}

	chosen := color.Palette{color.Transparent}
	for len(chosen) < maxColors {
		var worst candidate
		for _, c := range candidates {
			if c.count*c.distance > worst.count*worst.distance {
				worst = c
			}
		}
		if worst.count == 0 { // every colour is exact
			break
		}
		for i := range candidates {
			c := &candidates[i]
			if distance := squaredDistance(c.color, worst.color); distance < c.distance {
				c.nearest, c.distance = uint8(len(chosen)), distance
			}
		}
		red, green, blue := worst.color[0], worst.color[1], worst.color[2]
		chosen = append(chosen, color.RGBA{R: red, G: green, B: blue, A: math.MaxUint8})
	}

	indices := make(map[pixel]uint8, len(candidates))
	for _, c := range candidates {
		indices[c.color] = c.nearest
	}
	return chosen, indices
}

func squaredDistance(a, b pixel) int64 {
	red := int64(a[0]) - int64(b[0])
	green := int64(a[1]) - int64(b[1])
	blue := int64(a[2]) - int64(b[2])
	return red*red + green*green + blue*blue
}
