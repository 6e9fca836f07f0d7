package plot

import (
	"unicode/utf8"

	"mixwell/internal/suggest"
)

// Glyphs is the set of characters that figures are drawn with.
type Glyphs int

// The glyph styles.
const (
	Lines   Glyphs = iota // curves are box-drawing characters
	Braille               // curves are braille dots
	ASCII                 // every line and symbol is replaced by an ASCII character
)

// GlyphStyles lists the styles.
var GlyphStyles = []Glyphs{Lines, Braille, ASCII}

var glyphStyleNames = [...]string{Lines: "lines", Braille: "braille", ASCII: "ascii"}

func (g Glyphs) String() string { return glyphStyleNames[g] }

// ParseGlyphs finds a style by name.
func ParseGlyphs(name string) (Glyphs, error) {
	return suggest.Find("glyph style", name, GlyphStyles, Glyphs.String)
}

// asciiSubstitutes maps a glyph to the character that replaces it in the ASCII style.
var asciiSubstitutes = func() map[rune]rune {
	replaces := map[rune]string{
		'-':  "─╴╶╌−",
		'|':  "│┊‖",
		'+':  "┤┬└┼✓",
		'.':  "╭╮·…",
		'\'': "╰╯",
		':':  "░",
		'#':  "▒█▌",
		'x':  "×✗",
		'o':  "○◌",
		'@':  "●",
		'*':  "★•",
		'!':  "◆",
		'^':  "↑▲",
		'v':  "↓▼",
		'<':  "←‹◀≤",
		'>':  "→›▶≥",
		'~':  "≈",
		'2':  "²",
	}
	substitutes := map[rune]rune{}
	for substitute, glyphs := range replaces {
		for _, glyph := range glyphs {
			substitutes[glyph] = substitute
		}
	}
	return substitutes
}()

// toASCII returns a glyph's substitute, or the glyph itself if it has none.
func toASCII(glyph rune) rune {
	if glyph < utf8.RuneSelf {
		return glyph
	}
	if substitute, ok := asciiSubstitutes[glyph]; ok {
		return substitute
	}
	return glyph
}
