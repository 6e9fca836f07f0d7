package ui

import (
	"errors"

	"mixwell/internal/program"
	"mixwell/ui/job"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// Finish makes all the draws and estimates at once, in place of Run, and closes the source.
func (m *Model) Finish() error {
	m.still = true
	if opening, isOpening := m.source.(*source.Opening); isOpening {
		m.route(opening.Due())
	}
	err := m.source.Complete()
	if err == nil && m.err == nil {
		m.showSnapshot()
		m.views.Settle()
		m.route(view.Experiment{})
		m.estimateNow()
	}
	return errors.Join(err, m.err, m.source.Close())
}

// Program returns the program that a model is about to start, or nil.
func (m *Model) Program() *program.Program {
	if opening, isOpening := m.source.(*source.Opening); isOpening {
		return opening.Program()
	}
	return nil
}

// estimateNow brings every estimate up to date, on this goroutine.
func (m *Model) estimateNow() { m.runOnce(m.repeaters()) }

func (m *Model) runOnce(repeaters []*job.Repeater) {
	for _, repeater := range repeaters {
		if next := repeater.Next(); next != nil {
			m.route(next.Run())
		}
	}
}

// Still returns the finished model as plain text of the given size.
func (m *Model) Still(width, height int) string {
	m.screen.Width = width
	m.screen.Height = height
	m.draw()
	return m.screen.frame.Text + "\n"
}

// Recap returns what to print once the screen has closed.
func (m *Model) Recap() string {
	if m.course != nil {
		return m.course.Recap(m.onScreen())
	}
	if !m.still && m.source.RecapNeedsEstimates() {
		m.estimateNow()
	}
	focus := m.focus()
	focus.Figures = m.views.NamedFigures()
	return m.source.Recap(focus)
}
