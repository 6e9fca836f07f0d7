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
	foot := pageMargin + vg.Length(strings.Count(caption, "\n"))*cellHeight
	width, height := vg.Length(Page.W)*cellWidth+pageMargin, foot+vg.Length(Page.H)*cellHeight+1.5*pageMargin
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
		corner := vg.Point{X: pageMargin/2 + vg.Length(r.X)*cellWidth, Y: foot + vg.Length(Page.H-r.Y-r.H)*cellHeight}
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
			page.FillText(typeface("Mono", 10, Plain), top.Sub(vg.Point{Y: vg.Length(row+1) * cellHeight}), strings.NewReplacer(" ", "\u00a0", "★", "*").Replace(line.String()))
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
				drawChart(draw.Crop(within(r), 0, 0, 0, -cellHeight/2), f, k == 0)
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
	p.Legend.Padding, p.Legend.XOffs, p.Legend.YOffs = 3, -8, -4
	for i := range f.Layers {
		layer := painter{&f.Layers[i], x, y}
		if p.Add(layer); layer.Name != "" && withLegend {
			p.Legend.Add(layer.Name, layer)
		}
	}
	if f.Dim && f.DimBefore > x.Lo {
		p.Add(veil(f.DimBefore))
	}
	p.Add(legendBacking{})
	return p
}

// drawChart draws a figure, with the curves of its margins outside its top and right edges.
func drawChart(c draw.Canvas, f *Figure, withLegend bool) {
	const depth = 3 * cellHeight
	if f.Margins[0] != nil {
		c = draw.Crop(c, 0, -depth, 0, -depth)
	}
	p := chart(f, withLegend)
	p.Draw(c)
	data := p.DataCanvas(c)
	for edge, layers := range f.Margins {
		places := [2]Axis{f.X, f.Y}[edge].sound().spread(300)
		heights, tallest := evaluate(layers, places)
		for k := 0; k < len(layers) && tallest > 0; k++ {
			at := func(i int, height float64) vg.Point {
				along, out := float64(i)/float64(len(places)-1), 2+vg.Length(height/tallest)*(depth-4)
				return [2]vg.Point{{X: data.X(along), Y: data.Max.Y + out}, {X: data.Max.X + out, Y: data.Y(along)}}[edge]
			}
			var points []vg.Point
			for i, height := range heights[k] {
				points = append(points, at(i, min(height, tallest)))
			}
			if layers[k].Kind == Area {
				c.FillPolygon(paint(layers[k].Ink), append(points, at(len(places)-1, 0), at(0, 0)))
			} else {
				c.StrokeLines(draw.LineStyle{Color: paint(layers[k].Ink), Width: 1}, points)
			}
		}
	}
}

// veil fades all that lies left of an x.
type veil float64

// Plot implements gonum's Plotter.
func (v veil) Plot(c draw.Canvas, p *gonumplot.Plot) {
	c.Max.X = min(c.X(p.X.Norm(float64(v))), c.Max.X)
	c.SetColor(color.NRGBA{R: 0xee, G: 0xee, B: 0xee, A: 0xb0})
	c.Fill(c.Path())
}

// legendBacking keeps the data from showing through the legend's words.
type legendBacking struct{}

// Plot implements gonum's Plotter.
func (legendBacking) Plot(c draw.Canvas, p *gonumplot.Plot) {
	if size := p.Legend.Rectangle(c).Size(); size.Y > 0 {
		c.Min = c.Max.Sub(size).Add(vg.Point{X: p.Legend.XOffs, Y: p.Legend.YOffs}.Scale(1.5))
		c.SetColor(color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xd0})
		c.Fill(c.Path())
	}
}
