package plot

import (
	"image"
	"image/color"
	imagedraw "image/draw"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// page is the surface of a saved picture, which gonum/plot writes as PNG or SVG.
type page struct{ draw.Canvas }

func (p page) fill(shape []outline, c color.NRGBA) { p.stamp(shape, []vg.Point{{}}, c) }

// stroke draws a line in pieces. The PNG's rasterizer takes time in the square of the number of
// times that one path crosses a row of pixels, and a whole run crosses each hundreds of times.
func (p page) stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA) {
	const segmentsPerPiece = 32
	for _, line := range lines {
		for first := 0; first < len(line)-1; first += segmentsPerPiece {
			piece := line[first:min(first+segmentsPerPiece+1, len(line))]
			p.StrokeLines(draw.LineStyle{Color: c, Width: width}, piece)
		}
	}
}

func (p page) box(r vg.Rectangle, c color.NRGBA) {
	p.SetColor(c)
	p.Fill(r.Path())
}

func (p page) stamp(shape []outline, at []vg.Point, c color.NRGBA) {
	p.SetColor(c)
	for _, centre := range at {
		var path vg.Path
		for _, points := range shape {
			if len(points) == 0 {
				continue
			}
			path.Move(centre.Add(points[0]))
			for _, point := range points[1:] {
				path.Line(centre.Add(point))
			}
			path.Close()
		}
		p.Fill(path)
	}
}

func (p page) tint(r vg.Rectangle, mask *image.Alpha, c color.NRGBA) {
	tinted := image.NewNRGBA(mask.Rect)
	var origin image.Point
	imagedraw.DrawMask(tinted, mask.Rect, image.NewUniform(c), origin, mask, origin, imagedraw.Src)
	p.DrawImage(r, tinted)
}

// fade covers a rectangle with translucent grey.
func (p page) fade(r vg.Rectangle) { p.box(r, color.NRGBA{R: 0xee, G: 0xee, B: 0xee, A: 0xb0}) }
