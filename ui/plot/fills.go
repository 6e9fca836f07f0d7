package plot

import (
	"math"
	"slices"
)

// fills reports whether shapes are solid colour. If not, they are shaded with characters.
func (c *Canvas) fills() bool { return c.Theme.rich() && c.Glyphs != ASCII }

var (
	risingBlocks   = []rune(" ▁▂▃▄▅▆▇")
	sidewaysBlocks = []rune(" ▏▎▍▌▋▊▉")
)

// pour fills a cell to a share of its size. Lines drawn later keep the fill behind them.
func (a *area) pour(at *cell, share float64, blocks []rune, ink Ink) {
	switch eighths := nearest(8 * min(share, 1)); {
	case eighths <= 0:
	case !a.fills():
		if eighths >= 4 && ink != Wash {
			at.draw('░', ink)
		}
	case eighths == 8:
		*at = cell{bg: ink, under: ink}
	default:
		if at.draw(blocks[eighths], ink); eighths >= 6 {
			at.under = ink
		} else if eighths >= 2 && ink == Truth {
			at.under = TruthEdge
		}
	}
}

func (a *area) fill(l *Layer) {
	for column, y := range l.Func(a.positions(a.W, 0, 1)) {
		// Zero is in the middle of the bottom row, whose lower half fills as the upper does.
		height := min(a.row(y)+0.5, 2*(a.row(y)-a.row(0)))
		for row := 0; row < a.H && float64(row) < height; row++ {
			a.pour(a.cell(column, row), height-float64(row), risingBlocks, l.Ink)
		}
	}
}

// bars shows the longest of those that share a column.
func (a *area) bars(l *Layer) {
	heights := make([]float64, a.W)
	for i, x := range l.X {
		from, to := nearest(a.column(x-l.Width/2)+0.49), nearest(a.column(x+l.Width/2)-0.49)
		if to < from {
			from, to = nearest(a.column(x)), nearest(a.column(x))
		}
		for column := max(from, 0); column <= min(to, a.W-1); column++ {
			if math.Abs(l.Y[i]) > math.Abs(heights[column]) {
				heights[column] = l.Y[i]
			}
		}
	}
	for column, height := range heights {
		if height != 0 {
			a.bar(column, a.row(0), a.row(height), l.Ink)
		}
	}
}

func (a *area) bar(column int, base, tip float64, ink Ink) {
	for row := max(nearest(min(base, tip)), 0); row <= min(nearest(max(base, tip)), a.H-1); row++ {
		share := min(tip+0.5, 2*(tip-base)+float64(nearest(base))) - float64(row)
		switch eighths := nearest(8 * min(share, 1)); {
		case tip < base && row == nearest(base):
		case (tip < base || eighths == 8) && a.fills():
			*a.cell(column, row) = cell{bg: ink}
		case tip < base || eighths == 8 || eighths >= 4 && a.Glyphs == ASCII:
			a.cell(column, row).draw('█', ink)
		case eighths > 0 && a.Glyphs != ASCII:
			a.cell(column, row).draw(risingBlocks[eighths], ink)
		}
	}
}

// band draws in braille, where each dot column shows the extremes of all that falls in it.
func (a *area) band(l *Layer) {
	lows, highs := slices.Repeat([]float64{math.Inf(1)}, 2*a.W), slices.Repeat([]float64{math.Inf(-1)}, 2*a.W)
	for i, lo := range l.Y {
		from := nearest(2*a.column(l.X[i]) + 0.5)
		to := max(from, nearest(2*a.column(l.X[min(i+1, len(l.X)-1)])+0.5)-1)
		for x := max(from, 0); x <= min(to, 2*a.W-1) && lo <= l.Y2[i]; x++ {
			lows[x], highs[x] = min(lows[x], lo), max(highs[x], l.Y2[i])
		}
	}
	dotRow := func(y float64) int { return nearest(max(0, min(4*a.row(y)+1.5, float64(4*a.H-1)))) }
	for x, lo := range lows {
		bottom, top := dotRow(lo), dotRow(highs[x])
		if x > 0 && lows[x-1] <= highs[x-1] { // it joins the column before
			bottom, top = min(bottom, dotRow(highs[x-1])+1), max(top, dotRow(lows[x-1])-1)
		}
		for y := bottom; lo <= highs[x] && y <= top; y++ {
			at, ink := a.cell(x>>1, y>>2), l.Ink
			if !isBraille(at.glyph) && at.glyph != '#' {
				at.glyph = brailleBase
			} else if at.fg != ink {
				ink = Mixed
			}
			if at.draw(at.glyph|brailleBits[y&3][x&1], ink); a.Glyphs == ASCII {
				at.glyph = '#'
			}
		}
	}
}

func shade(level float64) Ink {
	if !(level > 0.004) {
		return Plain
	}
	return firstShade + Ink(min(math.Sqrt(level)*shades, shades-1))
}

// heat shades each half of a cell by the field's value there.
func (a *area) heat(l *Layer) {
	for row := range a.H {
		upperY, lowerY := a.yAt(float64(row)+0.25), a.yAt(float64(row)-0.25)
		for column := range a.W {
			at, x := a.cell(column, row), a.xAt(float64(column))
			above, below := l.Field(x, upperY), l.Field(x, lowerY)
			upper, lower, both := shade(above), shade(below), shade((above+below)/2)
			switch {
			case !a.fills() && both >= firstShade+4:
				at.draw('▒', Truth)
			case !a.fills() && both >= firstShade+1:
				at.draw('░', Truth)
			case !a.fills():
			case upper == lower:
				*at = cell{bg: upper, under: both}
			case upper == Plain:
				*at = cell{glyph: '▄', fg: lower, under: both}
			default:
				*at = cell{glyph: '▀', fg: upper, bg: lower, under: both}
			}
		}
	}
}

// margins draws the curves of x above the area, and those of y to its right. Each edge has one scale.
func (a *area) margins(edges [2][]Layer) {
	for edge, layers := range edges {
		n := 2 * a.W
		along := func(i int) float64 { return a.xAt(float64(i)/2 - 0.25) }
		if edge == 1 {
			n, along = 4*a.H, func(i int) float64 { return a.yAt(float64(i)/4 - 0.375) }
		}
		places := make([]float64, n)
		for i := range places {
			places[i] = along(i)
		}
		heights, tallest := evaluate(layers, places)
		strip := area{Rect: Rect{a.X, a.Y - marginRows, a.W, marginRows}, Canvas: a.Canvas, x: a.x, y: Axis{Hi: tallest}}
		strip.y, _ = Axis{Hi: tallest, Hidden: true}.upward(marginRows)
		if edge == 1 {
			strip = area{Rect: Rect{a.X + a.W + 1, a.Y, marginWidth - 1, a.H}, Canvas: a.Canvas, x: Axis{Hi: tallest}, y: a.y}
		}
		for k, l := range layers {
			switch {
			case !(tallest > 0):
			case edge == 0 && l.Kind == Area:
				strip.fill(&l)
			case edge == 0:
				strip.path(places, heights[k], l.Ink)
			case l.Kind == Curve:
				strip.path(heights[k], places, l.Ink)
			default:
				for row := range a.H {
					width := strip.column((heights[k][4*row+1] + heights[k][4*row+2]) / 2)
					for column := range strip.W {
						strip.pour(strip.cell(column, row), min(width+0.5, 2*width)-float64(column), sidewaysBlocks, l.Ink)
					}
				}
			}
		}
	}
}

// evaluate returns each layer's heights at the places, and the greatest of them all.
func evaluate(layers []Layer, places []float64) (heights [][]float64, tallest float64) {
	for _, l := range layers {
		heights = append(heights, l.Func(places))
		for _, height := range heights[len(heights)-1] {
			if height < math.MaxFloat64 {
				tallest = max(tallest, height)
			}
		}
	}
	return heights, tallest
}
