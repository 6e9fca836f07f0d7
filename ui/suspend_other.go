//go:build !unix

package ui

import (
	"errors"

	tea "charm.land/bubbletea/v2"
)

func (m *Model) suspend() tea.Cmd {
	return m.complain(errors.New("cannot suspend: this system has no job control"))
}
