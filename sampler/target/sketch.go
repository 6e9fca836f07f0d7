package target

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/syntax"
)

// A sketch is a density that is given by its heights at evenly spaced points from SketchLo to
// SketchHi. The heights are joined by straight lines, and the density is zero outside.
const (
	SketchLo = 0.0
	SketchHi = 10.0

	MinSketchHeights = 2
	MaxSketchHeights = 200
)

const sketchName = "sketch"

var sketchEntry = Entry{
	Name:      sketchName,
	Title:     "Your sketch",
	Teaches:   "any shape you like: heights joined by straight lines",
	buildList: buildSketch,
}

// twoHumps is the sketch that has no arguments. Every sampler can cross its valley.
var twoHumps = []float64{0, 25, 80, 99, 60, 30, 25, 50, 60, 30, 0}

// SketchText returns the text that names a sketch to Parse. It scales the heights to whole
// numbers from 0 to 99. A height that is negative or not finite counts as zero.
func SketchText(heights []float64) string {
	const top = 99
	scaled := make([]float64, len(heights))
	highest := 0.0
	for i, height := range heights {
		if height > 0 && numeric.IsFinite(height) {
			scaled[i] = height
			highest = max(highest, height)
		}
	}
	for i, height := range scaled {
		if height > 0 {
			scaled[i] = math.Round(top * (height / highest))
		}
	}
	return spellSketch(scaled)
}

// spellSketch leaves out the spaces, since there may be many heights.
func spellSketch(heights []float64) string {
	parts := make([]string, len(heights))
	for i, height := range heights {
		parts[i] = words.Exact(height)
	}
	return sketchName + "(" + strings.Join(parts, ",") + ")"
}

func buildSketch(args []*syntax.Node) (problem *Problem, spelled string, err error) {
	heights, err := readHeights(args)
	if err != nil {
		return nil, "", err
	}
	return sketchProblem(heights), spellSketch(heights), nil
}

func readHeights(args []*syntax.Node) ([]float64, error) {
	if len(args) == 0 {
		return twoHumps, nil
	}
	if len(args) < MinSketchHeights || len(args) > MaxSketchHeights {
		return nil, fmt.Errorf("a sketch needs from %d to %d heights, not %d",
			MinSketchHeights, MaxSketchHeights, len(args))
	}
	heights := make([]float64, len(args))
	for i, arg := range args {
		heights[i] = constantValue(arg)
		switch {
		case arg.Keyword != "":
			return nil, arg.Errorf("a sketch's heights have no names: write sketch(0, 3, 1)")
		case !numeric.IsFinite(heights[i]):
			return nil, arg.Errorf("height %d must be a finite number", i+1)
		case heights[i] < 0:
			return nil, arg.Errorf("height %d must be zero or more, not %g", i+1, heights[i])
		}
	}
	if floats.Max(heights) == 0 {
		return nil, errors.New("a sketch needs a height above zero")
	}
	return heights, nil
}

// sketch is the target whose density is a line through some heights.
type sketch struct {
	builtin
	line *piecewiseLinear
}

func sketchProblem(heights []float64) *Problem {
	support := sampler.Interval{Lo: SketchLo, Hi: SketchHi}
	highest := floats.Max(heights)
	xs := make([]float64, len(heights))
	relative := make([]float64, len(heights)) // to the highest, so that no sum overflows
	for i, height := range heights {
		xs[i] = support.Lo + support.Width()*float64(i)/float64(len(heights)-1)
		relative[i] = height / highest
	}
	s := &sketch{
		builtin: builtin{support: []sampler.Interval{support}},
		line:    newPiecewiseLinear(xs, relative),
	}
	truth := Tabulated(xs, relative, support)
	truth.Window = support

	problem := newProblem(s, truth)
	problem.Start = []float64{s.nearPeak()}
	return problem
}

// nearPeak returns a short number at or beside the highest point. It is never a bound,
// because some samplers cannot start on one.
func (s *sketch) nearPeak() float64 {
	const hundredths = 100 // much finer than the closest spacing of the heights
	xs := s.line.xs
	margin := (xs[1] - xs[0]) / 4
	peak := xs[floats.MaxIdx(s.line.heights)]
	inside := max(SketchLo+margin, min(peak, SketchHi-margin))
	return math.Round(inside*hundredths) / hundredths
}

func (s *sketch) LogDensity(x []float64) float64 { return math.Log(s.line.density(x[0])) }

// LogDensityGradient gives a gradient of zero where the density is zero.
func (s *sketch) LogDensityGradient(x, gradient []float64) float64 {
	density := s.line.density(x[0])
	gradient[0] = 0
	if density > 0 {
		gradient[0] = s.line.slope(x[0]) / density
	}
	return math.Log(density)
}
