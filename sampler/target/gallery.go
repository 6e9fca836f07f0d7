package target

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/sampler/syntax"
)

// Entry is one target in the gallery.
type Entry struct {
	Name    string
	Title   string
	Teaches string
	Params  []Param
	build   func(args []float64) (*Problem, error)
}

// Param is a parameter of a built-in target.
type Param struct {
	Name     string
	Default  float64
	Positive bool
	// AsScale is set on a rate whose default is spelled as its reciprocal, scale=.
	AsScale bool
	// ZeroWith names a parameter that, when given, makes this one's default zero.
	ZeroWith string
}

// Default is the target of a run that names none.
const Default = "gamma(shape=2, scale=2)"

// Gallery lists every built-in target.
var Gallery = []Entry{
	gammaEntry, normalEntry, betaEntry, exponentialEntry, logNormalEntry, studentEntry, cauchyEntry, uniformEntry,
	bimodalEntry, gaussianEntry, bananaEntry, donutEntry, funnelEntry, mixtureEntry,
}

// Preset is a target as a user would type it.
type Preset struct{ Text, Teaches string }

// Presets lists each target with its defaults, and then the variants worth a look.
func Presets() []Preset {
	var presets []Preset
	for _, entry := range Gallery {
		presets = append(presets, Preset{entry.Name, entry.Teaches})
	}
	return append(presets, manyDimensions)
}

// Parse builds the target that text names, as in "beta(a=2, b=5)". It also
// returns that text with every argument spelled out.
func Parse(text string) (problem *Problem, spelled string, err error) {
	call, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, "", err
	}
	if call.Kind != syntax.Name && call.Kind != syntax.Call {
		return nil, "", fmt.Errorf("%q is not the name of a target; a formula goes in --density", text)
	}
	entry, err := suggest.Find("target", call.Text, Gallery, func(e Entry) string { return e.Name })
	if err != nil {
		return nil, "", err
	}
	names := suggest.Names(entry.Params, func(p Param) string { return p.Name })
	given, err := call.Arguments(names)
	if err != nil {
		return nil, "", err
	}
	args := make([]float64, len(given))
	var spelling []string
	for i, param := range entry.Params {
		if other := slices.Index(names, param.ZeroWith); other >= 0 && given[other] != nil {
			param.Default = 0
		}
		name, value, err := param.read(given[i])
		if err != nil {
			return nil, "", err
		}
		spelling = append(spelling, name+"="+strconv.FormatFloat(value, 'g', -1, 64))
		if args[i] = value; name != param.Name {
			args[i] = 1 / value
		}
	}
	if problem, err = entry.build(args); err != nil {
		return nil, "", err
	}
	if window := problem.Truth[0].Window; !(window.Width() > 0 && window.Width() < math.MaxFloat64) {
		return nil, "", fmt.Errorf("%s is too narrow or too wide for floating-point numbers", text)
	}
	problem.Title, spelled = entry.Title, entry.Name
	if len(spelling) > 0 {
		list := "(" + strings.Join(spelling, ", ") + ")"
		problem.Title += strings.ReplaceAll(list, "=", " ")
		spelled += list
	}
	return problem, spelled, nil
}

// read returns an argument's name and value as the user gave them, or else the default.
func (p Param) read(arg *syntax.Node) (name string, value float64, err error) {
	name, value = p.Name, p.Default
	if arg == nil {
		if p.AsScale {
			name = "scale"
		}
		return name, value, nil
	}
	if arg.Keyword == "scale" && p.Name == "rate" {
		name, arg = "scale", arg.Args[1]
	}
	value = constant(arg)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return "", 0, arg.Errorf("%s must be a finite number", name)
	case p.Positive && value <= 0:
		return "", 0, arg.Errorf("%s must be above zero, not %g", name, value)
	}
	return name, value, nil
}

// constant returns the value of a signed number or fraction, and NaN for anything else.
func constant(n *syntax.Node) float64 {
	switch {
	case n.Kind == syntax.Number:
		return n.Value
	case n.Kind == syntax.Negate:
		return -constant(n.Args[0])
	case n.Kind == syntax.Binary && n.Text == "/":
		return constant(n.Args[0]) / constant(n.Args[1])
	}
	return math.NaN()
}
