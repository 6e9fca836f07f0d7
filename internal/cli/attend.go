package cli

import (
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"mixwell/internal/fault"
	"mixwell/internal/program"
)

// attend looks after a program, which may be nil, while no screen does. It tells of any long
// wait, and ends the program at an interrupt. The function that it returns ends it in any case.
func attend(cmd *cobra.Command, running *program.Program) (done func()) {
	if running == nil {
		return func() {}
	}
	finished := make(chan struct{})
	var attendant fault.Group
	attendant.Go(func() {
		defer running.Close() //nolint:errcheck // a run that succeeds has closed it already
		const firstNotice = 5 * time.Second
		nextNotice := firstNotice
		for {
			select {
			case <-finished:
				return
			case <-cmd.Context().Done():
				return
			case <-time.After(time.Second):
			}
			switch wait := running.Waiting(); {
			case !wait.Overdue:
				nextNotice = firstNotice
			case wait.Time >= nextNotice:
				tellOfWait(cmd.ErrOrStderr(), wait)
				nextNotice *= 4
			}
		}
	})
	return func() {
		close(finished)
		attendant.Wait()
	}
}

// tellOfWait writes over any progress bar. A failure to write is no reason to stop the run.
func tellOfWait(stderr io.Writer, wait program.Wait) {
	text := wait.String()
	if _, isTerminal := terminal(stderr); isTerminal {
		text = "\r" + ansi.EraseLineRight + text
	}
	_ = say(stderr, text)
}
