package plot

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/guptarohit/asciigraph"

	"mixwell/internal/numeric"
)

// needsFineLines reports whether some figures' lines should be drawn in braille. That is so if any
// is too low or too crowded for box-drawing characters, since neighbours should look alike.
func (c *Canvas) needsFineLines(figures []placed) bool {
	const leastRows = 8
	needsFine := func(p placed) bool {
		isOther := func(l Layer) bool { return l.Kind != Series }
		lines := slices.DeleteFunc(slices.Clone(p.Layers), isOther)
		return len(lines) > 1 || len(lines) == 1 && (p.H < leastRows || p.isCrowdedBy(&lines[0]))
	}
	return c.Glyphs == Braille || c.Glyphs == Lines && slices.ContainsFunc(figures, needsFine)
}

// isCrowdedBy reports whether a line has far more points than the figure has columns.
func (p *placed) isCrowdedBy(line *Layer) bool { return 2*len(line.X) > 3*p.W }

// drawLine draws a Curve or a Series.
func (d *drawer) drawLine(l *Layer) {
	if d.canvas.fineLines || d.isCrowdedBy(l) || d.Sideways || d.role == margin {
		d.drawBrailleLine(l)
		return
	}

	// Each cell joins one height to the next, so there is one more height than there are columns.
	// A curve is sampled at the edges of the cells. A series is sampled at their centres, and each
	// cell shows the move from the column before it.
	var ys []float64
	if l.Kind == Curve {
		ys = l.Func(d.across.sample(d.W+1, -0.5, 1))
	} else {
		ys = Each(l.interpolate)(d.across.sample(d.W+1, -1, 1))
	}
	if d.H > 1 {
		d.drawBoxLine(ys, l.Ink)
	}
	for column, y := range ys[1:] {
		d.drawArrowIfOutside(float64(column), d.up.position(y), l.Ink)
	}
}

func (d *drawer) drawBrailleLine(l *Layer) {
	if l.Func == nil {
		d.drawPath(l.X, l.Y, l.Ink)
		return
	}
	xs := d.across.sample(dotsAcross*d.W, firstDotColumn, 1.0/dotsAcross)
	if d.Sideways {
		xs = d.up.sample(dotsUp*d.H, firstDotRow, 1.0/dotsUp)
	}
	d.drawPath(xs, l.Func(xs), l.Ink)
}

// drawBoxLine joins heights with box-drawing characters, which asciigraph chooses. It is given
// row numbers, already clipped to the figure, so that it does no scaling of its own.
func (d *drawer) drawBoxLine(ys []float64, ink Ink) {
	topRow := float64(d.H - 1)
	rows := make([]float64, len(ys))
	for i, y := range ys {
		rows[i] = math.Round(clamp(d.up.position(y), 0, topRow))
	}
	chart := asciigraph.Plot(rows,
		asciigraph.Height(d.H-1),
		asciigraph.LowerBound(0),
		asciigraph.UpperBound(topRow),
		asciigraph.YAxisValueFormatter(func(float64) string { return "" }),
	)

	row := d.H - 1
	for line := range strings.SplitSeq(chart, "\n") {
		// The chart's own y axis falls in column -1, outside the figure, and so is discarded.
		axis := max(strings.IndexAny(line, "┤┼"), 0)
		column := -1
		for _, glyph := range line[axis:] {
			stubAtGap := glyph == '╴' || glyph == '╶'
			if glyph != ' ' && !stubAtGap {
				d.cell(column, row).draw(glyph, ink)
			}
			column++
		}
		row--
	}
}

// interpolate returns a series' height at x, or NaN if x is beyond its ends.
func (l *Layer) interpolate(x float64) float64 {
	n := len(l.X)
	if n == 0 {
		return math.NaN()
	}
	// An x that misses one of the points only by rounding error is taken to be that point.
	slack := tolerance * cmp.Or(l.X[n-1]-l.X[0], 1) / float64(n)
	i := sort.SearchFloat64s(l.X, x-slack)
	switch {
	case i < n && l.X[i] <= x+slack:
		return finiteOrGap(l.Y[i])
	case i == 0 || i == n:
		return math.NaN()
	default:
		return l.Y[i-1] + (l.Y[i]-l.Y[i-1])*(x-l.X[i-1])/(l.X[i]-l.X[i-1])
	}
}

// finiteOrGap turns an infinite height into NaN, which is drawn as a gap in the line.
func finiteOrGap(y float64) float64 {
	if numeric.IsFinite(y) {
		return y
	}
	return math.NaN()
}
