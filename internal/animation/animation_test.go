package animation_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"mixwell/internal/animation"
)

// A viewer lays each frame over the last. With few colours, that must give back every picture.
func TestFramesComeBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	bounds := image.Rect(0, 0, 40, 30)
	picture := image.NewRGBA(bounds)
	draw.Draw(picture, bounds, image.White, image.Point{}, draw.Src)
	var film animation.GIF
	var pictures []*image.RGBA
	for range 20 {
		picture = &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: bounds}
		for range 1 + random.IntN(5) {
			ink := color.RGBA{R: uint8(random.IntN(256)), B: uint8(random.IntN(256)), A: 255}
			picture.SetRGBA(random.IntN(40), random.IntN(30), ink)
		}
		pictures = append(pictures, picture)
		film.Add(picture, 100*time.Millisecond)
		film.Add(picture, 50*time.Millisecond) // no change, so it only lengthens that frame
	}

	var file bytes.Buffer
	if err := film.Write(&file); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != len(pictures) || decoded.LoopCount != 0 {
		t.Fatalf("%v: %+v", err, decoded)
	}
	seen := image.NewRGBA(bounds)
	for i, frame := range decoded.Image {
		draw.Draw(seen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if !bytes.Equal(seen.Pix, pictures[i].Pix) || decoded.Delay[i] != 15 {
			t.Errorf("frame %d differs, or lasts %d hundredths", i, decoded.Delay[i])
		}
	}
}
