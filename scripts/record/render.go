package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"unicode/utf8"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mixwell/internal/ptytest"
)

// Sizes in pixels.
const (
	cellWidth  = ptytest.CellWidth
	cellHeight = ptytest.CellHeight
	border     = 10
	fontSize   = 15
	baseline   = 14 // from the top of a cell
)

var frameBounds = image.Rect(0, 0, columns*cellWidth+2*border, rows*cellHeight+2*border)

var (
	defaultForeground color.Color = color.RGBA{R: 0xe0, G: 0xe0, B: 0xe0, A: 0xff}
	defaultBackground             = ptytest.Kitty.Background
)

// renderer turns a terminal's screen into an image.
type renderer struct {
	regular, bold font.Face
	masks         map[character]*image.Alpha // the shape of each one seen so far
}

type character struct {
	text string
	bold bool
}

func newRenderer() (*renderer, error) {
	regular, err := loadFace(dejavusansmono.TTF)
	if err != nil {
		return nil, err
	}
	bold, err := loadFace(dejavusansmonobold.TTF)
	if err != nil {
		return nil, err
	}
	return &renderer{regular: regular, bold: bold, masks: map[character]*image.Alpha{}}, nil
}

func loadFace(file []byte) (font.Face, error) {
	typeface, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72})
}

func (r *renderer) render(snapshot ptytest.Snapshot) *image.RGBA {
	frame := image.NewRGBA(frameBounds)
	draw.Draw(frame, frameBounds, image.NewUniform(defaultBackground), image.Point{}, draw.Src)
	for row, cells := range snapshot {
		for column, cell := range cells {
			area := ptytest.CellPixels(image.Pt(column, row)).Add(image.Pt(border, border))
			r.renderCell(frame, area, cell)
		}
	}
	return frame
}

func (r *renderer) renderCell(frame *image.RGBA, area image.Rectangle, cell ptytest.Cell) {
	foreground := image.NewUniform(cmp.Or(cell.Style.Fg, defaultForeground))
	background := image.NewUniform(cmp.Or(cell.Style.Bg, defaultBackground))
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		foreground, background = background, foreground
	}
	draw.Draw(frame, area, background, image.Point{}, draw.Src)
	if cell.Text != " " {
		mask := r.mask(character{text: cell.Text, bold: cell.Style.Attrs&uv.AttrBold != 0})
		draw.DrawMask(frame, area, foreground, image.Point{}, mask, image.Point{}, draw.Over)
	}
	cell.DrawImage(frame, area)
}

// mask returns the shape of a cell's text.
func (r *renderer) mask(c character) *image.Alpha {
	mask, found := r.masks[c]
	if found {
		return mask
	}
	mask = image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	glyph, _ := utf8.DecodeRuneInString(c.text)
	isShape := drawShape(mask, glyph)
	if !isShape {
		face := r.regular
		if c.bold {
			face = r.bold
		}
		drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}
		drawer.DrawString(c.text)
	}
	r.masks[c] = mask
	return mask
}
