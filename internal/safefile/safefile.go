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
)

// Replace writes a file. Any file of that name stays as it was until the new one is complete, and
// passes its permissions on. If path is a symbolic link, the file that it points to is replaced.
func Replace(path string, write func(io.Writer) error) error {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	old, err := os.Stat(path)
	if err != nil { // there is no file to keep
		return writeDraft(path, write, func(draft string) error { return os.Rename(draft, path) })
	}

	// A rename would replace even a read-only file, so check first that this one may be written.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	if !old.Mode().IsRegular() { // a device or a pipe cannot be replaced, so write straight to it
		return errors.Join(write(file), file.Close())
	}
	if err := file.Close(); err != nil {
		return err
	}
	return writeDraft(path, write, func(draft string) error {
		if err := os.Chmod(draft, old.Mode().Perm()); err != nil {
			return err
		}
		return os.Rename(draft, path)
	})
}

// Create writes a new file, and returns its path. That is stem+extension or, if that is taken,
// stem-2+extension and so on.
func Create(stem, extension string, write func(io.Writer) error) (path string, err error) {
	path = stem + extension
	err = writeDraft(path, write, func(draft string) error {
		for n := 2; ; n++ {
			// An empty file reserves the name, so that the rename cannot replace anyone else's.
			placeholder, err := createNew(path)
			if err == nil {
				return errors.Join(placeholder.Close(), os.Rename(draft, path))
			}
			if !errors.Is(err, fs.ErrExist) {
				return err
			}
			path = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
	})
	return path, err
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
