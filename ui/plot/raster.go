package plot

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"
	"slices"

	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// raster is the surface of a terminal's pixels. It is transparent where nothing is painted.
type raster struct {
	image.RGBA // its coordinates are those of the whole screen

	rasterizer vector.Rasterizer
	// Memory for the latest mask, and for that of the latest line.
	coverage, lineCoverage []uint8
}

// reset makes the raster a blank rectangle of the screen.
func (r *raster) reset(bounds image.Rectangle) {
	size := 4 * bounds.Dx() * bounds.Dy()
	r.Pix = slices.Grow(r.Pix[:0], size)[:size]
	clear(r.Pix)
	r.Stride = 4 * bounds.Dx()
	r.Rect = bounds
}

// pixelsOf returns the pixels that a rectangle of the surface covers, even in part.
func pixelsOf(r vg.Rectangle) image.Rectangle {
	down := func(l vg.Length) int { return int(math.Floor(float64(l))) }
	up := func(l vg.Length) int { return int(math.Ceil(float64(l))) }
	return image.Rect(down(r.Min.X), down(-r.Max.Y), up(r.Max.X), up(-r.Min.Y))
}

// mask returns how much of each pixel a shape covers. It is good until the next call.
func (r *raster) mask(shape []outline) *image.Alpha {
	var bounds image.Rectangle
	for _, points := range shape {
		if len(points) > 0 {
			bounds = bounds.Union(pixelsOf(boundsOf(points)))
		}
	}
	if bounds.Empty() {
		return &image.Alpha{}
	}
	r.rasterizer.Reset(bounds.Dx(), bounds.Dy())
	r.rasterizer.DrawOp = draw.Src
	for _, points := range shape {
		for i, point := range points {
			x := inSixteenths(point.X - vg.Length(bounds.Min.X))
			y := inSixteenths(-point.Y - vg.Length(bounds.Min.Y))
			if i == 0 {
				r.rasterizer.MoveTo(x, y)
			} else {
				r.rasterizer.LineTo(x, y)
			}
		}
		r.rasterizer.ClosePath()
	}
	mask := blankMask(&r.coverage, r.rasterizer.Bounds())
	r.rasterizer.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

// inSixteenths rounds away any rounding error, so that a shape that has only moved by whole pixels
// gives exactly the same ones.
func inSixteenths(l vg.Length) float32 { return float32(wholeOf(16*l)) / 16 }

func boundsOf(points []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, point := range points {
		r.Min = vg.Point{X: min(r.Min.X, point.X), Y: min(r.Min.Y, point.Y)}
		r.Max = vg.Point{X: max(r.Max.X, point.X), Y: max(r.Max.Y, point.Y)}
	}
	return r
}

// edgeLevels is how many strengths an edge has, above none. The fewer colours an image has,
// the fewer bytes it takes, and more than these hardly look smoother.
const edgeLevels = 5

// packed returns a colour as a pixel: red, green, blue and alpha from the lowest byte up,
// premultiplied.
func packed(c color.Color) uint32 {
	red, green, blue, alpha := c.RGBA()
	return red>>8 | green>>8<<8 | blue>>8<<16 | alpha>>8<<24
}

// shades is the pixel that a colour gives at each coverage.
type shades [256]uint32

// shadesOf returns a colour's shades, with the coverage rounded to so many levels above none.
func shadesOf(c color.NRGBA, levels uint32) *shades {
	full := packed(c)
	var s shades
	for coverage := range s {
		level := (uint32(coverage)*levels + 127) / 255
		s[coverage] = dimmed(full, 255*level/levels)
	}
	return &s
}

// dimmed multiplies each byte of a pixel by a number of 255ths, two bytes at a time.
func dimmed(pixel, by uint32) uint32 {
	const evenBytes, halves = 0x00ff00ff, 0x00800080
	scale := func(pair uint32) uint32 {
		pair = pair*by + halves
		return (pair + pair>>8&evenBytes) >> 8 & evenBytes
	}
	return scale(pixel&evenBytes) | scale(pixel>>8&evenBytes)<<8
}

// over returns one premultiplied pixel on top of another.
func over(top, under uint32) uint32 { return top + dimmed(under, 255-top>>24) }

// blend paints through a mask that has been moved by an offset. image/draw could do this, but
// takes several times as long, and most of a line's mask is empty.
func (r *raster) blend(mask *image.Alpha, offset image.Point, s *shades) {
	area := mask.Rect.Add(offset).Intersect(r.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		coverage := mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:area.Dx()]
		row := r.Pix[r.PixOffset(area.Min.X, y):]
		for x := 0; x < len(coverage); x++ {
			for x+8 < len(coverage) && binary.LittleEndian.Uint64(coverage[x:]) == 0 {
				x += 8
			}
			if top := s[coverage[x]]; top != 0 {
				paintPixel(row[4*x:], top)
			}
		}
	}
}

func paintPixel(pixel []uint8, top uint32) {
	if under := binary.LittleEndian.Uint32(pixel); under != 0 {
		top = over(top, under)
	}
	binary.LittleEndian.PutUint32(pixel, top)
}

func (r *raster) fill(shape []outline, c color.NRGBA) {
	r.blend(r.mask(shape), image.Point{}, shadesOf(c, edgeLevels))
}

// stroke fills a thin rectangle along each segment. Lines are too thin for their joints to show.
//
// Each rectangle gets a mask of its own. In one mask for them all, the rasterizer's rounding errors
// would carry from each to the next, and no part of a line would come out the same twice.
func (r *raster) stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA) {
	var bounds image.Rectangle
	for _, line := range lines {
		bounds = bounds.Union(pixelsOf(boundsOf(line)).Inset(-1 - int(width)))
	}
	whole := blankMask(&r.lineCoverage, bounds)
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			from, to := line[i-1], line[i]
			along := to.Sub(from)
			length := vg.Length(math.Sqrt(float64(along.Dot(along))))
			if length == 0 {
				continue
			}
			side := vg.Point{X: -along.Y, Y: along.X}.Scale(width / 2 / length)
			corners := outline{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}
			addMask(whole, r.mask([]outline{corners}))
		}
	}
	r.blend(whole, image.Point{}, shadesOf(c, edgeLevels))
}

// blankMask returns a mask that covers nothing, in memory that is used again and again.
func blankMask(memory *[]uint8, bounds image.Rectangle) *image.Alpha {
	size := bounds.Dx() * bounds.Dy()
	*memory = slices.Grow((*memory)[:0], size)[:size]
	clear(*memory)
	return &image.Alpha{Pix: *memory, Stride: bounds.Dx(), Rect: bounds}
}

// addMask adds the coverage of a part to that of the whole, which must contain it.
func addMask(whole, part *image.Alpha) {
	for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
		into := whole.Pix[whole.PixOffset(part.Rect.Min.X, y):]
		for x, coverage := range part.Pix[part.PixOffset(part.Rect.Min.X, y):][:part.Stride] {
			into[x] += min(coverage, 255-into[x])
		}
	}
}

func (r *raster) box(rectangle vg.Rectangle, c color.NRGBA) {
	top := packed(c)
	for row := range r.rows(pixelsOf(rectangle)) {
		for x := 0; x < len(row); x += 4 {
			paintPixel(row[x:], top)
		}
	}
}

func (r *raster) stamp(shape []outline, at []vg.Point, c color.NRGBA) {
	if len(at) == 0 {
		return
	}
	mask, s := r.mask(shape), shadesOf(c, edgeLevels)
	for _, centre := range at {
		r.blend(mask, image.Pt(wholeOf(centre.X), wholeOf(-centre.Y)), s)
	}
}

// fade lets more of the background through.
func (r *raster) fade(rectangle vg.Rectangle) {
	const opacity = 100 // 255ths
	for row := range r.rows(pixelsOf(rectangle)) {
		for x := 0; x < len(row); x += 4 {
			pixel := binary.LittleEndian.Uint32(row[x:])
			binary.LittleEndian.PutUint32(row[x:], dimmed(pixel, opacity))
		}
	}
}

// rows yields the bytes of each row of a part of the raster.
func (r *raster) rows(area image.Rectangle) iter.Seq[[]uint8] {
	area = area.Intersect(r.Rect)
	return func(yield func([]uint8) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if !yield(r.Pix[r.PixOffset(area.Min.X, y):][:4*area.Dx()]) {
				return
			}
		}
	}
}
