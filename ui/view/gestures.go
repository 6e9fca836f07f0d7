package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/ui/event"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
)

// The tags of figures that do something when they are clicked.
const (
	takesDrops     = iota + 1 // a live chain goes to the point
	takesBurnin               // the burn-in of files ends at that draw
	takesThreshold            // the chosen variable's threshold goes to the point
)

// takeGesture acts on what the user has done with the mouse, or with the keys that stand for it.
func (set *Set) takeGesture(gesture pointer.Gesture) tea.Msg {
	s := &set.shared
	if s.Record == nil {
		return nil
	}
	set.wasChanged = true
	switch g := gesture.(type) {
	case pointer.Zoom:
		s.lens.Zoom(g.Area, g.Cell, g.Times)
	case pointer.Pan:
		s.lens.Pan(g.Area, g.By)
	case pointer.ToggleLog:
		if err := s.lens.ToggleLog(g.Scale); err != nil {
			return event.Say("No change: " + err.Error() + ".")
		}
	case pointer.Drag:
		if s.setsBurnin(g.Area) {
			return s.burninAt(g.Spot)
		}
		if g.Area.Tag == takesThreshold {
			return s.thresholdAt(g.Spot)
		}
		s.lens.Pan(g.Area, g.By)
	case pointer.Click:
		return set.click(g)
	case pointer.Scroll:
		return set.onShow().view.update(s, g)
	}
	return event.Redraw{}
}

func (set *Set) click(click pointer.Click) tea.Msg {
	s := &set.shared
	switch {
	case click.Cell.Y == click.Area.Panel.Min.Y:
		return set.toggleFilling(click.Spot)
	case s.setsBurnin(click.Area):
		return s.burninAt(click.Spot)
	case click.Area.Tag == takesThreshold && click.Cell.In(click.Area.Plot):
		return s.thresholdAt(click.Spot)
	case click.Area.Tag == takesDrops && s.Live != nil:
		return s.dropAt(click.Spot)
	}
	return set.onShow().view.update(s, click)
}

// toggleFilling makes the pane whose title was clicked fill the screen, or no longer.
func (set *Set) toggleFilling(at pointer.Spot) tea.Msg {
	wasClicked := func(place plot.Rect) bool { return place.Contains(at.Cell) }
	index := slices.IndexFunc(set.places, wasClicked)
	switch {
	case index < 0:
		return nil
	case set.filling > 0:
		set.filling = 0
	default:
		set.filling = index + 1
	}
	return event.Redraw{}
}

func (s *shared) setsBurnin(area plot.Area) bool { return area.Tag == takesBurnin && s.Live == nil }

func (s *shared) burninAt(at pointer.Spot) tea.Msg {
	draw, _, _ := at.Area.At(at.Cell.X, at.Cell.Y)
	return event.SetBurnin{Share: draw / float64(max(s.Record.Len(), 1))}
}

// dropAt gives each variable that has an axis in the figure its value at the spot.
func (s *shared) dropAt(at pointer.Spot) tea.Msg {
	x, y, inside := at.Area.At(at.Cell.X, at.Cell.Y)
	if !inside {
		return nil
	}
	var drop event.Drop
	add := func(v int, value float64) {
		drop.To = append(drop.To, run.Coordinate{Variable: v, Value: s.Problem.Nearest(value)})
	}
	for v := range s.Record.Names {
		switch variableKey(v) {
		case at.Area.X.Key:
			add(v, at.Area.X.Rounded(x))
		case at.Area.Y.Key:
			add(v, at.Area.Y.Rounded(y))
		}
	}
	return drop
}
