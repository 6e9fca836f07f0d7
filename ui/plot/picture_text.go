package plot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

func (pic *picture) writeText(line string, at vg.Point, style text.Style) {
	if line == "" {
		return
	}
	if !pic.viewerHasFonts {
		line = strings.Map(func(r rune) rune { return pic.orBox(r, style) }, line)
	}
	pic.letterer.write(line, at, style)
}

// orBox returns a letter if the font has it. Otherwise it notes the lack, and returns a box.
func (pic *picture) orBox(letter rune, style text.Style) rune {
	if letter < utf8.RuneSelf {
		return letter
	}
	face := font.DefaultCache.Lookup(style.Font, style.Font.Size)
	glyph, err := face.Face.GlyphIndex(nil, letter)
	if err == nil && glyph != 0 {
		return letter
	}
	if !slices.Contains(pic.missingLetters, letter) {
		pic.missingLetters = append(pic.missingLetters, letter)
	}
	return '□'
}

// writeWithin writes a line, in smaller letters if that is what it takes to fit a width.
func (pic *picture) writeWithin(line string, at vg.Point, width vg.Length, style text.Style) {
	style.Font.Size *= min(width/style.Width(line), 1)
	pic.writeText(line, at, style)
}

// nameWithin shortens a name, until it and what follows it would be legible from writeWithin.
func nameWithin(name, after string, width vg.Length, style text.Style) string {
	const leastScale, leastCells = 0.75, 8
	short := name
	for cells := Width(name) - 1; cells >= leastCells; cells-- {
		if leastScale*style.Width(short+after) <= width {
			break
		}
		short = Shorten(name, cells)
	}
	return short + after
}

// pictureText keeps SVG viewers from collapsing runs of spaces, and replaces a glyph that the
// font lacks.
var pictureText = strings.NewReplacer(" ", "\u00a0", "★", "*")

// drawLines writes a panel's lines of text, with each span in its own ink.
// If any is wider than the panel, all are in smaller letters.
func (pic *picture) drawLines(p *Panel) {
	inside := p.Inside()
	size := vg.Length(textFontSize)
	for _, line := range p.Lines {
		width := textStyle("Mono", textFontSize, Plain).Width(line.String())
		size = min(size, textFontSize*vg.Length(inside.W+1)*cellWidth/width)
	}
	for i, line := range p.Lines {
		at := pic.leftOf(inside.X, p.Y+1+i)
		for _, span := range line {
			style := textStyle("Mono", size, span.Ink)
			written := pictureText.Replace(span.Text)
			pic.writeText(written, at, style)
			at.X += style.Width(written)
		}
	}
}
