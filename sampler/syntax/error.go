package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"mixwell/internal/words"
)

// Source is a text to parse.
type Source struct {
	Name string // the name of its file, if it has one
	Text string

	isDefinition bool // see ParseDefinition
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

// Errorf returns a mistake at p. The message is formatted as by fmt.Sprintf,
// and made safe to show, since it may quote a label.
func (p Position) Errorf(format string, args ...any) *Error {
	return &Error{Position: p, Message: words.Plain(fmt.Sprintf(format, args...))}
}

// LineColumn returns the line and the column, both counted from 1.
// The column counts characters, not bytes.
func (p Position) LineColumn() (line, column int) {
	before := p.Source.Text[:p.Offset]
	lineStart := strings.LastIndex(before, "\n") + 1
	line = strings.Count(before, "\n") + 1
	column = utf8.RuneCountInString(before[lineStart:]) + 1
	return line, column
}

// Error gives the line, the column and the message, on one line.
func (e *Error) Error() string {
	line, column := e.LineColumn()
	text := fmt.Sprintf("line %d, column %d: %s", line, column, e.Message)
	if e.Source.Name != "" {
		return e.Source.Name + ": " + text
	}
	return text
}

// Excerpt returns the line with the mistake, and under it a caret that points at the mistake.
// A long line is cut down to the part around the mistake.
func (e *Error) Excerpt() string {
	const (
		shownBefore = 50 // characters
		shownAfter  = 25
		indent      = "  "
	)
	line, column := e.LineColumn()
	wholeLine := []rune(strings.Split(e.Source.Text, "\n")[line-1])
	from := max(0, column-1-shownBefore)
	to := min(len(wholeLine), column+shownAfter)
	shown := wholeLine[from:to]
	for i, r := range shown {
		if !unicode.IsPrint(r) {
			shown[i] = ' '
		}
	}
	caret := strings.Repeat(" ", column-1-from) + "^"
	return indent + string(shown) + "\n" + indent + caret
}
