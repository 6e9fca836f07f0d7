package plot

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// bare returns a panel whose figure has no ticks or axis lines, and so only its layers.
func bare(x, y Axis, layers ...Layer) Panel {
	x.Hidden = true
	y.Hidden = true
	return Panel{Rect: Rect{W: 60, H: 24}, Figures: []Figure{{X: x, Y: y, Layers: layers}}}
}

// inkBounds returns the smallest rectangle that holds every pixel that is not blank.
func inkBounds(img *image.RGBA) (bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y).A > 0 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAPaintedMarkIsInTheCellThatMapsBackToIt(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 30 {
		x, y := 0.1+9.8*random.Float64(), math.Pow(10, 0.1+2.8*random.Float64())
		figure := Figure{X: Axis{Hi: 10}, Y: Axis{Lo: 1, Hi: 1000, Log: true}}
		figure.Sideways = random.IntN(2) == 0
		figure.Layers = []Layer{MarkAt(x, y, '◆', Bad)}
		c := pixelCanvas(60, 24)
		area := c.Draw(Panel{Rect: Rect{W: 60, H: 24}, Figures: []Figure{figure}})[0]

		img := imageOf(c)
		for i := 0; i < len(img.Pix); i += 4 {
			if isGrey := img.Pix[i] == img.Pix[i+1]; isGrey {
				img.Pix[i+3] = 0
			}
		}
		ink := inkBounds(img)
		centre := ink.Min.Add(ink.Max).Div(2)
		gotX, gotY, _ := area.At(centre.X/9, centre.Y/19)
		if figure.Sideways {
			gotX, gotY = gotY, gotX
		}
		const mostError = 0.6 / 20 // a little over half a row, as a share of an axis
		if math.Abs(gotX-x) > 10*mostError || math.Abs(math.Log10(gotY/y)) > 3*mostError {
			t.Errorf("a mark at (%g, %g) was painted at (%g, %g)", x, y, gotX, gotY)
		}
	}
}

func TestAPaintedBandHasTheAreaOfItsShape(t *testing.T) {
	area := func(upper func(float64) float64) (opacity float64) {
		axis := Axis{Hi: math.Pi}
		band := Layer{Kind: Band, X: axis.EvenlySpaced(200), Y: make([]float64, 200)}
		band.Y2 = Each(upper)(band.X)
		c := pixelCanvas(60, 24)
		c.Draw(bare(axis, Axis{Hi: 1}, band))
		for pixel := range slices.Chunk(imageOf(c).Pix, 4) {
			opacity += float64(pixel[3])
		}
		return opacity
	}
	got := area(math.Sin) / area(func(float64) float64 { return 1 })
	if want := 2 / math.Pi; math.Abs(got-want) > 0.002 {
		t.Errorf("an arch of the sine fills %v of its box, not %v", got, want)
	}
}

func TestARingIsRound(t *testing.T) {
	for _, size := range []Rect{{W: 60, H: 24}, {W: 140, H: 24}, {W: 50, H: 45}} {
		body := Axis{Lo: -3.5, Hi: 3.5}
		panel := bare(body, body, Layer{Kind: Heat, Ink: Truth, Field: ring{}})
		panel.Rect = size
		panel.Figures[0].SameScale = true
		c := pixelCanvas(size.W, size.H)
		c.Draw(panel)
		ink := inkBounds(imageOf(c)).Size()
		if ratio := float64(ink.X) / float64(ink.Y); math.Abs(ratio-1) > 0.03 {
			t.Errorf("in %d×%d cells the ring is %v pixels", size.W, size.H, ink)
		}
	}
}

func TestBlendingMatchesTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	randomColour := func() color.NRGBA {
		bits := random.Uint32()
		return color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24)}
	}
	for range 1000 {
		top, under := randomColour(), randomColour()
		want := image.NewRGBA(image.Rect(0, 0, 1, 1))
		want.Set(0, 0, under)
		draw.Draw(want, want.Rect, image.NewUniform(top), image.Point{}, draw.Over)
		got := over(packed(top), packed(under))
		for i, channel := range want.Pix {
			difference := int(uint8(got>>(8*i))) - int(channel)
			if max(difference, -difference) > 2 {
				t.Fatalf("%v over %v is %08x, not %v", top, under, got, want.Pix)
			}
		}
	}
}

// newTiles draws a wave that has scrolled by some columns, and counts the tiles that need sending.
func newTiles(pixels *Pixels, scrolled int) (fresh, all int) {
	c := NewCanvas(60, 24, colourful, Lines)
	c.Pixels = pixels
	pixels.NextFrame()
	panel := bare(Axis{}, Axis{Lo: -1, Hi: 1}, Layer{Kind: Series})
	figure := &panel.Figures[0]
	figure.X.Lo = float64(100 + scrolled)
	figure.X.Hi = figure.X.Lo + float64(panel.Columns()-1)
	figure.X.Moves = true
	line := &figure.Layers[0]
	line.X = figure.X.EvenlySpaced(panel.Columns())
	line.Y = Each(math.Sin)(line.X)
	c.Draw(panel)
	for _, tile := range c.Tiles {
		if pixels.earlier[tile.Key] != tile.Image {
			fresh++
		}
	}
	return fresh, len(c.Tiles)
}

func TestOnlyTilesThatChangeAreNew(t *testing.T) {
	pixels := &Pixels{Cell: image.Pt(9, 19)}
	newTiles(pixels, 0)
	if fresh, _ := newTiles(pixels, 0); fresh != 0 {
		t.Errorf("the same figure again has %d new tiles", fresh)
	}
	for scrolled := 1; scrolled < 20; scrolled++ {
		if fresh, all := newTiles(pixels, scrolled); fresh == 0 || 2*fresh > all {
			t.Errorf("after scrolling by a column, %d of %d tiles are new", fresh, all)
		}
	}
}

func TestSixelTilesMeetWithoutAGap(t *testing.T) {
	for cellHeight := 13; cellHeight <= 40; cellHeight++ {
		c := pixelCanvas(90, 36)
		c.Pixels.Cell.Y = cellHeight
		c.Pixels.InSixes = true
		areas := c.Draw(gallery(Rect{W: 90, H: 36})[1])
		for _, tile := range c.Tiles {
			isLowest := tile.Y+tile.H == areas[0].Plot.Max.Y
			if tile.Image.Rect.Dy()%6 != 0 && !isLowest {
				t.Fatalf("with cells %d high, a tile is %v", cellHeight, tile.Image.Rect)
			}
		}
	}
}
