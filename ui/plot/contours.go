package plot

import (
	"image"
	"math"

	"gonum.org/v1/plot/vg"
)

// contourLevels are the values of a field at which a contour is drawn.
var contourLevels = [...]float32{0.01, 0.05, 0.2, 0.4, 0.6, 0.8}

// contourCache keeps the latest picture of a field, which takes longer to make than all the rest
// of a frame.
type contourCache struct {
	key  contourKey
	mask *image.Alpha
}

type contourKey struct {
	field      Field
	across, up Axis
	size       image.Point
}

// paintContours paints a field as bands that grow stronger towards its peak, with lines between.
func (p *painter) paintContours(l *Layer) {
	r := vg.Rectangle{Min: p.snap(p.at(0, 0)), Max: p.snap(p.at(p.across.length(), p.up.length()))}
	pixels := r.Size().Scale(1 / p.pixel)
	size := image.Pt(wholeOf(pixels.X), wholeOf(pixels.Y))
	if size.X < 2 || size.Y < 2 {
		return
	}
	key := contourKey{field: l.Field, across: p.across.Axis, up: p.up.Axis, size: size}
	if p.contours.key != key {
		*p.contours = contourCache{key: key, mask: contourMask(key, float32(p.unit/p.pixel))}
	}
	p.tint(r, p.contours.mask, p.color(l.Ink, 1))
}

// contourMask returns the opacity of each pixel, given the width of a line in pixels.
func contourMask(key contourKey, lineWidth float32) *image.Alpha {
	width, height := key.size.X, key.size.Y
	xs := key.across.EvenlySpaced(width)
	levels := make([]float32, width*height)
	for fromBottom, y := range key.up.EvenlySpaced(height) {
		row := levels[(height-1-fromBottom)*width:]
		for column, x := range xs {
			row[column] = float32(key.field.At(x, y))
		}
	}

	mask := image.NewAlpha(image.Rectangle{Max: key.size})
	for i, level := range levels {
		if level == 0 {
			continue
		}
		row, column := i/width, i%width
		across := levels[i+min(width-1-column, 1)] - levels[i-min(column, 1)]
		up := levels[i+min(height-1-row, 1)*width] - levels[i-min(row, 1)*width]
		slope := float32(math.Sqrt(float64(across*across+up*up))) / 2
		mask.Pix[i] = contourOpacity(level, slope*lineWidth)
	}
	return mask
}

// contourOpacity returns the opacity at a level, given how much that changes across a line.
func contourOpacity(level, acrossLine float32) uint8 {
	const perBand, ofLine, lineSteps = 17, 72, 3
	var opacity, nearness float32
	for _, contour := range contourLevels {
		if level >= contour {
			opacity += perBand
		}
		if distance := max(level-contour, contour-level); distance < acrossLine {
			nearness = max(nearness, 1-distance/acrossLine)
		}
	}
	// A line has only a few strengths, so that the picture has few colours to send.
	return uint8(opacity) + uint8(nearness*lineSteps+0.5)*(ofLine/lineSteps)
}
