package plot

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"math"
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

// Page is the area of cells for which a picture's panels are laid out.
var Page = Rect{W: 130, H: 32}

const (
	cellWidth, cellHeight = vg.Length(6.5), vg.Length(12.5)
	pageMargin            = 2 * cellHeight
)

var paper = &Theme{Profile: colorprofile.TrueColor}

func paint(ink Ink) color.Color { return cmp.Or[color.Color](paper.Color(ink), color.Gray{Y: 0x22}) }

func typeface(variant font.Variant, size vg.Length, ink Ink) text.Style {
	return text.Style{Color: paint(ink), Font: font.Font{Typeface: "Liberation", Variant: variant, Size: size}, Handler: gonumplot.DefaultTextHandler}
}

// PictureFormat returns the format that a file's name asks for.
func PictureFormat(path string) (string, error) {
	for _, format := range []string{"png", "svg"} {
		if strings.HasSuffix(strings.ToLower(path), "."+format) {
			return format, nil
		}
	}
	return "", fmt.Errorf("a picture's name must end in .png or .svg, unlike %q", path)
}

// WritePicture draws panels that were laid out for Page, between a title and a caption, as png or svg.
func WritePicture(w io.Writer, format, title, caption string, panels []Panel) error {
	width, height := vg.Length(Page.W)*cellWidth+pageMargin, vg.Length(Page.H)*cellHeight+2.5*pageMargin
	var surface vg.CanvasWriterTo = vgsvg.New(width, height)
	if format == "png" {
		surface = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(144))}
	}
	page := draw.New(surface)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page.FillText(typeface("Sans", 14, Plain), vg.Point{X: pageMargin, Y: height - pageMargin}, title)
	page.FillText(typeface("Sans", 10, Faint), vg.Point{X: pageMargin, Y: pageMargin / 3}, caption)
	within := func(r Rect) draw.Canvas {
		corner := vg.Point{X: pageMargin/2 + vg.Length(r.X)*cellWidth, Y: pageMargin + vg.Length(Page.H-r.Y-r.H)*cellHeight}
		size := vg.Point{X: vg.Length(r.W-2) * cellWidth, Y: vg.Length(r.H) * cellHeight}
		return draw.Canvas{Canvas: page.Canvas, Rectangle: vg.Rectangle{Min: corner, Max: corner.Add(size)}}
	}
	for i := range panels {
		p := &panels[i]
		heading := p.Title
		if note := cmp.Or(p.Empty, p.Note); note != "" {
			heading += "  (" + note + ")"
		}
		whole := within(p.Rect)
		top := vg.Point{X: whole.Min.X + pageMargin/2, Y: whole.Max.Y - cellHeight}
		page.FillText(typeface("Sans", 11, Plain), top, heading)
		for row, line := range p.Lines {
			page.FillText(typeface("Mono", 10, Plain), top.Sub(vg.Point{Y: vg.Length(row+1) * cellHeight}), strings.ReplaceAll(line.String(), " ", "\u00a0"))
		}
		for k, a := range p.areas() {
			f, r := &p.Figures[k], Rect{p.X, a.Y, p.W, a.H}
			if f.Margins[0] != nil {
				r.Y, r.H = r.Y-marginRows, r.H+marginRows
			}
			if !f.X.Hidden {
				r.H += axisRows
			}
			if p.Empty == "" {
				chart(f, k == 0).Draw(draw.Crop(within(r), 0, 0, 0, -cellHeight/2))
			}
		}
	}
	_, err := surface.WriteTo(w)
	return err
}

func chart(f *Figure, withLegend bool) *gonumplot.Plot {
	p := gonumplot.New()
	x, y := f.X.sound(), f.Y.sound()
	for axis, from := range map[*gonumplot.Axis]Axis{&p.X: x, &p.Y: y} {
		ticks := gonumplot.ConstantTicks{}
		for _, tick := range from.across(map[bool]int{true: 70, false: 45}[axis == &p.X]) {
			if !from.Hidden {
				ticks = append(ticks, gonumplot.Tick{Value: tick.Value, Label: tick.Label})
			}
		}
		axis.Min, axis.Max, axis.Padding, axis.Tick.Marker, axis.Label.Text = from.Lo, from.Hi, 0, ticks, from.Name
		axis.Color, axis.Tick.Color = paint(Faint), paint(Faint)
		axis.Tick.Label.Font.Variant, axis.Label.TextStyle.Font.Variant, axis.Label.TextStyle.Font.Size = "Sans", "Sans", 10
	}
	p.Y.Label.Text = cmp.Or(f.Label, p.Y.Label.Text)
	p.Legend.Top, p.Legend.TextStyle.Font.Variant, p.Legend.TextStyle.Font.Size = true, "Sans", 10
	for i := range f.Layers {
		layer := painter{&f.Layers[i], x, y}
		if p.Add(layer); layer.Name != "" && withLegend {
			p.Legend.Add(layer.Name, layer)
		}
	}
	for edge, layers := range f.Margins {
		for _, l := range layers {
			p.Add(painter{alongEdge(l, edge, x, y), x, y})
		}
	}
	if f.Dim && f.DimBefore > x.Lo {
		p.Add(painter{&Layer{Kind: Post, Ink: Faint, X: []float64{f.DimBefore}}, x, y})
	}
	return p
}

// alongEdge turns a margin's curve into a path that hangs from the top or the right edge.
func alongEdge(l Layer, edge int, x, y Axis) *Layer {
	along, away := x, y
	if edge == 1 {
		along, away = y, x
	}
	places := along.spread(200)
	heights := l.Func(places)
	for i, density := range heights {
		heights[i] = away.Hi - (away.Hi-away.Lo)*math.Min(density*(along.Hi-along.Lo)/25, 0.3)
	}
	path := &Layer{Kind: Path, Ink: l.Ink, X: places, Y: heights}
	if edge == 1 {
		path.X, path.Y = heights, places
	}
	return path
}
