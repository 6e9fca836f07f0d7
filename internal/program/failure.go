package program

import (
	"slices"
	"strings"
)

// Failure is the error of a program that has broken down.
type Failure struct {
	Cause     string
	Point     string   // that it was asked about
	LastWords []string // the end of its standard error, safe for a terminal
}

// Error gives the cause, and the most telling line of the last words.
func (f *Failure) Error() string {
	if len(f.LastWords) == 0 {
		return f.Cause
	}
	return f.Cause + ` (it said "` + mostTelling(f.LastWords) + `")`
}

// Report gives the cause, the point and all the last words, in lines.
func (f *Failure) Report() []string {
	lines := []string{f.Cause, "It was asked about " + f.Point}
	if len(f.LastWords) > 0 {
		lines = append(lines, "Its last words:")
	}
	for _, line := range f.LastWords {
		lines = append(lines, "  "+line)
	}
	return lines
}

// mostTelling is the last line that names an error, or else the last of all. Python ends with
// its error, but R and Julia go on to say where it happened.
func mostTelling(lines []string) string {
	for _, line := range slices.Backward(lines) {
		if strings.Contains(strings.ToLower(line), "error") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[len(lines)-1])
}
