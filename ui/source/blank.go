package source

import (
	tea "charm.land/bubbletea/v2"

	"mixwell/ui/job"
	"mixwell/ui/keys"
	"mixwell/ui/status"
)

// Blank is the source of a screen that has only text, such as a lesson's page with no scene.
type Blank struct{}

// Snapshot implements Source.
func (Blank) Snapshot() Snapshot { return Snapshot{} }

// Update implements Source.
func (Blank) Update(tea.Msg) tea.Msg { return nil }

// Due implements Source.
func (Blank) Due() tea.Msg { return nil }

// Repeaters implements Source.
func (Blank) Repeaters() []*job.Repeater { return nil }

// Keys implements Source.
func (Blank) Keys(Focus) []keys.Binding { return nil }

// Describe implements Source.
func (Blank) Describe(Focus) status.Description { return status.Description{Title: "learn"} }

// Complete implements Source.
func (Blank) Complete() error { return nil }

// RecapNeedsEstimates implements Source.
func (Blank) RecapNeedsEstimates() bool { return false }

// Recap implements Source.
func (Blank) Recap(Focus) string { return "" }

// Close implements Source.
func (Blank) Close() error { return nil }
