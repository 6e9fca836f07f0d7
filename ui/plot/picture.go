package plot

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Page is the rectangle of cells in which a picture's panels must be laid out.
var Page = Rect{W: 130, H: 36}

// PageResolution is how much data a picture can show.
var PageResolution = pixelResolution

// Sizes in a picture, in points.
const (
	cellWidth  vg.Length = 6.5
	cellHeight vg.Length = 12.5
	pageMargin           = 2 * cellHeight

	titleFontSize   = 14
	headingFontSize = 11
	textFontSize    = 10
	labelFontSize   = 9
)

const pngDotsPerInch = 144

var pageMedium = medium{smooth: true, cellShape: float64(cellHeight / cellWidth), namesAxes: true}

func textStyle(variant font.Variant, size vg.Length, ink Ink) text.Style {
	const dark = false
	return text.Style{
		Color:   smoothColor(ink, dark),
		Font:    font.Font{Typeface: "Liberation", Variant: variant, Size: size},
		YAlign:  text.YCenter,
		Handler: gonumplot.DefaultTextHandler,
	}
}

// PictureFormat returns the format that a file's name asks for: "png" or "svg".
func PictureFormat(path string) (string, error) {
	for _, format := range []string{"png", "svg"} {
		if strings.HasSuffix(strings.ToLower(path), "."+format) {
			return format, nil
		}
	}
	return "", fmt.Errorf("a picture's name must end in .png or .svg, unlike %q", path)
}

// WritePicture draws panels that were laid out in Page, with a title above them and a caption
// below. The format is "png" or "svg".
func WritePicture(w io.Writer, format, title, caption string, panels []Panel) error {
	captionHeight := pageMargin + vg.Length(strings.Count(caption, "\n"))*cellHeight
	width := vg.Length(Page.W)*cellWidth + pageMargin
	height := captionHeight + vg.Length(Page.H)*cellHeight + 1.5*pageMargin
	file := newSurface(format, width, height)
	canvas := draw.New(file)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	titleAt := vg.Point{X: pageMargin, Y: height - pageMargin*3/4}
	canvas.FillText(textStyle("Sans", titleFontSize, Plain), titleAt, title)
	captionAt := vg.Point{X: pageMargin, Y: captionHeight * 0.6}
	canvas.FillText(textStyle("Sans", textFontSize, Faint), captionAt, caption)

	canvas.Translate(vg.Point{X: pageMargin / 2, Y: height - 1.5*pageMargin})
	pic := picture{canvas: canvas, sheet: sheet{
		surface:  page{canvas},
		cell:     vg.Point{X: cellWidth, Y: cellHeight},
		pixel:    vg.Inch / pngDotsPerInch,
		unit:     0.7,
		contours: new(contourCache),
	}}
	for _, panel := range panels {
		pic.drawPanel(panel)
	}
	_, err := file.WriteTo(w)
	return err
}

func newSurface(format string, width, height vg.Length) vg.CanvasWriterTo {
	if format == "png" {
		pixels := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDotsPerInch))
		return vgimg.PngCanvas{Canvas: pixels}
	}
	return vgsvg.New(width, height)
}

// picture is a page that is being drawn.
type picture struct {
	sheet
	canvas draw.Canvas
}

// leftOf returns the middle of a cell's left edge.
func (pic *picture) leftOf(column, row int) vg.Point {
	corner := pic.rectangle(Rect{X: column, Y: row, H: 1}).Min
	return corner.Add(vg.Point{Y: cellHeight / 2})
}

// pictureText keeps SVG viewers from collapsing runs of spaces, and replaces a glyph that the
// font lacks.
var pictureText = strings.NewReplacer(" ", "\u00a0", "★", "*")

// drawPanel draws a panel's heading, then its legend on rows of its own, and then the rest.
func (pic *picture) drawPanel(p Panel) {
	heading := p.Title
	if note := cmp.Or(p.Empty, p.Note); note != "" {
		heading += "  (" + note + ")"
	}
	left := p.Inside().X
	pic.canvas.FillText(textStyle("Sans", headingFontSize, Plain), pic.leftOf(left, p.Y), heading)
	if p.Empty != "" {
		return
	}
	for i, line := range p.Lines {
		style := textStyle("Mono", textFontSize, Plain)
		pic.canvas.FillText(style, pic.leftOf(left, p.Y+1+i), pictureText.Replace(line.String()))
	}
	_, p.Rect = p.Top(pic.drawLegend(&p))
	for _, figure := range p.layOut(pageMedium) {
		pic.paint(&figure)
		if figure.role != margin {
			pic.drawLabels(&figure)
		}
	}
}

// drawLegend lists the named layers under the heading, and returns the number of rows that it took.
// That is at least one, so that panels side by side have their figures level.
func (pic *picture) drawLegend(p *Panel) (rows int) {
	const sampleWidth, gap = 2 * cellWidth, 2 * cellWidth
	style := textStyle("Sans", labelFontSize, Faint)
	inside := pic.rectangle(p.Inside())
	at := pic.leftOf(p.Inside().X, p.Y+1)
	rows = 1
	for _, layer := range p.namedLayers() {
		width := sampleWidth + cellWidth/2 + style.Width(layer.Name)
		if at.X+width > inside.Max.X && at.X > inside.Min.X {
			rows++
			at = pic.leftOf(p.Inside().X, p.Y+rows)
		}
		pic.drawSample(layer, at, at.Add(vg.Point{X: sampleWidth}))
		pic.canvas.FillText(style, at.Add(vg.Point{X: sampleWidth + cellWidth/2}), layer.Name)
		at.X += width + gap
	}
	return rows
}

// drawSample draws what stands for a layer in the legend, between two points.
func (pic *picture) drawSample(l *Layer, left, right vg.Point) {
	switch l.Kind {
	case Marks, Crowd, Pins, Rug, Dots:
		centre := left.Add(right).Scale(0.5)
		pic.stamp(symbol(l.Mark, pic.unit), []vg.Point{centre}, pic.color(l.Ink, 1))
	case Dashed:
		pic.stroke(pic.dashesOf([]vg.Point{left, right}), 2*pic.unit, pic.color(l.Ink, 1))
	case Fill, Shade, Band, Bars, Pile, Heat:
		half := vg.Point{Y: cellHeight / 4}
		pic.box(between(left.Sub(half), right.Add(half)), pic.color(l.Ink, swatchOpacity(l)))
	default:
		pic.stroke([][]vg.Point{{left, right}}, 2*pic.unit, pic.color(l.Ink, 1))
	}
}

// drawLabels writes the labels of a figure's ticks, and the names of its axes.
func (pic *picture) drawLabels(f *placed) {
	plot := pic.rectangle(f.Rect)
	centre := plot.Min.Add(plot.Max).Scale(0.5)
	write := func(s Span, at vg.Point, align text.XAlignment, rotation float64) {
		if s.Text != "" {
			style := textStyle("Sans", labelFontSize, s.Ink)
			style.XAlign = align
			style.Rotation = rotation
			pic.canvas.FillText(style, at, s.Text)
		}
	}
	labelsEnd := plot.Min.X - cellWidth/2
	for _, tick := range f.yTicks {
		y := plot.Min.Y + vg.Length(f.up.position(tick.Value)+0.5)*cellHeight
		write(Span{Text: tick.Label, Ink: Faint}, vg.Point{X: labelsEnd, Y: y}, text.XRight, 0)
	}
	for _, tick := range f.xTicks() {
		x := plot.Min.X + vg.Length(f.across.position(tick.Value)+0.5)*cellWidth
		below := vg.Point{X: x, Y: plot.Min.Y - cellHeight/4}
		write(Span{Text: tick.Label, Ink: Faint}, below, text.XCenter, 0)
	}
	write(f.Label, vg.Point{X: labelsEnd, Y: centre.Y}, text.XRight, 0)
	if !f.up.Hidden {
		beside := vg.Point{X: pic.leftOf(f.labelsFrom-1, 0).X, Y: centre.Y}
		write(Span{Text: f.up.Name}, beside, text.XCenter, math.Pi/2)
	}
	if !f.across.Hidden {
		below := vg.Point{X: centre.X, Y: plot.Min.Y - cellHeight*5/4}
		write(Span{Text: f.across.Name}, below, text.XCenter, 0)
	}
}
