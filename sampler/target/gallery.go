package target

import "mixwell/sampler/syntax"

// Entry is one target in the gallery.
type Entry struct {
	Name    string // as a user types it
	Title   string // as it is shown
	Teaches string // one line on what can be learnt from sampling it
	Params  []Param
	// build makes the problem from a value for each of Params, in their order.
	build func(args []float64) (*Problem, error)
	// buildList stands in for Params and build, if the arguments are a list of any length.
	// It also returns the target's text in full.
	buildList func(args []*syntax.Node) (problem *Problem, spelled string, err error)
}

// Param is a parameter of a built-in target.
type Param struct {
	Name     string
	Default  float64
	Positive bool // its value must be above zero
	// AsScale is set on a rate whose Default is a scale, which is the reciprocal of a rate.
	AsScale bool
	// ZeroWith names another parameter. If that one is given, this one defaults to zero.
	ZeroWith string
}

func positive(name string, byDefault float64) Param {
	return Param{Name: name, Default: byDefault, Positive: true}
}

// Default is the target of a run that names none.
const Default = "gamma(shape=2, scale=2)"

// Gallery lists every built-in target.
var Gallery = []Entry{
	gammaEntry,
	normalEntry,
	betaEntry,
	exponentialEntry,
	logNormalEntry,
	studentEntry,
	cauchyEntry,
	uniformEntry,
	bimodalEntry,
	gaussianEntry,
	bananaEntry,
	donutEntry,
	funnelEntry,
	mixtureEntry,
	sketchEntry,
	islandsEntry,
}

// Preset is a target to offer in a list: the text that Parse takes, and what it teaches.
type Preset struct{ Text, Teaches string }

// Presets lists each target of the gallery with its defaults, and then a Gaussian of many
// variables.
func Presets() []Preset {
	var presets []Preset
	for _, entry := range Gallery {
		presets = append(presets, Preset{Text: entry.Name, Teaches: entry.Teaches})
	}
	return append(presets, manyDimensions)
}
