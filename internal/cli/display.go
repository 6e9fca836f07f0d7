package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/config"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/ui"
	"mixwell/ui/display"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// displayFlags say how the screen opens.
type displayFlags struct {
	view, speed, glyphs string
	fit, at             string
	variables           []string
	paused, noMouse     bool
	worked, hideTruth   bool
	forest              forestFlags
	density             densityFlags
}

// displayOptions are the same flags, parsed.
type displayOptions struct {
	pace   source.Options
	views  view.Options
	screen ui.Options
}

func (f *displayFlags) bindView(flags *pflag.FlagSet) {
	names := strings.Join(view.Names(), ", ")
	flags.StringVar(&f.view, "view", "", "the `NAME` of the view: "+names)
	f.forest.bind(flags)
	f.density.bind(flags)
	flags.StringVar(&f.fit, "fit", "",
		"open the fit view on `Y~X`: an outcome, and what to plot it against")
}

// bindTeaching declares the flags of a view whose draws are made here.
func (f *displayFlags) bindTeaching(flags *pflag.FlagSet) {
	f.bindHideTruth(flags)
	flags.BoolVar(&f.worked, "worked", false, "show the worked step, as x does")
}

func (f *displayFlags) bindHideTruth(flags *pflag.FlagSet) {
	flags.BoolVar(&f.hideTruth, "hide-truth", false, "show only what the sampler sees, until H")
}

func (f *displayFlags) bindGlyphs(flags *pflag.FlagSet) {
	flags.StringVar(&f.glyphs, "glyphs", "",
		"draw in this `STYLE`: auto (the default), pixels, lines, braille or ascii")
}

// bindScreen declares the flags of any live screen.
func (f *displayFlags) bindScreen(flags *pflag.FlagSet) {
	f.bindGlyphs(flags)
	flags.BoolVar(&f.noMouse, "no-mouse", false, "leave the mouse to the terminal")
}

// bindPace declares the flags of a screen that makes its own draws.
func (f *displayFlags) bindPace(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.variables, "var", nil,
		"show these variables: `NAMES` or patterns, such as mu,tau or 'theta*'")
	flags.StringVar(&f.speed, "speed", "", "`N` draws a second, or max (default: slow, and rising)")
	flags.BoolVar(&f.paused, "paused", false, "open paused")
	flags.StringVar(&f.at, "at", "", "open with `N` draws already made after warm-up")
}

func (f *displayFlags) parse() (displayOptions, error) {
	style, err := display.ParseStyle(cmp.Or(f.glyphs, "auto"))
	if err != nil {
		return displayOptions{}, usage.InFlag("glyphs", err)
	}
	d := displayOptions{
		pace:   source.Options{Paused: f.paused, HideTruth: f.hideTruth},
		views:  view.Options{View: f.view, Variables: f.variables, Worked: f.worked},
		screen: ui.Options{Style: style, NoMouse: f.noMouse},
	}
	if err := f.forest.apply(&d.views); err != nil {
		return displayOptions{}, err
	}
	if err := f.density.parseInto(&d.views); err != nil {
		return displayOptions{}, err
	}
	f.chooseFit(&d.views)
	if f.at != "" {
		if d.pace.At, err = source.ParseAt(f.at); err != nil {
			return displayOptions{}, usage.InFlag("at", err)
		}
	}
	if f.speed != "" {
		d.pace.Speed, err = config.ParseSpeed(f.speed)
	}
	return d, usage.InFlag("speed", err)
}

// open returns the screen for the draws of a spec.
func (f *displayFlags) open(openSource source.Opener, spec config.Spec) (*ui.Model, error) {
	d, err := f.parse()
	if err != nil {
		return nil, err
	}
	if spec.IsRace() && f.density != (densityFlags{}) {
		return nil, usageErrorf("--interval, --hdi and --threshold are for one run, not a race")
	}
	if spec.IsRace() && f.worked {
		return nil, usageErrorf("--worked is for one run, not a race")
	}
	d.pace.Gentle = view.IsForFollowing(f.view, spec.IsRace())
	if spec.Density.Program != nil { // the first frame does not wait for it
		return ui.New(source.NewOpening(openSource, spec, d.pace), d.views, d.screen)
	}
	opened, err := openSource(spec, d.pace)
	if err != nil {
		return nil, err
	}
	return ui.New(opened, d.views, d.screen)
}

// openFiles returns the screen for files, which were read as the flags say.
func (f *displayFlags) openFiles(files *source.Files, reading *fileFlags) (*ui.Model, error) {
	d, err := f.parse()
	if err != nil {
		return nil, err
	}
	if varname.NamesAny(reading.variables) {
		d.views.Variables = reading.variables
		d.views.Narrowed = true
	}
	return ui.New(files, d.views, d.screen)
}
