package safefile_test

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"mixwell/internal/safefile"
)

// writing returns a function that writes text, and then returns failure.
func writing(text string, failure error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	}
}

func TestNoFileIsEverLost(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"a.csv", "a-2.csv", "a-3.csv"}
	for _, name := range names {
		path, err := safefile.Create("a", ".csv", writing(name, nil))
		if path != name || err != nil {
			t.Fatalf("made %s, %v; want %s", path, err, name)
		}
	}

	fillsTheDisk := writing("half", syscall.ENOSPC)
	if _, err := safefile.Create("a", ".csv", fillsTheDisk); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Create on a full disk gave %v", err)
	}
	if err := safefile.Replace("a.csv", fillsTheDisk); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Replace on a full disk gave %v", err)
	}

	// The folder must have only the first files, and each must still hold its own name.
	paths, _ := filepath.Glob("*")
	if len(paths) != len(names) {
		t.Errorf("the folder holds %v, want %v", paths, names)
	}
	for _, path := range paths {
		if text, _ := os.ReadFile(path); string(text) != path {
			t.Errorf("%s holds %q", path, text)
		}
	}
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("real", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("real", "link"); err != nil {
		t.Fatal(err)
	}
	if err := safefile.Replace("link", writing("new", nil)); err != nil {
		t.Fatal(err)
	}

	if text, _ := os.ReadFile("real"); string(text) != "new" {
		t.Errorf("the file holds %q", text)
	}
	info, err := os.Stat("real")
	if err != nil {
		t.Fatal(err)
	}
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
}

func TestAPartialTextReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	isComplete := func() bool { return false }
	for _, want := range []string{"", "a-partial.csv", "a-partial-2.csv"} {
		beside, err := safefile.ReplaceIfComplete("a.csv", writing("for "+want, nil), isComplete)
		text, _ := os.ReadFile(cmp.Or(beside, "a.csv"))
		if beside != want || string(text) != "for "+want || err != nil {
			t.Errorf("%q holds %q, %v; want %q", beside, text, err, want)
		}
	}
	if text, _ := os.ReadFile("a.csv"); string(text) != "for " {
		t.Errorf("the first file holds %q", text)
	}
}

func TestAPartialTextSparesAFileThatCameMeanwhile(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(io.Writer) error { return os.WriteFile("a.csv", []byte("other"), 0o600) }
	beside, err := safefile.ReplaceIfComplete("a.csv", write, func() bool { return false })
	if text, _ := os.ReadFile("a.csv"); string(text) != "other" || beside == "" || err != nil {
		t.Errorf("the file holds %q, beside %q, %v", text, beside, err)
	}
}
