package chainfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// stdinPath is the path that stands for standard input.
const stdinPath = "-"

// Name returns a path in the form in which it is shown to the user.
func Name(path string) string {
	if path == stdinPath {
		return "standard input"
	}
	return words.Plain(path)
}

// source reads one file, and sends what it finds as events.
type source struct {
	sender
	fileIndex int // in FileSet.Files
	path      string
	options   Options
	stdin     io.Reader
	turn      turn

	raw           io.Reader     // the file's bytes, before any decompression
	follower      *follower     // the same as raw for a regular file, and nil for a pipe
	reader        format.Reader // nil until the format is known
	choice        choice        // the zero one if the user wants the file's variables as they are
	pending       Event         // what has been found since the last event was sent
	pendingValues int           // the number of values in the draws that are pending
	replacing     bool          // the pending event empties a chain, in order to fill it again
}

// readAndReport runs on a goroutine of its own. It reads the file, starting again whenever that is
// rewritten, and sends any error or panic as an event.
func (s *source) readAndReport() {
	defer s.turn.end()
	defer fault.Catch(s.sendError)
	err := s.readFromStart()
	for errors.Is(err, errRewritten) {
		s.pending = Event{restarted: true}
		err = s.readFromStart()
	}
	if err != nil {
		s.turn.wait() // so that an error in an earlier file is reported first
		s.sendError(s.withFileName(err))
	}
}

// withFileName makes an error name the file exactly once, unless the error is about a flag.
func (s *source) withFileName(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == s.path {
		err = pathErr.Err
	}
	if _, isAboutFlag := errors.AsType[*usage.FlagError](err); isAboutFlag {
		return err
	}
	return fmt.Errorf("%s: %w", Name(s.path), err)
}

// readFromStart opens the file and reads it to its end. A file that is followed may have none.
func (s *source) readFromStart() error {
	s.raw = s.stdin
	s.follower = nil
	s.reader = nil
	if s.path != stdinPath {
		file, err := s.openWhenItExists()
		if err != nil {
			return err
		}
		raw := s.followIfRegular(file)
		defer raw.Close() //nolint:errcheck // it is only read
		s.raw = raw
	}

	content, isCompressed, err := s.decompress()
	if err != nil {
		return err
	}
	start, _ := content.Peek(content.Buffered()) // it cannot fail on bytes that are buffered
	s.reader = formatOf(start).NewReader(s.newInput(content, isCompressed), s)
	if err := s.reader.ReadAll(); err != nil {
		return err
	}
	s.pending.caughtUp = true
	s.pending.finished = true
	s.sendPending()
	return nil
}

func (s *source) newInput(content io.Reader, isCompressed bool) format.Input {
	in := format.Input{
		Reader:        content,
		Path:          s.path,
		Name:          Name(filepath.Base(s.path)),
		Growing:       s.options.Follow && !isCompressed,
		LimitMemory:   s.options.Capacity != draws.Capacity{},
		ChainOptions:  s.options.ChainOptions,
		Names:         s.options.Names,
		HasOtherRun:   s.options.Against != nil,
		Patterns:      s.options.Variables,
		AllStatistics: s.options.AllStatistics,
		Versions:      s.versionsOfFile,
		IsStream:      isCompressed || s.follower == nil,
	}
	if in.IsStream {
		in.Versions = s.versionsOfStream(content)
	}
	if s.options.Variables != nil || s.options.Derived != nil {
		in.Choose = s.choose
	}
	return in
}

// choose is the Choose of the file's Input. The latest choice holds for the columns that the
// reader declares next.
func (s *source) choose(own varname.Columns) (format.Choice, error) {
	chosen, err := s.options.choose(own)
	if err != nil {
		return format.Choice{}, err
	}
	s.choice = *chosen
	plan := chosen.plan
	return format.Choice{Values: plan.Read, Statistics: plan.Keep, Names: plan.Variables}, nil
}

// openWhenItExists opens the file. If it is to be followed, it waits for the file to be created.
func (s *source) openWhenItExists() (*os.File, error) {
	for attempt := 1; ; attempt++ {
		file, err := os.Open(s.path)
		if !s.options.Follow || !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
		if attempt == 1 {
			s.send(Event{fileIndex: s.fileIndex, waitReason: notCreatedYet, caughtUp: true})
		}
		if err := waitForNextPoll(s.ctx); err != nil {
			return nil, err
		}
	}
}

// followIfRegular wraps a regular file in a follower. It returns any other, such as a named pipe,
// as it is.
func (s *source) followIfRegular(file *os.File) io.ReadCloser {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return file
	}
	s.pending.progress.initialSize = info.Size()
	s.pending.modified = info.ModTime()
	s.follower = &follower{
		ctx:        s.ctx,
		path:       s.path,
		file:       file,
		stopAtEnd:  !s.options.Follow,
		onCaughtUp: func() error { return s.flush(format.BacklogEmpty) },
		onPoll:     s.reportRemoval,
	}
	return s.follower
}

// reportRemoval sends an event when the file has been removed, and when it has come back.
func (s *source) reportRemoval(removed bool) {
	if s.pending.progress.removed == removed {
		return
	}
	s.pending.progress.removed = removed
	s.pending.caughtUp = true
	s.sendPending()
}

// decompress returns the file's content, unzipped if need be, with its first bytes buffered.
func (s *source) decompress() (content *bufio.Reader, isCompressed bool, err error) {
	const (
		bufferSize = 1 << 19
		gzipMagic  = "\x1f\x8b"
	)
	content = bufio.NewReaderSize(s, bufferSize)
	start, err := content.Peek(len(gzipMagic))
	if string(start) != gzipMagic {
		return content, false, ignoreEOF(err)
	}

	if s.follower != nil {
		s.follower.stopAtEnd = true // a gzip file does not grow
	}
	unzipped, err := gzip.NewReader(content)
	if err != nil {
		return nil, false, err
	}
	content = bufio.NewReader(unzipped)
	_, err = content.Peek(len(gzipMagic)) // fills the buffer
	return content, true, ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Read reads the file's raw bytes. That may block for a long time, so it first sends all that has
// been found so far.
func (s *source) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	backlog := format.BacklogUnknown
	if s.follower != nil {
		backlog = format.BacklogRemains // at the end of the file, the follower flushes again
	}
	if err := s.flush(backlog); err != nil {
		return 0, err
	}
	n, err := s.raw.Read(buffer)
	s.pending.progress.bytesRead += int64(n)
	return n, err
}
