package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const cellWidth, cellHeight, border = 9, 17, 10

var paper, ink color.Color = color.RGBA{0x16, 0x16, 0x1e, 0xff}, color.RGBA{0xe0, 0xe0, 0xe0, 0xff}

// camera turns a screen into an image. Its palette grows as colours appear; the first is transparent.
type camera struct {
	face    font.Face
	glyphs  map[string]*image.Alpha
	palette color.Palette
	indices map[color.RGBA]uint8
}

func newCamera() (*camera, error) {
	typeface, err := opentype.Parse(dejavusansmono.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72})
	return &camera{face, map[string]*image.Alpha{}, color.Palette{color.Transparent}, map[color.RGBA]uint8{}}, err
}

func (c *camera) shoot(screen *vt.Emulator) *image.Paletted {
	frame := image.NewPaletted(image.Rect(0, 0, columns*cellWidth+2*border, rows*cellHeight+2*border), nil)
	for i, background := 0, c.blend(ink, paper, 0); i < len(frame.Pix); i++ {
		frame.Pix[i] = background
	}
	for i := range columns * rows {
		cell := screen.CellAt(i%columns, i/columns)
		var shades [4]uint8
		for level := range shades {
			shades[level] = c.blend(cmp.Or(cell.Style.Fg, ink), cmp.Or(cell.Style.Bg, paper), uint32(level))
		}
		for p, cover := range c.glyph(cell.Content).Pix {
			frame.SetColorIndex(border+i%columns*cellWidth+p%cellWidth, border+i/columns*cellHeight+p/cellWidth, shades[cover/64])
		}
	}
	frame.Palette = c.palette
	return frame
}

// blend returns the index of a colour that is so many thirds of the way from bg to fg.
func (c *camera) blend(fg, bg color.Color, thirds uint32) uint8 {
	r, g, b, _ := fg.RGBA()
	backR, backG, backB, _ := bg.RGBA()
	mix := func(front, back uint32) uint8 { return uint8((front*thirds + back*(3-thirds)) / 3 >> 8) }
	blended := color.RGBA{mix(r, backR), mix(g, backG), mix(b, backB), 0xff}
	if _, known := c.indices[blended]; !known {
		if len(c.palette) < 256 {
			c.palette = append(c.palette, blended)
		}
		c.indices[blended] = uint8(c.palette.Index(blended))
	}
	return c.indices[blended]
}

// glyph draws braille and blocks itself, as terminals do.
func (c *camera) glyph(text string) *image.Alpha {
	if mask := c.glyphs[text]; mask != nil {
		return mask
	}
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	fill := func(x0, y0, x1, y1 int) {
		draw.Draw(mask, image.Rect(x0, y0, x1, y1), image.Opaque, image.Point{}, draw.Src)
	}
	switch r := []rune(text + " ")[0]; {
	case r&^0xff == 0x2800:
		for bit, dot := range [8][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
			if x, y := 1+5*dot[0], 1+dot[1]*cellHeight/4; r>>bit&1 == 1 {
				fill(x, y, x+2, y+2)
			}
		}
	case r == '▀':
		fill(0, 0, cellWidth, cellHeight/2)
	case r >= '▁' && r <= '█':
		fill(0, cellHeight*int('█'-r)/8, cellWidth, cellHeight)
	case r >= '▉' && r <= '▏':
		fill(0, 0, cellWidth*int('▐'-r)/8, cellHeight)
	default:
		(&font.Drawer{Dst: mask, Src: image.Opaque, Face: c.face, Dot: fixed.P(0, 13)}).DrawString(text)
	}
	c.glyphs[text] = mask
	return mask
}
