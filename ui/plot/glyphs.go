package plot

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Glyphs is the set of characters that figures are drawn with.
type Glyphs int

// The glyph styles.
const (
	Lines   Glyphs = iota // curves are box-drawing characters
	Braille               // curves are braille dots
	ASCII                 // every line and symbol is replaced by an ASCII character
)

// asciiSubstitutes maps a glyph to the character that replaces it in the ASCII style.
var asciiSubstitutes = func() map[rune]rune {
	replaces := map[rune]string{
		'-':  "─╴╶╌−",
		'=':  "━╸╺╼╾",
		'|':  "│┊‖┃",
		'[':  "┣",
		']':  "┫",
		'/':  "╱↗↙",
		'\\': "↖↘",
		'+':  "┤┬└┼┿✓┻┳",
		'.':  "╭╮·…┄",
		'\'': "╰╯",
		':':  "░",
		'#':  "▒▓█▌",
		'x':  "×✗",
		'o':  "○◌",
		'@':  "●",
		'*':  "★•⠒",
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

// spellOutArrows writes "1 → 2" as "1 to 2". In ASCII the arrow would become >, and read as an
// inequality. It also spells out the signs for which no one character will do.
func spellOutArrows(line Line) Line {
	spelled := slices.Clone(line)
	for i, span := range spelled {
		text := arrowToNumber.ReplaceAllString(span.Text, " to $1")
		spelled[i].Text = longerInASCII.Replace(text)
	}
	return spelled
}

var arrowToNumber = regexp.MustCompile(` → ([-\d])`)

var longerInASCII = strings.NewReplacer("±", "+-", "√", "sqrt ")
