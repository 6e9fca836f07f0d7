// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/fault"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
)

// The exit statuses.
const (
	exitFailed       = 1
	exitUsage        = 2
	exitNotConverged = 3
	exitSignal       = 128
)

// version is set by the release script. Without it, the version is that of the commit.
var version string

type usageError struct{ error }

var errNotConverged = errors.New("not converged")

type signalError struct{ syscall.Signal }

func (e signalError) Error() string { return e.String() }

// Main runs the program and returns its exit status.
func Main() int {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		caught, _ := (<-signals).(syscall.Signal)
		cancel(signalError{caught})
		time.Sleep(2 * time.Second) // long enough to restore the terminal and remove a draft
		os.Exit(exitSignal + int(caught))
	}()
	return Execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Execute runs one command line and returns its exit status.
func Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	defer fault.Catch(func(err error) { status = report(stderr, err) })
	root := newRoot()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if caught, ok := errors.AsType[signalError](context.Cause(ctx)); ok {
		return exitSignal + int(caught.Signal)
	}
	return report(stderr, err)
}

func report(stderr io.Writer, err error) int {
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, errNotConverged):
		return exitNotConverged
	}
	message := "mixwell: " + words.Plain(err.Error()) + "\n"
	if mistake, ok := errors.AsType[*syntax.Error](err); ok && mistake.Source.Text != "" {
		message += mistake.Excerpt() + "\n"
	}
	_, _ = io.WriteString(stderr, message) // there is nowhere left to report a failure
	_, inFlag := errors.AsType[*usage.FlagError](err)
	if _, inUsage := errors.AsType[usageError](err); inFlag || inUsage {
		return exitUsage
	}
	return exitFailed
}

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := liveCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = buildVersion(), true, true
	root.SetVersionTemplate("mixwell {{.Version}}\n")
	root.AddCommand(sampleCommand(), summaryCommand(), watchCommand(), kdeCommand(), plotCommand(), compareCommand(), learnCommand(), listCommand(), manCommand())
	root.Args = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		if _, err := os.Stat(args[0]); err == nil {
			return usageError{fmt.Errorf("to look at a file of draws, use: mixwell watch %s", words.Quoted(args[0]))}
		}
		return usageError{suggest.Unknown("command", args[0], suggest.Names(root.Commands(), (*cobra.Command).Name))}
	}
	root.SetFlagErrorFunc(explainFlag)
	for _, cmd := range append(root.Commands(), root) {
		cmd.Flags().SortFlags = false
		addCompletions(cmd)
	}
	return root
}

func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		err = suggest.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
	}
	return usageError{err}
}

// arguments checks the number of a command's arguments. A most of -1 is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError{fmt.Errorf("name at least one file, or - for standard input: mixwell %s", cmd.Use)}
		case most >= 0 && len(args) > most:
			return usageError{fmt.Errorf("unexpected argument %q: the form is mixwell %s", args[most], cmd.Use)}
		}
		return nil
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}

// terminal returns a stream as a file, if it is a terminal.
func terminal(stream io.Writer) (*os.File, bool) {
	file, ok := stream.(*os.File)
	return file, ok && term.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

func say(w io.Writer, lines ...string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
