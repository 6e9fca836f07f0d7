package chainfile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// source reads one file, on a goroutine of its own.
type source struct {
	ctx     context.Context
	index   int
	path    string
	options Options
	stdin   io.Reader
	events  chan<- Event
	// Files declare their columns in turn, so that the first one's order stands.
	turn     <-chan struct{}
	passTurn func()

	raw     io.Reader
	file    *follower     // nil for a pipe
	reader  format.Reader // nil until the format is known
	pending Event         // what has been found since the last delivery
	waiting int           // the values in it
}

func (s *source) run() {
	defer s.passTurn()
	defer fault.Catch(func(err error) { s.send(Event{err: err}) })
	err := s.readOnce(false)
	for errors.Is(err, errRewritten) {
		err = s.readOnce(true)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == s.path {
		err = failure.Err
	}
	if _, isUsage := errors.AsType[*usage.FlagError](err); err != nil && !isUsage {
		err = fmt.Errorf("%s: %w", Name(s.path), err)
	}
	if err != nil {
		<-s.turn // so that the first file's fault is the one reported
		s.send(Event{err: err})
	}
}

// Name is a path as it may be shown.
func Name(path string) string {
	if path == "-" {
		return "standard input"
	}
	return words.Plain(path)
}

func (s *source) send(e Event) {
	e.file = s.index
	select {
	case s.events <- e:
	case <-s.ctx.Done():
	}
}

// deliver sends all that has been found since the last time.
func (s *source) deliver() {
	e := s.pending
	s.pending, s.waiting = Event{read: e.read, size: e.size, missing: e.missing}, 0
	s.send(e)
}

// flush has the reader hand over its draws, and delivers them.
func (s *source) flush(backlog format.Backlog) (err error) {
	if s.reader != nil {
		err = s.reader.Flush(backlog)
	}
	s.pending.idle = backlog == format.CaughtUp && err == nil
	s.deliver()
	return err
}

// Read delivers before each read of the file, which may wait for a long time.
func (s *source) Read(buffer []byte) (int, error) {
	backlog := format.Unknown
	if s.file != nil {
		backlog = format.More // the follower says when it has caught up
	}
	if err := cmp.Or(s.ctx.Err(), s.flush(backlog)); err != nil {
		return 0, err
	}
	n, err := s.raw.Read(buffer)
	s.pending.read += int64(n)
	return n, err
}

func (s *source) readOnce(again bool) error {
	s.raw, s.file, s.reader, s.pending = s.stdin, nil, nil, Event{restart: again}
	if s.path != "-" {
		file, err := s.open()
		if err != nil {
			return err
		}
		following := s.follow(file)
		defer func() { _ = following.file.Close() }() // it is only read
	}
	content, growing, err := s.decompress()
	if err != nil {
		return err
	}
	in := format.Input{
		Reader: content, Path: s.path, Name: Name(filepath.Base(s.path)), Layout: s.options.Layout,
		Growing: growing, Bounded: s.options.Capacity != draws.Capacity{},
	}
	if s.options.Variables != nil {
		in.Choose = func(names []string) ([]int, error) { return choose(names, s.options.Variables) }
	}
	start, _ := content.Peek(content.Buffered())
	s.reader = formatOf(start).NewReader(in, s)
	if err := s.reader.ReadAll(); err != nil {
		return err
	}
	s.pending.idle, s.pending.finished = true, true
	s.deliver()
	return nil
}

// follow makes a file the one to read. If it is a regular file, it is read by a follower.
func (s *source) follow(file *os.File) *follower {
	f := &follower{ctx: s.ctx, path: s.path, file: file, ends: !s.options.Follow}
	f.idle = func() error { return s.flush(format.CaughtUp) }
	f.missing = func(missing bool) {
		if s.pending.missing != missing {
			s.pending.missing, s.pending.idle = missing, true
			s.deliver()
		}
	}
	s.raw = file
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		s.raw, s.file = f, f
		s.pending.size, s.pending.modified = info.Size(), info.ModTime()
	}
	return f
}

// decompress returns the file's content, with its first bytes buffered. A gzip file does not grow.
func (s *source) decompress() (content *bufio.Reader, growing bool, err error) {
	content, growing = bufio.NewReaderSize(s, 1<<19), s.options.Follow
	magic, err := content.Peek(2)
	if string(magic) == "\x1f\x8b" {
		if s.file != nil {
			s.file.ends = true
		}
		unzipped, failure := gzip.NewReader(content)
		if failure != nil {
			return nil, false, failure
		}
		content, growing = bufio.NewReader(unzipped), false
		_, err = content.Peek(2)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return content, growing, err
}

func (s *source) open() (*os.File, error) {
	for told := false; ; told = true {
		file, err := os.Open(s.path)
		if !s.options.Follow || !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
		if !told {
			s.send(Event{waiting: "does not exist yet", idle: true})
		}
		if err := pause(s.ctx); err != nil {
			return nil, err
		}
	}
}

// turns hands out the channels by which each source waits for the one before.
type turns struct{ latest chan struct{} }

func (t *turns) next(waits bool) (turn <-chan struct{}, pass func()) {
	before, own := t.latest, make(chan struct{})
	if before == nil || !waits {
		before = make(chan struct{})
		close(before)
	}
	t.latest = own
	return before, sync.OnceFunc(func() { close(own) })
}
