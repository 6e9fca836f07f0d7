// Package job runs work off the update loop, so that a key never waits for it.
//
// A part of the screen starts work by returning a [Job] or a [Timer] as a message.
package job

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/fault"
	"mixwell/ui/event"
)

// FrameTime is the shortest time between two frames.
const FrameTime = time.Second / 30

// Job is work for another goroutine. Its fields are its input, which
// nothing else may change while it runs: give it a clone of a record.
type Job interface {
	// Run does the work, and returns its result as a message.
	Run() tea.Msg
}

// Command runs a job as a Bubble Tea command. A panic in the job ends the program cleanly.
func Command(j Job) tea.Cmd {
	return func() (result tea.Msg) {
		defer fault.Catch(func(err error) { result = event.Fatal{Err: err} })
		return j.Run()
	}
}

// Timer sends a message after a wait.
type Timer struct {
	Wait time.Duration
	Then tea.Msg
}

// Command starts the timer as a Bubble Tea command.
func (t Timer) Command() tea.Cmd {
	return tea.Tick(t.Wait, func(time.Time) tea.Msg { return t.Then })
}
