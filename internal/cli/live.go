package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/ui"
	"mixwell/ui/plot"
)

// The size of a frame that is printed as text.
const stillWidth, stillHeight = 100, 30

// viewFlags say how a view opens.
type viewFlags struct {
	view, variable, speed, glyphs string
	paused                        bool
}

func (f *viewFlags) bindLook(flags *pflag.FlagSet, withViews bool) {
	if withViews {
		flags.StringVar(&f.view, "view", "", "the `NAME` of the view: "+strings.Join(ui.Views(), ", "))
	}
	flags.StringVar(&f.glyphs, "glyphs", "", "draw in this `STYLE`: lines, braille or ascii")
}

func (f *viewFlags) bindPace(flags *pflag.FlagSet) {
	flags.StringVar(&f.variable, "var", "", "open on the variable of this `NAME`")
	flags.StringVar(&f.speed, "speed", "", "`N` draws a second, or max (default: slow, and rising)")
	flags.BoolVar(&f.paused, "paused", false, "open paused")
}

func (f *viewFlags) options() (o ui.Options, err error) {
	o = ui.Options{View: f.view, Variable: f.variable, Paused: f.paused}
	if o.Glyphs, err = plot.ParseGlyphs(cmp.Or(f.glyphs, "lines")); err != nil || f.speed == "" {
		return o, usage.InFlag("glyphs", err)
	}
	o.Speed, err = run.ParseSpeed(f.speed)
	return o, usage.InFlag("speed", err)
}

func liveCommand() *cobra.Command {
	var settings run.Settings
	var look viewFlags
	cmd := &cobra.Command{
		Use:   "mixwell",
		Short: "Watch Markov chain Monte Carlo at work, in a terminal",
		Long: `Watch a Markov chain converge, and steer it with keys: press ? for the list.

With no flags, a Metropolis chain samples Gamma(shape 2, scale 2). The trace is on
the left, and the density estimate over the true density is on the right.
When the output is not a terminal, one finished frame is printed.`,
		Example: `  mixwell
  mixwell --target donut --sampler nuts --chains 4 --view joint
  mixwell --density 'x * exp(-x/2)' --bounds 0:inf
  mixwell learn`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			model, err := sampling(settings, &look)
			if err != nil {
				return err
			}
			return show(cmd, model, func() string { return model.Still(stillWidth, stillHeight) })
		},
	}
	settings.Bind(cmd.Flags())
	look.bindLook(cmd.Flags(), true)
	look.bindPace(cmd.Flags())
	return cmd
}

func sampling(settings run.Settings, look *viewFlags) (*ui.Model, error) {
	options, err := look.options()
	if err != nil {
		return nil, err
	}
	plan, err := settings.Plan(run.ToWatch)
	if err != nil {
		return nil, err
	}
	return ui.NewSampling(plan, options)
}

// show runs a model on the terminal. Off one, it finishes the model and prints the text.
func show(cmd *cobra.Command, model *ui.Model, text func() string) error {
	if screen, ok := terminal(cmd.OutOrStdout()); ok {
		return model.Run(cmd.Context(), screen)
	}
	if err := model.Finish(); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text())
	return err
}
