package plot

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// tickLength is that of the ticks on an x axis, in units.
const tickLength = 3

// painter paints one figure as smooth shapes, on the terminal's pixels or on a page.
type painter struct {
	*placed
	*sheet
	origin vg.Point    // the centre of the bottom left cell
	step   vg.Point    // from one cell's centre to the next
	clip   draw.Canvas // only its rectangle is set
}

func (s *sheet) paint(figure *placed) {
	if figure.List != nil {
		s.paintItems(figure)
		return
	}
	cells := s.rectangle(figure.Rect)
	p := painter{placed: figure, sheet: s, step: s.cell}
	p.origin = cells.Min.Add(s.cell.Scale(0.5))
	if figure.up.Hidden {
		// The data reach the outer edges of the cells, so make room for lines and marks there.
		// There is more below, where Sixel may cut off up to five pixels.
		below, above := 6*s.unit, 2*s.unit
		if !figure.across.Hidden {
			below += tickLength * s.unit
		}
		p.step.Y -= (below + above) / vg.Length(figure.H)
		p.origin.Y = cells.Min.Y + below + p.step.Y/2
	}
	p.clip.Rectangle = cells
	if !figure.up.Hidden && figure.role != margin {
		p.clip.Min.Y = p.origin.Y - s.unit
	}

	if figure.role != margin {
		p.paintAxes()
	}
	for i := range figure.Layers {
		p.paintLayer(&figure.Layers[i])
	}
	if end := p.point(figure.DimBefore, 0).X; figure.Dim && end > p.origin.X {
		cells.Max.X = min(end, cells.Max.X)
		s.fade(cells)
	}
}

// at returns the place of a fractional column and row. One that is very far outside the figure is
// brought nearer, so that lines to it can be clipped without overflow.
func (p *painter) at(column, row float64) vg.Point {
	const reach = 1e4
	return vg.Point{
		X: p.origin.X + vg.Length(clamp(column, -reach, reach))*p.step.X,
		Y: p.origin.Y + vg.Length(clamp(row, -reach, reach))*p.step.Y,
	}
}

// point returns the place of a data point.
func (p *painter) point(x, y float64) vg.Point { return p.at(p.position(x, y)) }

// isGap reports whether a point cannot be placed: a coordinate is NaN, or the two are infinities
// of opposite sign.
func isGap(x, y float64) bool { return math.IsNaN(x + y) }

// rule paints a crisp line between two points that are level, or one above the other.
func (p *painter) rule(from, to vg.Point, c color.NRGBA) {
	half := vg.Point{X: p.unit / 2, Y: p.unit / 2}
	r := between(from, to)
	r.Min = p.snap(r.Min.Sub(half))
	r.Max = p.snap(r.Max.Add(half))
	p.box(r, c)
}

// between returns the rectangle that has two points as opposite corners.
func between(a, b vg.Point) vg.Rectangle {
	return vg.Rectangle{
		Min: vg.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)},
		Max: vg.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)},
	}
}

// inside returns the nearest point that is within the figure.
func (p *painter) inside(point vg.Point) vg.Point {
	return vg.Point{
		X: max(p.clip.Min.X, min(point.X, p.clip.Max.X)),
		Y: max(p.clip.Min.Y, min(point.Y, p.clip.Max.Y)),
	}
}

func (p *painter) paintAxes() {
	right, top := p.across.length(), p.up.length()
	line, grid := p.color(Frame, 1), p.color(Frame, 0.3)
	// A grid behind a line that scrolls would double the area that each frame must send.
	hasGrid := p.firstLayer(Series) == nil
	for _, tick := range p.yTicks {
		row := p.up.position(tick.Value)
		if hasGrid {
			p.rule(p.at(-0.5, row), p.at(right, row), grid)
		} else {
			p.rule(p.at(-1, row), p.at(-0.5, row), line)
		}
	}
	if !hasGrid && !p.up.Hidden {
		p.rule(p.at(-0.5, 0), p.at(-0.5, top), line)
	}
	if p.across.Hidden {
		return
	}

	base := 0.0
	if p.up.Hidden {
		base = -0.5
	}
	p.rule(p.at(-0.5, base), p.at(right, base), line)
	isScatter := hasGrid && !p.across.Count && !p.across.IsHeight && !p.up.IsHeight
	for _, tick := range p.xTicks() {
		column := p.across.position(tick.Value)
		foot := p.at(column, base)
		p.rule(foot, foot.Sub(vg.Point{Y: tickLength * p.unit}), line)
		if isScatter {
			p.rule(foot, p.at(column, top), grid)
		}
	}
}

func (p *painter) paintLayer(l *Layer) {
	switch l.Kind {
	case Curve:
		xs, ys := p.graph(l)
		if pile := p.firstLayer(Pile); pile != nil && pile.Unit > 0 { // set it off from counters
			p.paintLine(xs, ys, p.lineWidth(4.8), p.paper())
		}
		p.paintLine(xs, ys, p.lineWidth(2.4), p.color(l.Ink, 1))
	case Fill:
		p.paintFill(l)
	case Shade:
		p.paintShade(l)
	case Bracket:
		p.paintBracket(l)
	case Fine:
		xs, ys := p.graph(l)
		p.paintLine(xs, ys, p.lineWidth(2), p.color(l.Ink, 1))
	case Dashed:
		p.paintDashed(l)
	case Series:
		p.paintSeries(l)
	case Path:
		p.paintLine(l.X, l.Y, p.lineWidth(1.8), p.color(l.Ink, 1))
	case Spans:
		for i := 0; i < len(l.X); i += 2 {
			p.paintLine(l.X[i:i+2], l.Y[i:i+2], 3*p.unit, p.color(l.Ink, 1))
		}
	case Band:
		p.paintBand(l)
	case Stroke:
		p.paintStroke(l)
	case Arrow:
		p.paintArrow(l)
	case Patch:
		p.paintPatch(l)
	case Thread:
		p.paintThread(l)
	case Boxes:
		p.paintBoxes(l)
	case Heat, Contour:
		p.paintContours(l)
	case Level, Post:
		p.paintDashes(l)
	case Bars:
		p.paintBars(l)
	case Pile:
		p.paintPile(l)
	case Dots, Specks:
		p.paintDots(l)
	case Marks, Crowd, Pins, Sprite:
		p.paintMarks(l)
	case Rug, Whisker:
		p.paintUprights(l)
	}
}

// lineWidth returns a width in units, or a finer one in a figure that is only a few rows high.
func (p *painter) lineWidth(units vg.Length) vg.Length {
	if p.role == margin || p.role == inGrid || p.H < 6 {
		units *= 0.7
	}
	return units * p.unit
}

// graph evaluates a layer's function finely enough for it to look smooth.
func (p *painter) graph(l *Layer) (xs, ys []float64) {
	xScale, _ := p.scales()
	xs = xScale.EvenlySpaced(p.graphPoints())
	return xs, l.Func(xs)
}

func (p *painter) graphPoints() int {
	xScale, _ := p.scales()
	samplesPerCell := pixelResolution.CurvePointsPerColumn
	if p.Sideways {
		samplesPerCell *= 2
	}
	return samplesPerCell * xScale.cells
}

// paintLine joins the points, and breaks the line at each gap.
func (p *painter) paintLine(xs, ys []float64, width vg.Length, c color.NRGBA) {
	p.stroke(p.linesThrough(xs, ys), width, c)
}

// linesThrough returns the parts of that line that are within the figure.
func (p *painter) linesThrough(xs, ys []float64) [][]vg.Point {
	var lines [][]vg.Point
	points := make([]vg.Point, 0, len(xs))
	for i, x := range xs {
		if isGap(x, finiteOrGap(ys[i])) {
			lines = append(lines, points)
			points = points[len(points):]
			continue
		}
		points = append(points, p.point(x, ys[i]))
	}
	return p.clip.ClipLinesXY(append(lines, points)...)
}

// paintSeries paints a line, the finer the more points it has.
// Lines that are one of several let the others show through.
func (p *painter) paintSeries(l *Layer) {
	width, opacity := p.lineWidth(1.7), 1.0
	if pointsPerColumn := float64(len(l.X)) / float64(p.W); pointsPerColumn > 4 {
		width = 0.8 * p.unit
	}
	if l.Lane != "" {
		width *= 0.85
		opacity = 0.85
	}
	p.paintLine(l.X, l.Y, width, p.color(l.Ink, opacity))
}

func (p *painter) paintFill(l *Layer) {
	xs, ys := p.graph(l)
	p.fillUnder(xs, ys, p.color(l.Ink, 0.26))
	p.paintLine(xs, ys, p.lineWidth(1.8), p.color(l.Ink, 1))
}

// fillUnder fills the region between a graph and zero.
func (p *painter) fillUnder(xs, ys []float64, c color.NRGBA) {
	shape := outline{p.point(xs[len(xs)-1], 0), p.point(xs[0], 0)}
	for i, x := range xs {
		if !isGap(x, ys[i]) {
			shape = append(shape, p.point(x, ys[i]))
		}
	}
	p.fill([]outline{p.clip.ClipPolygonXY(shape)}, c)
}

func (p *painter) paintBand(l *Layer) {
	var shapes []outline
	var upper, lower []vg.Point
	closeShape := func() {
		// The outline runs leftward along the top, and then rightward along the bottom.
		slices.Reverse(upper)
		shapes = append(shapes, p.clip.ClipPolygonXY(slices.Concat(upper, lower)))
		upper, lower = nil, nil
	}
	for i, x := range l.X {
		if hasRange := l.Y[i] <= l.Y2[i]; !hasRange {
			closeShape()
			continue
		}
		upper = append(upper, p.point(x, l.Y2[i]))
		lower = append(lower, p.point(x, l.Y[i]))
	}
	closeShape()
	p.fill(shapes, p.color(l.Ink, 0.22))
}

// paintDashes paints the lines of a Level or a Post.
func (p *painter) paintDashes(l *Layer) {
	const dash, period = 4, 9 // in units
	xScale, yScale := p.scales()
	paintLine := func(from, to vg.Point) {
		if !p.clip.Contains(from) {
			return
		}
		span := to.Sub(from)
		length := (span.X + span.Y) / p.unit
		for start := vg.Length(0); start < length; start += period {
			end := min(start+dash, length)
			p.rule(from.Add(span.Scale(start/length)), from.Add(span.Scale(end/length)),
				p.color(l.Ink, 0.9))
		}
	}
	for _, y := range l.Y {
		paintLine(p.point(xScale.Lo, y), p.point(xScale.Hi, y))
	}
	for _, x := range l.X {
		paintLine(p.point(x, yScale.Lo), p.point(x, yScale.Hi))
	}
}

// paintUprights paints the ticks of a Rug, or the bars of a Whisker.
func (p *painter) paintUprights(l *Layer) {
	for i, x := range l.X {
		from := vg.Point{X: p.point(x, 0).X, Y: p.clip.Max.Y - p.unit}
		to := from.Sub(vg.Point{Y: 7 * p.unit})
		if l.Kind == Whisker {
			from, to = p.point(x, l.Y[i]), p.point(x, l.Y2[i])
		}
		if p.clip.ContainsX(from.X) && !isGap(float64(from.Y), float64(to.Y)) {
			p.rule(p.inside(from), p.inside(to), p.color(l.Ink, 1))
		}
	}
}
