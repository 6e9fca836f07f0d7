package plot

import (
	"math"
	"slices"
)

// A braille character is a grid of dots, two across and four up. Dot columns and dot rows count
// those dots from the bottom left of a figure.
const (
	dotsAcross = 2
	dotsUp     = 4

	// The centre of the first dot, in cells from the centre of its cell.
	firstDotColumn = -0.25
	firstDotRow    = -0.375

	brailleBlank = 0x2800 // the character with no dots; each dot sets one of its low eight bits
)

// brailleBits has the bit of each dot in a character, with the bottom row first.
var brailleBits = [dotsUp][dotsAcross]rune{{0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}}

func isBraille(glyph rune) bool { return glyph&^0xff == brailleBlank }

// nearestDotColumn returns the dot column in which a fractional column falls.
func nearestDotColumn(column float64) int {
	return nearest(dotsAcross*column - dotsAcross*firstDotColumn)
}

// dotRowAt converts a fractional row to a fractional dot row.
func dotRowAt(row float64) float64 { return dotsUp*row - dotsUp*firstDotRow }

// dot is one braille dot: its cell, and its bit in that cell's character.
type dot struct {
	column, row int
	bit         rune
}

func dotAt(dotColumn, dotRow int) dot {
	// Shifts round down. Division would round toward zero, and so put dot -1 in cell 0.
	return dot{column: dotColumn >> 1, row: dotRow >> 2, bit: brailleBits[dotRow&3][dotColumn&1]}
}

// drawDot adds a dot to those that its cell already has.
func (d *drawer) drawDot(column, row float64, ink Ink) {
	at := dotAt(nearestDotColumn(column), nearest(dotRowAt(row)))
	d.addDot(d.cell(at.column, at.row), at.bit, ink)
}

// drawPathDot is like drawDot, but first clears the cell if it is in another ink. A cell has only
// one ink, so other layers' dots would look like part of the path.
func (d *drawer) drawPathDot(column, row float64, ink Ink) {
	at := dotAt(nearestDotColumn(column), nearest(dotRowAt(row)))
	into := d.cell(at.column, at.row)
	if into.fg != ink {
		into.glyph = 0
	}
	d.addDot(into, at.bit, ink)
}

func (d *drawer) addDot(into *cell, bit rune, ink Ink) {
	glyph := brailleBlank | bit
	if d.canvas.Glyphs == ASCII {
		glyph = '*'
	} else if isBraille(into.glyph) {
		glyph |= into.glyph
	}
	into.draw(glyph, ink)
}

// drawPath joins points with dots. Where the path is above or below the figure, it is drawn along
// the top or bottom edge.
func (d *drawer) drawPath(xs, ys []float64, ink Ink) {
	const nearEdge = 0.45 // from the centre of a row to just inside its edge
	highestRow := float64(d.H) - (1 - nearEdge)

	var lastColumn, lastRow float64
	for i, x := range xs {
		column := clamp(d.x.position(x), -1, float64(d.W))
		row := clamp(d.y.position(finiteOrGap(ys[i])), -nearEdge, highestRow)
		d.drawPathDot(column, row, ink)
		if i > 0 {
			// Fill in the dots between. If either end is NaN, so is steps, and there are none.
			across := column - lastColumn
			up := row - lastRow
			steps := math.Ceil(max(dotsAcross*math.Abs(across), dotsUp*math.Abs(up)))
			for step := 1.0; step < steps; step++ {
				d.drawPathDot(lastColumn+across*step/steps, lastRow+up*step/steps, ink)
			}
		}
		lastColumn, lastRow = column, row
	}
}

// drawBand draws a Band. Each dot column is filled from the lowest to the highest value in it.
func (d *drawer) drawBand(l *Layer) {
	lows, highs := d.bandExtremes(l)
	hasData := func(dotColumn int) bool { return lows[dotColumn] <= highs[dotColumn] }
	dotRowOf := func(y float64) int {
		return nearest(clamp(dotRowAt(d.y.position(y)), 0, float64(dotsUp*d.H-1)))
	}
	for dotColumn := range lows {
		if !hasData(dotColumn) {
			continue
		}
		bottom := dotRowOf(lows[dotColumn])
		top := dotRowOf(highs[dotColumn])
		if before := dotColumn - 1; before >= 0 && hasData(before) {
			// Stretch to meet the column before, so that the band has no breaks.
			bottom = min(bottom, dotRowOf(highs[before])+1)
			top = max(top, dotRowOf(lows[before])-1)
		}
		for dotRow := bottom; dotRow <= top; dotRow++ {
			at := dotAt(dotColumn, dotRow)
			d.addBandDot(d.cell(at.column, at.row), at.bit, l.Ink)
		}
	}
}

// bandExtremes returns a band's lowest and highest values in each dot column. Where it has none,
// the low is above the high.
func (d *drawer) bandExtremes(l *Layer) (lows, highs []float64) {
	dotColumns := dotsAcross * d.W
	lows = slices.Repeat([]float64{math.Inf(1)}, dotColumns)
	highs = slices.Repeat([]float64{math.Inf(-1)}, dotColumns)
	for i := range l.Y {
		if !l.bandHas(i) {
			continue
		}
		nextX := l.X[min(i+1, len(l.X)-1)]
		first := nearestDotColumn(d.x.position(l.X[i]))
		last := max(first, nearestDotColumn(d.x.position(nextX))-1)
		for dotColumn := max(first, 0); dotColumn <= min(last, dotColumns-1); dotColumn++ {
			lows[dotColumn] = min(lows[dotColumn], l.Y[i])
			highs[dotColumn] = max(highs[dotColumn], l.Y2[i])
		}
	}
	return lows, highs
}

// bandHas reports whether a band has a range at its i'th point: its ends are in order, and
// neither is NaN.
func (l *Layer) bandHas(i int) bool { return l.Y[i] <= l.Y2[i] }

// addBandDot adds a dot to a cell. A cell that has dots of two inks is given the ink Mixed.
func (d *drawer) addBandDot(into *cell, bit rune, ink Ink) {
	const asciiBand = '#'
	hasDots := isBraille(into.glyph) || into.glyph == asciiBand
	if hasDots && into.fg != ink {
		ink = Mixed
	}
	switch {
	case d.canvas.Glyphs == ASCII:
		into.draw(asciiBand, ink)
	case hasDots:
		into.draw(into.glyph|bit, ink)
	default:
		into.draw(brailleBlank|bit, ink)
	}
}
