// Package pointer turns the mouse, and the keys that stand in for it, into gestures on a frame.
package pointer

import (
	"image"

	"mixwell/ui/plot"
)

// Gesture is a message that says what the user has done to a pane.
type Gesture interface{ isGesture() }

// Spot is a cell of the screen, and the figure or panel that it belongs to.
type Spot struct {
	Cell image.Point
	Area plot.Area
}

// The gestures.
type (
	// Click is a press and a release with no movement between them.
	Click struct{ Spot }
	// Drag is a movement with the button down. Its Area is the one in which the drag began.
	Drag struct {
		Spot
		By image.Point
	}
	// Pan moves a figure's data by so many cells, to the right and down.
	Pan struct {
		Spot
		By image.Point
	}
	// Zoom magnifies a figure about a cell.
	Zoom struct {
		Spot
		Times float64
	}
	// Scroll moves down through text by so many rows.
	Scroll struct {
		Spot
		Rows int
	}
	// ToggleLog makes an axis logarithmic, or linear again.
	ToggleLog struct {
		Spot
		Scale plot.Scale
	}
)

func (Spot) isGesture() {}
