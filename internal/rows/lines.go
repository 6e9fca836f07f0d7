package rows

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// lineReader splits text into lines at LF, CRLF or CR. A line end inside a quoted cell does not
// end the line.
type lineReader struct {
	source       *errorRecorder
	scanner      *bufio.Scanner
	number       int  // of the latest line, from 1
	lacksLineEnd bool // the last line of the file has been read, and it had no line end
	afterCR      bool // the latest line ended in CR, so an LF that follows belongs to it

	// These fields keep the search for a line end going while more data is read, so that a long
	// line is scanned only once.
	searched       int // bytes that are known not to end the line
	inQuotes       bool
	quotedLineEnds int // line ends that were passed inside quoted cells
}

// errorRecorder remembers the latest error of its Reader. A bufio.Scanner tells its split function
// that the input has stopped, but not whether it ended or failed.
type errorRecorder struct {
	io.Reader
	err error
}

func (r *errorRecorder) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.err = err
	return n, err
}

func newLineReader(source io.Reader) *lineReader {
	const firstBufferSize = 64 << 10
	l := &lineReader{source: &errorRecorder{Reader: DecodeByBOM(source)}}
	l.scanner = bufio.NewScanner(l.source)
	l.scanner.Buffer(make([]byte, firstBufferSize), MaxLine)
	l.scanner.Split(l.split)
	return l
}

// next returns the next line, which is valid until the next call, or io.EOF after the last.
func (l *lineReader) next() ([]byte, error) {
	if l.scanner.Scan() {
		l.number++
		return l.scanner.Bytes(), nil
	}
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than the limit of %d MB, "+
			"or has a quote that is never closed", l.number+1, MaxLine/megabyte)
	}
	if err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// split is the scanner's bufio.SplitFunc.
func (l *lineReader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	if end, found := l.findLineEnd(data, start); found {
		l.number += l.quotedLineEnds
		l.quotedLineEnds = 0
		l.searched = 0
		l.afterCR = data[end] == '\r'
		return end + 1, data[start:end], nil
	}

	// What is left is a last line only if the input really ended. A failed read may have cut it.
	isLastLine := atEOF && len(data) > start && errors.Is(l.source.err, io.EOF)
	if !isLastLine {
		return 0, nil, nil
	}
	if l.inQuotes {
		return 0, nil, fmt.Errorf("line %d has a quote that is never closed", l.number+1)
	}
	l.searched = 0
	l.lacksLineEnd = true
	return len(data), data[start:], nil
}

// findLineEnd returns the index of the CR or LF that ends the line which begins at data[start].
func (l *lineReader) findLineEnd(data []byte, start int) (end int, found bool) {
	from := max(l.searched, start)
	for from < len(data) {
		end = from + bytesBeforeLineEnd(data[from:])
		isComment := data[start] == '#'
		if !isComment && bytes.IndexByte(data[from:end], '"') >= 0 {
			l.trackQuotes(data[start:end], from-start)
		}
		if end == len(data) {
			l.searched = end
			break
		}
		if !l.inQuotes {
			return end, true
		}
		if data[end] == '\n' {
			l.quotedLineEnds++
		}
		from = end + 1
		l.searched = from
	}
	return 0, false
}

// bytesBeforeLineEnd returns the index of the first CR or LF, or len(data) if there is none.
func bytesBeforeLineEnd(data []byte) int {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		return cr
	}
	return end
}

// trackQuotes updates l.inQuotes for each quote in line[from:]. A quote opens only at the start of
// a cell or straight after a closing quote, so the one in 5" is plain text.
func (l *lineReader) trackQuotes(line []byte, from int) {
	const beforeOpeningQuote = ",;\t|\""
	for i := from; i < len(line); i++ {
		if line[i] != '"' {
			continue
		}
		if l.inQuotes {
			l.inQuotes = false
		} else {
			l.inQuotes = i == 0 || strings.IndexByte(beforeOpeningQuote, line[i-1]) >= 0
		}
	}
}
