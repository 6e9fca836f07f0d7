// Package model turns a typed formula or a Bayesian model into a target, with
// exact gradients and, for one or two variables, the true marginal densities.
//
// The text is compiled to a graph of operations (see package graph), and more than once. A first
// pass finds the parameters and the priors that bound them. One more builds the density of the
// variables themselves, and another builds it in unbounded coordinates.
package model

import (
	"cmp"
	"errors"
	"strings"

	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// MaxValues limits the summed length of a model's vectors.
const MaxValues = graph.MaxValues

// Bound limits the named variable, or every variable if Name is empty.
type Bound struct {
	Name string
	sampler.Interval
}

// Options are what a formula or model needs besides its text.
type Options struct {
	Data   Data // may be nil
	Bounds []Bound
	// Prior leaves out a model's likelihood. The target is then a [sampler.Drawer], if the
	// parameters can be drawn one after another from their ~ lines.
	Prior bool
	// Rows, unless it is zero, is how many rows of the observations to use, from the first.
	Rows int
	// SkipProof saves the time of proving the true curves, if they are those of one smooth peak.
	// They are then marked as searched.
	SkipProof bool
	Hints     Hints
}

// Hints are the caller's own words for the remedies that error messages suggest. A program with
// a command line would give the names of its flags. An empty field gets words that suit a Go
// caller.
type Hints struct {
	// Bounds is the way to bound a variable. It completes "keep the chain away with ...".
	Bounds string
	// LogDensity is the way to give a log density. It completes "use ... if the formula is a
	// logarithm".
	LogDensity string
	// Data is the way to give a table. It completes "give it as a column of ...".
	Data string
	// Target is the way to choose a built-in target. It completes "use it as a ...".
	Target string
}

func (h Hints) withDefaults() Hints {
	return Hints{
		Bounds:     cmp.Or(h.Bounds, "Options.Bounds"),
		LogDensity: cmp.Or(h.LogDensity, "model.LogDensity"),
		Data:       cmp.Or(h.Data, "Options.Data"),
		Target:     cmp.Or(h.Target, "built-in target with target.Parse"),
	}
}

// ErrUnknownBound is wrapped by the error for a Bound that names no variable.
var ErrUnknownBound = errors.New("cannot set a bound")

// ErrNoRows is the error for Options.Rows, where nothing has rows.
var ErrNoRows = errors.New("the likelihood uses no column of data")

// Density compiles a formula for a density.
// Its free names are the variables, in order of appearance.
func Density(text string, options Options) (*target.Problem, error) {
	return compileFormula(text, options, func(c *compiler, density *graph.Node) *graph.Node {
		return c.LogOfProduct(density, negativeDensity)
	})
}

// LogDensity is like Density, for a formula that gives the logarithm of the density.
func LogDensity(text string, options Options) (*target.Problem, error) {
	return compileFormula(text, options, func(_ *compiler, n *graph.Node) *graph.Node { return n })
}

// compileFormula compiles a formula. The function toLogDensity builds the log density from the
// formula's value.
func compileFormula(
	text string, options Options, toLogDensity func(*compiler, *graph.Node) *graph.Node,
) (*target.Problem, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, err
	}
	options.Prior = false
	title := strings.Join(strings.Fields(text), " ")
	problem, err := compileProblem(title, options, func(c *compiler) {
		c.declareFreeNames(tree)
		formula := c.expr(tree)
		c.Position = tree.Position
		c.addTerm(c.Sum(toLogDensity(c, formula.Node)), formula.origin)
	})
	asModel := []syntax.Statement{{Verb: syntax.Add, Right: tree}}
	return problem, explainGaps(err, options.Data, asModel)
}

// Constant works out a formula that has no variables, such as 2*pi.
func Constant(text string) (float64, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return 0, err
	}
	c := newCompilation(Options{}).newPass(schemaPass)
	c.constantsOnly = true
	value := c.constantNumber(tree, "it")
	return value, c.Err()
}

// Compile compiles a model.
func Compile(source *syntax.Source, options Options) (*target.Problem, error) {
	statements, err := syntax.ParseModel(source)
	if err != nil {
		return nil, err
	}
	problem, err := compileProblem(source.Name, options, func(c *compiler) {
		c.requiresUse = true
		for _, s := range statements {
			if c.Err() == nil {
				c.statement(s)
			}
		}
		if len(c.declared) == 0 {
			start := syntax.Position{Source: source}
			c.Fail(start.Errorf("the model has no parameters: declare one, as in `param mu`"))
		}
	})
	return problem, explainGaps(err, options.Data, statements)
}
