package plot

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"image"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Pixels paints figures as images, for a terminal that can show them.
//
// Encoding an image costs many times as much as painting it, so each figure is cut into tiles.
// One that has not changed since the last frame is the very same image, which need not be encoded
// or sent again. Blank ones are left out.
type Pixels struct {
	Cell image.Point // the size of a cell, in pixels
	// InSixes is set if the terminal cuts an image to a multiple of six pixels in height.
	// Tiles are then six rows high, so that they meet whatever the size of a cell.
	// Otherwise each is trimmed to the cells that have something in them.
	InSixes bool
	// Background, if set, is blended into the translucent pixels, for a terminal that cannot.
	Background color.Color
	// Opaque gives the blank pixels of a tile that colour too, so that it covers the tile before.
	Opaque bool

	raster         raster
	contours       contourCache
	hash           maphash.Hash
	tiles, earlier map[string]*image.RGBA // of this frame and the last, by key
}

// Tile is an image that covers some cells exactly. It is never changed once made.
type Tile struct {
	Rect
	Image *image.RGBA
	Key   string // a hash of the pixels
}

// NextFrame must be called between frames.
func (p *Pixels) NextFrame() {
	p.contours.nextFrame()
	p.earlier = p.tiles
	p.tiles = map[string]*image.RGBA{}
}

// paint returns the tiles of a figure.
func (p *Pixels) paint(figure *placed, theme *Theme) []Tile {
	const usualCellHeight = 19 // at which a fine line is one pixel wide
	p.contours.screen = &p.raster
	s := sheet{
		surface:  &p.raster,
		cell:     vg.Point{X: vg.Length(p.Cell.X), Y: vg.Length(p.Cell.Y)},
		pixel:    1,
		unit:     max(vg.Length(p.Cell.Y)/usualCellHeight, 1),
		dark:     theme.Dark,
		contours: &p.contours,
	}
	// The column on each side is free, and a mark at the end of an axis may reach into it.
	cells := Rect{X: figure.Rect.X - 1, Y: figure.Rect.Y, W: figure.W + 2, H: figure.H}
	p.raster.reset(p.pixelsOf(cells))
	s.paint(figure)

	var tiles []Tile
	for _, tile := range p.grid(cells, figure) {
		if tile = p.trim(tile); tile.H > 0 {
			tiles = append(tiles, p.tileOf(tile))
		}
	}
	return tiles
}

// grid cuts a figure's cells into tiles. Smaller ones send fewer pixels that have not changed, but
// each PNG has a large cost of its own. These sizes were the fastest of those that were tried.
func (p *Pixels) grid(cells Rect, figure *placed) []Rect {
	width, height, shift := 4, 6, 0
	if !p.InSixes {
		width, height = 7, 8
		if figure.across.Moves && !figure.across.Log {
			// The cuts move with the data, so a tile that has only scrolled stays the same image.
			scrolled := tolerantFloor(-figure.across.position(0))
			shift = nearest(math.Mod(max(scrolled, 0), float64(width)))
		}
	}
	var tiles []Rect
	for y := 0; y < cells.H; y += height {
		for x := -shift; x < cells.W; x += width {
			left, right := max(x, 0), min(x+width, cells.W)
			rows := min(height, cells.H-y)
			tiles = append(tiles, Rect{X: cells.X + left, Y: cells.Y + y, W: right - left, H: rows})
		}
	}
	return tiles
}

// trim returns a tile without the blank rows and columns at its edges, if tiles may be of any
// height. One that is all blank has no rows left.
func (p *Pixels) trim(tile Rect) Rect {
	trimmed := tile
	for trimmed.H > 0 && p.isBlank(Rect{X: tile.X, Y: trimmed.Y, W: tile.W, H: 1}) {
		trimmed.Y++
		trimmed.H--
	}
	if trimmed.H == 0 {
		return trimmed
	}
	if p.InSixes {
		return tile
	}
	for p.isBlank(Rect{X: tile.X, Y: trimmed.Y + trimmed.H - 1, W: tile.W, H: 1}) {
		trimmed.H--
	}
	for p.isBlank(Rect{X: trimmed.X, Y: trimmed.Y, W: 1, H: trimmed.H}) {
		trimmed.X++
		trimmed.W--
	}
	for p.isBlank(Rect{X: trimmed.X + trimmed.W - 1, Y: trimmed.Y, W: 1, H: trimmed.H}) {
		trimmed.W--
	}
	return trimmed
}

func (p *Pixels) pixelsOf(r Rect) image.Rectangle {
	return image.Rect(r.X*p.Cell.X, r.Y*p.Cell.Y, (r.X+r.W)*p.Cell.X, (r.Y+r.H)*p.Cell.Y)
}

func (p *Pixels) isBlank(cells Rect) bool {
	for row := range p.raster.rows(p.pixelsOf(cells)) {
		if bytes.Count(row, []byte{0}) < len(row) {
			return false
		}
	}
	return true
}

// tileOf returns some cells of the raster as a tile, with an image from the last frame if one
// will do.
func (p *Pixels) tileOf(cells Rect) Tile {
	area := p.pixelsOf(cells)
	p.hash.Reset()
	maphash.WriteComparable(&p.hash, area.Size())
	for row := range p.raster.rows(area) {
		_, _ = p.hash.Write(row) // it never fails
	}
	tile := Tile{Rect: cells, Key: strconv.FormatUint(p.hash.Sum64(), 36)}
	tile.Image = p.earlier[tile.Key]
	if tile.Image == nil {
		tile.Image = image.NewRGBA(image.Rectangle{Max: area.Size()})
		filled := 0
		for row := range p.raster.rows(area) {
			filled += copy(tile.Image.Pix[filled:], row)
		}
		if p.Background != nil {
			p.flatten(tile.Image)
		}
	}
	p.tiles[tile.Key] = tile.Image
	return tile
}

// flatten puts the background behind a tile.
func (p *Pixels) flatten(tile *image.RGBA) {
	background := packed(p.Background)
	for i := 0; i < len(tile.Pix); i += 4 {
		if top := binary.LittleEndian.Uint32(tile.Pix[i:]); top != 0 || p.Opaque {
			binary.LittleEndian.PutUint32(tile.Pix[i:], over(top, background))
		}
	}
}
