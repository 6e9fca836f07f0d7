package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
	"mixwell/sampler/diag"
	"mixwell/ui"
)

func watchCommand() *cobra.Command {
	var reading fileFlags
	var look viewFlags
	var bandwidth string
	var untilConverged bool
	cmd := &cobra.Command{
		Use:   "watch FILE...",
		Short: "Follow files that another sampler is writing",
		Long: `Show the live view of files that another sampler is writing. It waits for files
that do not exist yet, and never writes to or locks them. - is standard input.
When the output is not a terminal, it prints a status line now and then.`,
		Example: `  mixwell watch output_*.csv
  mixwell watch --until-converged run1.log run2.log`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			options, err := reading.options()
			if err != nil {
				return err
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			options.Capacity, options.Follow = chainfile.WatchCapacity, true
			files := chainfile.Open(ctx, paths, cmd.InOrStdin(), options)
			model, err := watching(files, bandwidth, untilConverged, &look)
			if err != nil {
				return err
			}
			screen, ok := terminal(cmd.OutOrStdout())
			if !ok {
				return logProgress(ctx, cmd.OutOrStdout(), files, untilConverged)
			}
			if err = model.Run(ctx, screen); err == nil && untilConverged && !model.Converged() {
				return errNotConverged
			}
			return err
		},
	}
	reading.bind(cmd.Flags())
	look.bindLook(cmd.Flags(), true)
	cmd.Flags().StringVar(&bandwidth, "bandwidth", "", run.BandwidthUsage)
	cmd.Flags().BoolVar(&untilConverged, "until-converged", false, "exit with status 0 once the chains have converged, or 3 if they end first")
	return cmd
}

func watching(files *chainfile.FileSet, bandwidth string, untilConverged bool, look *viewFlags) (*ui.Model, error) {
	options, err := look.options()
	if err != nil {
		return nil, err
	}
	rule, err := kde.ParseBandwidth(cmp.Or(bandwidth, "auto"))
	if err != nil {
		return nil, usage.InFlag("bandwidth", err)
	}
	return ui.NewWatch(files, rule, untilConverged, options)
}

// logProgress is watch without a screen. It judges the files often, but prints
// only a change of verdict and, ever less often, a sign of life.
func logProgress(ctx context.Context, out io.Writer, files *chainfile.FileSet, untilConverged bool) error {
	const soonest, longestSilence = 300 * time.Millisecond, 5 * time.Minute
	var (
		timer   = time.NewTimer(soonest)
		changed = true
		verdict diag.Verdict
		printed time.Time
		level   diag.Level
		silence = time.Second
		told    []string
	)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case e := <-files.Events():
			if err := files.Apply(e); err != nil {
				return err
			}
			if changed = changed || e.Changes(); !files.Finished() {
				continue
			}
		case <-timer.C:
		}
		now, count := time.Now(), 0
		done, loading := files.Loading()
		switch waiting := files.Waiting(now); {
		case loading:
			verdict = diag.Verdict{Text: "Loading: " + words.Percent(done) + " read."}
		case waiting != "":
			verdict = diag.Verdict{Text: waiting}
		case changed:
			verdict, changed = estimate.Diagnose(files.Record).Judge(nil, files.Remedies(now)), false
		}
		timer.Reset(max(soonest, 5*time.Since(now)))
		over := files.Finished() || untilConverged && verdict.Level == diag.Converged
		if !over && verdict.Level == level && now.Sub(printed) < silence {
			continue
		}
		burnin := files.CurrentBurnin()
		if files.Record != nil {
			count = files.Record.Draws()
		}
		line := fmt.Sprintf("%s  draws %s  burn-in %v  %s", now.Format(time.TimeOnly), words.Count(count), burnin, verdict.Text)
		notes := slices.DeleteFunc(files.Notes(), func(note string) bool { return slices.Contains(told, note) })
		told = append(told, notes...)
		if err := say(out, append(notes, line)...); err != nil {
			return err
		}
		printed, level, silence = now, verdict.Level, min(silence*3/2, longestSilence)
		if over && untilConverged && level != diag.Converged {
			return errNotConverged
		} else if over {
			return nil
		}
	}
}
