package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Source is a text to parse.
type Source struct {
	Name string // of its file, if it has one
	Text string
}

// Position is a place in a source.
type Position struct {
	Source *Source
	Offset int // in bytes
}

// Error is a mistake at a position.
type Error struct {
	Position
	Message string
}

// Errorf returns a mistake at p. The message is formatted as by fmt.Sprintf.
func (p Position) Errorf(format string, args ...any) *Error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

// LineColumn counts both from 1, the column in characters.
func (p Position) LineColumn() (line, column int) {
	before := p.Source.Text[:p.Offset]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
}

// Error gives the line, the column and the message, on one line.
func (e *Error) Error() string {
	line, column := e.LineColumn()
	place := fmt.Sprintf("line %d, column %d: %s", line, column, e.Message)
	if e.Source.Name != "" {
		return e.Source.Name + ": " + place
	}
	return place
}

// Excerpt returns the line with the mistake, and under it a caret.
func (e *Error) Excerpt() string {
	const before, after = 50, 25
	line, column := e.LineColumn()
	text := []rune(strings.Split(e.Source.Text, "\n")[line-1])
	from := max(0, column-1-before)
	text = text[from:min(len(text), column+after)]
	for i, r := range text {
		if !unicode.IsPrint(r) {
			text[i] = ' '
		}
	}
	return "  " + string(text) + "\n  " + strings.Repeat(" ", column-1-from) + "^"
}
