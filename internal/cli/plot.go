package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/config"
	"mixwell/internal/safefile"
	"mixwell/internal/usage"
	"mixwell/ui"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

type plotFlags struct {
	input   config.Input
	reading fileFlags
	display displayFlags
	figure  figureFlags
}

func plotCommand() *cobra.Command {
	f := plotFlags{input: config.Input{}, reading: fileFlags{allStatistics: true}}
	cmd := &cobra.Command{
		Use:   "plot [FILE...]",
		Short: "Draw one view, as text, PNG, SVG, PDF or GIF",
		Long: `Draw one view, of the files if any are named and else of a run. It is printed as
text, or saved as a picture with --out. A run has 5,000 draws unless --draws
says otherwise. A GIF shows the run as it is made.`,
		Example: `  mixwell plot --draws 100 --bandwidth scott --out figure.png
  mixwell plot --target donut --sampler hmc --view stage --draws 20 -o hmc.gif
  mixwell plot --view mixing --var tau output_*.csv
  mixwell plot --pane density --var tau --xlim 0:20 -o tau.pdf output_*.csv`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.input.Bind(flags)
	f.reading.bind(flags)
	f.display.bindView(flags)
	f.display.bindTeaching(flags)
	f.display.bindGlyphs(flags)
	f.figure.bind(flags)
	flags.StringVar(&f.display.speed, "speed", "",
		"in a GIF, `N` draws a second (default: rising, to end within 12 seconds)")
	// This is taken and ignored, so that the command line of a lecture's scene works as it stands.
	flags.Bool("paused", false, "")
	flags.Lookup("paused").Hidden = true
	return cmd
}

func (f *plotFlags) run(cmd *cobra.Command, paths []string) error {
	figure, err := f.figure.figure(cmd.Flags())
	if err != nil {
		return err
	}
	if f.display.speed != "" && figure.Format != plot.FilmFormat {
		return usage.InFlag("speed", errors.New("it is for a film, so it needs --out NAME.gif"))
	}
	model, err := f.model(cmd, paths)
	if err != nil {
		return err
	}
	figure.Notify = func(note string) { cmd.PrintErrln(note) }
	write, err := f.draw(cmd, model, figure)
	if err != nil {
		return err
	}
	if f.figure.out != "" {
		return safefile.Replace(f.figure.out, write)
	}
	return write(cmd.OutOrStdout())
}

// draw makes the model's draws, and returns the function that writes their picture or their film.
func (f *plotFlags) draw(
	cmd *cobra.Command, model *ui.Model, figure ui.Figure,
) (func(io.Writer) error, error) {
	if figure.Format == plot.FilmFormat {
		display, err := f.display.parse()
		if err != nil {
			return nil, err
		}
		defer attend(cmd, model.Program())()
		return model.Film(figure, display.pace.Speed)
	}
	if err := finish(cmd, model); err != nil {
		return nil, err
	}
	return model.Draw(figure)
}

func (f *plotFlags) model(cmd *cobra.Command, paths []string) (*ui.Model, error) {
	if len(paths) > 0 {
		return f.modelOfFiles(cmd, paths)
	}
	if flag := f.reading.given(); flag != "" {
		err := errors.New("it is for files; a run has --warmup and --chains")
		return nil, usage.InFlag(flag, err)
	}
	spec, err := f.input.ParseRace()
	if err != nil {
		return nil, err
	}
	f.display.variables = f.reading.variables
	return f.display.open(source.Open, spec)
}

func (f *plotFlags) modelOfFiles(cmd *cobra.Command, paths []string) (*ui.Model, error) {
	for _, name := range config.SettingNames() {
		if f.input[name] != nil && name != "bandwidth" && name != "data" {
			return nil, usageErrorf("--%s describes a run, so it does not go with files", name)
		}
	}
	spec, err := f.input.Parse()
	if err != nil {
		return nil, err
	}
	files, err := f.reading.load(cmd, paths, chainfile.WatchCapacity)
	if err != nil {
		return nil, err
	}
	if f.figure.out != "" { // a picture has no room for the notes
		if err := tellOf(cmd, files); err != nil {
			return nil, err
		}
	}
	const untilConverged = false
	loaded := source.NewFiles(files, spec.Bandwidth.Value, untilConverged)
	if err := f.display.giveData(loaded, spec.Density.Data); err != nil {
		return nil, err
	}
	return f.display.openFiles(loaded, &f.reading)
}
