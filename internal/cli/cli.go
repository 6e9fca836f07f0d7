// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"mixwell/internal/fault"
)

// version is set by the release script. Without it, the version is that of the commit.
var version string

type signalError struct{ syscall.Signal }

func (e signalError) Error() string { return e.String() }

// Main runs the program and returns its exit status.
func Main() int {
	limitHeapGrowth()
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go stopOnSignal(signals, cancel)
	return Execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// stopOnSignal asks the command to stop at the first signal, and ends the program if it does not.
func stopOnSignal(signals <-chan os.Signal, cancel context.CancelCauseFunc) {
	caught, _ := (<-signals).(syscall.Signal)
	cancel(signalError{caught})
	// This is long enough to restore the terminal and remove a half-written file.
	time.Sleep(2 * time.Second)
	os.Exit(exitSignal + int(caught))
}

// Execute runs one command line and returns its exit status.
func Execute(
	ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer,
) (status int) {
	defer fault.Catch(func(err error) { status = report(stderr, err) })
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if caught, ok := errors.AsType[signalError](context.Cause(ctx)); ok {
		return exitSignal + int(caught.Signal)
	}
	return report(stderr, err)
}

func init() {
	cobra.EnableCommandSorting = false // help lists the commands in the order below
}

func newRoot() *cobra.Command {
	root := liveCommand()
	root.Version = buildVersion()
	root.SetVersionTemplate("mixwell {{.Version}}\n")
	root.SilenceErrors = true
	root.SilenceUsage = true
	addCommands(root, "Learn", learnCommand(), listCommand(), compareCommand())
	addCommands(root, "Keep the draws, or a picture", sampleCommand(), plotCommand())
	addCommands(root, "Read files of draws, from Stan or any other sampler",
		watchCommand(), summaryCommand(), kdeCommand())
	root.AddCommand(manCommand())
	root.SetUsageFunc(printUsage)
	root.Args = refuseArguments
	root.SetFlagErrorFunc(explainFlag)
	commands := append(root.Commands(), root)
	for _, cmd := range commands {
		cmd.Flags().SortFlags = false
	}
	addCompletions(commands)
	return root
}

// arguments checks the number of a command's arguments. If most is -1, there is no upper limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		form := "mixwell " + cmd.Use
		switch {
		case len(args) < least:
			return usageErrorf("name at least one file, or - for standard input: %s", form)
		case most >= 0 && len(args) > most:
			return usageErrorf("unexpected argument %q: the form is %s", args[most], form)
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

// say writes lines.
func say(w io.Writer, lines ...string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
