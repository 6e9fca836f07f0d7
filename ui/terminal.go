package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// counted is a terminal that counts the bytes sent to it.
type counted struct {
	*os.File
	sent atomic.Int64
}

func (c *counted) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.File.Write(p)
}

// WriteString keeps writers from going around Write.
func (c *counted) WriteString(s string) (int, error) { return c.Write([]byte(s)) }

// Run shows the model on a terminal until the user quits or the context ends, and then prints its farewell.
func (m *Model) Run(ctx context.Context, terminal *os.File) error {
	out := &counted{File: terminal}
	profile := colorprofile.Env(os.Environ())
	if os.Getenv("NO_COLOR") != "" { // the library heeds only values that read as true
		profile = min(profile, colorprofile.ASCII)
	}
	m.screen.sent = out.sent.Load
	m.screen.restyle(true, profile)
	program := tea.NewProgram(m, tea.WithOutput(out), tea.WithColorProfile(profile), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	m.saver.stop()
	if err = errors.Join(m.err, err, context.Cause(ctx)); err != nil {
		return err
	}
	_, err = io.WriteString(terminal, m.saver.log+m.farewell())
	return err
}

func (m *Model) farewell() string {
	if m.course != nil {
		return m.course.farewell()
	}
	return m.source.farewell()
}

// Finish makes all the draws and estimates for a still.
func (m *Model) Finish() error {
	m.screen.still, m.clock.paused = true, false
	if err := m.source.complete(); err != nil {
		return err
	}
	m.settle()
	return nil
}

// Still returns the finished model as plain text of the given size.
func (m *Model) Still(width, height int) string {
	m.screen.width, m.screen.height = width, height
	return m.render() + "\n"
}

// Summary returns what the model prints on quitting.
func (m *Model) Summary() string { return m.farewell() }
