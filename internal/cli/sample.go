package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/config"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/export"
	"mixwell/internal/program"
	"mixwell/internal/run"
	"mixwell/internal/safefile"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

func sampleCommand() *cobra.Command {
	input := config.Input{}
	var display displayFlags
	var out string
	cmd := &cobra.Command{
		Use:   "sample",
		Short: "Make a run without a screen, and write its draws as CSV",
		Long: `Make a run without a screen. The draws go to standard output as CSV, and a
summary and verdict to standard error. By default there are four chains, each
with at least 1,000 draws of tuned warm-up and then 10,000 that are kept.`,
		Example: `  mixwell sample --out draws.csv
  mixwell sample --target donut --sampler nuts --seed 1 | mixwell watch -`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := display.parse(); err != nil {
				return err
			}
			spec, err := input.Parse()
			if err != nil {
				return err
			}
			defer attend(cmd, spec.Density.Program)()
			plan, err := run.NewPlan(spec, config.ToKeep)
			if err != nil {
				return err
			}
			return sample(cmd, plan, out)
		},
	}
	input.Bind(cmd.Flags())
	cmd.Flags().StringVarP(&out, "out", "o", "",
		"write to `FILE`, which is replaced only once the run is complete")
	// The screen's flags are taken and ignored, so that its command line works here as it stands.
	ignored := pflag.NewFlagSet("", pflag.ContinueOnError)
	display.bindView(ignored)
	display.bindScreen(ignored)
	display.bindPace(ignored)
	display.bindTeaching(ignored)
	ignored.VisitAll(func(f *pflag.Flag) { f.Hidden = true })
	cmd.Flags().AddFlagSet(ignored)
	return cmd
}

func sample(cmd *cobra.Command, plan *run.Plan, out string) error {
	density := plan.Spec.Density
	if plan.Problem.Improper {
		return usage.InFlag(density.Flag(), errors.New(plan.Problem.Note))
	}
	for _, input := range filesRead(density) {
		if sameFile(out, input) {
			err := fmt.Errorf("the run reads %s, so its draws cannot go there", input)
			return usage.InFlag("out", err)
		}
	}

	stdout, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	toFile := out != "" && out != "-"
	_, stderrIsTerminal := terminal(stderr)
	_, stdoutIsTerminal := terminal(stdout)
	// The program at the other end of a pipe may be using the screen.
	quiet := stderrIsTerminal && !toFile && isPipe(stdout)
	drawsOnScreen := stdoutIsTerminal && !toFile
	bar := newProgress(stderr, stderrIsTerminal && !quiet && !drawsOnScreen)

	var record *draws.Record
	var warmup bytes.Buffer // of a program's run, in case that is all that gets made
	var cutShort error      // ended a program's run, whose draws are too costly to throw away
	write := func(w io.Writer) (err error) {
		defer bar.clear()
		parts := export.Parts{Draws: w}
		if plan.Program() != nil && toFile && !isSpecialFile(out) {
			parts.Warmup = &warmup
		}
		record, err = export.WriteParts(cmd.Context(), parts, plan, bar.show)
		err = cmp.Or(err, plan.Program().Close())
		_, programFailed := errors.AsType[*program.Failure](err)
		interrupted := plan.Program() != nil && cmd.Context().Err() != nil && err != nil
		if (programFailed || interrupted) && record != nil {
			cutShort = err
		}
		if cutShort != nil && record.Draws() > 0 {
			return nil
		}
		return err
	}
	var beside string // has the draws of a run that was cut short, if out was taken
	var err error
	if toFile {
		isComplete := func() bool { return cutShort == nil }
		beside, err = safefile.ReplaceIfComplete(out, write, isComplete)
	} else {
		err = write(stdout)
	}
	switch {
	case cutShort != nil && record.Draws() == 0:
		err = say(stderr, keepWarmup(out, &warmup, record))
	case err == nil && cutShort != nil && toFile:
		err = say(stderr, whereDrawsWent(out, beside, record))
	}
	if err != nil || cutShort != nil || quiet {
		return cmp.Or(err, cutShort)
	}
	return say(stderr, runSummary(plan, record)...)
}

// whereDrawsWent says which file has the draws of a run that was cut short.
func whereDrawsWent(out, beside string, record *draws.Record) string {
	text := "The run was cut short"
	if beside != "" {
		text += ", so " + words.Plain(out) + " is left as it was"
	}
	return fmt.Sprintf("%s. %s has its %s so far.",
		text, words.Plain(cmp.Or(beside, out)), words.Plural(record.Draws(), "draw"))
}

// keepWarmup saves the rows of a run that ended in warm-up, in a new file beside the one that was
// meant for its draws. It returns the sentences that say what was done.
func keepWarmup(out string, rows *bytes.Buffer, record *draws.Record) string {
	switch {
	case record.Len() == 0:
		return "The run was cut short before its first draw, so nothing is saved."
	case rows.Len() == 0:
		return "The run was cut short in warm-up, which is saved only with --out FILE."
	}
	stem, extension := safefile.Split(out)
	path, err := safefile.Create(stem+"-warmup", extension, func(w io.Writer) error {
		_, err := rows.WriteTo(w)
		return err
	})
	text := "The run was cut short in warm-up, so " + words.Plain(out) + " was not written. "
	if err != nil {
		return text + "Nor was the warm-up: " + words.Plain(err.Error()) + "."
	}
	count := words.Plural(record.Len()*len(record.Chains), "warm-up draw")
	return text + words.Plain(path) + " has its " + count + ", not for estimates."
}

// runSummary is a heading, a short table of the variables, and the verdict.
func runSummary(plan *run.Plan, record *draws.Record) []string {
	heading := fmt.Sprintf("%s: %s of %s, after %s of warm-up; seed %d",
		plan.Title(),
		words.Plural(len(plan.Starts), plan.Algorithm.ChainNoun()),
		words.Plural(plan.Draws, "draw"),
		words.Count(plan.Warmup),
		plan.Config.Seed,
	)
	report := estimate.DiagnoseRun(record, plan, plan.FixedStep())
	lines := append([]string{heading}, sampleTable(report, plan.Problem.Truth)...)
	if plan.Problem.Note != "" {
		lines = append(lines, plan.Problem.Note)
	}
	verdict := report.Judge(plan.Problem, plan.Remedies(record.Tally(), run.Flags))
	return append(lines, verdict.Text)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isSpecialFile reports whether a path is a device or a pipe, beside which no file belongs.
func isSpecialFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func isPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// filesRead lists the files that a density may come from. Any word of a command may be a script.
func filesRead(density config.Density) []string {
	files := append([]string{density.File}, density.Data...)
	if density.Kind == config.Exec {
		isQuote := func(r rune) bool { return r == '\'' || r == '"' }
		for part := range strings.FieldsFuncSeq(density.Text, isQuote) {
			files = slices.Concat(files, []string{part}, strings.Fields(part))
		}
	}
	return files
}
