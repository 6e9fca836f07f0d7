package ui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/ui/display"
	"mixwell/ui/source"
)

// Run shows the model on a terminal until the user quits or the context ends.
// It then closes the source, and prints what was saved and a recap.
// If a program had failed, it returns that failure afterwards.
func (m *Model) Run(ctx context.Context, terminal *os.File) error {
	profile := colorprofile.Env(os.Environ())
	if os.Getenv("NO_COLOR") != "" { // the library heeds only values that read as true
		profile = min(profile, colorprofile.ASCII)
	}
	out := &display.Output{File: terminal}
	m.screen.Attach(out, profile, os.Getenv)

	program := tea.NewProgram(m,
		tea.WithOutput(out),
		tea.WithColorProfile(profile),
		tea.WithoutSignalHandler(),
		tea.WithFPS(rendererRate),
	)
	out.Wrote = func(int) { go program.Send(wrote{}) }
	stopWatching := context.AfterFunc(ctx, program.Quit)
	defer stopWatching()
	_, runErr := program.Run()
	m.saver.Stop()
	var failure error
	if sampler, isSampler := m.source.(*source.Sampler); isSampler {
		failure = sampler.Failure()
	}
	if err := errors.Join(m.err, runErr, context.Cause(ctx), m.source.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(terminal, m.saver.Log()+m.Recap())
	return cmp.Or(failure, err)
}

// rendererRate is how many times a second Bubble Tea looks for something to send. It is well
// above the rate of frames, so that the question that follows a frame is not held up.
const rendererRate = 120

// wrote is the message that wakes the model when something has been sent to the terminal.
type wrote struct{}
