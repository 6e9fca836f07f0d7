package safefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"mixwell/internal/safefile"
)

func writing(text string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	}
}

func TestNoFileIsEverLost(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, want := range []string{"a.csv", "a-2.csv", "a-3.csv"} {
		if path, err := safefile.Create("a", ".csv", writing(want, nil)); path != want || err != nil {
			t.Fatalf("made %s, %v; want %s", path, err, want)
		}
	}
	_, created := safefile.Create("a", ".csv", writing("half", syscall.ENOSPC))
	replaced := safefile.Replace("a.csv", writing("half", syscall.ENOSPC))
	if !errors.Is(created, syscall.ENOSPC) || !errors.Is(replaced, syscall.ENOSPC) {
		t.Errorf("a full disk gave %v and %v", created, replaced)
	}
	paths, _ := filepath.Glob("*")
	for _, path := range paths {
		if text, _ := os.ReadFile(path); string(text) != path || len(paths) != 3 {
			t.Errorf("%s, of %v, holds %q", path, paths, text)
		}
	}
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", nil, 0o600), os.Symlink("real", "link"), safefile.Replace("link", writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile("real")
	if info, err := os.Stat("real"); err != nil || string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the file holds %q: %v", text, info)
	}
}
