package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/config"
	"mixwell/ui/source"
)

type watchFlags struct {
	reading        fileFlags
	display        displayFlags
	bandwidth      string
	data           []string
	untilConverged bool
}

func watchCommand() *cobra.Command {
	f := watchFlags{reading: fileFlags{allStatistics: true}}
	cmd := &cobra.Command{
		Use:   "watch FILE...",
		Short: "Follow files that another sampler is writing",
		Long: `Show the live view of files that another sampler is writing. It waits for files
that do not exist yet, and never writes to or locks them. - is standard input.
When the output is not a terminal, it prints a status line now and then.`,
		Example: `  mixwell watch output_*.csv
  mixwell watch --until-converged run1.log run2.log`,
		Args: arguments(1, -1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.reading.bind(flags)
	f.display.bindView(flags)
	f.display.bindScreen(flags)
	flags.StringVar(&f.bandwidth, "bandwidth", "", config.BandwidthUsage)
	flags.StringArrayVar(&f.data, "data", nil,
		"compare replicates such as y_rep with the data in `FILE`: CSV, or Stan's JSON")
	flags.BoolVar(&f.untilConverged, "until-converged", false,
		"exit with status 0 once the chains have converged, or 3 if they end first")
	return cmd
}

func (f *watchFlags) run(cmd *cobra.Command, paths []string) error {
	options, err := f.reading.options()
	if err != nil {
		return err
	}
	options.Capacity = chainfile.WatchCapacity
	options.Follow = true
	bandwidth, err := parseBandwidthFlag(f.bandwidth)
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	files := chainfile.Open(ctx, paths, cmd.InOrStdin(), options)
	watched := source.NewFiles(files, bandwidth, f.untilConverged)
	if err := f.display.giveData(watched, f.data); err != nil {
		return err
	}
	// Even with no terminal, opening the screen checks the flags.
	model, err := f.display.openFiles(watched, &f.reading)
	if err != nil {
		return err
	}
	screen, isTerminal := terminal(cmd.OutOrStdout())
	if !isTerminal {
		log := watchLog{out: cmd.OutOrStdout(), files: files, untilConverged: f.untilConverged}
		return log.follow(ctx)
	}
	if err := model.Run(ctx, screen); err != nil {
		return err
	}
	if f.untilConverged && !watched.Converged() {
		return errNotConverged
	}
	return nil
}
