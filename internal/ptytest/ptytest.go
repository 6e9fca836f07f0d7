// Package ptytest runs a program on an emulated terminal, for tests and recordings.
//
// The terminal never answers a query, such as one for its background colour. A program that waits
// for an answer will hang.
package ptytest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"mixwell/internal/fault"
)

// Terminal is a running program and its screen.
type Terminal struct {
	// File is the terminal's end of the connection. The program reads what is written to it as
	// key presses.
	File *os.File
	Cmd  *exec.Cmd

	outputEnded chan struct{} // closed once all of the program's output is on the screen

	mutex    sync.Mutex // guards the fields below
	screen   *vt.Emulator
	received int   // bytes of output
	panicked error // what Err returns
}

// Start runs a command on a terminal of the given size. env adds environment variables, each as
// NAME=value.
func Start(cmd *exec.Cmd, width, height int, env ...string) (*Terminal, error) {
	cmd.Env = append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=")
	cmd.Env = append(cmd.Env, env...)
	file, err := pty.StartWithSize(cmd, windowSize(width, height))
	if err != nil {
		return nil, err
	}
	t := &Terminal{
		File:        file,
		Cmd:         cmd,
		outputEnded: make(chan struct{}),
		screen:      vt.NewEmulator(width, height),
	}
	go t.discardAnswers()
	go t.showOutput()
	return t, nil
}

func windowSize(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// discardAnswers reads the emulator's answers to queries. It would block if nothing read them.
func (t *Terminal) discardAnswers() {
	defer fault.Catch(t.recordPanic)
	_, _ = io.Copy(io.Discard, t.screen)
}

func (t *Terminal) showOutput() {
	defer close(t.outputEnded)
	defer fault.Catch(func(err error) {
		t.recordPanic(err)
		_ = t.Cmd.Process.Kill() // with nothing reading its output, it would block for ever
	})
	_, _ = io.Copy(t, t.File) // an error here only means that the program has ended
}

func (t *Terminal) recordPanic(err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if recovered, ok := errors.AsType[*fault.Panic](err); ok {
		err = fmt.Errorf("%w\n%s", err, recovered.Stack)
	}
	t.panicked = errors.Join(t.panicked, err)
}

// Write puts the program's output on the screen.
func (t *Terminal) Write(output []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.received += len(output)
	return t.screen.Write(output)
}

// Look calls f with the screen, which does not change until f returns.
func (t *Terminal) Look(f func(screen *vt.Emulator)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	f(t.screen)
}

// Text returns what is on the screen, and the number of bytes that the program has written.
func (t *Terminal) Text() (text string, received int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.screen.String(), t.received
}

// Resize changes the size of the terminal.
func (t *Terminal) Resize(width, height int) error {
	t.Look(func(screen *vt.Emulator) { screen.Resize(width, height) })
	return pty.Setsize(t.File, windowSize(width, height))
}

// Wait returns the program's exit status, once all of its output is on the screen.
func (t *Terminal) Wait() (int, error) {
	err := t.Cmd.Wait()
	<-t.outputEnded
	if panicked := t.Err(); panicked != nil {
		return 0, panicked
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

// Err returns an error with the stack of any panic in the emulator. After one, the screen no
// longer changes.
func (t *Terminal) Err() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.panicked
}
