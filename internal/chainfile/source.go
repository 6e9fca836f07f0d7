package chainfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/rows"
	"mixwell/internal/run"
	"mixwell/internal/words"
)

// Event is news from one file, for Run.Apply.
type Event struct {
	file       int
	added      string // the path of a file that is new to the run
	restart    bool
	layout     *layout
	parts      []part
	warmupRows int // the file says that warm-up ends here
	notes      []string
	read, size int64
	modified   time.Time
	waiting    string // why there are no rows yet
	missing    bool   // it has been removed
	idle       bool   // all that there is has been read
	finished   bool   // and there will be no more
	err        error
}

// part is new draws of one chain.
type part struct {
	key   string
	order int
	keep  int // first drop all but so many of the earlier ones; -1 drops none
	block draws.Block
}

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

	raw    io.Reader
	parser *parser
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
	if _, isUsage := errors.AsType[*run.FlagError](err); err != nil && !isUsage {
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

// deliver sends all that has been parsed since the last time.
func (s *source) deliver() {
	p := s.parser
	e := p.pending
	p.pending = Event{read: e.read, size: e.size, missing: e.missing}
	for _, c := range p.chains {
		if len(c.block.Values) > 0 || c.keep >= 0 {
			e.parts = append(e.parts, c.part)
			c.keep, c.block = -1, draws.Block{Values: make([]float64, 0, len(c.block.Values)*9/8)}
		}
	}
	slices.SortFunc(e.parts, func(a, b part) int { return a.order - b.order })
	s.send(e)
}

// Read delivers before each read of the file, which may wait for a long time.
func (s *source) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	s.deliver()
	n, err := s.raw.Read(buffer)
	s.parser.pending.read += int64(n)
	return n, err
}

func (s *source) readOnce(again bool) error {
	p := &parser{chains: map[string]*chainState{}, pending: Event{restart: again}, deliver: s.deliver}
	s.parser, s.raw = p, s.stdin
	var following *follower
	if s.path != "-" {
		file, err := s.open()
		if err != nil {
			return err
		}
		following = &follower{ctx: s.ctx, path: s.path, file: file, ends: !s.options.Follow}
		following.idle = func() { p.pending.idle = true; s.deliver() }
		following.missing = func(missing bool) {
			if p.pending.missing != missing {
				p.pending.missing = missing
				following.idle()
			}
		}
		defer func() { _ = following.file.Close() }()
		s.raw = file
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			s.raw, p.pending.size, p.pending.modified = following, info.Size(), info.ModTime()
		}
	}

	buffered := bufio.NewReaderSize(s, 1<<19)
	var text io.Reader = buffered
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var growing func([]byte)
	if string(magic) == "\x1f\x8b" {
		if following != nil {
			following.ends = true
		}
		if text, err = gzip.NewReader(buffered); err != nil {
			return err
		}
	} else if s.options.Follow {
		growing = func(line []byte) {
			if bytes.HasPrefix(line, []byte("lp__")) || bytes.Contains(line, []byte("stan_version")) {
				p.pending.waiting = "still in warm-up"
			}
		}
	}
	if p.table, err = rows.NewReader(text, growing); err != nil {
		return err
	}
	if err := s.declare(); err != nil {
		return err
	}
	if p.readAll != nil {
		err = p.readAll(p)
	} else {
		err = p.readRows()
	}
	if err == nil && p.rows == 0 {
		err = errors.New("it has a header but no draws")
	}
	if err == nil {
		p.pending.idle, p.pending.finished = true, true
		s.deliver()
	}
	return err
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

// declare recognises the format, and tells the run of the columns.
func (s *source) declare() (err error) {
	p := s.parser
	if p.layout, err = recognise(s.path, p.table); err != nil {
		return err
	}
	if len(p.variables) == 0 {
		return errors.New("it has no column of draws")
	}
	if p.doubt != nil && s.options.Variables == nil {
		return p.doubt
	}
	if p.variables, err = choose(p.variables, s.options.Variables); err != nil {
		return err
	}
	<-s.turn
	p.pending.layout, p.pending.notes = p.layout, p.notes
	s.deliver()
	s.passTurn()
	return nil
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
