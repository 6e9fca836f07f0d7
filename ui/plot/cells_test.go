package plot

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
)

// filledEighths returns how many eighths of a column of the canvas have an ink of some kind.
func filledEighths(c *Canvas, area Area, column int, isCounted func(Ink) bool) (eighths int) {
	for row := area.Plot.Min.Y; row < area.Plot.Max.Y; row++ {
		at := c.at(column, row)
		lower := max(slices.Index(risingBlocks, at.glyph), 0)
		if isCounted(at.fg) {
			eighths += lower
		}
		if isCounted(at.bg) {
			eighths += 8 - lower
		}
	}
	return eighths
}

func TestAnEstimateThatAgreesIsTheEdgeOfTheShape(t *testing.T) {
	gamma := Each(func(x float64) float64 { return x * math.Exp(-x/2) / 4 })
	draw := func(layers ...Layer) (*Canvas, Area) {
		c := NewCanvas(39, 18, colourful, Lines)
		figure := Figure{X: Axis{Hi: 16}, Y: Axis{Hi: 0.21}, Layers: layers}
		return c, c.Draw(Panel{Rect: Rect{W: 39, H: 18}, Figures: []Figure{figure}})[0]
	}
	truth := Layer{Kind: Fill, Ink: Truth, Func: gamma}
	alone, area := draw(truth)
	both, _ := draw(truth, Layer{Kind: Curve, Ink: Estimate, Func: gamma})

	isInk := func(ink Ink) bool { return ink != Plain }
	isRim := func(ink Ink) bool { return ink == Estimate }
	for column := area.Plot.Min.X; column < area.Plot.Max.X; column++ {
		want := filledEighths(alone, area, column, isInk)
		got := filledEighths(both, area, column, isInk)
		rim := filledEighths(both, area, column, isRim)
		// A cell has two colours, so an edge near its top may be rounded up to that.
		if got < want || got > want+2 || want > 0 && rim == 0 {
			t.Errorf("column %d is %d eighths high with a rim of %d, and was %d:\n%s",
				column, got, rim, want, both)
		}
	}
}

// ridge is a Field that is high only very near a line that is nearly level.
type ridge struct{}

func (ridge) At(x, y float64) float64 { return bell((y-x/3)/0.04) / bell(0) }

func TestAThinRidgeIsUnbroken(t *testing.T) {
	c := NewCanvas(60, 24, colourful, Lines)
	body := Axis{Lo: -3, Hi: 3}
	area := c.Draw(bare(body, body, Layer{Kind: Heat, Field: ridge{}}))[0]
	for column := area.Plot.Min.X; column < area.Plot.Max.X; column++ {
		strongest := Plain
		for row := area.Plot.Min.Y; row < area.Plot.Max.Y; row++ {
			strongest = max(strongest, c.at(column, row).fg, c.at(column, row).bg)
		}
		if strongest < shade(0.5) {
			t.Fatalf("the ridge fades in column %d:\n%s", column, c)
		}
	}
}

func TestACrowdShowsItsSize(t *testing.T) {
	for count, want := range map[int]cell{
		1:  {glyph: '◆', fg: Bad},
		3:  {glyph: '◆', fg: Wash, bg: Bad},
		50: {bg: Bad},
	} {
		crowd := Layer{Kind: Crowd, Ink: Bad, Mark: '◆', X: make([]float64, count)}
		crowd.Y = crowd.X
		c := NewCanvas(60, 24, colourful, Lines)
		body := Axis{Lo: -1, Hi: 1}
		c.Draw(bare(body, body, crowd))
		if !slices.Contains(c.cells, want) {
			t.Errorf("%d points in one cell are not shown as %v:\n%s", count, want, c)
		}
	}
}

func TestLanesKeepLinesApartWithoutColour(t *testing.T) {
	for chains := 2; chains <= 8; chains++ {
		var lines []Layer
		for i := range chains {
			same := Layer{Kind: Series, X: []float64{0, 1}, Y: []float64{0, 1}}
			same.Lane = string(rune('A' + i))
			lines = append(lines, same)
		}
		c := NewCanvas(41, 14, new(Theme), Lines)
		panel := bare(Axis{Hi: 1}, Axis{Hi: 1}, lines...)
		panel.Rect = Rect{W: 41, H: 14}
		areas := c.Draw(panel)

		var taken image.Rectangle
		for i, area := range areas {
			hasLine := isBraille(c.at(area.Plot.Min.X, area.Plot.Max.Y-1).glyph)
			hasLabel := strings.Contains(c.String(), lines[i].Lane)
			if !hasLine || !hasLabel || area.Plot.Overlaps(taken) {
				t.Errorf("lane %d of %d is not clear:\n%s", i+1, chains, c)
			}
			taken = area.Plot
		}
		if len(areas) != chains {
			t.Errorf("%d lanes for %d lines", len(areas), chains)
		}
	}
}
