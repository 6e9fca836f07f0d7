//go:build unix

package main

import (
	"os/exec"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"

	"mixwell/internal/ptytest"
)

// The size of a session's terminal when it starts.
const (
	startWidth  = 120
	startHeight = 36
)

// What a terminal sends for keys that are not letters.
const (
	keyUp    = "\x1b[A"
	keyDown  = "\x1b[B"
	keyRight = "\x1b[C"
	keyLeft  = "\x1b[D"
	keyEsc   = "\x1b"
	keyTab   = "\t"
	keyEnter = "\r"
	keySpace = " "
	keyCtrlC = "\x03"
	keyCtrlZ = "\x1a"
)

// session is a command that a test is running on an emulated terminal.
type session struct {
	*ptytest.Terminal
	t testing.TB
}

// start runs a shell command on a terminal that answers no query, in a folder of its own.
func start(t testing.TB, command string, env ...string) session {
	t.Helper()
	return startOn(t, ptytest.Silent, command, env...)
}

func startOn(t testing.TB, kind ptytest.Kind, command string, env ...string) session {
	t.Helper()
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = t.TempDir()
	terminal, err := kind.Start(cmd, startWidth, startHeight, env...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = terminal.File.Close()
		if err := terminal.Err(); err != nil {
			t.Error(err)
		}
	})
	return session{Terminal: terminal, t: t}
}

func (s session) press(keys string) { _, _ = s.File.WriteString(keys) }

func (s session) resize(width, height int) {
	s.t.Helper()
	if err := s.Resize(width, height); err != nil {
		s.t.Fatal(err)
	}
}

// await waits until the screen matches a regular expression, and returns the first match.
func (s session) await(pattern string) string {
	s.t.Helper()
	expected := regexp.MustCompile(pattern)
	deadline := time.Now().Add(time.Minute) // only a hang should take this long
	for {
		text, _ := s.Text()
		if match := expected.FindString(text); match != "" {
			return match
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("the screen never showed %s:\n%s", pattern, text)
		}
		time.Sleep(time.Millisecond)
	}
}

// awaitExit waits for the command to end. It checks the exit status, and that the terminal has
// been left as it was found.
func (s session) awaitExit(wantStatus int) {
	s.t.Helper()
	status, err := s.Wait()
	text, _ := s.Text()
	if status != wantStatus || err != nil {
		s.t.Errorf("status %d, %v; want %d:\n%s", status, err, wantStatus, text)
	}
	if !s.terminalIsRestored() {
		s.t.Errorf("the terminal is not restored:\n%s", text)
	}
}

// terminalIsRestored reports whether the main screen and the cursor are showing, and the
// terminal's modes are those of a new one.
func (s session) terminalIsRestored() bool {
	modes, _ := term.GetState(s.File.Fd())
	untouched := start(s.t, "exec sleep 60")
	usualModes, _ := term.GetState(untouched.File.Fd())

	var screenIsUsual bool
	s.Look(func(screen *vt.Emulator) {
		screenIsUsual = !screen.IsAltScreen() && !screen.CursorHidden()
	})
	return screenIsUsual && reflect.DeepEqual(modes, usualModes)
}

// hasColour reports whether any cell of the screen is coloured.
func (s session) hasColour() bool {
	found := false
	s.Look(func(screen *vt.Emulator) {
		for row := range screen.Height() {
			for column := range screen.Width() {
				style := screen.CellAt(column, row).Style
				if style.Fg != nil || style.Bg != nil {
					found = true
				}
			}
		}
	})
	return found
}
