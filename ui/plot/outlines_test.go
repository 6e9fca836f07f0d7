package plot

import (
	"math"
	"testing"
)

// signedArea is positive for a loop that runs anticlockwise.
func signedArea(loop []place) (area float64) {
	for i := 1; i < len(loop); i++ {
		area += (loop[i-1].column*loop[i].row - loop[i].column*loop[i-1].row) / 2
	}
	return area
}

func TestOutlinesOfARing(t *testing.T) {
	// The ring is above this level from a radius of 1.75 to one of 2.25.
	level := bell(1) / bell(0)
	const cellsPerUnit = 10
	outlinesFrom := func(left float64) [][]place {
		figure := placed{
			across: Scale{Axis: Axis{Lo: left, Hi: 3}, cells: int((3-left)*cellsPerUnit) + 1},
			up:     Scale{Axis: Axis{Lo: -3, Hi: 3}, cells: 6*cellsPerUnit + 1},
		}
		return figure.reliefOf(ring{}, 2, 2).outlines(level)
	}
	disc := func(radius float64) float64 {
		cells := radius * cellsPerUnit
		return math.Pi * cells * cells
	}
	expect := func(loops [][]place, areas ...float64) {
		t.Helper()
		if len(loops) != len(areas) {
			t.Fatalf("%d loops, not %d", len(loops), len(areas))
		}
		for i, want := range areas {
			if got := signedArea(loops[i]); math.Abs(got/want-1) > 0.002 {
				t.Errorf("loop %d has area %.1f, not %.1f", i, got, want)
			}
		}
	}
	expect(outlinesFrom(-3), disc(2.25), -disc(1.75))
	expect(outlinesFrom(0), (disc(2.25)-disc(1.75))/2) // it is closed along the figure's edge
}

func TestARegionThatRunsOutOfViewIsLeftOpen(t *testing.T) {
	// The left half of a figure of 4 by 3 values is inside.
	r := &relief{width: 6, height: 5, step: place{1, 1}, values: make([]float64, 30)}
	for row := 1; row <= 3; row++ {
		r.values[row*6+1], r.values[row*6+2] = 1, 1
	}
	lines := r.awayFromEdges(r.outlines(0.5))
	for _, line := range lines {
		for _, at := range line {
			if at.column != 1.5 {
				t.Errorf("a line passes through %v", at)
			}
		}
	}
	if lines == nil {
		t.Error("there is no line")
	}
}
