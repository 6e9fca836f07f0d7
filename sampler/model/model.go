// Package model turns a typed formula or a Bayesian model into a target, with
// exact gradients and, for one or two variables, the true marginal densities.
//
// The text is compiled to a graph of operations on vectors. Whatever depends on no parameter is
// worked out during compilation. The rest is put in order as a program, which each chain runs on
// a machine of its own.
package model

import (
	"cmp"
	"errors"
	"strings"

	"mixwell/sampler"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// MaxValues limits the summed length of a model's vectors.
const MaxValues = 50_000_000

// Bound limits the named variable, or every variable if Name is empty.
type Bound struct {
	Name string
	sampler.Interval
}

// Options are what a formula or model needs besides its text.
type Options struct {
	Data   Data // may be nil
	Bounds []Bound
	Hints  Hints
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

// Density compiles a formula for a density.
// Its free names are the variables, in order of appearance.
func Density(text string, options Options) (*target.Problem, error) {
	return compileFormula(text, options, func(c *compiler, tree *syntax.Node) *node {
		return c.logOf(tree, negativeDensity)
	})
}

// LogDensity is like Density, for a formula that gives the logarithm of the density.
func LogDensity(text string, options Options) (*target.Problem, error) {
	return compileFormula(text, options, (*compiler).expr)
}

// compileFormula compiles a formula. The function toLogDensity builds the log density from the
// formula's tree.
func compileFormula(
	text string, options Options, toLogDensity func(*compiler, *syntax.Node) *node,
) (*target.Problem, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, err
	}
	c := newCompiler(options)
	c.declareFreeNames(tree)
	c.logDensity = c.sum(toLogDensity(c, tree))
	title := strings.Join(strings.Fields(text), " ")
	return c.problem(title)
}

// Constant works out a formula that has no variables, such as 2*pi.
func Constant(text string) (float64, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return 0, err
	}
	c := newCompiler(Options{})
	c.constantsOnly = true
	value := c.constantNumber(tree, "it")
	return value, c.err
}

// Compile compiles a model.
func Compile(source *syntax.Source, options Options) (*target.Problem, error) {
	statements, err := syntax.ParseModel(source)
	if err != nil {
		return nil, err
	}
	c := newCompiler(options)
	for _, s := range statements {
		c.statement(s)
		if c.err != nil {
			return nil, c.err
		}
	}
	if len(c.variables) == 0 {
		start := syntax.Position{Source: source}
		return nil, start.Errorf("the model has no parameters: declare one, as in `param mu`")
	}
	c.checkAllUsed()
	return c.problem(source.Name)
}
