package plot

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestTicksAreRoundDistinctAndOnRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		width := math.Pow(10, 40*random.Float64()-20)
		lo := width * random.NormFloat64() * []float64{0, 1, 1e9}[random.IntN(3)]
		rows := 5 + random.IntN(60)
		fitted, ticks := Axis{Lo: lo, Hi: lo + width}.upward(rows)
		unit := (fitted.Hi - fitted.Lo) / float64(rows-1)
		if fitted.Lo > lo+unit/2 || fitted.Hi < lo+width-unit/2 || fitted.Hi-fitted.Lo > 2.6*width || len(ticks) < 1 {
			t.Fatalf("%g wide from %g in %d rows: %+v with %v", width, lo, rows, fitted, ticks)
		}
		for _, tick := range ticks {
			row := (tick.Value - fitted.Lo) / unit
			if shown, err := strconv.ParseFloat(tick.Label, 64); err != nil || math.Abs(shown-tick.Value) > unit/100 || math.Abs(row-math.Round(row)) > 0.01 {
				t.Fatalf("%+v falls on row %v of %+v", tick, row, fitted)
			}
		}
	}
}

func TestLinesAreClippedAndBrokenAtGaps(t *testing.T) {
	c := NewCanvas(17, 7, new(Theme), Lines)
	c.Draw(&Panel{Rect: Rect{W: 17, H: 7}, Figures: []Figure{{X: Axis{Hi: 8, Hidden: true}, Y: Axis{Hi: 4}, Layers: []Layer{
		{Kind: Series, X: []float64{0, 1, 2, 3, 4, 5, 6, 7, 8}, Y: []float64{0, 2, 2, 99, 1, math.NaN(), 3, 3, -5}},
	}}}})
	want := strings.Join([]string{
		"╭───────────────╮",
		"│  4 ┤   ▲╮     │",
		"│  3 ┤   ││  ─╮ │",
		"│  2 ┤ ╭─╯│   │ │",
		"│  1 ┤ │  ╰   │ │",
		"│  0 ┤─╯      ▼ │",
		"╰───────────────╯",
	}, "\n")
	if c.String() != want {
		t.Errorf("got\n%s\nwant\n%s", c.String(), want)
	}
}
