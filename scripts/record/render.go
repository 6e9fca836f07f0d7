package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Sizes in pixels.
const (
	cellWidth  = 9
	cellHeight = 17
	border     = 10
	fontSize   = 15
	baseline   = 13 // from the top of a cell
)

const (
	maxColors = 256 // in a GIF's palette
	// shadeCount is the number of colours in a cell, from its background to its foreground. Those
	// in between smooth the edges of letters.
	shadeCount = 4
)

var (
	defaultForeground color.Color = color.RGBA{R: 0xe0, G: 0xe0, B: 0xe0, A: 0xff}
	defaultBackground color.Color = color.RGBA{R: 0x16, G: 0x16, B: 0x1e, A: 0xff}
)

// renderer turns a terminal's screen into an image.
type renderer struct {
	face    font.Face
	masks   map[string]*image.Alpha // the shape of each character seen so far
	palette color.Palette           // grows as colours appear; the first is transparent
	indices map[color.RGBA]uint8    // into the palette
}

func newRenderer() (*renderer, error) {
	typeface, err := opentype.Parse(dejavusansmono.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	return &renderer{
		face:    face,
		masks:   map[string]*image.Alpha{},
		palette: color.Palette{color.Transparent},
		indices: map[color.RGBA]uint8{},
	}, nil
}

func (r *renderer) render(screen *vt.Emulator) *image.Paletted {
	bounds := image.Rect(0, 0, columns*cellWidth+2*border, rows*cellHeight+2*border)
	frame := image.NewPaletted(bounds, nil)
	background := r.paletteIndex(blend(defaultForeground, defaultBackground, 0))
	for i := range frame.Pix {
		frame.Pix[i] = background
	}
	for row := range rows {
		for column := range columns {
			r.renderCell(frame, screen, column, row)
		}
	}
	frame.Palette = r.palette
	return frame
}

func (r *renderer) renderCell(frame *image.Paletted, screen *vt.Emulator, column, row int) {
	cell := screen.CellAt(column, row)
	foreground := cmp.Or(cell.Style.Fg, defaultForeground)
	background := cmp.Or(cell.Style.Bg, defaultBackground)
	var shades [shadeCount]uint8
	for level := range shades {
		shades[level] = r.paletteIndex(blend(foreground, background, uint32(level)))
	}

	mask := r.mask(cell.Content)
	left := border + column*cellWidth
	top := border + row*cellHeight
	for y := range cellHeight {
		for x := range cellWidth {
			level := int(mask.AlphaAt(x, y).A) * shadeCount / 256
			frame.SetColorIndex(left+x, top+y, shades[level])
		}
	}
}

// blend returns a shade between two colours. Level 0 is the background, and the last level is the
// foreground.
func blend(foreground, background color.Color, level uint32) color.RGBA {
	const lastLevel = shadeCount - 1
	mix := func(front, back uint32) uint8 {
		mixed := (front*level + back*(lastLevel-level)) / lastLevel
		return uint8(mixed >> 8) // from 16 bits to 8
	}
	frontR, frontG, frontB, _ := foreground.RGBA()
	backR, backG, backB, _ := background.RGBA()
	return color.RGBA{R: mix(frontR, backR), G: mix(frontG, backG), B: mix(frontB, backB), A: 0xff}
}

// paletteIndex adds a colour to the palette if it is new, and returns its index. Once the palette
// is full, it returns the index of the nearest colour.
func (r *renderer) paletteIndex(c color.RGBA) uint8 {
	if index, ok := r.indices[c]; ok {
		return index
	}
	if len(r.palette) < maxColors {
		r.palette = append(r.palette, c)
	}
	r.indices[c] = uint8(r.palette.Index(c))
	return r.indices[c]
}

// mask returns the shape of a cell's text. As in a real terminal, braille and block characters
// are drawn directly and not from the font, so that they fit the cell exactly.
func (r *renderer) mask(text string) *image.Alpha {
	if mask, ok := r.masks[text]; ok {
		return mask
	}
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	glyph, _ := utf8.DecodeRuneInString(text)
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
	default:
		drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: r.face, Dot: fixed.P(0, baseline)}
		drawer.DrawString(text)
	}
	r.masks[text] = mask
	return mask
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
