package cli

import (
	"github.com/spf13/cobra"

	"mixwell/internal/run"
	"mixwell/ui"
)

func compareCommand() *cobra.Command {
	var settings run.Settings
	var look viewFlags
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Race samplers or step sizes on one density",
		Long: `Race the samplers or step sizes that are listed with commas. After its warm-up,
each lane gets the same number of evaluations of the density or its gradient.
When the output is not a terminal, only the scoreboard is printed.`,
		Example: `  mixwell compare --step-size 0.1,2,6,50
  mixwell compare --sampler metropolis,hmc,nuts --target banana`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			model, err := racing(settings, &look)
			if err != nil {
				return err
			}
			return show(cmd, model, model.Summary)
		},
	}
	settings.Bind(cmd.Flags())
	cmd.Flags().Lookup("draws").Usage = "the budget: `N` evaluations for each lane (default: no end, or 100,000 off a terminal)"
	look.bindLook(cmd.Flags(), false)
	look.bindPace(cmd.Flags())
	return cmd
}

func racing(settings run.Settings, look *viewFlags) (*ui.Model, error) {
	options, err := look.options()
	if err != nil {
		return nil, err
	}
	return ui.NewRace(settings, options)
}
