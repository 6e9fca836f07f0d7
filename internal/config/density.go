package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mixwell/internal/dataset"
	"mixwell/internal/program"
	"mixwell/internal/rows"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// DensityKind is a way of giving the density. Its value is the name of the flag.
type DensityKind string

// The kinds.
const (
	Target     DensityKind = "target"
	Formula    DensityKind = "density"
	LogFormula DensityKind = "log-density"
	Model      DensityKind = "model"
	Exec       DensityKind = "exec"
)

// Density is what to sample. The zero value is the default target.
type Density struct {
	Kind   DensityKind
	Text   string   // the target's name, the formula, the command, or a model not in a file
	File   string   // of a model
	Data   []string // the files that a formula or model takes its data from
	Bounds []Bound
	Prior  bool // the model's likelihood is left out
	Rows   int  // how many rows of the data to use; zero is all
	// SkipProof is model.Options.SkipProof. No flag sets it, and it changes no draw.
	SkipProof bool
	// Program runs the command of an Exec density, and is nil for any other. Build starts it.
	// Whoever makes the run closes it.
	Program *program.Program
}

// Bound is a limit on one variable or on all.
type Bound struct {
	model.Bound
	Text string // as typed, since an end may be a formula such as 2*pi
}

// ParseBound reads LO:HI or NAME=LO:HI.
func ParseBound(text string) (Bound, error) {
	name, ends, named := strings.Cut(text, "=")
	if !named {
		name = ""
		ends = text
	}
	lo, hi, err := ParseRange(ends)
	bound := model.Bound{Name: strings.TrimSpace(name), Interval: sampler.Interval{Lo: lo, Hi: hi}}
	return Bound{Bound: bound, Text: text}, err
}

// BoundsText returns each bound as it was typed.
func (d Density) BoundsText() []string {
	return suggest.Names(d.Bounds, func(b Bound) string { return b.Text })
}

// Set gives the density as text. It is an error if one has been given already.
func (d *Density) Set(kind DensityKind, text string) error {
	if d.Kind != "" {
		return errors.New("give only one of --target, --density, --log-density, --model and --exec")
	}
	d.Kind = kind
	d.Text = text
	return nil
}

func (d *Density) setModelFile(path string) error {
	d.File = path
	return d.Set(Model, "")
}

// Flag names the flag that gives the density.
func (d Density) Flag() string {
	if d.isModelText() {
		return ModelTextName
	}
	return string(cmp.Or(d.Kind, Target))
}

// ModelTextName is the flag that gives a model's text, in place of its file.
const ModelTextName = "model-text"

func (d Density) isModelText() bool { return d.Kind == Model && d.File == "" }

// IsFormula reports whether the density, or its logarithm, is given as a formula.
func (d Density) IsFormula() bool { return d.Kind == Formula || d.Kind == LogFormula }

// WithRows returns a model's density given its first so many rows, of all that it has.
func (d Density) WithRows(rows, all int) Density {
	d.Prior = rows == 0
	d.Rows = 0
	if rows < all {
		d.Rows = rows
	}
	return d
}

// RowsInUse is the inverse of WithRows.
func (d Density) RowsInUse(all int) int {
	if d.Prior {
		return 0
	}
	return min(cmp.Or(d.Rows, all), all)
}

// Build makes the problem to sample. It also returns the density with a built-in
// target's arguments all spelled out.
func (d Density) Build() (*target.Problem, Density, error) {
	if d.Prior && d.Kind != Model {
		return nil, d, usage.InFlag("prior", errors.New("only a --model has one"))
	}
	if d.Kind == "" || d.Kind == Target {
		return d.buildTarget()
	}
	if d.Kind == Exec {
		problem, err := d.Program.Problem()
		return problem, d, err
	}
	problem, err := d.compile()
	if _, inText := errors.AsType[*syntax.Error](err); inText {
		return nil, d, usage.InFlag(d.Flag(), err)
	}
	if errors.Is(err, model.ErrUnknownBound) {
		return nil, d, usage.InFlag("bounds", err)
	}
	if errors.Is(err, model.ErrNoRows) {
		return nil, d, usage.InFlag("rows", err)
	}
	return problem, d, err
}

var errBoundsOfTarget = errors.New(
	"a built-in target has its own; bounds go with --density, --log-density, --model or --exec")

func (d Density) buildTarget() (*target.Problem, Density, error) {
	if len(d.Data) > 0 {
		return nil, d, usage.InFlag("data", errors.New("it needs a --model to use it"))
	}
	if d.Rows > 0 {
		return nil, d, usage.InFlag("rows", errors.New("it needs a --model with data"))
	}
	if len(d.Bounds) > 0 {
		return nil, d, usage.InFlag("bounds", errBoundsOfTarget)
	}
	problem, spelled, err := target.Parse(cmp.Or(d.Text, target.Default))
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		err = errors.New(syntaxErr.Message) // a name and a few numbers need no caret under them
	}
	if errors.Is(err, target.ErrNotAName) {
		err = fmt.Errorf("%w; a formula goes in --density", err)
	}
	return problem, Density{Kind: Target, Text: spelled}, usage.InFlag(d.Flag(), err)
}

// flagHints lets the model's errors give their advice in terms of flags.
var flagHints = model.Hints{
	Bounds:     "--bounds",
	LogDensity: "--log-density",
	Data:       "--data",
	Target:     "--target",
}

func (d Density) compile() (*target.Problem, error) {
	options := model.Options{Prior: d.Prior, Rows: d.Rows, SkipProof: d.SkipProof, Hints: flagHints}
	for _, bound := range d.Bounds {
		options.Bounds = append(options.Bounds, bound.Bound)
	}
	if len(d.Data) > 0 {
		data, err := dataset.Read(d.Data...)
		if err != nil {
			return nil, err
		}
		options.Data = data
	}
	switch d.Kind {
	case Formula:
		return model.Density(d.Text, options)
	case LogFormula:
		return model.LogDensity(d.Text, options)
	}
	return d.compileModel(options)
}

func (d Density) compileModel(options model.Options) (*target.Problem, error) {
	source := &syntax.Source{Name: d.File, Text: d.Text}
	title := titleOfModel(d.Text)
	if d.File != "" {
		text, err := rows.ReadText(d.File, syntax.MaxLength)
		if err != nil {
			return nil, err
		}
		source.Text = text
		title = filepath.Base(d.File)
	}
	problem, err := model.Compile(source, options)
	if err != nil {
		return nil, err
	}
	problem.Title = title
	return problem, nil
}

// titleOfModel is a model's ~ lines. If they are long it has only the last, which is usually the
// likelihood. A model with none goes by its whole text.
func titleOfModel(text string) string {
	const longest = 40
	whole := syntax.OneLine(text)
	isOther := func(statement string) bool { return !strings.Contains(statement, "~") }
	lines := slices.DeleteFunc(strings.Split(whole, "; "), isOther)
	switch title := strings.Join(lines, "; "); {
	case len(lines) == 0:
		return whole
	case len(title) > longest:
		return lines[len(lines)-1]
	default:
		return title
	}
}
