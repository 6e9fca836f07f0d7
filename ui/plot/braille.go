package plot

import "math"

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
		column, row := d.position(x, finiteOrGap(ys[i]))
		column = clamp(column, -1, float64(d.W))
		row = clamp(row, -nearEdge, highestRow)
		if i == 0 {
			lastColumn, lastRow = column, row
		}
		d.drawDotsBetween(lastColumn, lastRow, column, row, ink)
		lastColumn, lastRow = column, row
	}
}

// drawDotsBetween draws a line of dots from one place, which it leaves out, to another.
func (d *drawer) drawDotsBetween(fromColumn, fromRow, column, row float64, ink Ink) {
	d.drawPathDot(column, row, ink)
	// If either end is NaN, so is steps, and there are no dots between them.
	across := column - fromColumn
	up := row - fromRow
	steps := math.Ceil(max(dotsAcross*math.Abs(across), dotsUp*math.Abs(up)))
	for step := 1.0; step < steps; step++ {
		d.drawPathDot(fromColumn+across*step/steps, fromRow+up*step/steps, ink)
	}
}
