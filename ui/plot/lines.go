package plot

import (
	"math"
	"sort"
	"strings"

	"github.com/guptarohit/asciigraph"
)

func (a *area) layer(l *Layer) {
	switch l.Kind {
	case Curve, Series:
		a.line(l)
	case Area:
		a.fill(l)
	case Band:
		a.band(l)
	case Bars:
		a.bars(l)
	case Heat:
		a.heat(l)
	case Path:
		a.path(l.X, l.Y, l.Ink)
	case Dots:
		for i, x := range l.X {
			a.dot(a.column(x), a.row(l.Y[i]), l.Ink)
		}
	case Marks:
		for i, x := range l.X {
			a.mark(a.column(x), a.row(l.Y[i]), l.Mark, l.Ink)
		}
	case Whisker:
		for i, x := range l.X {
			a.path([]float64{x, x}, []float64{l.Y[i], l.Y2[i]}, l.Ink)
		}
	case Level:
		for _, y := range l.Y {
			for column := range a.W {
				a.cell(column, nearest(a.row(y))).draw('╌', l.Ink)
			}
		}
	case Post:
		for _, x := range l.X {
			for row := range a.H {
				a.cell(nearest(a.column(x)), row).draw('┊', l.Ink)
			}
		}
	}
}

func (c *cell) draw(glyph rune, ink Ink) {
	c.glyph, c.fg, c.bg, c.accents = glyph, ink, c.under, 0
}

// nearest rounds a position. One that is NaN or huge lands off any screen.
func nearest(position float64) int {
	if !(math.Abs(position) < 1e6) {
		return -1e6
	}
	return int(math.Floor(position + 0.5))
}

// mark draws a glyph, or an arrow at the edge if its place is above or below the area.
func (a *area) mark(column, row float64, glyph rune, ink Ink) {
	switch {
	case row >= float64(a.H)-0.5:
		row, glyph = float64(a.H-1), '▲'
	case row < -0.5:
		row, glyph = 0, '▼'
	}
	a.cell(nearest(column), nearest(row)).draw(glyph, ink)
}

// positions returns n values of x, from a column on in equal steps.
func (a *area) positions(n int, from, step float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = max(a.x.Lo, min(a.xAt(from+float64(i)*step), a.x.Hi))
	}
	return xs
}

// line has asciigraph draw a curve or series. It gets rows, already scaled and
// clipped, and its own axis is cut off. Each cell joins one value to the next.
func (a *area) line(l *Layer) {
	if a.Glyphs == Braille || a.H < 4 && a.Glyphs != ASCII {
		xs, ys := l.X, l.Y
		if l.Kind == Curve {
			xs = a.positions(2*a.W, -0.25, 0.5)
			ys = l.Func(xs)
		}
		a.path(xs, ys, l.Ink)
		return
	}
	var values []float64
	if l.Kind == Curve {
		values = l.Func(a.positions(a.W+1, -0.5, 1))
	} else {
		values = Each(l.interpolate)(a.positions(a.W+1, -1, 1))
	}
	rows, top := make([]float64, len(values)), float64(a.H-1)
	for i, y := range values {
		rows[i] = math.Round(max(0, min(a.row(y), top)))
	}
	if a.H > 1 {
		chart := asciigraph.Plot(rows, asciigraph.Height(a.H-1), asciigraph.LowerBound(0), asciigraph.UpperBound(top),
			asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
		row := a.H
		for line := range strings.SplitSeq(chart, "\n") {
			row--
			column := -1
			for _, glyph := range line[max(strings.IndexAny(line, "┤┼"), 0):] {
				if glyph != ' ' && glyph != '╴' && glyph != '╶' {
					a.cell(column, row).draw(glyph, l.Ink)
				}
				column++
			}
		}
	}
	for column, y := range values[1:] {
		if row := a.row(y); row >= top+0.5 || row < -0.5 {
			a.mark(float64(column), row, 0, l.Ink)
		}
	}
}

// interpolate returns a series' height at x, which is NaN beyond its ends.
func (l *Layer) interpolate(x float64) float64 {
	if len(l.X) == 0 {
		return math.NaN()
	}
	slack := 1e-6 * (l.X[len(l.X)-1] - l.X[0] + 1) / float64(len(l.X))
	switch i := sort.SearchFloat64s(l.X, x-slack); {
	case i < len(l.X) && l.X[i] <= x+slack:
		return l.Y[i] + 0*l.Y[i] // an infinity becomes a gap
	case i == 0 || i == len(l.X):
		return math.NaN()
	default:
		return l.Y[i-1] + (l.Y[i]-l.Y[i-1])*(x-l.X[i-1])/(l.X[i]-l.X[i-1])
	}
}

var brailleBits = [4][2]rune{{0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}} // from the bottom

func isBraille(glyph rune) bool { return glyph&^0xff == brailleBase }

// dot sets one of a cell's eight braille dots.
func (a *area) dot(column, row float64, ink Ink) {
	x, y := nearest(2*column+0.5), nearest(4*row+1.5)
	at := a.cell(x>>1, y>>2)
	switch {
	case a.Glyphs == ASCII:
		at.draw('*', ink)
	case isBraille(at.glyph):
		at.draw(at.glyph|brailleBits[y&3][x&1], ink)
	default:
		at.draw(brailleBase|brailleBits[y&3][x&1], ink)
	}
}

// trail is dot for a path, which clears the cell of other inks' dots so as to stand out from them.
func (a *area) trail(column, row float64, ink Ink) {
	if at := a.cell(nearest(2*column+0.5)>>1, nearest(4*row+1.5)>>2); at.fg != ink {
		at.glyph = 0
	}
	a.dot(column, row, ink)
}

// path joins points with dots. It is pressed against the top or bottom edge where it leaves the area.
func (a *area) path(xs, ys []float64, ink Ink) {
	place := func(i int) (column, row float64) {
		return max(-1, min(a.column(xs[i]), float64(a.W))), max(-0.45, min(a.row(ys[i]+0*ys[i]), float64(a.H)-0.55))
	}
	for i := range xs {
		column, row := place(i)
		a.trail(column, row, ink)
		if i == 0 {
			continue
		}
		fromColumn, fromRow := place(i - 1)
		steps := math.Ceil(max(2*math.Abs(column-fromColumn), 4*math.Abs(row-fromRow)))
		for step := 1.0; step < steps; step++ {
			a.trail(fromColumn+(column-fromColumn)*step/steps, fromRow+(row-fromRow)*step/steps, ink)
		}
	}
}
