package pointer

import (
	"image"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/ui/frame"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// directions are the moves of the arrow keys, in cells.
var (
	arrowKeys  = []string{"left", "right", "up", "down"}
	directions = []image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}
)

// Keys returns the keys that do what the mouse does. They act on the figure under the pointer,
// or else on the largest. They must come before other parts' keys, as they may take the arrows.
func (p *Pointer) Keys(f *frame.Frame) []keys.Binding {
	spot, hasFigure := p.spot(f)
	if !hasFigure {
		return nil
	}
	zoom := keys.Pair("}", "{", "zoom out, in", func(direction int) tea.Msg {
		return Zoom{Spot: spot, Times: math.Pow(zoomStep, 2*float64(direction))}
	})
	zoom.Label = "{ }"
	pan := keys.Binding{Label: "shift", Help: "with the arrows: pan"}
	for _, arrow := range arrowKeys {
		pan.Keys = append(pan.Keys, "shift+"+arrow)
	}
	pan.Choose = func(arrow int) tea.Msg {
		size := spot.Area.Plot.Size()
		by := directions[arrow]
		return Pan{Spot: spot, By: image.Pt(-by.X*max(size.X/8, 1), -by.Y*max(size.Y/8, 1))}
	}
	toggleLog := keys.Pair("l", "L", "log scale: across, up", func(direction int) tea.Msg {
		if direction < 0 {
			return ToggleLog{Scale: spot.Area.Y}
		}
		return ToggleLog{Scale: spot.Area.X}
	})
	point := keys.Key("i", "point with the arrows", func() tea.Msg { return p.nextFigure(f) })
	bindings := []keys.Binding{point, zoom, pan, toggleLog}
	for i := range bindings {
		bindings[i].Group = keys.Zooming
	}
	if p.byKeys {
		return append(p.pointingKeys(spot), bindings...)
	}
	return bindings
}

// pointingKeys are those that work only while the arrows move the pointer.
func (p *Pointer) pointingKeys(spot Spot) []keys.Binding {
	move := keys.Binding{Keys: arrowKeys, Label: "arrows", Help: "move the pointer", Hint: "move"}
	move.Choose = func(arrow int) tea.Msg {
		by := directions[arrow]
		if next := spot.Cell.Add(by); next.In(spot.Area.Plot) {
			p.cell = next
			return nil
		}
		return Pan{Spot: spot, By: by.Mul(-1)}
	}
	click := keys.Key("enter", "click there", func() tea.Msg { return Click{Spot: spot} })
	leave := keys.Key("esc", "put the pointer away", func() tea.Msg {
		*p = Pointer{}
		return nil
	})
	return []keys.Binding{
		leave.WithHint("done").In(keys.Leaving),
		move.In(keys.Leaving),
		click.WithHint("click").In(keys.Leaving),
	}
}

// spot returns the pointer's cell if that is in a figure, and otherwise the largest one's centre.
func (p *Pointer) spot(f *frame.Frame) (spot Spot, found bool) {
	if area := areaAt(f, p.cell); p.visible && p.cell.In(area.Plot) {
		return Spot{Cell: p.cell, Area: area}, true
	}
	if figures := largestFirst(f); len(figures) > 0 {
		return centreOf(figures[0]), true
	}
	return Spot{}, false
}

// nextFigure hands the pointer to the keys, or moves it on to the next smaller figure.
func (p *Pointer) nextFigure(f *frame.Frame) tea.Msg {
	spot, _ := p.spot(f)
	if p.byKeys {
		figures := largestFirst(f)
		now := slices.IndexFunc(figures, func(a plot.Area) bool { return a.Plot == spot.Area.Plot })
		spot = centreOf(figures[keys.Cycle(now, 1, len(figures))])
	}
	*p = Pointer{cell: spot.Cell, visible: true, byKeys: true}
	return nil
}

func largestFirst(f *frame.Frame) []plot.Area {
	size := func(a plot.Area) int { return a.Plot.Dx() * a.Plot.Dy() }
	isText := func(a plot.Area) bool { return a.Plot.Empty() }
	figures := slices.DeleteFunc(slices.Clone(f.Areas), isText)
	slices.SortStableFunc(figures, func(a, b plot.Area) int { return size(b) - size(a) })
	return figures
}

func centreOf(area plot.Area) Spot {
	return Spot{Cell: area.Plot.Min.Add(area.Plot.Max).Div(2), Area: area}
}
