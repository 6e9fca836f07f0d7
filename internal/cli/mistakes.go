package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/config"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/target"
	"mixwell/ui/lesson"
)

// This file turns a wrong command line into the one that was probably meant.

// refuseArguments explains an argument that is not a command.
func refuseArguments(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if purpose, lead := guessPurpose(args[0]); purpose != "" {
		return usageErrorf("to %s, use: mixwell %s %s", purpose, lead, words.Quoted(args[0]))
	}
	commands := suggest.Names(root.Commands(), (*cobra.Command).Name)
	return usageError{suggest.Unknown("command", args[0], commands)}
}

// guessPurpose returns what an argument seems to be for, and the words that should come before it.
func guessPurpose(argument string) (purpose, lead string) {
	_, fileErr := os.Stat(argument)
	_, _, targetErr := target.Parse(argument)
	_, samplerErr := config.ParseSampler(argument)
	lessons, _ := lesson.Builtin() // an error in them is for learn to report
	isNamed := func(l *lesson.Lesson) bool { return l.Name == argument }

	switch extension := strings.ToLower(filepath.Ext(argument)); {
	case argument == "":
	case extension == ".model":
		return "fit a model", "--model"
	case extension == ".yaml" || extension == ".yml":
		return "take a lesson", "learn"
	case fileErr == nil:
		return "look at a file of draws", "watch"
	case targetErr == nil:
		return "sample that density", "--target"
	case samplerErr == nil:
		return "run that sampler", "--sampler"
	case slices.ContainsFunc(lessons, isNamed):
		return "take that lesson", "learn"
	case strings.ContainsAny(argument, "(^+"):
		return "sample a formula", "--density"
	}
	return "", ""
}

// otherNames has what other programs call some flags.
var otherNames = map[string][]string{
	"draws":     strings.Fields("n steps nsteps iter iterations samples num-samples"),
	"warmup":    strings.Fields("burnin burn-in burn discard num-warmup"),
	"burnin":    strings.Fields("warmup warm-up discard"),
	"step-size": strings.Fields("step scale epsilon"),
	"start":     strings.Fields("init initial"),
	"chains":    strings.Fields("walkers nwalkers"),
}

// explainFlag adds the flag that was probably meant to the error about an unknown one.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return usageError{err}
	}
	given := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
	var names []string
	var meant string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		names = append(names, "--"+f.Name)
		if slices.Contains(otherNames[f.Name], given) {
			meant = f.Name
		}
	})
	switch {
	case meant != "":
		return usageErrorf("%v: did you mean --%s?", err, meant)
	case unknown.GetSpecifiedShortnames() != "":
		return usageError{err}
	}
	if others := commandsWithFlag(cmd.Root(), given); others != nil {
		return usageErrorf("%v: it goes with %s", err, strings.Join(others, ", "))
	}
	return usageError{suggest.Unknown("flag", "--"+given, names)}
}

func commandsWithFlag(root *cobra.Command, name string) []string {
	var paths []string
	for _, cmd := range slices.Concat([]*cobra.Command{root}, root.Commands()) {
		if flag := cmd.Flags().Lookup(name); flag != nil && !flag.Hidden {
			paths = append(paths, cmd.CommandPath())
		}
	}
	return paths
}
