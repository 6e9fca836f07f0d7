// Package ptytest runs a program on an emulated terminal, for tests and recordings.
//
// The terminal answers no queries, which the program must not wait for.
package ptytest

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Terminal is a running program and its screen.
type Terminal struct {
	// File is the terminal's end: writing to it types.
	File   *os.File
	Cmd    *exec.Cmd
	Closed chan struct{} // once the program has let go of the terminal

	mutex    sync.Mutex
	emulator *vt.Emulator
	received int
}

// Start runs a command on a terminal of the given size, with more environment variables.
func Start(cmd *exec.Cmd, width, height int, env ...string) (*Terminal, error) {
	cmd.Env = append(append(os.Environ(), "TERM=xterm-256color", "NO_COLOR="), env...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		return nil, err
	}
	t := &Terminal{File: file, Cmd: cmd, Closed: make(chan struct{}), emulator: vt.NewEmulator(width, height)}
	go io.Copy(io.Discard, t.emulator) //nolint:errcheck // these are the answers, thrown away
	go func() {
		_, _ = io.Copy(t, file) // it ends in an error when the program does
		close(t.Closed)
	}()
	return t, nil
}

// Write shows the program's output.
func (t *Terminal) Write(p []byte) (n int, err error) {
	t.Look(func(screen *vt.Emulator) { n, err = screen.Write(p); t.received += len(p) })
	return n, err
}

// Look calls f while the screen holds still.
func (t *Terminal) Look(f func(screen *vt.Emulator)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	f(t.emulator)
}

// Text returns what is on the screen, and the bytes received so far.
func (t *Terminal) Text() (text string, received int) {
	t.Look(func(screen *vt.Emulator) { text, received = screen.String(), t.received })
	return text, received
}

// Resize changes the size of the terminal.
func (t *Terminal) Resize(width, height int) error {
	t.Look(func(screen *vt.Emulator) { screen.Resize(width, height) })
	return pty.Setsize(t.File, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
}

// Wait returns the program's exit status, once all its output has been shown.
func (t *Terminal) Wait() (int, error) {
	err := t.Cmd.Wait()
	<-t.Closed
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
