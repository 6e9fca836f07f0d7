// Package ptytest runs a program on an emulated terminal, for tests and recordings.
//
// A [Kind] says which queries the terminal answers, and which images it shows.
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

	kind        Kind
	output      *link         // from the program to the screen
	answers     *link         // from the screen to the program
	outputEnded chan struct{} // closed once all of the program's output is on the screen

	mutex    sync.Mutex // guards the fields below
	screen   *screen
	received int   // bytes of output
	panicked error // what Err returns
}

// Start runs a command on a terminal of this kind and the given size. env adds environment
// variables, each as NAME=value.
func (k Kind) Start(cmd *exec.Cmd, width, height int, env ...string) (*Terminal, error) {
	cmd.Env = append(k.environment(), env...)
	file, err := pty.StartWithSize(cmd, k.windowSize(width, height))
	if err != nil {
		return nil, err
	}
	t := &Terminal{
		File:        file,
		Cmd:         cmd,
		kind:        k,
		output:      newLink(),
		answers:     newLink(),
		outputEnded: make(chan struct{}),
		screen:      newScreen(k, width, height),
	}
	t.SetBytesPerSecond(k.BytesPerSecond)
	go t.fill(t.output, t.File)
	go t.showOutput()
	go t.fill(t.answers, t.screen)
	go t.sendAnswers()
	return t, nil
}

func (k Kind) windowSize(width, height int) *pty.Winsize {
	size := &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
	if k.TellsCellSize {
		size.X = uint16(width * CellWidth)
		size.Y = uint16(height * CellHeight)
	}
	return size
}

func (t *Terminal) fill(l *link, source io.Reader) {
	defer fault.Catch(t.recordPanic)
	l.fillFrom(source)
}

func (t *Terminal) showOutput() {
	defer close(t.outputEnded)
	defer t.screen.Close() //nolint:errcheck // this only ends the answers
	defer fault.Catch(func(err error) {
		t.recordPanic(err)
		_ = t.Cmd.Process.Kill() // with nothing reading its output, it would block for ever
	})
	t.output.deliverTo(t)
}

func (t *Terminal) sendAnswers() {
	defer fault.Catch(t.recordPanic)
	if t.kind.Answers {
		t.answers.deliverTo(t.File)
	} else {
		t.answers.deliverTo(io.Discard)
	}
}

func (t *Terminal) recordPanic(err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	recovered, ok := errors.AsType[*fault.Panic](err)
	if ok {
		err = fmt.Errorf("%w\n%s", err, recovered.Stack)
	}
	t.panicked = errors.Join(t.panicked, err)
}

// Write puts the program's output on the screen.
func (t *Terminal) Write(output []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.received += len(output)
	return len(output), t.screen.show(output)
}

// Look calls f with the screen, which does not change until f returns.
func (t *Terminal) Look(f func(screen *vt.Emulator)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	f(t.screen.Emulator)
}

// Text returns what is on the screen, and the number of the program's bytes that have reached it.
// A cell that an image covers is a space.
func (t *Terminal) Text() (text string, received int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.screen.text(), t.received
}

// Resize changes the size of the terminal. Sixel and iTerm2 images are lost.
func (t *Terminal) Resize(width, height int) error {
	t.Look(func(*vt.Emulator) { t.screen.resize(width, height) })
	return pty.Setsize(t.File, t.kind.windowSize(width, height))
}

// Wait returns the program's exit status, once all of its output is on the screen.
func (t *Terminal) Wait() (int, error) {
	err := t.Cmd.Wait()
	<-t.outputEnded
	panicked := t.Err()
	if panicked != nil {
		return 0, panicked
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if ok {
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
