package chainfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"mixwell/internal/chainfile/format"
)

func TestTwoVersionsOfAFileAreNeverMixed(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "run.npy"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // its content is no longer wanted
	info, err := file.Stat()
	if err != nil {
		t.Fatal(err)
	}
	version := unchangedFile{ctx: t.Context(), file: file, info: info, bytesRead: new(int64)}
	if _, err := file.WriteString("more"); err != nil {
		t.Fatal(err)
	}
	if _, err := version.ReadAt(make([]byte, 2), 0); !errors.Is(err, format.ErrChanged) {
		t.Errorf("got %v", err)
	}
}
