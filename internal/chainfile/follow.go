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

// pollInterval is how often a file is checked for changes, once all of it has been read. Polling is
// needed because network file systems send no notice of a change.
const pollInterval = 250 * time.Millisecond

// waitForNextPoll sleeps for pollInterval. It returns an error if the context ends first.
func waitForNextPoll(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pollInterval):
		return nil
	}
}

// errRewritten says that what has been read is no longer what the file holds.
var errRewritten = errors.New("the file was truncated or replaced")

// follower reads a file that may still be being written. At the end of the file it waits for more,
// as tail -f does.
type follower struct {
	ctx        context.Context
	path       string
	file       *os.File
	stopAtEnd  bool               // return io.EOF at the end of the file, and do not wait
	onCaughtUp func() error       // called at the end of the file, before waiting
	onPoll     func(removed bool) // called at each poll, to say whether the file exists

	offset   int64     // the number of bytes read
	modified time.Time // the file's modification time at the latest poll
	// firstBytes and lastBytes are the two ends of what has been read. If the file no longer has
	// them, it has been rewritten.
	firstBytes, lastBytes []byte
}

func (f *follower) Read(buffer []byte) (int, error) {
	for {
		n, err := f.file.ReadAt(buffer, f.offset)
		if n > 0 {
			f.offset += int64(n)
			f.rememberEnds(buffer[:n])
			return n, nil
		}
		if !errors.Is(err, io.EOF) || f.stopAtEnd {
			return 0, err
		}
		if err := f.onCaughtUp(); err != nil {
			return 0, err
		}
		if err := f.waitForGrowth(); err != nil {
			return 0, err
		}
	}
}

func (f *follower) Close() error { return f.file.Close() }

// rememberEnds updates firstBytes and lastBytes with data that has just been read.
func (f *follower) rememberEnds(data []byte) {
	const size = 512
	room := size - len(f.firstBytes)
	f.firstBytes = append(f.firstBytes, data[:min(len(data), room)]...)
	f.lastBytes = append(f.lastBytes, suffix(data, size)...)
	f.lastBytes = suffix(f.lastBytes, size)
}

// suffix returns the last n bytes of data, or all of them if there are fewer.
func suffix(data []byte, n int) []byte { return data[max(len(data)-n, 0):] }

// waitForGrowth polls until the file has more to read. It returns errRewritten if the file has
// changed in any other way.
func (f *follower) waitForGrowth() error {
	for {
		info, err := f.poll()
		if err != nil {
			return err
		}
		if info.Size() == f.offset && info.ModTime().Equal(f.modified) {
			continue
		}
		if f.wasRewritten() {
			return errRewritten
		}
		f.modified = info.ModTime()
		if info.Size() > f.offset {
			return nil
		}
	}
}

// waitForChange is for a file that has been read whole. It polls until there is another version.
func (f *follower) waitForChange(read fs.FileInfo) (fs.FileInfo, error) {
	if err := f.onCaughtUp(); err != nil {
		return nil, err
	}
	for {
		info, err := f.poll()
		if err != nil || !isSameVersion(info, read) {
			return info, err
		}
	}
}

// poll waits for the next poll at which the file exists, and returns its state.
func (f *follower) poll() (fs.FileInfo, error) {
	for {
		if err := waitForNextPoll(f.ctx); err != nil {
			return nil, err
		}
		err := f.reopen()
		if errors.Is(err, fs.ErrNotExist) {
			f.onPoll(true)
			continue // it may be about to be replaced
		}
		if err != nil {
			return nil, err
		}
		f.onPoll(false)
		return f.file.Stat()
	}
}

// reopen opens the file afresh: only then does NFS promise its true size.
func (f *follower) reopen() error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	_ = f.file.Close() // it is only read
	f.file = file
	return nil
}

func (f *follower) wasRewritten() bool {
	lastBytesOffset := f.offset - int64(len(f.lastBytes))
	return !f.hasBytesAt(f.firstBytes, 0) || !f.hasBytesAt(f.lastBytes, lastBytesOffset)
}

func (f *follower) hasBytesAt(want []byte, offset int64) bool {
	found := make([]byte, len(want))
	n, _ := f.file.ReadAt(found, offset) // after an error, too few bytes are found
	return bytes.Equal(found[:n], want)
}
