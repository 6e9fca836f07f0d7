package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/safefile"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

func sampleCommand() *cobra.Command {
	var settings run.Settings
	var look viewFlags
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
			if _, err := look.options(); err != nil {
				return err
			}
			plan, err := settings.Plan(run.ToKeep)
			if err != nil {
				return err
			}
			return sample(cmd, plan, out)
		},
	}
	settings.Bind(cmd.Flags())
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE`, which is replaced only once the run is complete")
	// A live view's command line works here as it stands.
	ignored := pflag.NewFlagSet("", pflag.ContinueOnError)
	look.bindLook(ignored, true)
	look.bindPace(ignored)
	ignored.VisitAll(func(f *pflag.Flag) { f.Hidden = true })
	cmd.Flags().AddFlagSet(ignored)
	return cmd
}

func sample(cmd *cobra.Command, plan *run.Plan, out string) (err error) {
	if plan.Problem.Improper {
		return usage.InFlag(plan.Settings.Source(), errors.New(plan.Problem.Note))
	}
	for _, input := range []string{plan.Settings.Model, plan.Settings.Data} {
		if sameFile(out, input) {
			return usage.InFlag("out", fmt.Errorf("the run reads %s, so its draws cannot go there", input))
		}
	}
	stdout, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	toFile := out != "" && out != "-"
	_, watched := terminal(stderr)
	_, scrolling := terminal(stdout)
	quiet := watched && !toFile && isPipe(stdout) // the program at the other end may own the screen
	bar := newProgress(stderr, watched && !quiet && (toFile || !scrolling))

	var record *draws.Record
	write := func(w io.Writer) (err error) {
		defer bar.clear()
		record, err = plan.Write(cmd.Context(), w, bar.show)
		return err
	}
	if toFile {
		err = safefile.Replace(out, write)
	} else {
		err = write(stdout)
	}
	if err != nil || quiet {
		return err
	}

	report := estimate.DiagnoseRun(record, plan, plan.FixedStep())
	lines := []string{fmt.Sprintf("%s: %s of %s, after %s of warm-up; seed %s",
		plan.Title(), words.Plural(len(plan.Starts), "chain"), words.Plural(plan.Draws, "draw"), words.Count(plan.Warmup), plan.Settings.Seed)}
	const mostRows = 40
	lines = append(lines, summaryTable(report, plan.Problem.Truth, mostRows)...)
	if plan.Problem.Note != "" {
		lines = append(lines, plan.Problem.Note)
	}
	return say(stderr, append(lines, report.Judge(plan.Problem, plan.Remedies(record.Tally(), false)).Text)...)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func isPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}
