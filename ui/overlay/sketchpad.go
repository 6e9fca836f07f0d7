package overlay

import (
	"image"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"

	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// sketchPoints is the number of heights in a sketch.
const sketchPoints = 61

// Sketchpad is for drawing a density with the mouse. The chain above it samples each new shape.
type Sketchpad struct {
	heights [sketchPoints]float64 // from 0 to 1, as they were drawn
	area    plot.Area             // where it was last on screen

	isDrawing bool
	pen       image.Point // the cell that the mouse was last in
}

// Sketched is the message that the user has finished a stroke.
type Sketched struct {
	Target string // the text that names the density
}

// Update implements Overlay.
func (s *Sketchpad) Update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		s.pen = image.Pt(msg.X, msg.Y)
		s.isDrawing = msg.Button == tea.MouseLeft && s.pen.In(s.area.Panel)
		s.drawTo(s.pen)
	case tea.MouseMotionMsg:
		s.drawTo(image.Pt(msg.X, msg.Y))
	case tea.MouseReleaseMsg:
		wasDrawing := s.isDrawing
		s.isDrawing = false
		if wasDrawing && slices.Max(s.heights[:]) > 0 {
			return Sketched{Target: target.SketchText(s.smoothed())}
		}
	}
	switch keyName(msg) {
	case "c", "backspace":
		clear(s.heights[:])
	case "enter", "esc":
		return Close{}
	case "q":
		return event.Quit{}
	}
	return nil
}

// drawTo sets the heights along a straight line from the pen to a cell.
func (s *Sketchpad) drawTo(cell image.Point) {
	if !s.isDrawing || s.area.Plot.Empty() {
		return
	}
	fromIndex, fromHeight := s.pointAt(s.pen)
	toIndex, toHeight := s.pointAt(cell)
	s.pen = cell
	s.heights[toIndex] = toHeight
	for i := min(fromIndex, toIndex) + 1; i < max(fromIndex, toIndex); i++ {
		share := float64(i-fromIndex) / float64(toIndex-fromIndex)
		s.heights[i] = fromHeight + share*(toHeight-fromHeight)
	}
}

// pointAt returns the index of the height that is nearest to a cell, and the cell's own height.
func (s *Sketchpad) pointAt(cell image.Point) (index int, height float64) {
	x, y, _ := s.area.At(cell.X, cell.Y)
	share := (x - target.SketchLo) / (target.SketchHi - target.SketchLo)
	index = int(math.Round(share * (sketchPoints - 1)))
	if cell.Y >= s.area.Plot.Max.Y-1 {
		y = 0
	}
	return max(0, min(index, sketchPoints-1)), min(y, 1)
}

// smoothed returns the heights without the steps that whole rows give them.
func (s *Sketchpad) smoothed() []float64 {
	weights := []float64{1, 4, 6, 4, 1}
	smooth := make([]float64, sketchPoints)
	for i := range smooth {
		for k, weight := range weights {
			neighbour := max(0, min(i+k-len(weights)/2, sketchPoints-1))
			smooth[i] += weight * s.heights[neighbour]
		}
	}
	floats.Scale(1/floats.Sum(weights), smooth)
	return smooth
}

// Rows implements Overlay.
func (*Sketchpad) Rows(available int) int { return available / 2 }

// Draw implements Overlay.
func (s *Sketchpad) Draw(c *plot.Canvas, r plot.Rect) (string, *tea.Cursor) {
	var shape interp.PiecewiseLinear
	xs := floats.Span(make([]float64, sketchPoints), target.SketchLo, target.SketchHi)
	_ = shape.Fit(xs, s.smoothed()) // it never fails
	panel := plot.Panel{Rect: r, Title: "Draw a density"}
	panel.Figures = []plot.Figure{{
		X:      plot.Axis{Lo: target.SketchLo, Hi: target.SketchHi},
		Y:      plot.Axis{Hi: 1, Hidden: true},
		Layers: []plot.Layer{{Kind: plot.Fill, Ink: plot.Truth, Func: plot.Each(shape.Predict)}},
	}}
	if slices.Max(s.heights[:]) == 0 {
		panel.Note = "hold the button down, and draw its outline here"
	}
	if areas := c.Draw(panel); len(areas) > 0 {
		s.area = areas[0]
	}
	return keys.HintLine(c.Theme,
		keys.Hint{Label: "drag", Text: "draw"},
		keys.Hint{Label: "c", Text: "clear"},
		keys.Hint{Label: "enter", Text: "done"},
	), nil
}
