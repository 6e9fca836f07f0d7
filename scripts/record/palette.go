package main

import (
	"image/color"
	"math"
)

const maxColors = 256 // in a GIF's palette

// palette is the colours of the whole animation. The first is transparent.
type palette struct {
	color.Palette
	indices map[color.RGBA]uint8 // what nearest has found so far
}

// newPalette chooses from colours, given how often each is used. It keeps adding the one whose
// pixels would otherwise be most wrong in total. Large flat areas thus get their exact colour,
// the rest goes to the edges of lines and letters, and no dithering is needed.
func newPalette(counts map[color.RGBA]int) *palette {
	type candidate struct {
		color    color.RGBA
		count    int64
		distance int64 // squared, to the nearest colour chosen so far
	}
	var candidates []candidate
	for c, count := range counts {
		candidates = append(candidates, candidate{c, int64(count), math.MaxInt32})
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
		chosen = append(chosen, worst.color)
		for i, c := range candidates {
			candidates[i].distance = min(c.distance, squaredDistance(c.color, worst.color))
		}
	}
	return &palette{Palette: chosen, indices: map[color.RGBA]uint8{{}: 0}}
}

func squaredDistance(a, b color.RGBA) int64 {
	red := int64(a.R) - int64(b.R)
	green := int64(a.G) - int64(b.G)
	blue := int64(a.B) - int64(b.B)
	return red*red + green*green + blue*blue
}

// nearest returns the index of the colour that is most like c.
func (p *palette) nearest(c color.RGBA) uint8 {
	index, found := p.indices[c]
	if !found {
		opaque := p.Palette[1:]
		index = uint8(1 + opaque.Index(c))
		p.indices[c] = index
	}
	return index
}
