package plot

import "math"

// drawList draws a list on a screen. Its axis is a rule above the items, with the labels in it.
func (c *Canvas) drawList(p *placed) {
	c.printListAxis(p)
	for _, text := range p.listTexts() {
		column := text.column
		if text.right {
			column -= min(text.Width(), text.room)
		}
		c.Print(column, rowOfText(text.row), text.room, text.Line...)
	}

	if c.Pixels != nil {
		c.Tiles = append(c.Tiles, c.paintItemsWithoutNotes(p)...)
	} else {
		c.drawItems(p)
	}
	if cross := p.List.cross; cross != nil && (c.Pixels == nil || cross.Y == p.Rect.Y) {
		c.set(cross.X, cross.Y, '+', Accent)
	}
}

func (c *Canvas) printListAxis(p *placed) {
	from := p.labelsFrom
	if p.List.Heading != "" {
		from += Width(p.List.Heading) + 1
	}
	for column := min(from, p.Rect.X); column < p.Rect.X+p.W; column++ {
		c.set(column, p.Rect.Y, '─', Frame)
	}
	clearOfHeading := *p
	clearOfHeading.labelsFrom = min(from+1, p.Rect.X)
	for _, l := range clearOfHeading.xLabels() {
		l.Text = " " + l.Text + " " // so that the rule is not read as a minus sign
		c.Print(l.column-1, p.Rect.Y, len(l.Text), l.Span)
	}
}

// paintItemsWithoutNotes paints each run of items that have no note.
// An image would hide a note, and so it would the labels of the axis.
func (c *Canvas) paintItemsWithoutNotes(p *placed) []Tile {
	var tiles []Tile
	items := p.List.Items
	for from := 0; from < len(items); from++ {
		to := from
		for to < len(items) && items[to].Note == "" {
			to++
		}
		if to > from {
			tiles = append(tiles, c.Pixels.paint(p.itemsOnly(from, to), c.Theme)...)
		}
		from = to
	}
	return tiles
}

func (c *Canvas) drawItems(p *placed) {
	pitch := p.List.Pitch
	for i, item := range p.List.Items {
		if item.Note != "" {
			continue
		}
		d := drawer{placed: p.itemsOnly(i, i+1), canvas: c}
		if position, isShown := p.zeroPosition(); isShown {
			for row := range pitch {
				d.cell(nearest(position), row).draw('┊', Frame)
			}
		}
		if len(item.Intervals) > pitch {
			d.drawCrowdedIntervals(item.Intervals)
		} else {
			for k, interval := range item.Intervals {
				fromTop := rowOfText(p.List.middleOf(k, len(item.Intervals)))
				d.drawInterval(interval, pitch-1-fromTop)
			}
		}
		d.drawReference(item.Reference)
	}
}

// The weights of a line.
const (
	noLine = iota
	thinLine
	thickLine
)

// barGlyphs has the character for a cell, by the weights of its left half and its right half.
var barGlyphs = [3][3]rune{
	{' ', '╶', '╺'},
	{'╴', '─', '╼'},
	{'╸', '╾', '━'},
}

const pointGlyph = '●'

// halfCellOf returns the half of a cell that a value falls in, counting from the left of the
// figure. It is at most one beyond either end.
func (d *drawer) halfCellOf(x float64) int {
	return nearestDotColumn(clamp(d.across.position(x), -0.75, float64(d.W)-0.25))
}

// weigher returns the function that gives the weight of an interval's line in each half cell.
func (d *drawer) weigher(interval Interval) func(half int) int {
	thinFrom, thinTo := d.halfCellOf(interval.Thin.Lo), d.halfCellOf(interval.Thin.Hi)
	thickFrom, thickTo := d.halfCellOf(interval.Thick.Lo), d.halfCellOf(interval.Thick.Hi)
	return func(half int) int {
		switch {
		case half >= thickFrom && half <= thickTo:
			return thickLine
		case half >= thinFrom && half <= thinTo:
			return thinLine
		}
		return noLine
	}
}

func (d *drawer) drawInterval(interval Interval, row int) {
	if math.IsNaN(interval.Point) {
		return
	}
	weightAt := d.weigher(interval)
	for column := range d.W {
		if glyph := barGlyphs[weightAt(2*column)][weightAt(2*column+1)]; glyph != ' ' {
			d.cell(column, row).draw(glyph, interval.Ink)
		}
	}
	d.drawPointAndArrows(interval, row)
}

// drawPointAndArrows draws an interval's point, and an arrow at each edge that it goes beyond.
func (d *drawer) drawPointAndArrows(interval Interval, row int) {
	d.cell(nearest(d.across.position(interval.Point)), row).draw(pointGlyph, interval.Ink)
	if d.halfCellOf(interval.Thin.Lo) < 0 {
		d.cell(0, row).draw('◀', interval.Ink)
	}
	if d.halfCellOf(interval.Thin.Hi) >= 2*d.W {
		d.cell(d.W-1, row).draw('▶', interval.Ink)
	}
}

// drawCrowdedIntervals draws each interval as a line of dots, which is broken where it is thin.
// Only one with a label has its point drawn.
func (d *drawer) drawCrowdedIntervals(intervals []Interval) {
	dotRowOf := func(i int) int {
		return dotsUp*d.H - 1 - int((d.List.middleOf(i, len(intervals))+0.5)*dotsUp)
	}
	for i, interval := range intervals {
		if math.IsNaN(interval.Point) {
			continue
		}
		weightAt, dotRow := d.weigher(interval), dotRowOf(i)
		last := d.halfCellOf(interval.Thin.Hi)
		for half := d.halfCellOf(interval.Thin.Lo); half <= last; half++ {
			if half%2 == 0 || weightAt(half) == thickLine {
				at := dotAt(half, dotRow)
				d.addDot(d.cell(at.column, at.row), at.bit, interval.Ink)
			}
		}
	}
	for i, interval := range intervals {
		if interval.Label != "" && !math.IsNaN(interval.Point) {
			d.drawPointAndArrows(interval, dotRowOf(i)/dotsUp)
		}
	}
}

// drawReference draws an upright line across the bars. A point that it meets takes its ink.
func (d *drawer) drawReference(x float64) {
	column := nearest(d.across.position(x))
	for row := range d.H {
		into := d.cell(column, row)
		switch into.glyph {
		case pointGlyph:
			into.fg = ReferenceInk
		case '━', '╼', '╾':
			into.draw('┿', ReferenceInk)
		case '─':
			into.draw('┼', ReferenceInk)
		default:
			into.draw(ReferenceMark, ReferenceInk)
		}
	}
}
