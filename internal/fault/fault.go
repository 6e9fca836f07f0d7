// Package fault turns a panic into an ordinary error, so that the terminal is restored and the user sees one line.
package fault

import (
	"fmt"
	"regexp"
	"runtime/debug"
)

var culprit = regexp.MustCompile(`(?s)\npanic\(.*?\n(mixwell/[^\n]*)\(.*?\n\t[^\n]*?([^/\n]+\.go:\d+)`)

// Catch must itself be deferred. If its caller panics, it gives the error to report.
func Catch(report func(error)) {
	cause := recover()
	if cause == nil {
		return
	}
	place := ""
	if match := culprit.FindSubmatch(debug.Stack()); match != nil {
		place = " at " + string(match[2])
	}
	report(fmt.Errorf("internal error%s: %v", place, cause))
}
