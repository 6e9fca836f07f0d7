package plot

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// painter is a layer as gonum/plot draws it.
type painter struct {
	*Layer
	x, y Axis
}

func (a Axis) spread(n int) []float64 { return floats.Span(make([]float64, n), a.Lo, a.Hi) }

func (l painter) stroke() draw.LineStyle {
	style := draw.LineStyle{Color: paint(l.Ink), Width: 1}
	if l.Kind == Curve {
		style.Width = 1.8
	}
	if l.Kind == Level || l.Kind == Post {
		style.Dashes = []vg.Length{4, 3}
	}
	return style
}

func (l painter) glyph() draw.GlyphStyle {
	style := draw.GlyphStyle{Color: paint(l.Ink), Radius: 3, Shape: draw.CircleGlyph{}}
	switch l.Mark {
	case 0:
		style.Radius = 0.9
	case '×', '✗':
		style.Shape, style.Radius = draw.CrossGlyph{}, 2.5
	case '○':
		style.Shape = draw.RingGlyph{}
	}
	return style
}

// Plot implements gonum's Plotter.
func (l painter) Plot(c draw.Canvas, p *gonumplot.Plot) {
	toX, toY := p.Transforms(&c)
	point := func(x, y float64) vg.Point {
		reachX, reachY := 100*(l.x.Hi-l.x.Lo), 100*(l.y.Hi-l.y.Lo)
		return vg.Point{X: toX(max(l.x.Lo-reachX, min(x, l.x.Hi+reachX))), Y: toY(max(l.y.Lo-reachY, min(y, l.y.Hi+reachY)))}
	}
	stroke := func(points ...vg.Point) { c.StrokeLines(l.stroke(), c.ClipLinesXY(points)...) }
	fill := func(points ...vg.Point) { c.FillPolygon(paint(l.Ink), c.ClipPolygonXY(points)) }
	xs, ys := l.X, l.Y
	if l.Func != nil {
		xs = l.x.spread(600)
		ys = l.Func(xs)
	}
	var run []vg.Point // since the last gap
	for i := range xs {
		switch x := xs[i]; {
		case l.Kind == Post:
			stroke(point(x, l.y.Lo), point(x, l.y.Hi))
		case i >= len(ys):
		case math.IsNaN(x+ys[i]) || l.Kind == Band && !(ys[i] <= l.Y2[i]):
			if l.Kind != Area && l.Kind != Band {
				stroke(run...)
				run = nil
			}
		case l.Kind == Dots || l.Kind == Marks:
			c.DrawGlyph(l.glyph(), point(x, ys[i]))
		case l.Kind == Whisker:
			stroke(point(x, ys[i]), point(x, l.Y2[i]))
		case l.Kind == Bars:
			left, right := x-max(l.Width, (l.x.Hi-l.x.Lo)/150)*0.45, x+max(l.Width, (l.x.Hi-l.x.Lo)/150)*0.45
			fill(point(left, 0), point(left, ys[i]), point(right, ys[i]), point(right, 0))
		case l.Kind == Band:
			run = append(slices.Insert(run, 0, point(x, l.Y2[i])), point(x, ys[i]))
		default:
			run = append(run, point(x, ys[i]))
		}
	}
	switch l.Kind {
	case Area:
		fill(append(run, point(l.x.Hi, 0), point(l.x.Lo, 0))...)
	case Band:
		fill(run...)
		stroke(run...)
	case Level:
		for _, y := range ys {
			stroke(point(l.x.Lo, y), point(l.x.Hi, y))
		}
	case Heat:
		c.DrawImage(c.Rectangle, l.shading())
	default:
		stroke(run...)
	}
}

func (l painter) shading() image.Image {
	const size = 400
	var tints [inks]color.Color
	for ink := firstShade; ink < inks; ink++ {
		tints[ink] = paint(ink)
	}
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for row, y := range l.y.spread(size) {
		for column, x := range l.x.spread(size) {
			if ink := shade(l.Field(x, y)); ink != Plain {
				img.Set(column, size-1-row, tints[ink])
			}
		}
	}
	return img
}

// Thumbnail implements gonum's Thumbnailer.
func (l painter) Thumbnail(c *draw.Canvas) {
	switch l.Kind {
	case Area, Band, Heat, Bars:
		c.SetColor(paint(l.Ink))
		c.Fill(c.Path())
	case Marks, Dots:
		c.DrawGlyph(l.glyph(), c.Center())
	default:
		c.StrokeLine2(l.stroke(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
	}
}
