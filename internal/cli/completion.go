package cli

import (
	"github.com/spf13/cobra"

	"mixwell/internal/suggest"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
)

// addCompletions offers the shell the same tables that the program itself looks names up in.
func addCompletions(cmd *cobra.Command) {
	for flag, choices := range map[string][]string{
		"target":    suggest.Names(target.Gallery, func(e target.Entry) string { return e.Name + "\t" + e.Teaches }),
		"sampler":   suggest.Names(sampler.Algorithms, func(a sampler.Algorithm) string { return a.Name + "\t" + a.Summary }),
		"mistake":   suggest.Names(sampler.Mistakes, func(m sampler.Mistake) string { return string(m) }),
		"glyphs":    suggest.Names(plot.GlyphStyles, plot.Glyphs.String),
		"proposal":  sampler.Proposals,
		"view":      ui.Views(),
		"format":    summaryFormats,
		"bandwidth": {"auto", "scott", "silverman"},
	} {
		// It fails only for a flag that this command lacks.
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	if cmd.Name() == "learn" {
		cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			lessons, _ := lesson.Builtin()
			return suggest.Names(lessons, func(l *lesson.Lesson) string { return l.Name + "\t" + l.Title }), cobra.ShellCompDirectiveDefault
		}
	}
}
