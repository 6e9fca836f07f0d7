package plot

import "math"

// solidFills reports whether shapes are filled with colour. If not, they are shaded with
// characters such as ░.
func (c *Canvas) solidFills() bool { return c.Theme.has256Colors() && c.Glyphs != ASCII }

// The characters that cover none to seven eighths of a cell, from its bottom and from its left.
var (
	risingBlocks   = []rune(" ▁▂▃▄▅▆▇")
	sidewaysBlocks = []rune(" ▏▎▍▌▋▊▉")
)

// blocks returns those characters for the direction in which the figure's Y grows.
func (d *drawer) blocks() []rune {
	if d.Sideways {
		return sidewaysBlocks
	}
	return risingBlocks
}

// eighthsOf rounds a share of a cell to a number of eighths, which is at most 8.
func eighthsOf(share float64) int { return nearest(8 * min(share, 1)) }

// fillLength returns how many cells to fill, from the outer edge of the first cell, for a shape
// that runs from the position base to the position tip.
//
// Zero is usually at the centre of a cell. The half cell behind it fills at the same rate as the
// half ahead of it, so that a value near zero shows as a thin strip and not as half a cell.
func fillLength(base, tip float64) float64 { return min(tip+0.5, 2*(tip-base)) }

// barHeights returns the height of the bar in each column. Where several share one, it is that of
// the longest.
func (d *drawer) barHeights(l *Layer) []float64 {
	// A bar takes the columns that it covers from edge to edge, or if there are none, the column
	// of its centre.
	const nearEdge = 0.49
	xScale, _ := d.scales()
	heights := make([]float64, xScale.cells)
	for i, x := range l.X {
		first := nearest(xScale.position(x-l.Width/2) + nearEdge)
		last := nearest(xScale.position(x+l.Width/2) - nearEdge)
		if last < first {
			first = nearest(xScale.position(x))
			last = first
		}
		for column := max(first, 0); column <= min(last, len(heights)-1); column++ {
			if math.Abs(l.Y[i]) > math.Abs(heights[column]) {
				heights[column] = l.Y[i]
			}
		}
	}
	return heights
}

func (d *drawer) drawBars(l *Layer) {
	_, yScale := d.scales()
	base := max(yScale.position(0), -0.5)
	for column, height := range d.barHeights(l) {
		switch tip := yScale.position(height); {
		case height == 0:
		case tip < base:
			d.drawFallingBar(column, base, tip, l.Ink)
		default:
			d.drawRisingBar(column, base, tip, l.Ink)
		}
	}
}

// drawFallingBar fills whole cells, since there are no partial blocks that hang from the top of a
// cell. It leaves the row of the base to the rising bars.
func (d *drawer) drawFallingBar(column int, base, tip float64, ink Ink) {
	for row := max(nearest(tip), 0); row < min(nearest(base), d.H); row++ {
		d.drawFullBlock(d.cellAt(column, row), ink)
	}
}

func (d *drawer) drawRisingBar(column int, base, tip float64, ink Ink) {
	_, yScale := d.scales()
	baseRow := nearest(base)
	top := float64(baseRow) + fillLength(base-float64(baseRow), tip-float64(baseRow))
	ascii := d.canvas.Glyphs == ASCII
	for row := baseRow; row < yScale.cells && float64(row) < top; row++ {
		eighths := eighthsOf(top - float64(row))
		switch {
		case eighths == 8, ascii && eighths >= 4:
			d.drawFullBlock(d.cellAt(column, row), ink)
		case eighths > 0 && !ascii:
			d.cellAt(column, row).draw(d.blocks()[eighths], ink)
		}
	}
}

func (d *drawer) drawFullBlock(into *cell, ink Ink) {
	if d.canvas.solidFills() {
		*into = cell{bg: ink, backdrop: ink} // so that a later mark bites no hole
	} else {
		into.draw('█', ink)
	}
}

// drawBand draws a pale background where there are colours for it. Otherwise it fills the band
// with its Mark or, if it has none, draws its edges.
func (d *drawer) drawBand(l *Layer) {
	const leastRows, leastRowsForEdges = 3, 6
	isSolid := d.canvas.solidFills()
	if !isSolid && l.Mark == 0 {
		if d.H >= leastRowsForEdges {
			d.drawPath(l.X, l.Y, Faint)
			d.drawPath(l.X, l.Y2, Faint)
		}
		return
	}
	if d.H < leastRows {
		return
	}
	upper := Layer{X: l.X, Y: l.Y2}
	for column, x := range d.across.sample(d.W, 0, 1) {
		low, high := d.up.position(l.interpolate(x)), d.up.position(upper.interpolate(x))
		covers := func(row float64) bool { return row >= low && row <= high }
		for row := range d.H {
			hasUpper, hasLower := covers(float64(row)+0.25), covers(float64(row)-0.25)
			if isSolid {
				d.cell(column, row).wash(hasUpper, hasLower)
			} else if hasUpper || hasLower {
				d.cell(column, row).draw(l.Mark, Faint)
			}
		}
	}
}

// wash adds to the halves of a cell that have a pale background.
func (c *cell) wash(upper, lower bool) {
	upper = upper || c.bg == Wash || c.glyph == '▀'
	lower = lower || c.bg == Wash || c.glyph == '▄'
	switch {
	case upper && lower:
		c.halve(Wash, Wash, Wash)
	case upper:
		c.halve(Wash, Plain, Plain)
	case lower:
		c.halve(Plain, Wash, Plain)
	}
}

// halve colours the upper and the lower half of a cell.
func (c *cell) halve(upper, lower, backdrop Ink) {
	switch upper {
	case lower:
		*c = cell{bg: upper, backdrop: backdrop}
	case Plain:
		*c = cell{glyph: '▄', fg: lower, backdrop: backdrop}
	default:
		*c = cell{glyph: '▀', fg: upper, bg: lower, backdrop: backdrop}
	}
}

// shade returns the ink for a heat map's level, which is from 0 to 1. A level that is near zero
// or NaN is left blank. The square root gives more of the shades to low levels.
func shade(level float64) Ink {
	const faintest = 0.004
	if level > faintest {
		return firstShade + Ink(min(math.Sqrt(level)*shadeCount, shadeCount-1))
	}
	return Plain
}

// drawHeat shades the upper and lower half of each cell by the field's highest value at a few
// points there. The value at only one would miss a ridge that is thinner than a cell.
func (d *drawer) drawHeat(l *Layer) {
	const samples = 2 // along each side of half a cell
	xs := d.across.sample(samples*d.W, -0.25, 1.0/samples)
	ys := d.up.sample(2*samples*d.H, -0.375, 0.5/samples)
	highest := func(column, halfRow int) (level float64) {
		for _, x := range xs[samples*column:][:samples] {
			for _, y := range ys[samples*halfRow:][:samples] {
				level = max(level, l.Field.At(x, y))
			}
		}
		return l.inBands(level)
	}
	for row := range d.H {
		for column := range d.W {
			d.shadeCell(d.cell(column, row), highest(column, 2*row+1), highest(column, 2*row))
		}
	}
}

func (d *drawer) shadeCell(into *cell, upperLevel, lowerLevel float64) {
	average := shade((upperLevel + lowerLevel) / 2)
	if !d.canvas.solidFills() {
		switch {
		case average >= firstShade+4:
			into.draw('▒', Truth)
		case average >= firstShade+1:
			into.draw('░', Truth)
		}
		return
	}
	into.halve(shade(upperLevel), shade(lowerLevel), average)
}
