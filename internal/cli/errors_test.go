package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mixwell/internal/fault"
)

func divide(a, b int) int { return a / b }

func recoveredPanic() (err error) {
	defer fault.Catch(func(cause error) { err = fmt.Errorf("in a.csv: %w", cause) })
	quotients := make([]int, 2)
	fault.InParallel(len(quotients), func(i int) { quotients[i] = divide(1, i) })
	return nil
}

func setTemporaryFolder(t *testing.T, folder string) {
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
}

func TestAPanicLeavesItsStackInAFile(t *testing.T) {
	folder := t.TempDir()
	setTemporaryFolder(t, folder)
	var stderr strings.Builder
	if status := report(&stderr, recoveredPanic()); status != exitFailed {
		t.Errorf("the exit status is %d", status)
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	if len(paths) != 1 || !strings.Contains(stderr.String(), paths[0]) {
		t.Fatalf("the files are %v, and the message is:\n%s", paths, &stderr)
	}
	if strings.Contains(stderr.String(), "goroutine") {
		t.Errorf("the stack was printed:\n%s", &stderr)
	}
	details, _ := os.ReadFile(paths[0])
	if !strings.Contains(string(details), "cli.divide") {
		t.Errorf("the file lacks the function that panicked:\n%s", details)
	}
}

func TestAStackThatCannotBeSavedIsPrinted(t *testing.T) {
	setTemporaryFolder(t, filepath.Join(t.TempDir(), "missing"))
	var stderr strings.Builder
	report(&stderr, recoveredPanic())
	if !strings.Contains(stderr.String(), "cli.divide") {
		t.Errorf("the stack was lost:\n%s", &stderr)
	}
}
