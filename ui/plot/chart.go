package plot

import (
	"cmp"
	"image/color"

	"gonum.org/v1/gonum/floats"
	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// marginDepth is how far a figure's margins reach out from its edges, in a picture.
const marginDepth = 3 * cellHeight

// drawChart draws a figure in a picture, with its margins outside its top and right edges.
func drawChart(c draw.Canvas, f *Figure, withLegend bool) {
	if f.Margins[topMargin] != nil {
		c = draw.Crop(c, 0, -marginDepth, 0, -marginDepth)
	}
	chart := newChart(f, withLegend)
	chart.Draw(c)

	data := chart.DataCanvas(c)
	above := func(along float64, out vg.Length) vg.Point {
		return vg.Point{X: data.X(along), Y: data.Max.Y + out}
	}
	beside := func(along float64, out vg.Length) vg.Point {
		return vg.Point{X: data.Max.X + out, Y: data.Y(along)}
	}
	drawChartMargin(c, f.Margins[topMargin], f.X, above)
	drawChartMargin(c, f.Margins[rightMargin], f.Y, beside)
}

// edgePoint returns the point that is a share of the way along one edge of a chart, and a distance
// out from it.
type edgePoint func(along float64, out vg.Length) vg.Point

// drawChartMargin draws functions along the edge that has the given axis, all to one scale.
func drawChartMargin(c draw.Canvas, layers []Layer, axis Axis, edge edgePoint) {
	const (
		samples = 300
		padding = 2 // points, below the curves and above them
	)
	heights, tallest := evaluate(layers, axis.drawable().evenlySpaced(samples))
	if tallest == 0 {
		return
	}
	point := func(sample int, height float64) vg.Point {
		along := float64(sample) / (samples - 1)
		return edge(along, padding+vg.Length(height/tallest)*(marginDepth-2*padding))
	}
	for i, layer := range layers {
		var outline []vg.Point
		for sample, height := range heights[i] {
			outline = append(outline, point(sample, min(height, tallest)))
		}
		if layer.Kind == Fill {
			outline = append(outline, point(samples-1, 0), point(0, 0))
			c.FillPolygon(pictureColor(layer.Ink), outline)
		} else {
			c.StrokeLines(draw.LineStyle{Color: pictureColor(layer.Ink), Width: 1}, outline)
		}
	}
}

// evenlySpaced returns n values from one end of the axis to the other.
func (a Axis) evenlySpaced(n int) []float64 { return floats.Span(make([]float64, n), a.Lo, a.Hi) }

// newChart describes a figure to gonum/plot.
func newChart(f *Figure, withLegend bool) *gonumplot.Plot {
	// Ticks are chosen as they would be for axes that are this many columns long.
	const xColumns, yColumns = 70, 45

	chart := gonumplot.New()
	x, y := f.X.drawable(), f.Y.drawable()
	setChartAxis(&chart.X, x, xColumns)
	setChartAxis(&chart.Y, y, yColumns)
	chart.Y.Label.Text = cmp.Or(f.Label, y.Name)

	chart.Legend.Top = true
	chart.Legend.TextStyle.Font.Variant = "Sans"
	chart.Legend.TextStyle.Font.Size = textFontSize
	chart.Legend.Padding = 3
	chart.Legend.XOffs = -8
	chart.Legend.YOffs = -4

	for i := range f.Layers {
		plotter := layerPlotter{Layer: &f.Layers[i], x: x, y: y}
		chart.Add(plotter)
		if withLegend && plotter.Name != "" {
			chart.Legend.Add(plotter.Name, plotter)
		}
	}
	if f.Dim && f.DimBefore > x.Lo {
		chart.Add(dimmer{before: f.DimBefore})
	}
	chart.Add(legendBackground{})
	return chart
}

func setChartAxis(chartAxis *gonumplot.Axis, axis Axis, columns int) {
	ticks := gonumplot.ConstantTicks{}
	if !axis.Hidden {
		for _, tick := range axis.ticksAcross(columns) {
			ticks = append(ticks, gonumplot.Tick{Value: tick.Value, Label: tick.Label})
		}
	}
	chartAxis.Min = axis.Lo
	chartAxis.Max = axis.Hi
	chartAxis.Padding = 0
	chartAxis.Color = pictureColor(Faint)
	chartAxis.Tick.Marker = ticks
	chartAxis.Tick.Color = pictureColor(Faint)
	chartAxis.Tick.Label.Font.Variant = "Sans"
	chartAxis.Label.Text = axis.Name
	chartAxis.Label.TextStyle.Font.Variant = "Sans"
	chartAxis.Label.TextStyle.Font.Size = textFontSize
}

// dimmer covers everything to the left of an x with translucent grey.
type dimmer struct{ before float64 }

// Plot implements gonum's Plotter.
func (d dimmer) Plot(c draw.Canvas, chart *gonumplot.Plot) {
	c.Max.X = min(c.X(chart.X.Norm(d.before)), c.Max.X)
	c.SetColor(color.NRGBA{R: 0xee, G: 0xee, B: 0xee, A: 0xb0})
	c.Fill(c.Path())
}

// legendBackground puts translucent white behind the legend, so that it can be read over the data.
type legendBackground struct{}

// Plot implements gonum's Plotter.
func (legendBackground) Plot(c draw.Canvas, chart *gonumplot.Plot) {
	size := chart.Legend.Rectangle(c).Size()
	if size.Y > 0 {
		offset := vg.Point{X: chart.Legend.XOffs, Y: chart.Legend.YOffs}
		c.Min = c.Max.Sub(size).Add(offset.Scale(1.5))
		c.SetColor(color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xd0})
		c.Fill(c.Path())
	}
}
