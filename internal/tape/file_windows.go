package tape

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// namelessFile returns a temporary file that lasts only while it is open.
func namelessFile() (*os.File, error) {
	const flags = os.O_RDWR | os.O_CREATE | os.O_EXCL | windows.O_FILE_FLAG_DELETE_ON_CLOSE
	return os.OpenFile(filepath.Join(os.TempDir(), "mixwell-answers-"+rand.Text()), flags, 0o600)
}
