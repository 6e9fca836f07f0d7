// Package safefile writes files whole or not at all, so that a failure never costs an existing file.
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

// Replace writes a file. Any file of that name stays as it was until the new one is complete.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err != nil {
		old = nil
	} else {
		// Opening it respects a read-only file, which a rename would not.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return describe(path, err)
		}
		if !old.Mode().IsRegular() { // a device or a pipe cannot be replaced
			return errors.Join(write(file), file.Close())
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	return viaDraft(path, write, func(draft string) error {
		if old != nil {
			if err := os.Chmod(draft, old.Mode().Perm()); err != nil {
				return err
			}
		}
		return os.Rename(draft, path)
	})
}

// Create writes a new file called stem+extension, or else stem-2+extension and so on. It returns the name.
func Create(stem, extension string, write func(io.Writer) error) (path string, err error) {
	path = stem + extension
	err = viaDraft(path, write, func(draft string) error {
		for n := 2; ; n++ {
			claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if err == nil {
				return errors.Join(claim.Close(), os.Rename(draft, path))
			}
			if !errors.Is(err, fs.ErrExist) {
				return err
			}
			path = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
	})
	return path, err
}

func viaDraft(path string, write func(io.Writer) error, publish func(draft string) error) error {
	draft := filepath.Join(filepath.Dir(path), ".mixwell-"+rand.Text()[:8]+".part")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return describe(path, err)
	}
	defer os.Remove(draft) //nolint:errcheck // it is gone already if all went well
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = publish(draft)
	}
	return describe(path, err)
}

// describe names the file that the user asked for, not the draft.
func describe(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	return err
}
