package plot

import (
	"math"
	"strings"
	"testing"
)

// listPanel has one item, on an axis whose values are the columns of its 11 cells.
func listPanel(interval Interval, reference float64) Panel {
	item := Item{Name: Line{{Text: "a"}}, Intervals: []Interval{interval}, Reference: reference}
	list := &List{ListLayout: ListLayout{Pitch: 1, NameWidth: 1}, Items: []Item{item}}
	figure := Figure{X: Axis{Hi: 10}, Y: NamedRows, List: list}
	return Panel{Rect: Rect{W: 18, H: 4}, Figures: []Figure{figure}}
}

func TestIntervalsEndAtHalfCells(t *testing.T) {
	bars := func(thinLo, thickLo, point, thickHi, thinHi float64) Interval {
		thin, thick := Range{Lo: thinLo, Hi: thinHi}, Range{Lo: thickLo, Hi: thickHi}
		return Interval{Thin: thin, Thick: thick, Point: point}
	}
	none := math.NaN()
	cases := []struct {
		interval  Interval
		reference float64
		want      string
	}{
		{bars(1.2, 3.2, 5, 6.8, 8.8), none, "┊╶─╼━●━╾─╴ "},
		{bars(0.8, 2.8, 5, 7.2, 9.2), none, "┊──━━●━━── "},
		{bars(0.8, 2.8, 5, 7.2, 9.2), 4, "┊──━┿●━━── "},
		{bars(-1e300, -5, 2, 4.2, 50), 8, "◀━●━━───┼─▶"},
		{bars(20, 21, 22, 23, 24), 3, "┊  │      ▶"},
		{bars(3, 3, 3, 3, 3), none, "┊  ●       "},
		{Interval{Point: none}, none, "┊          "},
	}
	for _, c := range cases {
		canvas := NewCanvas(18, 4, new(Theme), Lines)
		canvas.Draw(listPanel(c.interval, c.reference))
		got := strings.Split(canvas.String(), "\n")[2]
		if want := "│ a  " + c.want + " │"; got != want {
			t.Errorf("%v:\n got %s\nwant %s", c.interval, got, want)
		}
	}
}

func TestPaintedIntervalsEndAtTheirValues(t *testing.T) {
	interval := Interval{Thin: Range{Lo: 1, Hi: 9}, Thick: Range{Lo: 3, Hi: 8}, Point: 5}
	c := pixelCanvas(18, 4)
	area := c.Draw(listPanel(interval, math.NaN()))[0]
	painted := imageOf(c)
	thicknessAt := func(value float64) (pixels int) {
		x := int((float64(area.Plot.Min.X) + value + 0.5) * float64(c.Pixels.Cell.X))
		for y := range painted.Bounds().Dy() {
			if painted.RGBAAt(x, y).A == 0xff {
				pixels++
			}
		}
		return pixels
	}
	const thin, thick = 1, 5
	want := map[float64]int{0.8: 0, 1.2: thin, 2.8: thin, 3.2: thick, 7.8: thick, 8.2: thin, 9.2: 0}
	for value, pixels := range want {
		if got := thicknessAt(value); got != pixels {
			t.Errorf("at %v the bar is %d pixels thick, not %d", value, got, pixels)
		}
	}
}
