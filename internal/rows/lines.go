package rows

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// lines splits text at LF, CRLF or CR, outside quoted cells.
type lines struct {
	scanner *bufio.Scanner
	number  int
	afterCR bool
	unended bool // the last line has no line end
	source  *watched
}

// watched remembers why its reader stopped, which a split function is not told.
type watched struct {
	io.Reader
	err error
}

func (w *watched) Read(p []byte) (n int, err error) {
	n, w.err = w.Reader.Read(p)
	return n, w.err
}

func newLines(r io.Reader) *lines {
	l := &lines{source: &watched{Reader: withoutBOM(r)}}
	l.scanner = bufio.NewScanner(l.source)
	l.scanner.Buffer(make([]byte, 64<<10), MaxLine)
	l.scanner.Split((&splitter{lines: l}).split)
	return l
}

func (l *lines) next() ([]byte, error) {
	if l.scanner.Scan() {
		l.number++
		return l.scanner.Bytes(), nil
	}
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is longer than the limit of %d MB, or has a quote that is never closed", l.number+1, MaxLine>>20)
	case err != nil:
		return nil, err
	}
	return nil, io.EOF
}

// splitter resumes its search where it stopped, so a long line is scanned once.
type splitter struct {
	*lines
	searched int
	quoted   bool
	inside   int // line ends in the last row's quoted cells
}

func (s *splitter) split(data []byte, atEOF bool) (int, []byte, error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	for from := max(s.searched, start); from < len(data); {
		end := from + lineEnd(data[from:])
		if data[start] != '#' && bytes.IndexByte(data[from:end], '"') >= 0 {
			s.followQuotes(data[start:end], from-start)
		}
		if s.searched = end; end == len(data) {
			break
		}
		if !s.quoted {
			s.number += s.inside
			s.searched, s.inside, s.afterCR = 0, 0, data[end] == '\r'
			return end + 1, data[start:end], nil
		}
		if from = end + 1; data[end] == '\n' {
			s.inside++
		}
		s.searched = from
	}
	// A row cut off by a failure is not a row.
	if !atEOF || len(data) == start || !errors.Is(s.source.err, io.EOF) {
		return 0, nil, nil
	}
	if s.quoted {
		return 0, nil, fmt.Errorf("line %d has a quote that is never closed", s.number+1)
	}
	s.searched, s.unended = 0, true
	return len(data), data[start:], nil
}

func lineEnd(data []byte) int {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		return cr
	}
	return end
}

// followQuotes takes a quote as opening only at the start of a cell, so that 5" is plain text.
func (s *splitter) followQuotes(line []byte, from int) {
	for i := from; i < len(line); i++ {
		if line[i] == '"' {
			s.quoted = !s.quoted && (i == 0 || bytes.IndexByte([]byte(",;\t|\""), line[i-1]) >= 0)
		}
	}
}
