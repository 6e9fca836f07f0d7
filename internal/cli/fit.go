package cli

import (
	"cmp"

	"mixwell/internal/dataset"
	"mixwell/internal/fit"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// chooseFit applies --fit, which opens the fit view unless --view names another.
func (f *displayFlags) chooseFit(options *view.Options) {
	if f.fit != "" {
		options.Fit = fit.ParseChoice(f.fit)
		options.View = cmp.Or(options.View, view.FitName)
	}
}

// giveData reads the data for files, if there are any. Only the fit view uses them, so the screen
// then opens on that unless --view names another.
func (f *displayFlags) giveData(files *source.Files, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	set, err := dataset.Read(paths...)
	if err != nil {
		return err
	}
	files.Data = fit.NewData(set)
	f.view = cmp.Or(f.view, view.FitName)
	return nil
}
