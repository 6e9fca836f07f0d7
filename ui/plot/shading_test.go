package plot

import (
	"bytes"
	"image/png"
	"math"
	"testing"
)

// shadedGallery is a density with the layers that mark it, upright and on its side.
func shadedGallery(r Rect) []Panel {
	curve := Each(bell)
	wide := Each(func(x float64) float64 { return bell(x/2) / 2 })
	shifted := Each(func(x float64) float64 { return bell(x + 1) })
	interval := []float64{-1.3, 1.3}
	upright := Figure{X: Axis{Lo: -3, Hi: 3}, Y: Axis{Hi: 0.45, IsHeight: true}, Layers: []Layer{
		{Kind: Fill, Ink: Truth, Func: curve},
		{Kind: Shade, Ink: Within, Func: curve, X: interval},
		{Kind: Shade, Ink: Beyond, Func: curve, X: []float64{0.8, math.Inf(1)}},
		{Kind: Fine, Ink: Rival, Name: "fine", Func: shifted},
		{Kind: Dashed, Ink: Faint, Name: "dashed", Func: wide},
		{Kind: Curve, Ink: Estimate, Func: curve},
		{Kind: Post, X: []float64{0.8}},
		{Kind: Bracket, Ink: Strong, X: interval},
	}}
	sideways := upright
	sideways.Sideways = true
	left, right := r.Left(r.W / 2)
	return []Panel{
		{Rect: left, Title: "Upright", Figures: []Figure{upright}},
		{Rect: right, Title: "Sideways", Figures: []Figure{sideways}},
	}
}

func TestGoldenShading(t *testing.T) {
	for name, c := range map[string]*Canvas{
		"shading.ansi":          NewCanvas(80, 18, colourful, Lines),
		"shading-no-colour.txt": NewCanvas(80, 18, new(Theme), Lines),
		"shading-ascii.txt":     NewCanvas(80, 18, new(Theme), ASCII),
	} {
		panels := shadedGallery(Rect{W: 80, H: 18})
		panels[0].Lines = []Line{{{Text: "0.21 ± 0.01"}}}
		c.Draw(panels...)
		got := []byte(c.String() + "\n")
		if !bytes.Equal(got, golden(t, name, got)) {
			t.Errorf("the cells differ from %s (-update rewrites it):\n%s", name, got)
		}
	}
	c := pixelCanvas(80, 18)
	c.Draw(shadedGallery(Rect{W: 80, H: 18})...)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, imageOf(c)); err != nil {
		t.Fatal(err)
	}
	expectGoldenImage(t, "shading.png", encoded.Bytes())
}

func TestRoundSteps(t *testing.T) {
	linear, log := Axis{Lo: -1, Hi: 5}, Axis{Lo: 0.01, Hi: 1000, Log: true}
	for _, c := range []struct {
		axis           Axis
		down, from, up float64
	}{
		{axis: linear, down: 0.1, from: 0.2, up: 0.3},
		{axis: linear, down: 0.2, from: 0.27, up: 0.3},
		{axis: linear, down: -0.1, from: 0, up: 0.1},
		{axis: linear, down: 5, from: 40, up: 40.1},
		{axis: log, down: 9, from: 10, up: 20},
		{axis: log, down: 0.02, from: 0.03, up: 0.04},
		{axis: log, down: 0.01, from: -3, up: 0.01},
		{axis: Axis{Hi: 8, Count: true}, down: 2, from: 3, up: 4},
	} {
		down, up := c.axis.NextRound(c.from, -1), c.axis.NextRound(c.from, 1)
		if down != c.down || up != c.up {
			t.Errorf("%v lies between %v and %v, not %v and %v", c.from, down, up, c.down, c.up)
		}
	}
}
