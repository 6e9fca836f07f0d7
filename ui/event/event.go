// Package event has the messages that any part of the screen may send.
//
// No part holds the root model. A part answers a key or a message by returning another message,
// or nil, and the root routes that answer at once, before it takes the next key.
package event

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/fault"
	"mixwell/internal/run"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// All is several messages, which are routed in order.
type All []tea.Msg

// Redraw says that the screen is out of date. A change to the draws needs no Redraw.
type Redraw struct{}

// Refresh asks for every estimate to be made again without the usual rest.
// A part sends one when the user has asked to see something new.
type Refresh struct{}

// ShowVariable chooses the variable that the screen is about.
type ShowVariable struct{ Variable int }

// ShowView puts a view on show.
type ShowView struct{ Name string }

// Drop asks for the first chain to be moved.
type Drop struct{ To []run.Coordinate }

// SetBurnin asks for a share of each chain to be left out.
type SetBurnin struct{ Share float64 }

// SaveDraws asks for the draws of a plan to be written to a file.
type SaveDraws struct {
	Plan *run.Plan
	// Warmup asks instead for so many of each chain's warm-up draws, if it is not zero.
	Warmup int
}

// Quit asks for the program to end, once nothing would be lost.
type Quit struct{}

// Fatal ends the program with an error.
type Fatal struct{ Err error }

// FatalIf returns Fatal for an error, and nil for none.
func FatalIf(err error) tea.Msg {
	if err == nil {
		return nil
	}
	return Fatal{Err: err}
}

// Notice shows a sentence for a few seconds, or until the next key.
type Notice struct{ status.Sentence }

// Say returns a Notice that informs.
func Say(text string) Notice {
	return Notice{status.Sentence{Mark: "›", Ink: plot.Accent, Text: text}}
}

// Failed is an error that a live screen shows as a notice.
// With nobody at the keys, it ends the program.
type Failed struct{ Err error }

// ForError returns the message for an error: nil for none, Fatal for a bug, and otherwise Failed.
func ForError(err error) tea.Msg {
	switch {
	case err == nil:
		return nil
	case IsBug(err):
		return Fatal{Err: err}
	}
	return Failed{Err: err}
}

// IsBug reports whether an error is a recovered panic. Such an error must be Fatal,
// so that its stack is saved for a bug report.
func IsBug(err error) bool {
	_, panicked := errors.AsType[*fault.Panic](err)
	return panicked
}
