//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/vt"
)

// TestMain builds the real program, and puts it first on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "mixwell")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary

	build := exec.Command("go", "build", "-o", filepath.Join(dir, "mixwell"), ".")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	_ = os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	// No lesson may touch the real progress.
	_ = os.Setenv("XDG_STATE_HOME", filepath.Join(dir, "state"))
	m.Run()
}

// statusAfter returns the exit status by which a program says that a signal ended it.
func statusAfter(signal syscall.Signal) int { return 128 + int(signal) }

func TestSteerSaveAndRepeatARun(t *testing.T) {
	s := start(t, "exec mixwell")
	s.await(`(?s)Trace.*Density.*draws [1-9]`)
	s.press(keyUp)
	s.await(`step size 3 `)
	s.press("]]]]]]")
	s.await(`draws \d,\d\d\d`)
	if !s.hasColour() {
		t.Error("no colour")
	}
	s.press(keySpace)
	s.await("paused")
	s.resize(80, 24)
	s.await(`(?m)^╭ Trace .{71}╮$`)
	s.saveAndRepeat()
}

// saveAndRepeat saves a paused run and quits. The command that is printed must give the same draws.
func (s session) saveAndRepeat() {
	s.t.Helper()
	s.press("w")
	s.await("Saved")
	s.resize(200, 24) // so that the command printed on quitting fits on one line
	s.press("q")
	s.awaitExit(0)

	printed := s.await(`mixwell --target .*`)
	repeat := strings.Replace(printed, "mixwell", "mixwell sample", 1)
	saved, _ := os.ReadFile(filepath.Join(s.Cmd.Dir, "mixwell-draws.csv"))
	repeated, err := exec.Command("sh", "-c", repeat).Output()
	if err != nil || string(repeated) != string(saved) {
		s.t.Errorf("%s does not give the saved draws: %v", repeat, err)
	}
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		s := start(t, "exec mixwell --speed max", "NO_COLOR=please")
		s.await(`draws [1-9].*`)
		if s.hasColour() {
			t.Error("colour in spite of NO_COLOR")
		}
		_ = s.Cmd.Process.Signal(signal)
		s.awaitExit(statusAfter(signal))
	}
}

func TestAnErrorRestoresTheTerminal(t *testing.T) {
	s := start(t, "exec mixwell --density 'x * exp(-x/2)' --speed max")
	s.awaitExit(1)
	s.await("the density is negative")
}

func TestAFormulaGivenAsATargetPointsToDensity(t *testing.T) {
	out, err := exec.Command("mixwell", "--target", "x^2").CombinedOutput()
	const want = `"x^2" is not the name of a target; a formula goes in --density`
	if err == nil || !strings.Contains(string(out), want) {
		t.Errorf("got %v: %s", err, out)
	}
}

func TestAnInterruptedSaveLeavesNothing(t *testing.T) {
	s := start(t, "echo old > a.csv; exec mixwell sample --draws 1e10 --out a.csv")
	s.await(`\d+%.* left`)
	s.press(keyCtrlC)
	s.awaitExit(statusAfter(syscall.SIGINT))

	files, _ := os.ReadDir(s.Cmd.Dir)
	text, _ := os.ReadFile(filepath.Join(s.Cmd.Dir, "a.csv"))
	if len(files) != 1 || string(text) != "old\n" {
		t.Errorf("the folder holds %v, and the file %.50q", files, text)
	}
}

func TestWatchTakesKeysWhileReadingAPipe(t *testing.T) {
	s := start(t, "mixwell sample --target banana --draws 500 | mixwell watch -")
	s.await("draws 2,000")
	s.press(">")
	s.await("draws 1,900")
	s.press("q")
	s.awaitExit(0)
}

func TestSampleEndsQuietlyWhenItsPipeCloses(t *testing.T) {
	out, err := exec.Command("sh", "-c", "mixwell sample --draws 1e10 | head -1").CombinedOutput()
	if err != nil || strings.Count(string(out), "\n") != 1 {
		t.Errorf("a closed pipe gave %v: %s", err, out)
	}
}

func TestSuspendWithoutJobControlGoesOn(t *testing.T) {
	s := start(t, "exec mixwell")
	s.await(`draws [1-9]`)
	s.press(keyCtrlZ)
	s.await("cannot suspend")
	s.press(keyUp)
	s.await(`step size 3 `)
	s.press("q")
	s.awaitExit(0)
}

func TestSuspendUnderAShellResumes(t *testing.T) {
	s := start(t, "set -m; mixwell; echo stopped; read line; fg")
	s.await(`draws [1-9]`)
	s.press(keyCtrlZ)
	s.await("stopped")
	s.press("\n")
	if screen := s.await(`(?s)Trace.*quit`); strings.Contains(screen, "cannot suspend") {
		t.Errorf("after resuming:\n%s", screen)
	}
	s.press("q")
	s.awaitExit(0)
}

// A frame that was on its way during a resize may set the margins of the old, smaller window.
func TestRepaintingResetsTheMargins(t *testing.T) {
	s := start(t, "exec mixwell --paused")
	s.await("quit")
	s.Look(func(screen *vt.Emulator) { _, _ = screen.WriteString("\x1b[1;20r") })
	_ = s.Cmd.Process.Signal(syscall.SIGWINCH)
	s.press("?")
	s.await(`(?s)\A mixwell.*Keys.*close`)
	s.press("?")
	s.await(fmt.Sprintf(`\A mixwell.*\n╭ Trace(.*\n){%d}.*q quit`, startHeight-2))
}
