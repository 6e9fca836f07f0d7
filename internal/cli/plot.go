package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/config"
	"mixwell/internal/safefile"
	"mixwell/internal/usage"
	"mixwell/ui"
	"mixwell/ui/frame"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

type plotFlags struct {
	input     config.Input
	reading   fileFlags
	display   displayFlags
	out, size string
}

func plotCommand() *cobra.Command {
	f := plotFlags{input: config.Input{}}
	cmd := &cobra.Command{
		Use:   "plot [FILE...]",
		Short: "Draw one view of a run or of files: as text, PNG or SVG",
		Long: `Draw one view, of the files if any are named and else of a run. It is printed as
text, or saved as a picture with --out. A run has 5,000 draws unless --draws says otherwise.`,
		Example: `  mixwell plot --draws 100 --bandwidth scott --out figure.png
  mixwell plot --view mixing --var tau output_*.csv`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.input.Bind(flags)
	f.reading.bind(flags)
	f.display.bindView(flags)
	f.display.bindGlyphs(flags)
	flags.StringVarP(&f.out, "out", "o", "", "save a picture as `FILE`, ending in .png or .svg")
	defaultSize := fmt.Sprintf("%dx%d", stillWidth, stillHeight)
	flags.StringVar(&f.size, "size", defaultSize, "the `COLUMNSxROWS` of text")
	return cmd
}

func parseSize(text string) (width, height int, err error) {
	const most = 1000
	columns, rows, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := usage.ParseCount(columns, frame.MinWidth, most)
	height, heightErr := usage.ParseCount(rows, frame.MinHeight, most)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("must be from %dx%d to %dx%d, not %q",
			frame.MinWidth, frame.MinHeight, most, most, text)
	}
	return width, height, nil
}

func (f *plotFlags) run(cmd *cobra.Command, paths []string) error {
	width, height, err := parseSize(f.size)
	if err != nil {
		return usage.InFlag("size", err)
	}
	format, err := plot.PictureFormat(f.out)
	if f.out != "" && err != nil {
		return usage.InFlag("out", err)
	}
	model, err := f.model(cmd, paths)
	if err != nil {
		return err
	}
	if err := finish(cmd, model); err != nil {
		return err
	}
	if f.out != "" {
		return safefile.Replace(f.out, model.Picture(format))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), model.Still(width, height))
	return err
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
		if f.input[name] != nil && name != "bandwidth" {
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
	if f.out != "" { // a picture has no room for the notes
		if err := tellOf(cmd, files); err != nil {
			return nil, err
		}
	}
	const untilConverged = false
	loaded := source.NewFiles(files, spec.Bandwidth.Value, untilConverged)
	return f.display.openFiles(loaded, &f.reading)
}
