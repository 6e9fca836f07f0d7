package view

import (
	"cmp"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/estimate"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
)

// This file has the keys that choose the credible interval.

// roundMasses are those that the keys step through.
var roundMasses = []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999}

// massTyped is the message that gives the interval a mass.
type massTyped struct{ mass float64 }

// intervalKeys lists those for the mass only if the view has an interval, which some always do.
func (s *shared) intervalKeys(shown *kind) []keys.Binding {
	hasMass := s.hasInterval() || shown.showsIntervals
	step := keys.Pair(")", "(", "less, more in the interval", s.stepMass)
	step.Label = "( )"
	ask := keys.Key("%", "type the interval's mass", askForMass)
	return []keys.Binding{
		keys.Key("I", "interval: central, HDI, none", s.nextIntervalKind).In(keys.Looking),
		step.In(keys.Looking).ListedIf(hasMass),
		ask.In(keys.Looking).ListedIf(hasMass),
	}
}

func (s *shared) hasInterval() bool { return s.interval.Mass > 0 }

// mass returns that of the interval, or else the one that it will have when it is turned on.
func (s *shared) mass() float64 {
	return cmp.Or(s.interval.Mass, s.lastMass, estimate.DefaultCredible.Mass)
}

func (s *shared) nextIntervalKind() tea.Msg {
	switch {
	case !s.hasInterval():
		s.interval.Mass = s.mass()
	case !s.interval.Highest:
		s.interval.Highest = true
	default:
		s.lastMass = s.interval.Mass
		s.interval = estimate.Credible{}
	}
	return event.Refresh{}
}

func (s *shared) stepMass(direction int) tea.Msg {
	place, isRound := slices.BinarySearch(roundMasses, s.mass())
	if isRound || direction < 0 {
		place += direction
	}
	if place < 0 || place >= len(roundMasses) {
		return s.setMass(s.mass())
	}
	return s.setMass(roundMasses[place])
}

// setMass also turns the interval on.
func (s *shared) setMass(mass float64) tea.Msg {
	s.interval.Mass = mass
	return event.Refresh{}
}

func askForMass() tea.Msg {
	accept := func(text string) (tea.Msg, error) {
		number, err := strconv.ParseFloat(text, 64)
		if isPercent := err == nil && number >= 1; isPercent {
			text += "%"
		}
		mass, err := estimate.ParseMass(text)
		return massTyped{mass: mass}, err
	}
	return overlay.Open{Overlay: overlay.NewPrompt("The interval's mass", "94% or 0.94", accept)}
}
