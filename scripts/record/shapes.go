package main

import (
	"image"
	"image/draw"
	"math"
	"strings"
	"unicode"
)

// drawShape draws a braille, block or box-drawing character, and reports whether glyph is one. As
// in a real terminal, these do not come from the font, so that they fit the cell exactly.
func drawShape(mask *image.Alpha, glyph rune) bool {
	switch {
	case unicode.Is(unicode.Braille, glyph):
		fillBraille(mask, glyph)
	case glyph == '▀':
		fill(mask, image.Rect(0, 0, cellWidth, cellHeight/2))
	case glyph >= '▁' && glyph <= '█': // the lower one to eight eighths
		emptyEighths := int('█' - glyph)
		fill(mask, image.Rect(0, cellHeight*emptyEighths/8, cellWidth, cellHeight))
	case glyph >= '▉' && glyph <= '▏': // the left seven eighths to one eighth
		eighths := int('▏'-glyph) + 1
		fill(mask, image.Rect(0, 0, cellWidth*eighths/8, cellHeight))
	case glyph >= '╭' && glyph <= '╰':
		drawRoundCorner(mask, glyph)
	default:
		return drawArms(mask, glyph)
	}
	return true
}

// The pixel where the lines of a box-drawing character meet.
const (
	middleX = cellWidth / 2
	middleY = cellHeight / 2
)

// arms has the lines from the middle of a cell to its edges, and the characters that have each.
var arms = []struct {
	line   image.Rectangle
	glyphs string
}{
	{image.Rect(0, middleY, middleX+1, middleY+1), "─┐┘┤┬┴┼╴"},
	{image.Rect(middleX, middleY, cellWidth, middleY+1), "─┌└├┬┴┼╶"},
	{image.Rect(middleX, 0, middleX+1, middleY+1), "│└┘├┤┴┼╵"},
	{image.Rect(middleX, middleY, middleX+1, cellHeight), "│┌┐├┤┬┼╷"},
}

// drawArms reports whether the character has any.
func drawArms(mask *image.Alpha, glyph rune) bool {
	drawn := false
	for _, arm := range arms {
		if strings.ContainsRune(arm.glyphs, glyph) {
			fill(mask, arm.line)
			drawn = true
		}
	}
	return drawn
}

// cornerDirections says which way the two arms of each round corner point.
var cornerDirections = map[rune]image.Point{
	'╭': image.Pt(1, 1),
	'╮': image.Pt(-1, 1),
	'╯': image.Pt(-1, -1),
	'╰': image.Pt(1, -1),
}

// drawRoundCorner draws a quarter of a circle, which goes on straight to the top or bottom edge.
func drawRoundCorner(mask *image.Alpha, glyph rune) {
	const radius = middleX
	direction := cornerDirections[glyph]
	for y := range cellHeight {
		for x := range cellWidth {
			// From the circle's centre towards the corner. Along a straight part, one is 0.
			across := max(0, radius-(x-middleX)*direction.X)
			down := max(0, radius-(y-middleY)*direction.Y)
			offLine := math.Abs(math.Hypot(float64(across), float64(down)) - radius)
			mask.Pix[mask.PixOffset(x, y)] = uint8(255 * max(0, 1-offLine))
		}
	}
}

// brailleDots has the column and row of the dot that each low bit of a braille character shows.
var brailleDots = [8]image.Point{
	image.Pt(0, 0), image.Pt(0, 1), image.Pt(0, 2),
	image.Pt(1, 0), image.Pt(1, 1), image.Pt(1, 2),
	image.Pt(0, 3), image.Pt(1, 3),
}

func fillBraille(mask *image.Alpha, glyph rune) {
	const inset, dotSize, columnSpacing = 1, 2, 5 // pixels
	for bit, dot := range brailleDots {
		if glyph&(1<<bit) != 0 {
			x := inset + dot.X*columnSpacing
			y := inset + dot.Y*cellHeight/4
			fill(mask, image.Rect(x, y, x+dotSize, y+dotSize))
		}
	}
}

func fill(mask *image.Alpha, area image.Rectangle) {
	draw.Draw(mask, area, image.Opaque, image.Point{}, draw.Src)
}
