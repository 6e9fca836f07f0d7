//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"

	"mixwell/internal/ptytest"
)

// TestMain builds the real program, and puts it first on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "mixwell")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary
	if out, err := exec.Command("go", "build", "-o", filepath.Join(dir, "mixwell"), ".").CombinedOutput(); err != nil {
		panic(string(out))
	}
	_ = os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}

type session struct {
	*ptytest.Terminal
	t testing.TB
}

// start runs a shell command on a terminal, in a folder of its own.
func start(t testing.TB, command string, env ...string) session {
	t.Helper()
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = t.TempDir()
	terminal, err := ptytest.Start(cmd, 120, 36, env...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), terminal.File.Close() })
	return session{terminal, t}
}

func (s session) press(keys string) { _, _ = s.File.WriteString(keys) }

// await returns the first match of a pattern on the screen. The deadline only guards against a hang.
func (s session) await(pattern string) string {
	s.t.Helper()
	for began := time.Now(); ; time.Sleep(time.Millisecond) {
		text, _ := s.Text()
		if match := regexp.MustCompile(pattern).FindString(text); match != "" {
			return match
		}
		if time.Since(began) > time.Minute {
			s.t.Fatalf("the screen never showed %s:\n%s", pattern, text)
		}
	}
}

// ends checks the exit status, and that the terminal is as it was found.
func (s session) ends(want int) {
	s.t.Helper()
	status, err := s.Wait()
	modes, _ := term.GetState(s.File.Fd())
	fresh := start(s.t, "exec sleep 60")
	usual, _ := term.GetState(fresh.File.Fd())
	s.Look(func(screen *vt.Emulator) {
		if status != want || err != nil || screen.IsAltScreen() || screen.CursorHidden() || !reflect.DeepEqual(modes, usual) {
			s.t.Errorf("status %d, %v; or the terminal is not restored:\n%s", status, err, screen.String())
		}
	})
}

func (s session) coloured() (found bool) {
	s.Look(func(screen *vt.Emulator) {
		for i := range screen.Width() * screen.Height() {
			cell := screen.CellAt(i%screen.Width(), i/screen.Width())
			found = found || cell.Style.Fg != nil || cell.Style.Bg != nil
		}
	})
	return found
}

func TestTheMainJob(t *testing.T) {
	s := start(t, "exec mixwell")
	s.await(`(?s)Trace.*Density.*draws [1-9]`)
	s.press("\x1b[A")
	s.await(`step size 3 `)
	s.press("]]]]]]")
	if s.await(`draws \d,\d\d\d`); !s.coloured() {
		t.Error("no colour")
	}
	s.press(" ")
	s.await("paused")
	if err := s.Resize(80, 24); err != nil {
		t.Fatal(err)
	}
	s.await(`(?m)^╭ Trace .{71}╮$`)
	s.press("w")
	s.await("Saved")
	_ = s.Resize(200, 24)
	s.press("q")
	s.ends(0)

	repeat := strings.Replace(s.await(`mixwell --target .*`), "mixwell", "mixwell sample", 1)
	saved, _ := os.ReadFile(filepath.Join(s.Cmd.Dir, "mixwell-draws.csv"))
	if again, err := exec.Command("sh", "-c", repeat).Output(); err != nil || string(again) != string(saved) {
		t.Errorf("%s does not give the saved draws: %v", repeat, err)
	}
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		s := start(t, "exec mixwell --speed max", "NO_COLOR=please")
		if s.await(`draws [1-9].*`); s.coloured() {
			t.Error("colour in spite of NO_COLOR")
		}
		_ = s.Cmd.Process.Signal(signal)
		s.ends(128 + int(signal))
	}
}

func TestAFaultRestoresTheTerminal(t *testing.T) {
	s := start(t, "exec mixwell --density 'x * exp(-x/2)' --speed max")
	s.ends(1)
	s.await("the density is negative")
}

func TestAnInterruptedSaveLeavesNothing(t *testing.T) {
	s := start(t, "echo old > a.csv; exec mixwell sample --draws 1e10 --out a.csv")
	s.await(`\d+%.* left`)
	s.press("\x03")
	s.ends(130)
	files, _ := os.ReadDir(s.Cmd.Dir)
	if text, _ := os.ReadFile(filepath.Join(s.Cmd.Dir, "a.csv")); len(files) != 1 || string(text) != "old\n" {
		t.Errorf("the folder holds %v, and the file %.50q", files, text)
	}
}

func TestPipes(t *testing.T) {
	s := start(t, "mixwell sample --target banana --draws 500 | mixwell watch -")
	s.await("draws 2,000")
	s.press(">")
	s.await("draws 1,900")
	s.press("q")
	s.ends(0)
	if out, err := exec.Command("sh", "-c", "mixwell sample --draws 1e10 | head -1").CombinedOutput(); err != nil || strings.Count(string(out), "\n") != 1 {
		t.Errorf("a closed pipe gave %v: %s", err, out)
	}
}

func TestSuspendWithoutJobControlGoesOn(t *testing.T) {
	s := start(t, "exec mixwell")
	s.await(`draws [1-9]`)
	s.press("\x1a")
	s.await("cannot suspend")
	s.press("\x1b[A")
	s.await(`step size 3 `)
	s.press("q")
	s.ends(0)
}

func TestSuspendUnderAShellResumes(t *testing.T) {
	s := start(t, "set -m; mixwell; echo stopped; read line; fg")
	s.await(`draws [1-9]`)
	s.press("\x1a")
	s.await("stopped")
	s.press("\n")
	if screen := s.await(`(?s)Trace.*quit`); strings.Contains(screen, "cannot suspend") {
		t.Errorf("after resuming:\n%s", screen)
	}
	s.press("q")
	s.ends(0)
}
