package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/draws"
	"mixwell/ui/keys"
)

// pair gives the two variables: the chosen one and its partner.
// That is the next of those named, or of all, unless the user has picked one.
func pair(s *shared) (x, y int) {
	place := slices.Index(s.named, s.variable)
	switch {
	case s.partner != nil:
		return s.variable, *s.partner
	case place >= 0 && len(s.named) == 2:
		return s.named[0], s.named[1]
	case place >= 0 && len(s.named) > 2:
		return s.variable, s.named[(place+1)%len(s.named)]
	case s.Record.IsStatistic(s.variable):
		return nextParameter(s.Record, -1), s.variable
	}
	next := nextParameter(s.Record, s.variable)
	if len(s.Record.Names) == 2 { // their places do not depend on which is chosen
		return min(s.variable, next), max(s.variable, next)
	}
	return s.variable, next
}

// nextParameter returns the variable after v, going round, that is not a log density.
// If all of them are, it is simply the next.
func nextParameter(r *draws.Record, v int) int {
	count := len(r.Names)
	for step := 1; step <= count; step++ {
		if next := (v + step) % count; !r.IsLogDensity(next) {
			return next
		}
	}
	return (v + 1) % count
}

// partnerPicked names the variable to plot against the chosen one.
type partnerPicked struct{ name string }

func (*jointView) keys(s *shared) []keys.Binding {
	pick := keys.Key("y", "choose the variable up", func() tea.Msg {
		picked := func(name string) tea.Msg { return partnerPicked{name: name} }
		return s.askForVariable("Plot against "+s.Record.Name(s.variable), picked)
	})
	if s.Record == nil {
		return nil
	}
	hasChoice := len(s.Record.Names) > 2
	return []keys.Binding{pick.WithHint("variable up").ListedIf(hasChoice)}
}

// distinctPair is pair as a list, which has one entry if there is only one variable.
func distinctPair(s *shared) []int {
	x, y := pair(s)
	return slices.Compact([]int{x, y})
}
