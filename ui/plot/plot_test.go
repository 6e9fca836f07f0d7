package plot

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestTicksAreRoundDistinctAndOnRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	distancesFromZero := []float64{0, 1, 1e9} // in lengths of the range
	for range 5000 {
		length := math.Pow(10, 40*random.Float64()-20)
		lo := length * random.NormFloat64() * distancesFromZero[random.IntN(3)]
		rows := 5 + random.IntN(60)

		fitted, ticks := Axis{Lo: lo, Hi: lo + length}.fitRows(rows)

		perRow := (fitted.Hi - fitted.Lo) / float64(rows-1)
		cutsData := fitted.Lo > lo+perRow/2 || fitted.Hi < lo+length-perRow/2
		wastesRoom := fitted.Hi-fitted.Lo > 2.6*length
		if cutsData || wastesRoom || len(ticks) == 0 {
			t.Fatalf("%g long from %g in %d rows: %+v with %v", length, lo, rows, fitted, ticks)
		}
		for _, tick := range ticks {
			shown, err := strconv.ParseFloat(tick.Label, 64)
			if err != nil || math.Abs(shown-tick.Value) > perRow/100 {
				t.Fatalf("%+v of %+v has the wrong label", tick, fitted)
			}
			row := (tick.Value - fitted.Lo) / perRow
			if math.Abs(row-math.Round(row)) > 0.01 {
				t.Fatalf("%+v falls on row %v of %+v", tick, row, fitted)
			}
		}
	}
}

func TestANarrowAxisHasTwoTicks(t *testing.T) {
	for _, role := range []role{whole, inGrid} {
		for lo := 201.0; lo < 300; lo += 7 {
			p := placed{Rect: Rect{W: 16}, role: role}
			p.across.Axis = Axis{Lo: lo, Hi: lo + 85}
			if ticks := p.xTicks(); len(ticks) < 2 {
				t.Errorf("from %v, the ticks are %v", lo, ticks)
			}
		}
	}
}

func TestShortenedCategoriesStayApart(t *testing.T) {
	categories := Categories{Names: []string{"Geneva", "Site 2", "Site 10"}}
	var labels []string
	for _, tick := range categories.ticks(Axis{Lo: 0.5, Hi: 3.5}, 15) {
		labels = append(labels, tick.Label)
	}
	if want := []string{"Gene", "S… 2", "S…10"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
}

func TestNumberedCategoriesAreNeverCut(t *testing.T) {
	categories := Categories{Names: []string{"1900", "1910", "1920", "1930"}}
	ticks := categories.ticks(Axis{Lo: 0.5, Hi: 4.5}, 16)
	if want := []Tick{{1, "1900"}, {3, "1920"}}; !slices.Equal(ticks, want) {
		t.Errorf("got %v, want %v", ticks, want)
	}
}

func TestLinesAreClippedAndBrokenAtGaps(t *testing.T) {
	series := Layer{
		Kind: Series,
		X:    []float64{0, 1, 2, 3, 4, 5, 6, 7, 8},
		Y:    []float64{0, 2, 2, 99, 1, math.NaN(), 3, 3, -5},
	}
	figure := Figure{X: Axis{Hi: 8, Hidden: true}, Y: Axis{Hi: 4}, Layers: []Layer{series}}
	c := NewCanvas(17, 11, new(Theme), Lines)
	c.Draw(Panel{Rect: Rect{W: 17, H: 11}, Figures: []Figure{figure}})

	want := strings.Join([]string{
		"╭───────────────╮",
		"│  4 ┤   ▲╮     │",
		"│    │   ││     │",
		"│  3 ┤   ││  ─╮ │",
		"│    │   ││   │ │",
		"│  2 ┤ ╭─╯│   │ │",
		"│    │ │  │   │ │",
		"│  1 ┤ │  ╰   │ │",
		"│    │ │      │ │",
		"│  0 ┤─╯      ▼ │",
		"╰───────────────╯",
	}, "\n")
	if c.String() != want {
		t.Errorf("got\n%s\nwant\n%s", c.String(), want)
	}
}
