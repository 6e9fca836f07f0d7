package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"mixwell/internal/chainfile/hdf5"
	"mixwell/internal/fault"
	"mixwell/internal/program"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
)

// The exit statuses.
const (
	exitFailed       = 1
	exitUsage        = 2
	exitNotConverged = 3
	exitSignal       = 128 // plus the signal's number
)

// usageError is wrong usage that is not in the value of one flag.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

var errNotConverged = errors.New("not converged")

// report tells the user of an error, if there is one, and returns the exit status.
func report(stderr io.Writer, err error) int {
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, errNotConverged):
		return exitNotConverged
	}
	lines := []string{"mixwell: " + words.Plain(err.Error())}
	if failure, ok := errors.AsType[*program.Failure](err); ok {
		lines = failure.Report()
		lines[0] = "mixwell: " + lines[0]
	}
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok && syntaxErr.Source.Text != "" {
		lines = append(lines, syntaxErr.Excerpt())
	}
	if refusal, ok := errors.AsType[*hdf5.Refusal](err); ok {
		lines = append(lines, refusal.Python)
	}
	if recovered, ok := errors.AsType[*fault.Panic](err); ok {
		lines = append(lines, keepStack(recovered))
	}
	_ = say(stderr, lines...) // there is nowhere left to report a failure

	_, inFlag := errors.AsType[*usage.FlagError](err)
	_, inUsage := errors.AsType[usageError](err)
	if inFlag || inUsage {
		return exitUsage
	}
	return exitFailed
}

// keepStack saves a panic's stack in the temporary folder, and returns the words that say where.
// If it cannot be saved, those words hold the stack itself.
func keepStack(recovered *fault.Panic) string {
	details := fmt.Sprintf("mixwell %s, %s, %s/%s\n%s\n\n%s",
		buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH,
		words.Plain(recovered.Error()), recovered.Stack)
	file, err := os.CreateTemp("", "mixwell-bug-*.txt")
	if err == nil {
		_, err = io.WriteString(file, details)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return "This is a bug. Please report it, with these details:\n" + details
	}
	return "This is a bug. Please report it, with the file " + words.Plain(file.Name())
}
