package plot

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"strings"

	"github.com/charmbracelet/colorprofile"
	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Page is the rectangle of cells in which a picture's panels must be laid out.
var Page = Rect{W: 130, H: 32}

// Sizes in a picture, in points.
const (
	cellWidth  vg.Length = 6.5
	cellHeight vg.Length = 12.5
	pageMargin           = 2 * cellHeight

	titleFontSize   = 14
	headingFontSize = 11
	textFontSize    = 10
)

const pngDotsPerInch = 144

// pictureTheme has the colours for a white page.
var pictureTheme = &Theme{Profile: colorprofile.TrueColor}

// pictureColor returns an ink's colour in a picture. Inks with none of their own are nearly black.
func pictureColor(ink Ink) color.Color {
	if c := pictureTheme.Color(ink); c != nil {
		return c
	}
	return color.Gray{Y: 0x22}
}

func textStyle(variant font.Variant, size vg.Length, ink Ink) text.Style {
	return text.Style{
		Color:   pictureColor(ink),
		Font:    font.Font{Typeface: "Liberation", Variant: variant, Size: size},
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
	surface := newSurface(format, width, height)

	page := picture{Canvas: draw.New(surface), captionHeight: captionHeight}
	page.SetColor(color.White)
	page.Fill(page.Path())
	titleAt := vg.Point{X: pageMargin, Y: height - pageMargin}
	page.FillText(textStyle("Sans", titleFontSize, Plain), titleAt, title)
	captionAt := vg.Point{X: pageMargin, Y: pageMargin / 3}
	page.FillText(textStyle("Sans", textFontSize, Faint), captionAt, caption)
	for i := range panels {
		page.drawText(&panels[i])
		page.drawFigures(&panels[i])
	}
	_, err := surface.WriteTo(w)
	return err
}

func newSurface(format string, width, height vg.Length) vg.CanvasWriterTo {
	if format == "png" {
		pixels := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDotsPerInch))
		return vgimg.PngCanvas{Canvas: pixels}
	}
	return vgsvg.New(width, height)
}

// picture is a page that is being drawn. Its origin is at the bottom left.
type picture struct {
	draw.Canvas
	captionHeight vg.Length
}

// region returns the part of the picture that stands for a rectangle of cells.
func (pic picture) region(r Rect) draw.Canvas {
	const gapColumns = 2 // between panels that are side by side
	corner := vg.Point{
		X: pageMargin/2 + vg.Length(r.X)*cellWidth,
		Y: pic.captionHeight + vg.Length(Page.H-r.Y-r.H)*cellHeight,
	}
	size := vg.Point{X: vg.Length(r.W-gapColumns) * cellWidth, Y: vg.Length(r.H) * cellHeight}
	region := pic.Canvas
	region.Rectangle = vg.Rectangle{Min: corner, Max: corner.Add(size)}
	return region
}

// pictureText keeps SVG viewers from collapsing runs of spaces, and replaces a glyph that the
// font lacks.
var pictureText = strings.NewReplacer(" ", "\u00a0", "★", "*")

// drawText writes a panel's heading and its lines of text.
func (pic picture) drawText(p *Panel) {
	heading := p.Title
	if note := cmp.Or(p.Empty, p.Note); note != "" {
		heading += "  (" + note + ")"
	}
	region := pic.region(p.Rect)
	headingAt := vg.Point{X: region.Min.X + pageMargin/2, Y: region.Max.Y - cellHeight}
	pic.FillText(textStyle("Sans", headingFontSize, Plain), headingAt, heading)

	for i, line := range p.Lines {
		lineAt := headingAt.Sub(vg.Point{Y: vg.Length(i+1) * cellHeight})
		style := textStyle("Mono", textFontSize, Plain)
		pic.FillText(style, lineAt, pictureText.Replace(line.String()))
	}
}

// drawFigures draws a panel's figures in the rows that they would have on a screen. Only the first
// has a legend.
func (pic picture) drawFigures(p *Panel) {
	if p.Empty != "" {
		return
	}
	for i, layout := range p.layOut() {
		// A chart places its own axes and margins, so it is given their rows too.
		figure := &p.Figures[i]
		cells := Rect{X: p.X, Y: layout.Y, W: p.W, H: layout.H + figure.axisRows()}
		if figure.Margins[topMargin] != nil {
			cells.Y -= topMarginRows
			cells.H += topMarginRows
		}
		region := draw.Crop(pic.region(cells), 0, 0, 0, -cellHeight/2)
		drawChart(region, figure, i == 0)
	}
}
