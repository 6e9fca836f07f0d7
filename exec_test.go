//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"mixwell/internal/words"
)

// onUnitLine is the flags for a shell script that answers for one variable between 0 and 1.
func onUnitLine(script string) string {
	return " --exec " + words.Quoted(script) + " --start x=0.5 --bounds 0:1 --warmup 10 --speed max"
}

// answerThen is a script that answers a thousand points, and then runs a command.
func answerThen(command string) string {
	return `n=0; while [ $n -lt 1000 ] && read x; do echo 0; n=$((n+1)); done; ` + command
}

// lacksInterpreter reports whether a command needs Python or R, and that is not installed.
func lacksInterpreter(command string) bool {
	for _, interpreter := range []string{"python3", "Rscript"} {
		_, err := exec.LookPath(interpreter)
		if err != nil && strings.Contains(command, interpreter) {
			return true
		}
	}
	return false
}

func TestKeysWorkWhileAProgramKeepsTheScreenWaiting(t *testing.T) {
	t.Parallel()
	s := start(t, "exec mixwell"+onUnitLine("sleep 600"))
	s.await("Waiting for the program to start")
	s.press("q")
	s.awaitExit(0)

	s = start(t, "exec mixwell"+onUnitLine(answerThen("sleep 600")))
	s.await("waiting for the program")
	s.press("w")
	s.await("Saved")
	s.press("c")
	s.await("2 chains")
	s.press(keyCtrlC)
	s.awaitExit(0)
}

func TestDrawsAreSavedAndTheRunRestartedAfterACrash(t *testing.T) {
	t.Parallel()
	crash := `[ -e mended ] && while read x; do echo 0; done; echo out of cheese >&2; exit 3`
	s := start(t, "exec mixwell"+onUnitLine(answerThen(crash)))
	s.await(`exit status 3 \(it said "out of cheese"\)`)
	s.press(keyLeft + "w")
	s.await("Saved")
	if err := os.WriteFile(filepath.Join(s.Cmd.Dir, "mended"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s.press("r")
	s.await(`draws 0 `)
	s.press(keySpace)
	s.await(`draws [\d,]{5}`) // more than before the crash
	s.press("q")
	s.awaitExit(0)
}

func TestTheWorkedStepWaitsForADrawThatIsOnItsWay(t *testing.T) {
	t.Parallel()
	s := start(t, "exec mixwell --sampler slice"+onUnitLine("read x; echo 0; sleep 600"))
	s.await("waiting for the program")
	s.press("x")
	s.await("Waiting for the first draw")
	s.press("q")
	s.awaitExit(0)
}

func TestAWarmupIsSavedAfterACrash(t *testing.T) {
	t.Parallel()
	flags := onUnitLine(answerThen("exit 3")) + " --sampler slice --warmup 5000"
	s := start(t, "exec mixwell"+flags)
	s.await("w saves the warm-up")
	s.press("w")
	s.await(`Saved \d+ warm-up draws to mixwell-warmup.csv`)
	s.press("q")
	s.await("mixwell: the program ended with exit status 3")
	s.awaitExit(1)
}

func TestNoChildOutlivesASignal(t *testing.T) {
	t.Parallel()
	signals := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL}
	for _, signal := range signals {
		dir := t.TempDir()
		// The program and its own child hold this pipe open for as long as they live.
		path := filepath.Join(dir, "alive")
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
		script := answerThen(`trap '' INT TERM HUP; exec 3> alive; sleep 600 & echo >&3; sleep 600`)
		flags := onUnitLine(script) + " --chains 1 --out draws.csv"
		cmd := exec.Command("sh", "-c", "exec mixwell sample"+flags)
		cmd.Dir = dir
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		alive, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = alive.Read(make([]byte, 1))
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
		_ = alive.SetReadDeadline(time.Now().Add(30 * time.Second))
		if _, err := io.ReadAll(alive); err != nil {
			t.Errorf("a child outlives %v: %v", signal, err)
		}
		_ = alive.Close()
		kept, _ := os.ReadFile(filepath.Join(dir, "draws.csv"))
		if signal != syscall.SIGKILL && strings.Count(string(kept), "\n") < 2 {
			t.Errorf("no draws are kept after %v", signal)
		}
	}
}

func TestARunThatIsCutShortReplacesNoFile(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"exit 3", `kill -INT "$MIXWELL"; sleep 600`} {
		dir := t.TempDir()
		flags := onUnitLine(answerThen(ending)) + " --chains 1 --out draws.csv"
		sample := words.Quoted("export MIXWELL=$$; exec mixwell sample" + flags)
		out := shell(t, dir, "echo older > draws.csv; ! sh -c "+sample+" 2>&1")
		older, _ := os.ReadFile(filepath.Join(dir, "draws.csv"))
		kept, _ := os.ReadFile(filepath.Join(dir, "draws-partial.csv"))
		if string(older) != "older\n" || strings.Count(string(kept), "\n") < 2 {
			t.Errorf("%s: the files have %d and %d bytes", ending, len(older), len(kept))
		}
		if !strings.Contains(out, "draws.csv is left as it was. draws-partial.csv has its") {
			t.Errorf("%s: %s", ending, out)
		}
	}
}

func TestALessonCannotRunACommand(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	lesson, _ := os.ReadFile("examples/lesson.yaml")
	text := strings.Replace(string(lesson), "- scene:\n", "- scene:\n      exec: touch ran\n", 1)
	if err := os.WriteFile(filepath.Join(dir, "lesson.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	out := shell(t, dir, "! mixwell learn lesson.yaml; [ ! -e ran ]")
	if !strings.Contains(out, `"exec"`) {
		t.Error(out)
	}
}
