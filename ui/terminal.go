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

// countingFile is a terminal that counts the bytes sent to it.
type countingFile struct {
	*os.File
	sent atomic.Int64
}

func (c *countingFile) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.File.Write(p)
}

// WriteString hides the file's own, which would not be counted.
func (c *countingFile) WriteString(s string) (int, error) { return c.Write([]byte(s)) }

// Run shows the model on a terminal until the user quits or the context ends.
// It then closes the source, and prints what was saved and a recap.
func (m *Model) Run(ctx context.Context, terminal *os.File) error {
	out := &countingFile{File: terminal}
	profile := colorprofile.Env(os.Environ())
	if os.Getenv("NO_COLOR") != "" { // the library heeds only values that read as true
		profile = min(profile, colorprofile.ASCII)
	}
	m.screen.bytesSent = out.sent.Load
	m.screen.restyle(true, profile)

	program := tea.NewProgram(m,
		tea.WithOutput(out),
		tea.WithColorProfile(profile),
		tea.WithoutSignalHandler(),
	)
	stopWatching := context.AfterFunc(ctx, program.Quit)
	defer stopWatching()
	_, runErr := program.Run()
	m.saver.Stop()
	if err := errors.Join(m.err, runErr, context.Cause(ctx), m.source.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(terminal, m.saver.Log()+m.Recap())
	return err
}
