package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/chainfile"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// againstFlag is the values of --against. It also records where each stood among the files.
//
// The shell turns --against b_*.csv into --against b_1.csv b_2.csv, and b_2.csv would then be
// pooled into the first run. Only its place on the command line gives that away.
type againstFlag struct {
	flags       *pflag.FlagSet
	paths       []string
	filesBefore []int // for each of the paths
}

func (a *againstFlag) bind(flags *pflag.FlagSet) {
	a.flags = flags
	flags.Var(a, "against", "a second run to compare: a file, or a `PATTERN` in quotes")
}

func (a *againstFlag) Set(path string) error {
	a.paths = append(a.paths, path)
	a.filesBefore = append(a.filesBefore, a.flags.NArg())
	return nil
}

func (a *againstFlag) String() string { return strings.Join(a.paths, " ") }

func (*againstFlag) Type() string { return "stringArray" }

// check refuses a file that follows the flag, if it may be meant for the second run.
func (a *againstFlag) check() error {
	files := a.flags.Args()
	for i, path := range a.paths {
		next := a.filesBefore[i]
		isFollowed := next < len(files) && !slices.Contains(a.filesBefore[i+1:], next)
		if isFollowed && !chainfile.IsPattern(path) && !arePlainlyOneRun(files, path) {
			const text = "it is unclear which run %s belongs to: name the first run's files " +
				"before --against, and put a pattern in quotes, as in --against 'b_*.csv'"
			return usage.InFlag("against", fmt.Errorf(text, words.Quoted(files[next])))
		}
	}
	return chainfile.CheckAgainst(files, a.paths)
}

var digits = regexp.MustCompile(`\d+`)

// arePlainlyOneRun reports whether there is just one file, or the files' names differ only in
// their numbers and are unlike the name of the other run's file.
func arePlainlyOneRun(files []string, ofOtherRun string) bool {
	if len(files) == 1 {
		return true
	}
	isUnlikeFirst := func(path string) bool {
		return digits.ReplaceAllString(path, "0") != digits.ReplaceAllString(files[0], "0")
	}
	return isUnlikeFirst(ofOtherRun) && !slices.ContainsFunc(files, isUnlikeFirst)
}
