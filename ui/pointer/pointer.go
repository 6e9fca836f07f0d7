package pointer

import (
	"image"
	"math"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/event"
	"mixwell/ui/frame"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// zoomStep is how much one turn of the wheel magnifies.
const zoomStep = 1.25

// Pointer is where the user is pointing. The zero value points at nothing.
type Pointer struct {
	cell    image.Point
	visible bool // the values under it are being read
	byKeys  bool // the arrow keys move it

	pressed *Spot // where the button went down; nil while it is up
	dragged bool
}

// OnCanvas returns the pointer for a canvas to show, or nil.
func (p *Pointer) OnCanvas() *plot.Pointer {
	if !p.visible {
		return nil
	}
	return &plot.Pointer{Cell: p.cell, Drawn: p.byKeys}
}

// Update takes a mouse event on a frame, and returns a message for the root or nil.
func (p *Pointer) Update(msg tea.MouseMsg, f *frame.Frame) tea.Msg {
	mouse := msg.Mouse()
	from := p.cell
	wasVisible := p.visible
	p.cell = image.Pt(mouse.X, mouse.Y)
	spot := Spot{Cell: p.cell, Area: areaAt(f, p.cell)}
	p.visible = p.cell.In(spot.Area.Plot)
	p.byKeys = false

	var readout tea.Msg
	if p.visible || wasVisible {
		readout = event.Redraw{}
	}
	return event.All{readout, p.gesture(msg, spot, from, f)}
}

func (p *Pointer) gesture(msg tea.MouseMsg, spot Spot, from image.Point, f *frame.Frame) tea.Msg {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		return turnWheel(msg.Button, spot)
	case tea.MouseClickMsg:
		if msg.Button != tea.MouseLeft {
			return nil
		}
		if name, isTab := f.TabAt(spot.Cell); isTab {
			return event.ShowView{Name: name}
		}
		p.pressed = &spot
		p.dragged = false
	case tea.MouseMotionMsg:
		return p.drag(msg.Button, from)
	case tea.MouseReleaseMsg:
		pressed := p.pressed
		p.pressed = nil
		if pressed != nil && !p.dragged {
			return Click{Spot: *pressed}
		}
	}
	return nil
}

func (p *Pointer) drag(button tea.MouseButton, from image.Point) tea.Msg {
	if button != tea.MouseLeft { // it may have been released outside the window
		p.pressed = nil
	}
	if p.pressed == nil || p.cell == from {
		return nil
	}
	p.dragged = true
	if p.pressed.Area.Plot.Empty() {
		return nil
	}
	return Drag{Spot: Spot{Cell: p.cell, Area: p.pressed.Area}, By: p.cell.Sub(from)}
}

func turnWheel(button tea.MouseButton, spot Spot) tea.Msg {
	down := keys.WheelRows(button)
	switch {
	case down == 0:
		return nil
	case spot.Area.Plot.Empty(), spot.Area.WheelScrolls(spot.Cell):
		return Scroll{Spot: spot, Rows: down}
	}
	return Zoom{Spot: spot, Times: math.Pow(zoomStep, float64(-down))}
}

// areaAt returns the figure that a cell is in, or else that of its panel whose labels it is among.
func areaAt(f *frame.Frame, cell image.Point) plot.Area {
	var found plot.Area
	for _, area := range f.Areas {
		switch {
		case cell.In(area.Plot):
			return area
		case !cell.In(area.Panel):
		case found.Panel.Empty():
			found = area
		case area.Plot.Min.Y == found.Plot.Min.Y: // they are side by side
			if cell.X >= area.Plot.Min.X {
				found = area
			}
		case cell.Y >= area.Plot.Min.Y:
			found = area
		}
	}
	return found
}
