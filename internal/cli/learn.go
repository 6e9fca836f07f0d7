package cli

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/suggest"
	"mixwell/ui"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
)

func learnCommand() *cobra.Command {
	var look viewFlags
	cmd := &cobra.Command{
		Use:   "learn [NAME|FILE]",
		Short: "Take short lessons in MCMC, or run one of your own",
		Long: `Open the menu of lessons, a lesson by its name or number, or a lesson file.
When the output is not a terminal, the menu or the lesson's text is printed.`,
		Example: "  mixwell learn\n  mixwell learn warmup",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := look.options()
			if err != nil {
				return err
			}
			lessons, first, err := findLesson(args)
			if err != nil {
				return err
			}
			screen, ok := terminal(cmd.OutOrStdout())
			switch {
			case !ok && first < 0:
				return say(cmd.OutOrStdout(), lessonList(lessons)...)
			case !ok:
				return say(cmd.OutOrStdout(), handout(lessons[first])...)
			}
			model, err := ui.NewCourse(lessons, first, options.Glyphs)
			if err != nil {
				return err
			}
			return model.Run(cmd.Context(), screen)
		},
	}
	look.bindLook(cmd.Flags(), false)
	return cmd
}

// findLesson returns the lessons on offer, and the index of the one asked for, or -1.
func findLesson(args []string) ([]*lesson.Lesson, int, error) {
	lessons, err := lesson.Builtin()
	if err != nil || len(args) == 0 {
		return lessons, -1, err
	}
	names := suggest.Names(lessons, func(l *lesson.Lesson) string { return l.Name })
	if i := slices.Index(names, strings.ToLower(args[0])); i >= 0 {
		return lessons, i, nil
	}
	if n, err := strconv.Atoi(args[0]); err == nil && n >= 1 && n <= len(lessons) {
		return lessons, n - 1, nil
	}
	if _, err := os.Stat(args[0]); err != nil && !strings.ContainsAny(args[0], "./\\") {
		return nil, 0, usageError{suggest.Unknown("lesson", args[0], names)}
	}
	own, err := lesson.Load(args[0], ui.Views())
	return []*lesson.Lesson{own}, 0, err
}

func handout(l *lesson.Lesson) []string {
	lines := []string{l.Title}
	for i, page := range l.Pages {
		lines = append(lines, "", "Page "+strconv.Itoa(i+1))
		if command := page.Scene.Command(); command != "" {
			lines = append(lines, "  "+command)
		}
		for _, part := range [][2]string{{"", page.Say}, {"Predict: ", page.Predict}, {"Try: ", page.Try}, {"Why: ", page.Explain}} {
			if part[1] != "" {
				lines = append(lines, plot.Fold(part[0]+part[1], 78))
			}
		}
	}
	return lines
}
