//go:build unix

package ui

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"mixwell/ui/event"

	tea "charm.land/bubbletea/v2"
)

// suspend gives the terminal back and stops the program, until the shell resumes it.
//
// tea.Suspend would wait for ever where no shell has job control, because there
// the system discards the stop signal and nobody sends the one to continue.
func suspend() tea.Msg { return tea.Exec(suspension{}, event.ForError) }

// suspension is a tea.ExecCommand, so the terminal is restored while it runs.
type suspension struct{}

func (suspension) SetStdin(io.Reader)  {}
func (suspension) SetStdout(io.Writer) {}
func (suspension) SetStderr(io.Writer) {}

// Run returns once the program has been resumed, or has evidently not been stopped.
func (suspension) Run() error {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	const wholeProcessGroup = 0
	if err := syscall.Kill(wholeProcessGroup, syscall.SIGTSTP); err != nil {
		return err
	}
	// A single timer would run out while the program is stopped, and race with the signal.
	for range 10 {
		select {
		case <-resumed:
			return nil
		case <-time.After(10 * time.Millisecond):
		}
	}
	return errors.New("cannot suspend: no shell with job control is there to resume the program")
}
