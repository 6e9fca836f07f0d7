package plot

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// cell is one character of the screen.
type cell struct {
	glyph  rune // zero is a space
	fg, bg Ink
	// backdrop is the background that any glyph drawn here later will have. It keeps a filled
	// shape visible behind the lines that cross it.
	backdrop Ink
	// accents is one more than an index into Canvas.accents, or zero if the glyph has none.
	accents uint16
}

// rightHalf is the glyph of a cell that is covered by the wide character to its left.
const rightHalf = -1

func (c *cell) draw(glyph rune, ink Ink) {
	c.glyph = glyph
	c.fg = ink
	c.bg = c.backdrop
	c.accents = 0
}

func (c *cell) isBlank() bool { return (c.glyph == 0 || c.glyph == ' ') && c.bg == Plain }

// Canvas is a screen of cells. Columns and rows count from zero at its top left.
type Canvas struct {
	Width, Height int
	Theme         *Theme
	Glyphs        Glyphs
	Pixels        *Pixels  // if set, figures are painted as Tiles, and only their text is in cells
	Pointer       *Pointer // nil if there is none
	Tiles         []Tile

	fineLines bool // the panels that are being drawn have their lines in braille
	cells     []cell
	pasted    map[int]pastedText // by row
	accents   []string           // combining marks, such as the hat of θ̂
	offCanvas cell               // receives whatever is drawn out of bounds, and is never shown
}

// NewCanvas returns a blank canvas.
func NewCanvas(width, height int, theme *Theme, glyphs Glyphs) *Canvas {
	return &Canvas{
		Width:  width,
		Height: height,
		Theme:  theme,
		Glyphs: glyphs,
		cells:  make([]cell, width*height),
		pasted: map[int]pastedText{},
	}
}

// Resolution returns how much data the canvas can show.
func (c *Canvas) Resolution() Resolution {
	if c.Pixels != nil {
		return pixelResolution
	}
	return cellResolution
}

func (c *Canvas) medium() medium {
	if c.Pixels != nil {
		return medium{smooth: true, cellShape: float64(c.Pixels.Cell.Y) / float64(c.Pixels.Cell.X)}
	}
	return cellMedium
}

// at returns a cell. What is drawn in one outside the canvas is discarded.
func (c *Canvas) at(x, y int) *cell {
	if x < 0 || x >= c.Width || y < 0 || y >= c.Height {
		return &c.offCanvas
	}
	return &c.cells[y*c.Width+x]
}

func (c *Canvas) set(x, y int, glyph rune, ink Ink) { c.at(x, y).draw(glyph, ink) }

// addAccent adds a combining mark to the letter in a cell.
func (c *Canvas) addAccent(letter *cell, mark rune) {
	if letter.accents == 0 {
		c.accents = append(c.accents, "")
		letter.accents = uint16(len(c.accents))
	}
	// The number overflows to zero at the 65,536th accented letter, whose mark is then dropped.
	if letter.accents > 0 {
		c.accents[letter.accents-1] += string(mark)
	}
}

// Print writes a line in at most room cells, ending it with an ellipsis if it is cut.
func (c *Canvas) Print(x, y, room int, line ...Span) {
	if c.Glyphs == ASCII {
		line = spellOutArrows(line)
	}
	end := x + room
	tooLong := Line(line).Width() > room
	var lastLetter *cell
	for _, span := range line {
		for _, r := range span.Text {
			width := runeWidth(r)
			if width == 0 {
				if lastLetter != nil && unicode.IsMark(r) {
					c.addAccent(lastLetter, r)
				}
				continue
			}
			if tooLong && x+width >= end {
				if x < end {
					c.set(x, y, '…', span.Ink)
				}
				return
			}
			lastLetter = c.at(x, y)
			lastLetter.draw(max(r, ' '), span.Ink) // a control character becomes a space
			if width > 1 {
				c.set(x+1, y, rightHalf, span.Ink)
			}
			x += width
		}
	}
}

// pastedText is styled text that is shown in place of some of a row's cells.
type pastedText struct {
	x    int
	text string
}

// Paste shows text that is already styled, such as a Bubbles component's, from a cell down.
// A row holds only the latest text that was pasted on it.
func (c *Canvas) Paste(x, y int, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		c.pasted[y] = pastedText{x: x, text: ansi.Truncate(line, c.Width-x, "")}
		y++
	}
}

// String returns the canvas as lines for a terminal.
func (c *Canvas) String() string {
	out := make([]byte, 0, utf8.UTFMax*len(c.cells))
	for y := range c.Height {
		if y > 0 {
			out = append(out, '\n')
		}
		row := c.cells[y*c.Width : (y+1)*c.Width]
		if pasted, ok := c.pasted[y]; ok {
			out = c.appendCells(out, row[:pasted.x])
			out = append(out, pasted.text...)
			row = row[min(pasted.x+ansi.StringWidth(pasted.text), len(row)):]
		}
		for len(row) > 0 && row[len(row)-1].isBlank() {
			row = row[:len(row)-1]
		}
		out = c.appendCells(out, row)
	}
	if c.Glyphs == ASCII {
		return strings.Map(toASCII, string(out))
	}
	return string(out)
}

// appendCells appends the text and escape sequences of some cells of a row.
func (c *Canvas) appendCells(out []byte, row []cell) []byte {
	var fg, bg Ink
	style := "" // the escape sequence in effect
	for _, next := range row {
		// A blank looks the same in any foreground, so it need not change the style.
		needsNewStyle := next.bg != bg || (next.fg != fg && !next.isBlank())
		if needsNewStyle {
			if style != "" {
				out = append(out, ansi.ResetStyle...)
			}
			fg, bg = next.fg, next.bg
			style = c.Theme.escapeSequence(fg, bg)
			out = append(out, style...)
		}
		if next.glyph != rightHalf {
			out = utf8.AppendRune(out, max(next.glyph, ' '))
		}
		if next.accents > 0 {
			out = append(out, c.accents[next.accents-1]...)
		}
	}
	if style != "" {
		out = append(out, ansi.ResetStyle...)
	}
	return out
}
