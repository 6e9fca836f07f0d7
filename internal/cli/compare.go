package cli

import (
	"github.com/spf13/cobra"

	"mixwell/internal/config"
	"mixwell/ui/source"
)

func compareCommand() *cobra.Command {
	input := config.Input{}
	var display displayFlags
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Race samplers or step sizes on one density",
		Long: `Race the samplers or step sizes that are listed with commas. After its
warm-up, each lane gets the same number of evaluations of the density or its
gradient. When the output is not a terminal, only the scoreboard is printed.`,
		Example: `  mixwell compare --step-size 0.1,2,6,50
  mixwell compare --sampler metropolis,hmc,nuts --target banana
  mixwell compare --sampler metropolis,hmc --target donut --view joint`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			spec, err := input.ParseRace()
			if err != nil {
				return err
			}
			model, err := display.open(source.NewRace, spec)
			if err != nil {
				return err
			}
			return show(cmd, model, model.Recap)
		},
	}
	input.Bind(cmd.Flags())
	cmd.Flags().Lookup("draws").Usage = "the budget: `N` evaluations for each lane " +
		"(default: no end, or 100,000 off a terminal)"
	cmd.Flags().StringVar(&display.view, "view", "",
		"the `NAME` of the view: race; joint, with a stage for each lane; or stage, only those")
	display.bindHideTruth(cmd.Flags())
	display.bindScreen(cmd.Flags())
	display.bindPace(cmd.Flags())
	return cmd
}
