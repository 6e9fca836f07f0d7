package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func helpOf(t *testing.T, cmd *cobra.Command) string {
	t.Helper()
	var out strings.Builder
	args := strings.Fields(cmd.CommandPath() + " --help")[1:]
	if status := Execute(t.Context(), args, nil, &out, &out); status != 0 {
		t.Fatalf("%v ended with status %d:\n%s", args, status, &out)
	}
	return out.String()
}

func TestHelpListsEachFlagOnceAndFitsASmallTerminal(t *testing.T) {
	root := newRoot()
	for _, cmd := range append(root.Commands(), root) {
		help := helpOf(t, cmd)
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			entry := regexp.MustCompile(`(?m)^  (-\w, )?--` + flag.Name + ` `)
			if times := len(entry.FindAllString(help, -1)); times != 1 && !flag.Hidden {
				t.Errorf("%s lists --%s %d times", cmd.Name(), flag.Name, times)
			}
		})
		for line := range strings.SplitSeq(help, "\n") {
			if ansi.StringWidth(line) > 80 {
				t.Errorf("%s has a line that is too long: %s", cmd.Name(), line)
			}
		}
	}
}

func TestHelpOpensWithWhatABeginnerNeeds(t *testing.T) {
	root := newRoot()
	lines := strings.Split(helpOf(t, root), "\n")
	firstScreen := strings.Join(lines[:24], "\n")
	for _, need := range []string{"q quits", "mixwell learn", "--step-size", "mixwell list"} {
		if !strings.Contains(firstScreen, need) {
			t.Errorf("the first screen lacks %q:\n%s", need, firstScreen)
		}
	}
	if slices.Contains(lines, "Flags:") {
		t.Errorf("these flags of the live view are in no group: %v", ownFlags(root))
	}
	for _, cmd := range root.Commands() {
		describes := func(line string) bool { return strings.Contains(line, cmd.Short) }
		if !slices.ContainsFunc(lines, describes) {
			t.Errorf("%s is not listed on one line", cmd.Name())
		}
	}
}
