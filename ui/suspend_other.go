//go:build !unix

package ui

import (
	"errors"

	"mixwell/ui/event"

	tea "charm.land/bubbletea/v2"
)

func suspend() tea.Msg {
	return event.ForError(errors.New("cannot suspend: this system has no job control"))
}
