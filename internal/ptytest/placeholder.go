package ptytest

import (
	"bytes"
	"image"
	"image/color"
	"regexp"
	"strings"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// A cell shows part of a Kitty image if its text is the placeholder and three diacritics. They
// give the row and column within the image, and the top byte of the image's id. The rest of the
// id is the cell's foreground colour. Kitty's short forms, with fewer diacritics, are not emulated.
const (
	placeholder      = string(kitty.Placeholder)
	placeholderRunes = 4
)

var placeholderPattern = regexp.MustCompile(placeholder + `\p{Mn}*`)

// diacriticValues has the number that each diacritic stands for.
var diacriticValues = func() map[rune]int {
	const count = 297
	values := map[rune]int{}
	for value := count - 1; value >= 0; value-- {
		values[kitty.Diacritic(value)] = value
	}
	return values
}()

func (s *screen) isPlaceholder(cell *uv.Cell) bool {
	return s.kind.KittyPlaceholders && strings.HasPrefix(cell.Content, placeholder)
}

// placeholderPatch returns what a placeholder shows, or nil if there is no such image.
func (s *screen) placeholderPatch(cell *uv.Cell) *patch {
	runes := []rune(cell.Content)
	if len(runes) != placeholderRunes {
		return nil
	}
	row := diacriticValues[runes[1]]
	column := diacriticValues[runes[2]]
	id := diacriticValues[runes[3]]<<24 | colorNumber(cell.Style.Fg)
	picture, stored := s.kittyImages[s.kittyKey(id)]
	if !stored {
		return nil
	}
	return &patch{picture: picture, corner: CellPixels(image.Pt(column, row)).Min}
}

// colorNumber returns a colour's index in the palette, or else its value as 0xRRGGBB.
func colorNumber(c color.Color) int {
	switch c := c.(type) {
	case nil:
		return 0
	case ansi.BasicColor:
		return int(c)
	case ansi.IndexedColor:
		return int(c)
	default:
		r, g, b, _ := c.RGBA()
		return int(r>>8<<16 | g>>8<<8 | b>>8)
	}
}

func blankPlaceholders(text string) string {
	return uv.TrimSpace(placeholderPattern.ReplaceAllString(text, " "))
}

// unfinishedPlaceholder returns the number of bytes at the end of output that are only the start
// of a placeholder and its diacritics.
func unfinishedPlaceholder(output []byte) int {
	start := bytes.LastIndexByte(output, placeholder[0])
	if start < 0 {
		return 0
	}
	rest := output[start:]
	for range placeholderRunes {
		if !utf8.FullRune(rest) {
			return len(output) - start
		}
		r, size := utf8.DecodeRune(rest)
		if r < utf8.RuneSelf { // no diacritic is ASCII, so no more of them are coming
			return 0
		}
		rest = rest[size:]
	}
	return 0
}
