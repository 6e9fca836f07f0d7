package plot

import (
	"encoding/binary"
	"image"
	"image/color"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// FilmFormat is that of a picture that is one frame of many.
const FilmFormat = "gif"

// filmDotsPerInch makes a frame of the usual size just over 1,000 pixels wide.
const filmDotsPerInch = 90

// Camera paints pictures as the frames of a film. It paints on the screen's raster, which is many
// times quicker than a PNG's canvas, and keeps letters and contours from one frame to the next.
type Camera struct {
	raster   raster
	contours contourCache
	faces    map[font.Font]xfont.Face
	lettered map[lettering]*image.Alpha
}

// lettering is a line of text in a font, upright or turned to read upwards.
type lettering struct {
	line     string
	font     font.Font
	isTurned bool
}

const pixelsPerPoint = filmDotsPerInch / vg.Inch

// FrameSize returns that of a picture's frame, in pixels.
func (p *Picture) FrameSize() image.Point {
	size := p.pageSize().Scale(pixelsPerPoint)
	return image.Pt(wholeOf(size.X), wholeOf(size.Y))
}

// Shoot paints a picture, as an opaque image of its own.
func (c *Camera) Shoot(p *Picture) *image.RGBA {
	size := p.FrameSize()
	top := wholeOf(p.top() * pixelsPerPoint)
	c.raster.reset(image.Rectangle{Max: size}.Sub(image.Pt(0, top)))
	c.contours.screen = &c.raster
	c.contours.nextFrame()

	inPixels := sheet{
		surface:  &c.raster,
		cell:     vg.Point{X: cellWidth, Y: cellHeight}.Scale(pixelsPerPoint),
		pixel:    1,
		unit:     1,
		contours: &c.contours,
	}
	inPoints := pageSheet(enlarged{&c.raster}, filmDotsPerInch)
	p.draw(&picture{sheet: inPoints, figures: &inPixels, letterer: c, forPrint: p.ForPrint})

	frame := image.NewRGBA(image.Rectangle{Max: size})
	white := packed(color.White)
	for i := 0; i < len(frame.Pix); i += 4 {
		pixel := white
		if painted := binary.LittleEndian.Uint32(c.raster.Pix[i:]); painted != 0 {
			pixel = over(painted, white)
		}
		binary.LittleEndian.PutUint32(frame.Pix[i:], pixel)
	}
	return frame
}

// enlarged is a raster that takes its lengths in points.
type enlarged struct{ *raster }

func (e enlarged) fill(shape []outline, c color.NRGBA) {
	e.raster.fill(scaled(shape, pixelsPerPoint), c)
}

func (e enlarged) stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA) {
	e.raster.stroke(scaled(lines, pixelsPerPoint), width*pixelsPerPoint, c)
}

func (e enlarged) box(r vg.Rectangle, c color.NRGBA) { e.raster.box(inFramePixels(r), c) }

func (e enlarged) stamp(shape []outline, at []vg.Point, c color.NRGBA) {
	e.raster.stamp(scaled(shape, pixelsPerPoint), scaled([]outline{at}, pixelsPerPoint)[0], c)
}

func (e enlarged) fade(r vg.Rectangle) { e.raster.fade(inFramePixels(r)) }

func inFramePixels(r vg.Rectangle) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Scale(pixelsPerPoint), Max: r.Max.Scale(pixelsPerPoint)}
}

// write implements letterer.
func (c *Camera) write(line string, at vg.Point, style text.Style) {
	const (
		levels = 15   // of a letter's edge
		drop   = 0.35 // of the baseline below the middle of a line, in sizes of the font
	)
	isTurned := style.Rotation != 0
	mask := c.maskOf(lettering{line: line, font: style.Font, isTurned: isTurned})
	start := vg.Point{X: style.Width(line) * vg.Length(style.XAlign), Y: -drop * style.Font.Size}
	at = at.Add(turned(start, style.Rotation)).Scale(pixelsPerPoint)
	ink, _ := color.NRGBAModel.Convert(style.Color).(color.NRGBA)
	c.raster.blend(mask, image.Pt(wholeOf(at.X), wholeOf(-at.Y)), shadesOf(ink, levels))
}

// maskOf returns the pixels of a line of text, whose baseline starts at the origin.
func (c *Camera) maskOf(l lettering) *image.Alpha {
	const mostKept = 1000
	if mask := c.lettered[l]; mask != nil {
		return mask
	}
	if len(c.lettered) == 0 || len(c.lettered) > mostKept {
		c.lettered = map[lettering]*image.Alpha{}
		c.faces = map[font.Font]xfont.Face{}
	}
	if c.faces[l.font] == nil {
		face := font.DefaultCache.Lookup(l.font, l.font.Size)
		c.faces[l.font] = face.FontFace(filmDotsPerInch)
	}
	pen := xfont.Drawer{Src: image.Opaque, Face: c.faces[l.font]}
	bounds, _ := pen.BoundString(l.line)
	mask := image.NewAlpha(roundedOut(bounds))
	pen.Dst = mask
	pen.DrawString(l.line)
	if l.isTurned {
		mask = turnedLeft(mask)
	}
	c.lettered[l] = mask
	return mask
}

func roundedOut(r fixed.Rectangle26_6) image.Rectangle {
	return image.Rect(r.Min.X.Floor(), r.Min.Y.Floor(), r.Max.X.Ceil(), r.Max.Y.Ceil())
}

// turnedLeft returns a mask that has been given a quarter turn about the origin.
func turnedLeft(mask *image.Alpha) *image.Alpha {
	r := mask.Rect
	upright := image.NewAlpha(image.Rect(r.Min.Y, -r.Max.X, r.Max.Y, -r.Min.X))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			upright.SetAlpha(y, -x-1, mask.AlphaAt(x, y))
		}
	}
	return upright
}
