// Package safefile writes a file either whole or not at all, so that a failure never damages an
// existing file. It writes a hidden draft in the same folder, and renames that once it is complete.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace writes a file. Any file of that name stays as it was until the new one is complete, and
// passes its permissions on. If path is a symbolic link, the file that it points to is replaced.
func Replace(path string, write func(io.Writer) error) error {
	_, err := ReplaceIfComplete(path, write, func() bool { return true })
	return err
}

// ReplaceIfComplete is Replace for a text that is worth keeping even if it stops short.
// Once the text is written, isComplete says whether it may replace a file. If not, and there is
// a file to keep, the text goes beside that under a new name such as draws-partial.csv.
// The result is that new name, or else is empty.
func ReplaceIfComplete(
	path string, write func(io.Writer) error, isComplete func() bool,
) (beside string, err error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		// A rename would replace even a read-only file, so check that this one may be written.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return "", cannotWrite(path, err)
		}
		if !old.Mode().IsRegular() { // a device or a pipe cannot be replaced, so write to it
			return "", errors.Join(write(file), file.Close())
		}
		if err := file.Close(); err != nil {
			return "", err
		}
	}
	err = writeDraft(path, write, func(draft string) (err error) {
		if exists {
			if err := os.Chmod(draft, old.Mode().Perm()); err != nil {
				return err
			}
		}
		if isComplete() {
			return os.Rename(draft, path)
		}
		beside, err = publishPartial(draft, path)
		return err
	})
	return beside, err
}

// publishPartial gives a draft that path if it is free. If not, it returns a new one beside it.
func publishPartial(draft, path string) (beside string, err error) {
	err = renameIfFree(draft, path)
	if !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	stem, extension := Split(path)
	return publishNew(draft, stem+"-partial", extension)
}

// Split divides a path into the stem and the extension that Create takes.
func Split(path string) (stem, extension string) {
	extension = filepath.Ext(path)
	return strings.TrimSuffix(path, extension), extension
}

// Create writes a new file, and returns its path. That is stem+extension or, if that is taken,
// stem-2+extension and so on.
func Create(stem, extension string, write func(io.Writer) error) (path string, err error) {
	path = stem + extension
	err = writeDraft(path, write, func(draft string) (err error) {
		path, err = publishNew(draft, stem, extension)
		return err
	})
	return path, err
}

// publishNew gives a draft the first of Create's names that is free, and returns that.
func publishNew(draft, stem, extension string) (string, error) {
	path := stem + extension
	for n := 2; ; n++ {
		if err := renameIfFree(draft, path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

// renameIfFree renames a draft, and fails with fs.ErrExist if the path is taken.
func renameIfFree(draft, path string) error {
	// An empty file reserves the name, so that the rename cannot replace anyone else's.
	placeholder, err := createNew(path)
	if err != nil {
		return err
	}
	return errors.Join(placeholder.Close(), os.Rename(draft, path))
}

// createNew creates a file, and fails if it already exists.
func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// writeDraft writes a hidden file beside path. If that succeeds, it calls publish to give the
// draft its final name. No draft is left behind.
func writeDraft(path string, write func(io.Writer) error, publish func(draft string) error) error {
	draft := filepath.Join(filepath.Dir(path), ".mixwell-"+rand.Text()[:8]+".part")
	file, err := createNew(draft)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(draft) //nolint:errcheck // it is gone already if all went well

	if err := writeAndClose(file, write); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, publish(draft))
}

// writeAndClose writes a file through to the disk. It always closes the file, and returns the
// first error.
func writeAndClose(file *os.File, write func(io.Writer) error) error {
	err := write(file)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	if err != nil {
		return err
	}
	return closeErr
}

// cannotWrite rewords a file system error to name the file that the user asked for, and not the
// draft. It returns any other error, or nil, as it is.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
	}
	return err
}
