package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/ui"
	"mixwell/ui/lesson"
)

type learnFlags struct {
	display           displayFlags
	noAnswers, record bool
}

func learnCommand() *cobra.Command {
	var f learnFlags
	cmd := &cobra.Command{
		Use:   "learn [NAME|FILE]",
		Short: "Take short lessons in MCMC, or run one of your own",
		Long: `Open the menu of lessons, a lesson by its name or number, or a lesson file.
When the output is not a terminal, the menu or the lesson's text is printed.`,
		Example: `  mixwell learn
  mixwell learn islands
  mixwell learn stepsize --no-answers > homework.txt
  mixwell learn --record > my-work.txt`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeLessons,
		RunE:              f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.noAnswers, "no-answers", false,
		"print a handout for homework: of the lesson, or else of them all")
	flags.BoolVar(&f.record, "record", false,
		"print your answers, and the commands that repeat your runs")
	f.display.bindScreen(flags)
	return cmd
}

func (f *learnFlags) run(cmd *cobra.Command, args []string) error {
	display, err := f.display.parse()
	if err != nil {
		return err
	}
	if f.noAnswers && f.record {
		return usageErrorf("give only one of --no-answers and --record")
	}
	lessons, first, err := findLesson(args)
	if err != nil {
		return err
	}
	asked := lessons
	if first >= 0 {
		asked = lessons[first : first+1]
		for _, page := range lessons[first].Pages {
			for _, warning := range page.Warnings {
				cmd.PrintErrln(words.Plain("Warning: " + args[0] + ": " + warning))
			}
		}
	}

	out := cmd.OutOrStdout()
	screen, isTerminal := terminal(out)
	switch {
	case f.record:
		return printRecord(cmd, asked, first < 0)
	case f.noAnswers || !isTerminal && first >= 0:
		return say(out, handouts(asked, !f.noAnswers)...)
	case !isTerminal:
		return say(out, lessonList(lessons)...)
	}
	course := lesson.NewCourse(lessons, lesson.OpenProgress(lesson.StatePath()))
	model, err := ui.NewCourse(course, first, display.screen)
	if err != nil {
		return err
	}
	return model.Run(cmd.Context(), screen)
}

// printRecord prints the work on some lessons, and if it is asked to, on any others.
func printRecord(cmd *cobra.Command, lessons []*lesson.Lesson, withOthers bool) error {
	progress := lesson.OpenProgress(lesson.StatePath())
	if err := progress.Trouble(); err != nil {
		return fmt.Errorf("there is no record to print: %w", err)
	}
	record := progress.Record(lessons)
	if withOthers {
		record = append(record, progress.RecordOfOthers(lessons)...)
	}
	if record == nil {
		record = []string{"Nothing has been done yet. Begin with: mixwell learn"}
	}
	return say(cmd.OutOrStdout(), record...)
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

func handouts(lessons []*lesson.Lesson, withAnswers bool) []string {
	var lines []string
	for i, l := range lessons {
		if i > 0 {
			lines = append(lines, "", "")
		}
		lines = append(lines, l.Handout(withAnswers)...)
	}
	return lines
}
