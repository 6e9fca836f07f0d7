package chainfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// pollEvery is how often an idle file is looked at. Network file systems send no notice of a change.
const pollEvery = 250 * time.Millisecond

// errRewritten says that what has been read is no longer what the file holds.
var errRewritten = errors.New("the file was truncated or replaced")

// follower reads a file that is still being written. At the end it waits for more, so it never reports io.EOF.
type follower struct {
	ctx        context.Context
	path       string
	file       *os.File
	offset     int64
	modified   time.Time
	head, tail []byte       // of what has been read, to know the file again
	idle       func() error // called on catching up
	missing    func(bool)   // called at each look
	ends       bool         // report the end after all
}

const fingerprint = 512

func (f *follower) Read(p []byte) (int, error) {
	for {
		n, err := f.file.ReadAt(p, f.offset)
		if n > 0 {
			f.offset += int64(n)
			f.head = append(f.head, p[:min(n, fingerprint-len(f.head))]...)
			f.tail = append(f.tail, p[max(n-fingerprint, 0):n]...)
			f.tail = f.tail[max(len(f.tail)-fingerprint, 0):]
			return n, nil
		}
		if !errors.Is(err, io.EOF) || f.ends {
			return 0, err
		}
		if err := f.idle(); err != nil {
			return 0, err
		}
		if err := f.awaitChange(); err != nil {
			return 0, err
		}
	}
}

// awaitChange opens the file afresh at each look: only then does NFS promise its true size.
func (f *follower) awaitChange() error {
	for {
		if err := pause(f.ctx); err != nil {
			return err
		}
		file, err := os.Open(f.path)
		if errors.Is(err, fs.ErrNotExist) {
			f.missing(true)
			continue // it may be about to be replaced
		}
		if err != nil {
			return err
		}
		_ = f.file.Close() // it is only read
		f.file = file
		f.missing(false)
		info, err := file.Stat()
		switch {
		case err != nil:
			return err
		case info.Size() == f.offset && info.ModTime().Equal(f.modified):
			continue
		case !f.holds(f.head, 0) || !f.holds(f.tail, f.offset-int64(len(f.tail))):
			return errRewritten
		}
		if f.modified = info.ModTime(); info.Size() > f.offset {
			return nil
		}
	}
}

func (f *follower) holds(want []byte, at int64) bool {
	found := make([]byte, len(want))
	n, _ := f.file.ReadAt(found, at)
	return bytes.Equal(found[:n], want)
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pollEvery):
		return nil
	}
}
