package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"gonum.org/v1/plot/vg"

	"mixwell/internal/config"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/ui"
	"mixwell/ui/frame"
	"mixwell/ui/plot"
	"mixwell/ui/view"
)

// figureFlags say what plot draws of a view, and how large.
type figureFlags struct {
	out, size, pane, title string
	xLimits, yLimits       []string
}

func (f *figureFlags) bind(flags *pflag.FlagSet) {
	flags.StringVarP(&f.out, "out", "o", "", "save a picture as `FILE`: .png, .svg, .pdf or .gif")
	flags.StringVar(&f.size, "size", "", fmt.Sprintf(
		"the `SIZE`: of text, as %dx%d (the default); of a picture, as 3.5x2.5in or 9x6cm",
		stillWidth, stillHeight))
	flags.StringVar(&f.pane, "pane", "",
		"draw one pane alone: a `WORD` of its title, such as density, or its number")
	flags.StringVar(&f.title, "title", "", "the `TEXT` above it; '' for none")
	flags.StringArrayVar(&f.xLimits, "xlim", nil,
		"the `RANGE` across, as LO:HI; or that of a variable, as NAME=LO:HI")
	flags.StringArrayVar(&f.yLimits, "ylim", nil, "the `RANGE` up")
}

// figure checks the flags, and returns what they ask for.
func (f *figureFlags) figure(flags *pflag.FlagSet) (ui.Figure, error) {
	figure := ui.Figure{Framing: view.Framing{Pane: f.pane}}
	if flags.Changed("title") {
		figure.Title = &f.title
	}
	var err error
	if f.out != "" {
		figure.Format, err = plot.PictureFormat(f.out)
		if err != nil {
			return figure, usage.InFlag("out", err)
		}
	}
	if err := f.parseSize(&figure); err != nil {
		return figure, usage.InFlag("size", err)
	}
	across, acrossErr := parseLimits(view.Limit{Flag: "xlim"}, f.xLimits)
	up, upErr := parseLimits(view.Limit{Flag: "ylim", Up: true}, f.yLimits)
	figure.Limits = slices.Concat(across, up)
	return figure, cmp.Or(acrossErr, upErr)
}

// parseLimits reads the values of one flag, each into a copy of the same limit.
func parseLimits(limit view.Limit, values []string) ([]view.Limit, error) {
	var limits []view.Limit
	for _, value := range values {
		name, text, _ := varname.CutAssignment(value)
		lo, hi, err := config.ParseRange(text)
		if err != nil {
			return nil, usage.InFlag(limit.Flag, err)
		}
		limit.Variable = name
		limit.Lo, limit.Hi = lo, hi
		limits = append(limits, limit)
	}
	return limits, nil
}

// lengthUnits are those in which a picture's size may be given.
var lengthUnits = map[string]vg.Length{"in": vg.Inch, "cm": vg.Centimeter, "mm": vg.Millimeter}

func (f *figureFlags) parseSize(figure *ui.Figure) (err error) {
	size := strings.ToLower(strings.ReplaceAll(f.size, " ", ""))
	for name, unit := range lengthUnits {
		if !strings.HasSuffix(size, name) {
			continue
		}
		if figure.Format == "" {
			return errors.New("a size in " + name + " is for a picture, so it needs --out")
		}
		figure.Size, err = parsePictureSize(strings.ReplaceAll(size, name, ""), unit)
		return err
	}
	figure.Columns, figure.Rows = stillWidth, stillHeight
	if size != "" {
		figure.Columns, figure.Rows, err = parseTextSize(size)
	}
	return err
}

func parseTextSize(text string) (width, height int, err error) {
	const most = 1000
	columns, rows, _ := strings.Cut(text, "x")
	width, widthErr := usage.ParseCount(columns, frame.MinWidth, most)
	height, heightErr := usage.ParseCount(rows, frame.MinHeight, most)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("must be from %dx%d to %dx%d, or in inches or cm as 9x6cm, not %q",
			frame.MinWidth, frame.MinHeight, most, most, text)
	}
	return width, height, nil
}

func parsePictureSize(text string, unit vg.Length) (vg.Point, error) {
	const least, most = 2 * vg.Inch, 20 * vg.Inch
	parse := func(number string) (vg.Length, bool) {
		value, err := strconv.ParseFloat(number, 64)
		length := vg.Length(value) * unit
		return length, err == nil && length >= least && length <= most
	}
	across, up, _ := strings.Cut(text, "x")
	width, widthIsGood := parse(across)
	height, heightIsGood := parse(up)
	if !widthIsGood || !heightIsGood {
		return vg.Point{}, errors.New("a picture's WIDTHxHEIGHT must each be from 2 to 20 inches " +
			"(5.1 to 50.8 cm)")
	}
	return vg.Point{X: width, Y: height}, nil
}
