package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/lesson"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the targets, samplers and lessons",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			targets, err := targetList()
			if err != nil {
				return err
			}
			lessons, err := lesson.Builtin()
			if err != nil {
				return err
			}
			gap := []string{""}
			lines := slices.Concat(targets, gap, samplerList(), gap, lessonList(lessons))
			return say(cmd.OutOrStdout(), lines...)
		},
	}
}

func targetList() ([]string, error) {
	lines := []string{"Targets (--target)"}
	for _, preset := range target.Presets() {
		_, withParameters, err := target.Parse(preset.Text)
		if err != nil {
			return nil, err
		}
		lines = append(lines, listEntry(preset.Text, preset.Teaches))
		// Under a bare name goes its full form, which shows the parameters and their defaults.
		isBareName := !strings.Contains(preset.Text, "(")
		if isBareName && withParameters != preset.Text {
			lines = append(lines, listEntry("", withParameters))
		}
	}
	return lines, nil
}

func samplerList() []string {
	lines := []string{"Samplers (--sampler)"}
	for _, algorithm := range sampler.Algorithms {
		lines = append(lines, listEntry(algorithm.Name, algorithm.Summary))
	}
	return lines
}

func lessonList(lessons []*lesson.Lesson) []string {
	lines := []string{"Lessons (mixwell learn NAME)"}
	for _, item := range lessons {
		lines = append(lines, listEntry(item.Name, item.Title+": "+item.About))
	}
	return lines
}

// listEntry lays out one line of a list in two columns.
func listEntry(name, about string) string { return fmt.Sprintf("  %-11s  %s", name, about) }
