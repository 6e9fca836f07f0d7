package view

import (
	"fmt"
	"math"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
	"mixwell/ui/plot"
	"mixwell/ui/pointer"
)

// This file has the keys and the gestures that set a variable's threshold.

// threshold is a value above which a variable's probability is shown. It is kept while it is off.
type threshold struct {
	value float64
	isOn  bool
}

// thresholds go by their variables' names, so that they outlast a restart.
type thresholds struct {
	byName map[string]threshold
	// opening is for the variable that the screen opens on, which is known once there are draws.
	opening *float64
}

// thresholdTyped is the message that gives a variable a threshold.
type thresholdTyped struct {
	variable string
	value    float64
}

// ParseThreshold reads a threshold.
func ParseThreshold(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !numeric.IsFinite(value) {
		return 0, fmt.Errorf("must be a number, such as 0 or -2.5, not %s", words.Quoted(text))
	}
	return value, nil
}

func (t *thresholds) set(variable string, to threshold) tea.Msg {
	if t.byName == nil {
		t.byName = map[string]threshold{}
	}
	t.byName[variable] = to
	t.opening = nil
	return event.Refresh{}
}

// thresholdOf returns a variable's threshold, and whether it is on.
func (s *shared) thresholdOf(v int) (value float64, isOn bool) {
	if s.Record == nil {
		return 0, false
	}
	t := s.thresholds.byName[s.Record.Name(v)]
	return t.value, t.isOn
}

// placeOpeningThreshold gives the chosen variable the threshold of the options, if it is time to.
func (s *shared) placeOpeningThreshold() {
	if s.thresholds.opening != nil && (s.Live != nil || s.Record.Len() > 0) {
		s.setThreshold(*s.thresholds.opening)
	}
}

// setThreshold moves that of the chosen variable, and turns it on.
func (s *shared) setThreshold(value float64) tea.Msg {
	return s.thresholds.set(s.Record.Name(s.variable), threshold{value: value, isOn: true})
}

func (s *shared) thresholdKeys() []keys.Binding {
	if s.Record == nil {
		return nil
	}
	_, isOn := s.thresholdOf(s.variable)
	step := keys.Pair(".", ",", "lower, raise the threshold", s.stepThreshold)
	step.Label = ", ."
	ask := keys.Key("=", "type the threshold", s.askForThreshold)
	return []keys.Binding{
		keys.Key("T", "chance above a threshold", s.toggleThreshold).In(keys.Looking),
		step.WithHint("threshold").In(keys.InView).ListedIf(isOn),
		ask.In(keys.InView).ListedIf(isOn),
	}
}

// chosenThreshold returns that of the chosen variable. One that has never had a threshold
// is offered zero if that is in view, and otherwise the middle of its axis.
func (s *shared) chosenThreshold() threshold {
	t, exists := s.thresholds.byName[s.Record.Name(s.variable)]
	axis := s.thresholdAxis()
	if zeroIsInView := axis.Lo < 0 && axis.Hi > 0; !exists && !zeroIsInView {
		t.value = axis.NearestRound(axis.EvenlySpaced(3)[1])
	}
	return t
}

// thresholdAxis is the one along which the chosen variable's threshold moves.
func (s *shared) thresholdAxis() plot.Axis {
	axis := s.coveringBackdrops().shownAxis(s.variable)
	axis.Count = isDiscrete(s.densities.byVariable[s.variable])
	return axis
}

func (s *shared) toggleThreshold() tea.Msg {
	t := s.chosenThreshold()
	t.isOn = !t.isOn
	return s.thresholds.set(s.Record.Name(s.variable), t)
}

func (s *shared) stepThreshold(direction int) tea.Msg {
	t := s.chosenThreshold()
	if !t.isOn {
		return s.setThreshold(t.value)
	}
	return s.setThreshold(s.thresholdAxis().NextRound(t.value, direction))
}

func (s *shared) askForThreshold() tea.Msg {
	name := s.Record.Name(s.variable)
	accept := func(text string) (tea.Msg, error) {
		value, err := ParseThreshold(text)
		return thresholdTyped{variable: name, value: value}, err
	}
	example := words.Exact(s.chosenThreshold().value)
	return overlay.Open{Overlay: overlay.NewPrompt("The threshold of "+name, example, accept)}
}

// thresholdAt moves the threshold to a spot in the density pane, or as near as is in view.
func (s *shared) thresholdAt(at pointer.Spot) tea.Msg {
	value, y, _ := at.Area.At(at.Cell.X, at.Cell.Y)
	scale := at.Area.X
	if isSideways := at.Area.Y.Key == variableKey(s.variable); isSideways {
		value, scale = y, at.Area.Y
	}
	value = max(scale.Lo, min(value, scale.Hi))
	if s.thresholdAxis().Count {
		return s.setThreshold(math.Round(value))
	}
	return s.setThreshold(scale.RoundInCell(value))
}
