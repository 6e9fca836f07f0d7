package plot

import (
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func drawThrough(lens *Lens, x, y Axis) Area {
	panels := []Panel{{Rect: Rect{W: 60, H: 24}, Figures: []Figure{{X: x, Y: y}}}}
	lens.Apply(panels)
	return NewCanvas(60, 24, new(Theme), Lines).Draw(panels...)[0]
}

func TestALogarithmicAxisHasEqualRatiosEquallyFarApart(t *testing.T) {
	var lens Lens
	x, y := Axis{Hi: 1000}, Axis{Lo: -1, Hi: 1}
	linear := drawThrough(&lens, x, y)
	if lens.ToggleLog(linear.X) != nil || lens.ToggleLog(linear.Y) == nil {
		t.Fatal("only the axis with no negative values can be logarithmic")
	}
	scale := drawThrough(&lens, x, y).X
	for power := range 4 {
		want := float64(power) / 3 * scale.length()
		if got := scale.position(math.Pow10(power)); math.Abs(got-want) > 1e-9 {
			t.Errorf("1e%d is at column %v, not %v", power, got, want)
		}
	}
	for _, tick := range scale.ticksAcross(scale.cells) {
		if shown, _ := strconv.ParseFloat(tick.Label, 64); shown != tick.Value {
			t.Errorf("%v is labelled %s", tick.Value, tick.Label)
		}
	}
}

func TestAZoomedAxisThatMovesKeepsUpWithItsData(t *testing.T) {
	var lens Lens
	area := drawThrough(&lens, Axis{Hi: 100, Moves: true}, Axis{Hi: 1})
	lens.Zoom(area, image.Pt(area.Plot.Max.X-1, area.Plot.Min.Y), 2)
	later := drawThrough(&lens, Axis{Lo: 900, Hi: 1000, Moves: true}, Axis{Hi: 1}).X
	if math.Abs(later.Lo-950) > 1e-9 || math.Abs(later.Hi-1000) > 1e-9 {
		t.Errorf("the newer half of 900 to 1000 is %v to %v", later.Lo, later.Hi)
	}
}

func TestNoZoomingBreaksAnAxis(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 20 {
		var lens Lens
		x, _ := randomAxis(random)
		y, _ := randomAxis(random)
		times := math.Pow(1e4, random.NormFloat64())
		for range 200 {
			area := drawThrough(&lens, x, y)
			for _, scale := range []Scale{area.X, area.Y} {
				if middle := scale.share(scale.valueAt(0.5)); !(math.Abs(middle-0.5) < 1e-3) {
					t.Fatalf("%+v became %+v", scale.asked, scale.Axis)
				}
			}
			cell := image.Pt(random.IntN(60), random.IntN(24))
			lens.Zoom(area, cell, times)
			lens.Pan(area, cell.Sub(image.Pt(30, 12)))
			if random.IntN(20) == 0 {
				_ = lens.ToggleLog(area.X) // it may rightly refuse
				_ = lens.ToggleLog(area.Y)
			}
		}
	}
}
