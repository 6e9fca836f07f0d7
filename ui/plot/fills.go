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

// eighthsOf rounds a share of a cell to a number of eighths, which is at most 8.
func eighthsOf(share float64) int { return nearest(8 * min(share, 1)) }

// fillLength returns how many cells to fill, from the outer edge of the first cell, for a shape
// that runs from the position base to the position tip.
//
// Zero is usually at the centre of a cell. The half cell behind it fills at the same rate as the
// half ahead of it, so that a value near zero shows as a thin strip and not as half a cell.
func fillLength(base, tip float64) float64 { return min(tip+0.5, 2*(tip-base)) }

// fillCell fills a share of a cell. A line drawn there later keeps the fill as its background.
func (d *drawer) fillCell(into *cell, share float64, blocks []rune, ink Ink) {
	eighths := eighthsOf(share)
	switch {
	case eighths <= 0:
		return
	case !d.canvas.solidFills():
		if eighths >= 4 && ink != Wash {
			into.draw('░', ink)
		}
	case eighths == 8:
		*into = cell{bg: ink, backdrop: ink}
	default:
		into.draw(blocks[eighths], ink)
		if eighths >= 6 {
			into.backdrop = ink
		} else if eighths >= 2 && ink == Truth {
			into.backdrop = TruthEdge
		}
	}
}

func (d *drawer) drawFill(l *Layer) {
	base := d.y.position(0)
	for column, y := range l.Func(d.sampleXs(d.W, 0, 1)) {
		height := fillLength(base, d.y.position(y))
		for row := 0; float64(row) < min(height, float64(d.H)); row++ {
			d.fillCell(d.cell(column, row), height-float64(row), risingBlocks, l.Ink)
		}
	}
}

// drawBars draws Bars. Where several share a column, it shows the longest.
func (d *drawer) drawBars(l *Layer) {
	// A bar takes the columns that it covers from edge to edge, or if there are none, the column
	// of its centre.
	const nearEdge = 0.49
	heights := make([]float64, d.W)
	for i, x := range l.X {
		first := nearest(d.x.position(x-l.Width/2) + nearEdge)
		last := nearest(d.x.position(x+l.Width/2) - nearEdge)
		if last < first {
			first = nearest(d.x.position(x))
			last = first
		}
		for column := max(first, 0); column <= min(last, d.W-1); column++ {
			if math.Abs(l.Y[i]) > math.Abs(heights[column]) {
				heights[column] = l.Y[i]
			}
		}
	}
	for column, height := range heights {
		if height == 0 {
			continue
		}
		base := d.y.position(0)
		tip := d.y.position(height)
		if tip < base {
			d.drawFallingBar(column, base, tip, l.Ink)
		} else {
			d.drawRisingBar(column, base, tip, l.Ink)
		}
	}
}

// drawFallingBar fills whole cells, since there are no partial blocks that hang from the top of a
// cell. It leaves the row of the base to the rising bars.
func (d *drawer) drawFallingBar(column int, base, tip float64, ink Ink) {
	for row := max(nearest(tip), 0); row < min(nearest(base), d.H); row++ {
		d.drawFullBlock(d.cell(column, row), ink)
	}
}

func (d *drawer) drawRisingBar(column int, base, tip float64, ink Ink) {
	baseRow := nearest(base)
	// As in fillLength, the row of the base fills twice as fast as the others.
	top := min(tip+0.5, 2*(tip-base)+float64(baseRow))
	ascii := d.canvas.Glyphs == ASCII
	for row := max(baseRow, 0); row <= min(nearest(tip), d.H-1); row++ {
		eighths := eighthsOf(top - float64(row))
		switch {
		case eighths == 8, ascii && eighths >= 4:
			d.drawFullBlock(d.cell(column, row), ink)
		case eighths > 0 && !ascii:
			d.cell(column, row).draw(risingBlocks[eighths], ink)
		}
	}
}

func (d *drawer) drawFullBlock(into *cell, ink Ink) {
	if d.canvas.solidFills() {
		*into = cell{bg: ink}
	} else {
		into.draw('█', ink)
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

// drawHeat shades the upper and lower half of each cell by the field's value there.
func (d *drawer) drawHeat(l *Layer) {
	for row := range d.H {
		upperY := d.y.value(float64(row) + 0.25)
		lowerY := d.y.value(float64(row) - 0.25)
		for column := range d.W {
			x := d.x.value(float64(column))
			d.shadeCell(d.cell(column, row), l.Field(x, upperY), l.Field(x, lowerY))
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
	upper, lower := shade(upperLevel), shade(lowerLevel)
	switch upper {
	case lower:
		*into = cell{bg: upper, backdrop: average}
	case Plain:
		*into = cell{glyph: '▄', fg: lower, backdrop: average}
	default:
		*into = cell{glyph: '▀', fg: upper, bg: lower, backdrop: average}
	}
}
