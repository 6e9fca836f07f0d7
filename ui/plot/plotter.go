package plot

import (
	"image"
	"image/color"
	"math"
	"slices"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// layerPlotter lets gonum/plot draw a layer and its symbol in the legend.
type layerPlotter struct {
	*Layer
	x, y Axis
}

// Plot implements gonum's Plotter.
func (l layerPlotter) Plot(c draw.Canvas, chart *gonumplot.Plot) {
	p := painter{layerPlotter: l, canvas: c}
	p.toX, p.toY = chart.Transforms(&c)
	p.paint()
}

// Thumbnail implements gonum's Thumbnailer.
func (l layerPlotter) Thumbnail(c *draw.Canvas) {
	switch l.Kind {
	case Fill, Band, Heat, Bars:
		c.SetColor(pictureColor(l.Ink))
		c.Fill(c.Path())
	case Marks, Dots:
		c.DrawGlyph(l.glyphStyle(), c.Center())
	default:
		c.StrokeLine2(l.lineStyle(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
	}
}

func (l layerPlotter) lineStyle() draw.LineStyle {
	style := draw.LineStyle{Color: pictureColor(l.Ink), Width: 1}
	switch l.Kind {
	case Curve:
		style.Width = 1.8
	case Level, Post:
		style.Dashes = []vg.Length{4, 3}
	}
	return style
}

func (l layerPlotter) glyphStyle() draw.GlyphStyle {
	style := draw.GlyphStyle{Color: pictureColor(l.Ink), Radius: 3, Shape: draw.CircleGlyph{}}
	switch l.Mark {
	case 0: // a layer of Dots
		style.Radius = 0.9
	case '×', '✗':
		style.Shape = draw.CrossGlyph{}
		style.Radius = 2.5
	case '○':
		style.Shape = draw.RingGlyph{}
	}
	return style
}

// painter draws one layer in a chart.
type painter struct {
	layerPlotter
	canvas   draw.Canvas
	toX, toY func(float64) vg.Length // from data values to places in the picture
}

func (p *painter) paint() {
	const curveSamples = 600
	xs, ys := p.X, p.Y
	if p.Func != nil {
		xs = p.x.evenlySpaced(curveSamples)
		ys = p.Func(xs)
	}
	switch p.Kind {
	case Curve, Series, Path:
		p.paintLine(xs, ys)
	case Fill:
		p.paintFill(xs, ys)
	case Band:
		p.paintBand()
	case Bars, Dots, Marks, Whisker:
		for i, x := range p.X {
			if !isGap(x, p.Y[i]) {
				p.paintItem(i)
			}
		}
	case Level:
		for _, y := range p.Y {
			p.stroke(p.point(p.x.Lo, y), p.point(p.x.Hi, y))
		}
	case Post:
		for _, x := range p.X {
			p.stroke(p.point(x, p.y.Lo), p.point(x, p.y.Hi))
		}
	case Heat:
		p.canvas.DrawImage(p.canvas.Rectangle, p.heatImage())
	}
}

// isGap reports whether a point cannot be placed: a coordinate is NaN, or the two are infinities
// of opposite sign.
func isGap(x, y float64) bool { return math.IsNaN(x + y) }

// point returns the place of a data point. One that is very far outside the chart is brought
// nearer, so that lines to it can be clipped without overflow.
func (p *painter) point(x, y float64) vg.Point {
	bringNear := func(value float64, axis Axis) float64 {
		reach := 100 * (axis.Hi - axis.Lo)
		return clamp(value, axis.Lo-reach, axis.Hi+reach)
	}
	return vg.Point{X: p.toX(bringNear(x, p.x)), Y: p.toY(bringNear(y, p.y))}
}

func (p *painter) stroke(points ...vg.Point) {
	p.canvas.StrokeLines(p.lineStyle(), p.canvas.ClipLinesXY(points)...)
}

func (p *painter) fill(points ...vg.Point) {
	p.canvas.FillPolygon(pictureColor(p.Ink), p.canvas.ClipPolygonXY(points))
}

// paintLine joins the points, and breaks the line at each gap.
func (p *painter) paintLine(xs, ys []float64) {
	var unbroken []vg.Point
	for i, x := range xs {
		if isGap(x, ys[i]) {
			p.stroke(unbroken...)
			unbroken = nil
			continue
		}
		unbroken = append(unbroken, p.point(x, ys[i]))
	}
	p.stroke(unbroken...)
}

func (p *painter) paintFill(xs, ys []float64) {
	var outline []vg.Point
	for i, x := range xs {
		if !isGap(x, ys[i]) {
			outline = append(outline, p.point(x, ys[i]))
		}
	}
	outline = append(outline, p.point(p.x.Hi, 0), p.point(p.x.Lo, 0))
	p.fill(outline...)
}

func (p *painter) paintBand() {
	var upper, lower []vg.Point
	for i := range p.Y { // X may have one more value, for the end of the last step
		if x := p.X[i]; !isGap(x, p.Y[i]) && p.bandHas(i) {
			upper = append(upper, p.point(x, p.Y2[i]))
			lower = append(lower, p.point(x, p.Y[i]))
		}
	}
	// The outline runs leftward along the top, and then rightward along the bottom.
	slices.Reverse(upper)
	outline := slices.Concat(upper, lower)
	p.fill(outline...)
	p.stroke(outline...)
}

// paintItem draws the layer's i'th bar, whisker, dot or mark.
func (p *painter) paintItem(i int) {
	x, y := p.X[i], p.Y[i]
	switch p.Kind {
	case Bars:
		thinnest := (p.x.Hi - p.x.Lo) / 150
		halfWidth := max(p.Width, thinnest) * 0.45 // under a half, to leave gaps between bars
		left, right := x-halfWidth, x+halfWidth
		p.fill(p.point(left, 0), p.point(left, y), p.point(right, y), p.point(right, 0))
	case Whisker:
		p.stroke(p.point(x, y), p.point(x, p.Y2[i]))
	default:
		p.canvas.DrawGlyph(p.glyphStyle(), p.point(x, y))
	}
}

// heatImage returns the layer's field as an image that covers the chart.
func (p *painter) heatImage() image.Image {
	const pixels = 400 // along each side
	var colors [inkCount]color.Color
	for ink := firstShade; ink < inkCount; ink++ {
		colors[ink] = pictureColor(ink)
	}
	img := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	xs := p.x.evenlySpaced(pixels)
	for row, y := range p.y.evenlySpaced(pixels) {
		for column, x := range xs {
			if ink := shade(p.Field(x, y)); ink != Plain {
				img.Set(column, pixels-1-row, colors[ink])
			}
		}
	}
	return img
}
