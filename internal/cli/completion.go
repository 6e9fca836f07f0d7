package cli

import (
	"github.com/spf13/cobra"

	"mixwell/internal/config"
	"mixwell/internal/suggest"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/display"
	"mixwell/ui/lesson"
	"mixwell/ui/view"
)

// addCompletions offers the shell the same tables that the program itself looks names up in.
func addCompletions(commands []*cobra.Command) {
	for flag, choices := range flagChoices() {
		complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
		for _, cmd := range commands {
			// It fails only for a flag that this command lacks.
			_ = cmd.RegisterFlagCompletionFunc(flag, complete)
		}
	}
}

func flagChoices() map[string][]string {
	describeTarget := func(e target.Entry) string {
		return cobra.CompletionWithDesc(e.Name, e.Teaches)
	}
	nameMistake := func(m sampler.Mistake) string { return string(m) }
	describeSampler := func(a sampler.Algorithm) string {
		return cobra.CompletionWithDesc(a.Name, a.Summary)
	}
	choices := map[string][]string{
		"target":    suggest.Names(target.Gallery, describeTarget),
		"sampler":   suggest.Names(sampler.Algorithms, describeSampler),
		"mistake":   suggest.Names(sampler.Mistakes, nameMistake),
		"glyphs":    suggest.Names(display.Styles, display.Style.String),
		"view":      view.Names(),
		"sort":      orderNames(),
		"format":    summaryFormats,
		"bandwidth": {"auto", "scott", "silverman"},
	}
	for _, option := range config.SamplerOptions() {
		if option.Choices != nil {
			choices[option.Name] = option.Choices
		}
	}
	return choices
}

func completeLessons(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	lessons, err := lesson.Builtin()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	describe := func(l *lesson.Lesson) string { return cobra.CompletionWithDesc(l.Name, l.Title) }
	return suggest.Names(lessons, describe), cobra.ShellCompDirectiveDefault
}
