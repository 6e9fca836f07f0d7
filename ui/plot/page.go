package plot

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// document is a picture in one format of file. Its points are those of a surface.
type document interface {
	fill(shape []outline, c color.NRGBA)
	stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA)
	letterer
	io.WriterTo
}

// letterer writes the text of a picture.
type letterer interface {
	// write puts one line of text at a point, as the style aligns and turns it.
	write(line string, at vg.Point, style text.Style)
}

// newDocument returns a white page of a size. The origin of its points is a place on it,
// measured from the bottom left corner.
func newDocument(format string, size, origin vg.Point, dotsPerInch int) document {
	var file vg.CanvasWriterTo
	switch format {
	case "pdf":
		return newPDF(size, origin)
	case "png":
		file = newPNG(size, dotsPerInch)
	default:
		file = vgsvg.New(size.X, size.Y)
		file.SetColor(color.White)
		file.Fill(vg.Rectangle{Max: size}.Path())
	}
	file.Translate(origin)
	return gonumDocument{canvas: draw.New(file), WriterTo: file}
}

// pngCanvas compresses lightly. The default level takes longer than all the drawing.
type pngCanvas struct{ *vgimg.Canvas }

// newPNG makes its own image, since vgimg would make one and then copy it.
func newPNG(size vg.Point, dotsPerInch int) pngCanvas {
	inPixels := size.Scale(vg.Length(dotsPerInch) / vg.Inch)
	pixels := image.NewRGBA(image.Rect(0, 0, wholeOf(inPixels.X), wholeOf(inPixels.Y)))
	context := gg.NewContextForRGBA(pixels)
	context.SetLineCapButt()
	context.InvertY()
	return pngCanvas{vgimg.NewWith(
		vgimg.UseImageWithContext(pixels, context), vgimg.UseDPI(dotsPerInch))}
}

func (c pngCanvas) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, c.Image()); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}

// gonumDocument is a PNG or an SVG, which gonum/plot writes.
type gonumDocument struct {
	canvas draw.Canvas
	io.WriterTo
}

func (d gonumDocument) fill(shape []outline, c color.NRGBA) {
	var path vg.Path
	for _, points := range shape {
		if len(points) == 0 {
			continue
		}
		path.Move(points[0])
		for _, point := range points[1:] {
			path.Line(point)
		}
		path.Close()
	}
	d.canvas.SetColor(c)
	d.canvas.Fill(path)
}

// stroke draws a line in pieces. The PNG's rasterizer takes time in the square of the number of
// times that one path crosses a row of pixels, and a whole run crosses each hundreds of times.
func (d gonumDocument) stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA) {
	const segmentsPerPiece = 32
	for _, line := range lines {
		for first := 0; first < len(line)-1; first += segmentsPerPiece {
			piece := line[first:min(first+segmentsPerPiece+1, len(line))]
			d.canvas.StrokeLines(draw.LineStyle{Color: c, Width: width}, piece)
		}
	}
}

func (d gonumDocument) write(line string, at vg.Point, style text.Style) {
	const rise = 0.1 // of the line's height; gonum/plot would put digits just below the point
	style.YAlign += rise
	d.canvas.FillText(style, at, line)
}

// page is the surface of a saved picture.
type page struct{ document }

func (p page) box(r vg.Rectangle, c color.NRGBA) {
	corners := outline{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	p.fill([]outline{corners}, c)
}

func (p page) stamp(shape []outline, at []vg.Point, c color.NRGBA) {
	moved := make([]outline, len(shape))
	for _, centre := range at {
		for i, points := range shape {
			moved[i] = moved[i][:0]
			for _, point := range points {
				moved[i] = append(moved[i], centre.Add(point))
			}
		}
		p.fill(moved, c)
	}
}

// fade covers a rectangle with translucent grey.
func (p page) fade(r vg.Rectangle) { p.box(r, color.NRGBA{R: 0xee, G: 0xee, B: 0xee, A: 0xb0}) }
