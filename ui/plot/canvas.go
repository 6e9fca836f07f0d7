package plot

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

type cell struct {
	glyph  rune // zero is a space
	fg, bg Ink
	// under is the fill that shows behind anything later drawn in this cell.
	under Ink
	// accents counts from 1 in the canvas's list of them. Zero is none.
	accents uint16
}

const (
	covered     = -1 // by the wide character to its left
	brailleBase = 0x2800
)

// Canvas is a screen of cells.
type Canvas struct {
	Width, Height int
	Theme         *Theme
	Glyphs        Glyphs

	cells   []cell
	styled  map[int]string // whole rows that came ready-made
	accents []string       // combining marks, such as the hat of θ̂, which share a letter's cell
	spare   cell
}

// NewCanvas returns a blank canvas.
func NewCanvas(width, height int, theme *Theme, glyphs Glyphs) *Canvas {
	return &Canvas{Width: width, Height: height, Theme: theme, Glyphs: glyphs, cells: make([]cell, width*height), styled: map[int]string{}}
}

// at returns a cell. What is drawn off the canvas is lost.
func (c *Canvas) at(x, y int) *cell {
	if x < 0 || x >= c.Width || y < 0 || y >= c.Height {
		return &c.spare
	}
	return &c.cells[y*c.Width+x]
}

func (c *Canvas) set(x, y int, glyph rune, ink Ink) { c.at(x, y).draw(glyph, ink) }

// accent adds a combining mark to the letter in a cell.
func (c *Canvas) accent(at *cell, mark rune) {
	if at.accents == 0 {
		c.accents = append(c.accents, "")
		at.accents = uint16(len(c.accents))
	}
	if at.accents > 0 { // it wraps round to zero on a screen with 65,536 of them
		c.accents[at.accents-1] += string(mark)
	}
}

// Width returns the number of cells that text takes.
func Width(text string) (cells int) {
	for _, r := range text {
		cells += runeWidth(r)
	}
	return cells
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return ansi.StringWidth(string(r))
}

// Width returns the number of cells that the line takes.
func (l Line) Width() (cells int) {
	for _, span := range l {
		cells += Width(span.Text)
	}
	return cells
}

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Print writes a line in at most room cells, ending it with an ellipsis if it is cut.
func (c *Canvas) Print(x, y, room int, line ...Span) {
	end, cut := x+room, Line(line).Width() > room
	var letter *cell
	for _, span := range line {
		for _, r := range span.Text {
			width := runeWidth(r)
			if width == 0 {
				if letter != nil && unicode.IsMark(r) {
					c.accent(letter, r)
				}
				continue
			}
			if cut && x+width >= end {
				if x < end {
					c.set(x, y, '…', span.Ink)
				}
				return
			}
			c.set(x, y, max(r, ' '), span.Ink)
			letter = c.at(x, y)
			if width > 1 {
				c.set(x+1, y, covered, span.Ink)
			}
			x += width
		}
	}
}

// Paste puts text that is already styled on whole rows, from y down.
func (c *Canvas) Paste(y int, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		c.styled[y] = ansi.Truncate(line, c.Width, "")
		y++
	}
}

// String returns the canvas as lines for a terminal.
func (c *Canvas) String() string {
	out := make([]byte, 0, 4*len(c.cells))
	for y := range c.Height {
		if y > 0 {
			out = append(out, '\n')
		}
		if line, ok := c.styled[y]; ok {
			out = append(out, line...)
		} else {
			out = c.appendRow(out, c.cells[y*c.Width:][:c.Width])
		}
	}
	if c.Glyphs == ASCII {
		return strings.Map(plainGlyph, string(out))
	}
	return string(out)
}

func (c *Canvas) appendRow(out []byte, row []cell) []byte {
	blank := func(at cell) bool { return (at.glyph == 0 || at.glyph == ' ') && at.bg == Plain }
	for len(row) > 0 && blank(row[len(row)-1]) {
		row = row[:len(row)-1]
	}
	var fg, bg Ink
	open := ""
	for _, at := range row {
		if at.bg != bg || at.fg != fg && !blank(at) {
			if open != "" {
				out = append(out, ansi.ResetStyle...)
			}
			fg, bg = at.fg, at.bg
			open = c.Theme.code(fg, bg)
			out = append(out, open...)
		}
		if at.glyph != covered {
			out = utf8.AppendRune(out, max(at.glyph, ' '))
		}
		if at.accents > 0 {
			out = append(out, c.accents[at.accents-1]...)
		}
	}
	if open != "" {
		out = append(out, ansi.ResetStyle...)
	}
	return out
}

var plainGlyphs = func() map[rune]rune {
	table := map[rune]rune{}
	for plain, fancy := range map[rune]string{
		'-': "─╴╶╌−", '|': "│┊‖", '+': "┤┬└┼✓", '.': "╭╮·…", '\'': "╰╯", ':': "░", '#': "▒█▌", 'x': "×✗",
		'o': "○◌", '@': "●", '*': "★•", '!': "◆", '^': "↑▲", 'v': "↓▼", '<': "←‹◀≤", '>': "→›▶≥", '~': "≈", '2': "²",
	} {
		for _, r := range fancy {
			table[r] = plain
		}
	}
	return table
}()

func plainGlyph(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if plain, ok := plainGlyphs[r]; ok {
		return plain
	}
	return r
}
