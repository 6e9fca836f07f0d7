package plot

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// ring is a Field that is highest on the circle of radius 2.
type ring struct{}

func (ring) At(x, y float64) float64 { return bell(4*(math.Hypot(x, y)-2)) / bell(0) }

// bell is the standard normal density.
func bell(x float64) float64 { return math.Exp(-x*x/2) / math.Sqrt(2*math.Pi) }

// gallery lays out panels that have every kind of layer between them.
func gallery(r Rect) []Panel {
	random := rand.New(rand.NewPCG(3, 3))
	walk := func(lane string, ink Ink) Layer {
		line := Layer{Kind: Series, Ink: ink, Lane: lane, Name: lane}
		for i := range 30 {
			line.X = append(line.X, float64(i))
			line.Y = append(line.Y, random.NormFloat64())
		}
		return line
	}
	dots := Layer{Kind: Dots, Ink: Estimate}
	for range 200 {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		radius := 2 + random.NormFloat64()/4
		dots.X = append(dots.X, radius*cos)
		dots.Y = append(dots.Y, radius*sin)
	}
	body := Axis{Lo: -3, Hi: 3}
	truth := Layer{Kind: Fill, Ink: Truth, Name: "true", Func: Each(bell)}
	shifted := func(x float64) float64 { return bell(x - 0.4) }
	estimate := Layer{Kind: Curve, Ink: Estimate, Name: "estimate", Func: Each(shifted)}
	some := func(values ...float64) []float64 { return values }

	lines := Figure{X: Axis{Hi: 29, Count: true}, Y: body, Dim: true, DimBefore: 5, Layers: []Layer{
		walk("1", SeriesInk(0)),
		walk("2", SeriesInk(1)),
		{Kind: Post, Ink: Accent, X: some(12)},
		{Kind: Marks, Ink: Faint, Mark: '×', X: some(8, 16, 20), Y: some(2, 9, -9)},
		{Kind: Rug, Ink: Bad, Mark: '◆', X: some(24, 26), Lane: "2"},
	}}
	density := Figure{X: body, Y: Axis{Hi: 0.45, IsHeight: true}, Layers: []Layer{
		truth,
		{Kind: Pile, Ink: Estimate, X: some(-0.3, 0, 0.3), Y: some(0.1, 0.2), Unit: 0.05},
		estimate,
		{Kind: Pins, Ink: Estimate, Mark: '●', X: some(-1), Y: some(bell(-1))},
	}}
	joint := Figure{X: body, Y: body, SameScale: true, Layers: []Layer{
		{Kind: Heat, Ink: Truth, Field: ring{}},
		dots,
		{Kind: Crowd, Ink: Bad, Mark: '◆', X: some(0, 0, 0, 1), Y: some(0, 0, 0, 0)},
	}}
	joint.Margins = [2][]Layer{{truth, estimate}, {truth, estimate}}
	rest := Figure{X: Axis{Lo: 1, Hi: 100, Log: true}, Y: Axis{Lo: -1, Hi: 3}, Layers: []Layer{
		{Kind: Band, Ink: Wash, X: some(1, 100), Y: some(1, 1.8), Y2: some(3, 2.2)},
		{Kind: Boxes, Ink: Wash, X: some(18), Y: some(-0.6), Y2: some(0.8), Width: 6},
		{Kind: Thread, Ink: Estimate, X: some(1, 10, 100), Y: some(1.2, 1, 0.5)},
		{Kind: Level, Ink: Good, Y: some(2)},
		{Kind: Path, Ink: Pooled, X: some(1, 10, 100), Y: some(2.6, 1.7, 2)},
		{Kind: Bars, Ink: TruthLine, X: some(2, 4), Y: some(0.8, -0.7), Width: 1},
		{Kind: Whisker, Ink: Faint, X: some(10), Y: some(-0.5), Y2: some(0.5)},
		{Kind: Spans, Ink: Bad, X: some(30, 80), Y: some(0, 0)},
	}}

	top, bottom := r.Top(r.H * 2 / 5)
	topLeft, topRight := top.Left(r.W / 2)
	bottomLeft, bottomRight := bottom.Left(r.W / 2)
	return []Panel{
		{Rect: topLeft, Title: "Lines", Figures: []Figure{lines}},
		{Rect: topRight, Title: "Density", Figures: []Figure{density}},
		{Rect: bottomLeft, Title: "Joint", Figures: []Figure{joint}},
		{Rect: bottomRight, Title: "The rest", Note: "a note", Figures: []Figure{rest}},
	}
}

var colourful = &Theme{Dark: true, Profile: colorprofile.ANSI256}

// pixelCanvas returns a canvas for a terminal whose cells are 9×19 pixels.
func pixelCanvas(width, height int) *Canvas {
	c := NewCanvas(width, height, colourful, Lines)
	c.Pixels = &Pixels{Cell: image.Pt(9, 19)}
	c.Pixels.NextFrame()
	return c
}

// imageOf puts a canvas's tiles together.
func imageOf(c *Canvas) *image.RGBA {
	whole := image.NewRGBA(c.Pixels.pixelsOf(Rect{W: c.Width, H: c.Height}))
	for _, tile := range c.Tiles {
		draw.Draw(whole, c.Pixels.pixelsOf(tile.Rect), tile.Image, image.Point{}, draw.Src)
	}
	return whole
}

// golden returns the contents of a golden file, which are first replaced if that was asked for.
func golden(t *testing.T, name string, got []byte) []byte {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		_ = os.WriteFile(path, got, 0o600)
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return want
}

// expectGoldenImage allows a few pixels to differ, since processors round differently.
func expectGoldenImage(t *testing.T, name string, gotPNG []byte) {
	t.Helper()
	const mostDifferent, leastDifference = 40, 0x0800
	got, gotErr := png.Decode(bytes.NewReader(gotPNG))
	want, wantErr := png.Decode(bytes.NewReader(golden(t, name, gotPNG)))
	if gotErr != nil || wantErr != nil || got.Bounds() != want.Bounds() {
		t.Fatalf("%s cannot be compared: %v, %v", name, gotErr, wantErr)
	}
	differ := func(a, b uint32) bool { return max(a, b)-min(a, b) >= leastDifference }
	different := 0
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			r1, g1, b1, a1 := got.At(x, y).RGBA()
			r2, g2, b2, a2 := want.At(x, y).RGBA()
			if differ(r1, r2) || differ(g1, g2) || differ(b1, b2) || differ(a1, a2) {
				different++
			}
		}
	}
	if different > mostDifferent {
		t.Errorf("%d pixels differ from %s (-update rewrites it)", different, name)
	}
}

func TestGoldenPixels(t *testing.T) {
	c := pixelCanvas(90, 36)
	c.Draw(gallery(Rect{W: 90, H: 36})...)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, imageOf(c)); err != nil {
		t.Fatal(err)
	}
	expectGoldenImage(t, "pixels.png", encoded.Bytes())
}

func TestGoldenPicture(t *testing.T) {
	var encoded bytes.Buffer
	picture := Picture{Format: "png", Cells: Page, Panels: gallery(Page)}
	picture.Title, picture.Caption = "A title", []string{"A caption"}
	if err := picture.Write(&encoded); err != nil {
		t.Fatal(err)
	}
	expectGoldenImage(t, "picture.png", encoded.Bytes())
}

// The golden cells have their colours in them: cat shows them.
func TestGoldenCells(t *testing.T) {
	for name, c := range map[string]*Canvas{
		"lines.ansi":    NewCanvas(90, 36, colourful, Lines),
		"braille.ansi":  NewCanvas(90, 36, colourful, Braille),
		"no-colour.txt": NewCanvas(90, 36, new(Theme), Lines),
		"ascii.txt":     NewCanvas(90, 36, new(Theme), ASCII),
	} {
		c.Draw(gallery(Rect{W: 90, H: 36})...)
		got := []byte(c.String() + "\n")
		if !bytes.Equal(got, golden(t, name, got)) {
			t.Errorf("the cells differ from %s (-update rewrites it):\n%s", name, got)
		}
	}
}
