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
	var display displayFlags
	cmd := &cobra.Command{
		Use:   "learn [NAME|FILE]",
		Short: "Take short lessons in MCMC, or run one of your own",
		Long: `Open the menu of lessons, a lesson by its name or number, or a lesson file.
When the output is not a terminal, the menu or the lesson's text is printed.`,
		Example:           "  mixwell learn\n  mixwell learn warmup",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeLessons,
		RunE: func(cmd *cobra.Command, args []string) error {
			return learn(cmd, args, &display)
		},
	}
	display.bindScreen(cmd.Flags())
	return cmd
}

func learn(cmd *cobra.Command, args []string, flags *displayFlags) error {
	display, err := flags.parse()
	if err != nil {
		return err
	}
	lessons, first, err := findLesson(args)
	if err != nil {
		return err
	}
	screen, isTerminal := terminal(cmd.OutOrStdout())
	switch {
	case !isTerminal && first < 0:
		return say(cmd.OutOrStdout(), lessonList(lessons)...)
	case !isTerminal:
		return say(cmd.OutOrStdout(), handout(lessons[first])...)
	}
	model, err := ui.NewCourse(lessons, first, display.screen)
	if err != nil {
		return err
	}
	return model.Run(cmd.Context(), screen)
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
	looksLikePath := strings.ContainsAny(args[0], `./\`)
	if _, err := os.Stat(args[0]); err != nil && !looksLikePath {
		return nil, 0, usageError{suggest.Unknown("lesson", args[0], names)}
	}
	own, err := lesson.Load(args[0])
	return []*lesson.Lesson{own}, 0, err
}

// handout is a lesson as text to print.
func handout(l *lesson.Lesson) []string {
	const width = 78
	lines := []string{l.Title}
	for i, page := range l.Pages {
		lines = append(lines, "", "Page "+strconv.Itoa(i+1))
		if command := page.Scene.Command(); command != "" {
			lines = append(lines, "  "+command)
		}
		parts := []struct{ label, text string }{
			{"", page.Say},
			{"Predict: ", page.Predict},
			{"Try: ", page.Try},
			{"Why: ", page.Explain},
		}
		for _, part := range parts {
			if part.text != "" {
				lines = append(lines, plot.Fold(part.label+part.text, width))
			}
		}
	}
	return lines
}
