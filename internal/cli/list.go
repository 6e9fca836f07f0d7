package cli

import (
	"fmt"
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
			lines := []string{"Targets (--target)"}
			for _, preset := range target.Presets() {
				_, spelled, err := target.Parse(preset.Text)
				if err != nil {
					return err
				}
				if lines = append(lines, entry(preset.Text, preset.Teaches)); spelled != preset.Text && !strings.Contains(preset.Text, "(") {
					lines = append(lines, entry("", spelled))
				}
			}
			lines = append(lines, "", "Samplers (--sampler)")
			for _, algorithm := range sampler.Algorithms {
				lines = append(lines, entry(algorithm.Name, algorithm.Summary))
			}
			lessons, err := lesson.Builtin()
			if err != nil {
				return err
			}
			return say(cmd.OutOrStdout(), append(append(lines, ""), lessonList(lessons)...)...)
		},
	}
}

func entry(name, about string) string { return fmt.Sprintf("  %-11s  %s", name, about) }

func lessonList(lessons []*lesson.Lesson) []string {
	lines := []string{"Lessons (mixwell learn NAME)"}
	for _, l := range lessons {
		lines = append(lines, entry(l.Name, l.Title+": "+l.About))
	}
	return lines
}
