package chainfile

import (
	"slices"
	"strings"

	"mixwell/internal/rows"
)

// beast reads the trace logs of BEAST 1 and 2. The burn-in is Tracer's.
func beast(_ string, r *rows.Reader) (*layout, error) {
	return logger("BEAST", r, 0.1, "state", "Sample"), nil
}

// mrBayes reads .p files. The burn-in is that of its sump command.
func mrBayes(_ string, r *rows.Reader) (*layout, error) {
	return logger("MrBayes", r, 0.25, "Gen"), nil
}

// revBayes reads monitor logs, in which a vector may change length from row to row.
func revBayes(_ string, r *rows.Reader) (*layout, error) {
	l := logger("RevBayes", r, 0.1, "Iteration")
	first := slices.IndexFunc(r.Header, func(name string) bool { return strings.Contains(name, "[") })
	if l != nil && first > 0 {
		vector, _, _ := strings.Cut(r.Header[first], "[")
		l.ragged = first
		l.lastVector = !slices.ContainsFunc(r.Header[first:], func(name string) bool { return !strings.HasPrefix(name, vector+"[") })
	}
	return l, nil
}
