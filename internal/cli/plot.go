package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/run"
	"mixwell/internal/safefile"
	"mixwell/internal/usage"
	"mixwell/ui"
	"mixwell/ui/plot"
)

type plotFlags struct {
	settings  run.Settings
	reading   fileFlags
	look      viewFlags
	out, size string
}

func plotCommand() *cobra.Command {
	var f plotFlags
	cmd := &cobra.Command{
		Use:   "plot [FILE...]",
		Short: "Draw one view of a run or of files: as text, PNG or SVG",
		Long: `Draw one view, of the files if any are named and else of a run. It is printed as
text, or saved as a picture with --out. A run has 5,000 draws unless --draws says otherwise.`,
		Example: `  mixwell plot --draws 100 --bandwidth scott --out figure.png
  mixwell plot --view mixing --var tau output_*.csv`,
		RunE: f.run,
	}
	f.settings.Bind(cmd.Flags())
	f.reading.bind(cmd.Flags())
	f.look.bindLook(cmd.Flags(), true)
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "save a picture as `FILE`, ending in .png or .svg")
	cmd.Flags().StringVar(&f.size, "size", fmt.Sprintf("%dx%d", stillWidth, stillHeight), "the `COLUMNSxROWS` of text")
	return cmd
}

func (f *plotFlags) run(cmd *cobra.Command, paths []string) error {
	columns, rows, _ := strings.Cut(strings.ToLower(f.size), "x")
	width, widthErr := usage.ParseCount(columns, ui.MinWidth, 1000)
	height, heightErr := usage.ParseCount(rows, ui.MinHeight, 1000)
	if widthErr != nil || heightErr != nil {
		return usage.InFlag("size", fmt.Errorf("must be from %dx%d to 1000x1000, not %q", ui.MinWidth, ui.MinHeight, f.size))
	}
	format, err := plot.PictureFormat(f.out)
	if f.out != "" && err != nil {
		return usage.InFlag("out", err)
	}
	model, err := f.model(cmd, paths)
	if err != nil {
		return err
	}
	if err := model.Finish(); err != nil {
		return err
	}
	if f.out != "" {
		return safefile.Replace(f.out, model.Picture(format))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), model.Still(width, height))
	return err
}

func (f *plotFlags) model(cmd *cobra.Command, paths []string) (*ui.Model, error) {
	if len(paths) == 0 {
		f.look.variable = strings.Join(f.reading.variables, ",")
		if flag := f.reading.given(); flag != "" {
			return nil, usage.InFlag(flag, errors.New("it is for files; a run has --warmup and --chains"))
		}
		if !f.settings.Racing() {
			return sampling(f.settings, &f.look)
		}
		return racing(f.settings, &f.look)
	}
	bandwidth := f.settings.Bandwidth
	if f.settings.Bandwidth = ""; f.settings.Arguments() != "" {
		return nil, usageError{fmt.Errorf("%s describes a run, so it does not go with files", strings.Fields(f.settings.Arguments())[0])}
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
	if len(f.reading.variables) > 0 {
		f.look.variable = files.Record.Names[0]
	}
	return watching(files, bandwidth, false, &f.look)
}
