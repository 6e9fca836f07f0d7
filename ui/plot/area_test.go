package plot

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// findGlyph returns the first cell of a canvas's text that shows a glyph.
func findGlyph(t *testing.T, text string, glyph rune) image.Point {
	t.Helper()
	for row, line := range strings.Split(text, "\n") {
		if column := slices.Index([]rune(line), glyph); column >= 0 {
			return image.Pt(column, row)
		}
	}
	t.Fatalf("there is no %c in\n%s", glyph, text)
	return image.Point{}
}

// randomAxis returns an axis of any length, near zero or far from it, and a value on it.
func randomAxis(random *rand.Rand) (Axis, float64) {
	length := math.Pow(10, 8*random.Float64()-4)
	lo := 3 * length * random.NormFloat64()
	axis := Axis{Lo: lo, Hi: lo + length, Hidden: random.IntN(4) == 0}
	return axis, lo + length*random.Float64()
}

// randomMarkedFigure returns a figure with one mark, at a random point.
func randomMarkedFigure(random *rand.Rand, mark rune) Figure {
	xAxis, x := randomAxis(random)
	yAxis, y := randomAxis(random)
	figure := Figure{
		X:      xAxis,
		Y:      yAxis,
		Layers: []Layer{{Kind: Marks, Mark: mark, X: []float64{x}, Y: []float64{y}}},
	}
	if random.IntN(3) == 0 {
		bump := []Layer{{Kind: Curve, Func: Each(math.Cos)}}
		figure.Margins = [2][]Layer{bump, bump}
	}
	return figure
}

// cellSize measures the width and height of a cell in data values, from two cells that touch at
// their corners.
func cellSize(area Area) (width, height float64) {
	corner := area.Plot.Min
	left, upper, _ := area.At(corner.X, corner.Y)
	right, lower, _ := area.At(corner.X+1, corner.Y+1)
	return right - left, upper - lower
}

func TestMarksMapBackToTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	marks := []rune{'A', 'B', 'C'}
	for range 500 {
		panel := Panel{Rect: Rect{
			X: random.IntN(20),
			Y: random.IntN(10),
			W: 40 + random.IntN(60),
			H: 32 + random.IntN(20),
		}}
		for _, mark := range marks[:1+random.IntN(len(marks))] {
			panel.Figures = append(panel.Figures, randomMarkedFigure(random, mark))
		}
		c := NewCanvas(120, 62, new(Theme), Glyphs(random.IntN(3)))

		areas := c.Draw(panel)

		text := c.String()
		if len(areas) != len(panel.Figures) {
			t.Fatalf("%d areas for %d figures in\n%s", len(areas), len(panel.Figures), text)
		}
		for i, area := range areas {
			layer := panel.Figures[i].Layers[0]
			found := findGlyph(t, text, layer.Mark)
			x, y, inside := area.At(found.X, found.Y)
			width, height := cellSize(area)
			const halfCell = 0.5 + 1e-9
			near := math.Abs(x-layer.X[0]) <= halfCell*width &&
				math.Abs(y-layer.Y[0]) <= halfCell*height
			if !inside || !near {
				t.Fatalf("%c is at (%g, %g), but its cell %v maps to (%g, %g, %v) in\n%s",
					layer.Mark, layer.X[0], layer.Y[0], found, x, y, inside, text)
			}
		}
	}
}

func TestAreaMatchesTheBorderAndAxes(t *testing.T) {
	c := NewCanvas(30, 10, new(Theme), Lines)
	areas := c.Draw(Panel{
		Rect:    Rect{X: 3, Y: 1, W: 23, H: 8},
		Title:   "Title",
		Figures: []Figure{{X: Axis{Lo: 10, Hi: 24}, Y: Axis{Lo: -2, Hi: 2}}},
	})
	want := strings.Join([]string{
		"",
		"   ╭ Title ──────────────╮",
		"   │  2 ┤                │",
		"   │  1 ┤                │",
		"   │  0 ┤                │",
		"   │ -1 ┤                │",
		"   │ -2 ┤                │",
		"   │     10        20    │",
		"   ╰─────────────────────╯",
		"",
	}, "\n")
	if c.String() != want || len(areas) != 1 {
		t.Fatalf("got %d areas and\n%s\nwant one and\n%s", len(areas), c.String(), want)
	}
	area := areas[0]
	if area.Title != "Title" || area.Panel != image.Rect(3, 1, 26, 9) {
		t.Errorf("the panel is %q at %v", area.Title, area.Panel)
	}

	for _, test := range []struct {
		name        string
		column, row int
		x, y        float64
		inside      bool
	}{
		{name: "bottom left", column: 9, row: 6, x: 10, y: -2, inside: true},
		{name: "top right", column: 23, row: 2, x: 24, y: 2, inside: true},
		{name: "in line with two ticks", column: 19, row: 3, x: 20, y: 1, inside: true},
		{name: "on the y axis", column: 8, row: 4},
		{name: "on the x axis", column: 12, row: 7},
		{name: "on the top border", column: 12, row: 1},
		{name: "beyond the right end", column: 24, row: 4},
	} {
		x, y, inside := area.At(test.column, test.row)
		near := math.Abs(x-test.x) < 1e-9 && math.Abs(y-test.y) < 1e-9
		if inside && !near || inside != test.inside {
			t.Errorf("got (%g, %g, %v) for %+v", x, y, inside, test)
		}
	}
}

func TestPanelWithNoFigureShownHasNoValues(t *testing.T) {
	box := Rect{X: 2, Y: 1, W: 20, H: 4}
	for _, panel := range []Panel{
		{Rect: box, Title: "text", Lines: []Line{{{Text: "words"}}}},
		{Rect: box, Title: "empty", Empty: "No draws yet.", Figures: []Figure{{Rows: 3}}},
		{Rect: box, Title: "no room", Figures: []Figure{{}, {}}},
	} {
		areas := NewCanvas(30, 10, new(Theme), Lines).Draw(panel)
		want := []Area{{Title: panel.Title, Panel: image.Rect(2, 1, 22, 5)}}
		if !slices.Equal(areas, want) {
			t.Fatalf("got %+v, want %+v", areas, want)
		}
		if _, _, inside := areas[0].At(10, 2); inside {
			t.Errorf("%q has a value at its centre", panel.Title)
		}
	}

	tooSmall := Panel{Rect: Rect{W: 5, H: 5}}
	if areas := NewCanvas(30, 10, new(Theme), Lines).Draw(tooSmall); len(areas) != 0 {
		t.Errorf("a panel that was not drawn gave %+v", areas)
	}
}
