package cli

import (
	"io"

	"github.com/spf13/cobra"

	"mixwell/internal/config"
	"mixwell/ui"
	"mixwell/ui/source"
)

// The size of a frame that is printed as text.
const stillWidth, stillHeight = 100, 30

func liveCommand() *cobra.Command {
	input := config.Input{}
	var display displayFlags
	cmd := &cobra.Command{
		Use:   "mixwell",
		Short: "Watch Markov chain Monte Carlo at work, in a terminal",
		Long: `Watch a Markov chain converge. On screen, ↑ and ↓ change the step size,
? lists the keys, and q quits. In a pipe, one finished frame is printed.`,
		Example: `  mixwell                                  # Metropolis on a Gamma density
  mixwell learn                            # short lessons in MCMC
  mixwell --target donut --sampler nuts    # mixwell list has the names
  mixwell --density 'exp(-x^4)'            # a density of your own`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			spec, err := input.Parse()
			if err != nil {
				return err
			}
			model, err := display.open(source.Open, spec)
			if err != nil {
				return err
			}
			return show(cmd, model, func() string { return model.Still(stillWidth, stillHeight) })
		},
	}
	input.Bind(cmd.Flags())
	display.bindView(cmd.Flags())
	display.bindTeaching(cmd.Flags())
	display.bindScreen(cmd.Flags())
	display.bindPace(cmd.Flags())
	return cmd
}

// finish makes all of a model's draws at once, with no screen.
func finish(cmd *cobra.Command, model *ui.Model) error {
	defer attend(cmd, model.Program())()
	return model.Finish()
}

// show runs a model on the terminal. If there is none, it finishes the model and prints the text.
func show(cmd *cobra.Command, model *ui.Model, text func() string) error {
	if screen, ok := terminal(cmd.OutOrStdout()); ok {
		return model.Run(cmd.Context(), screen)
	}
	if err := finish(cmd, model); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text())
	return err
}
