package display

import (
	"regexp"

	"mixwell/internal/suggest"
	"mixwell/ui/plot"
)

// Style is what the user wants plots to be drawn with.
type Style int

// The styles.
const (
	Auto Style = iota // the best that the terminal and the link allow
	Pixels
	Lines
	Braille
	ASCII
)

// Styles lists them all.
var Styles = []Style{Auto, Pixels, Lines, Braille, ASCII}

var styleNames = [...]string{"auto", "pixels", "lines", "braille", "ascii"}

func (s Style) String() string { return styleNames[s] }

// ParseStyle finds a style by name.
func ParseStyle(name string) (Style, error) {
	return suggest.Find("glyph style", name, Styles, Style.String)
}

// glyphs returns the characters that the style uses, where it has no pixels.
func (s Style) glyphs() plot.Glyphs {
	switch s {
	case Braille:
		return plot.Braille
	case ASCII:
		return plot.ASCII
	}
	return plot.Lines
}

// fixedFont matches a TERM that names a kernel's console or a hardware terminal, even under a
// multiplexer. Their fonts have no braille, no partial blocks and no rounded corners.
var fixedFont = regexp.MustCompile(
	`(^|\.)(linux|vt\d+|wsvt\d+|cons\d+|pc\w+|sun|ansi|dumb)($|[-.])`)
