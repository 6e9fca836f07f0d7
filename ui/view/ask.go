package view

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/words"
	"mixwell/ui/event"
	"mixwell/ui/overlay"
)

// askForVariable opens a list of the variables. The answer goes by name, since the run may have
// been replaced while the list was open.
func (s *shared) askForVariable(title string, answer func(name string) tea.Msg) tea.Msg {
	if s.Record == nil {
		return nil
	}
	choices := s.variableChoices()
	onShow := func(c overlay.Choice) bool { return c.Name == s.Record.Name(s.variable) }
	message := func(picked overlay.Picked) tea.Msg { return answer(picked.Name) }
	picker := overlay.NewPicker(title, choices, slices.IndexFunc(choices, onShow), message)
	picker.SearchOnly = true
	return overlay.Open{Overlay: picker}
}

// findVariable returns the column of a name, or else the message that says that there is none.
func (s *shared) findVariable(name string) (v int, refusal tea.Msg) {
	if s.Record != nil {
		if v := slices.Index(s.Record.Columns(), name); v >= 0 {
			return v, nil
		}
	}
	return 0, event.Say("No variable matches " + words.Plain(name) + ".")
}
