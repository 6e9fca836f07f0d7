package program

import (
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/words"
)

// tail keeps the end of what a program writes to its standard error.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	const mostBytes = 4096
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, text...)
	t.text = slices.Delete(t.text, 0, max(len(t.text)-mostBytes, 0))
	return len(text), nil
}

// lines returns the last few lines that are not blank, made safe for a terminal.
func (t *tail) lines() []string {
	const mostLines, longest = 12, 300
	t.mutex.Lock()
	text := string(t.text)
	t.mutex.Unlock()

	var lines []string
	endsLine := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(text, endsLine) {
		line = strings.TrimRight(words.Plain(ansi.Strip(line)), " ")
		if line != "" {
			lines = append(lines, ansi.Truncate(line, longest, "…"))
		}
	}
	return lines[max(len(lines)-mostLines, 0):]
}
