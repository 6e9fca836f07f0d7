// Package model turns a typed formula or a Bayesian model into a target, with
// exact gradients and, for one or two variables, the true marginal densities.
//
// The text becomes a graph of vector operations, in which all that depends on no
// parameter is worked out at once. The rest runs as a flat program.
package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/scout"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// MaxValues limits the summed length of a model's vectors.
const MaxValues = 50_000_000

// Data is a table whose columns a model may use by name.
type Data interface {
	Names() []string
	Has(name string) bool
	Column(name string) ([]float64, error)
}

// Bound limits the named variable, or every variable if Name is empty.
type Bound struct {
	Name string
	sampler.Interval
}

// Options are what a formula or model draws on besides its text.
type Options struct {
	Data   Data // may be nil
	Bounds []Bound
}

// ErrUnknownBound is wrapped by the error for a Bound that names no variable.
var ErrUnknownBound = errors.New("cannot set a bound")

// Density compiles a formula for a density. Its free names are the variables, in order of appearance.
func Density(text string, options Options) (*target.Problem, error) {
	return formula(text, options, func(c *compiler, tree *syntax.Node) *node {
		return c.logOf(tree, negativeDensity)
	})
}

// LogDensity is Density for a formula that gives the logarithm.
func LogDensity(text string, options Options) (*target.Problem, error) {
	return formula(text, options, (*compiler).expr)
}

// Constant works out a formula that has no variables, such as 2*pi.
func Constant(text string) (float64, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return 0, err
	}
	c := newCompiler(Options{})
	value := c.fixedNumber(tree, "it")
	return value, c.err
}

func formula(text string, options Options, logDensity func(*compiler, *syntax.Node) *node) (*target.Problem, error) {
	tree, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, err
	}
	c := newCompiler(options)
	tree.Walk(func(n *syntax.Node) {
		_, isConstant := constants[n.Text]
		switch {
		case n.Text == "^" && n.Args[0].Kind == syntax.Name && n.Args[0].Text == "e":
			c.fail(n.Args[0].Errorf("e would be a variable here: for the exponential, write exp(...)"))
		case n.Kind == syntax.Name && c.names[n.Text] == nil && !isConstant && (c.Data == nil || !c.Data.Has(n.Text)):
			c.roomFor(n, 1)
			c.declare(n, []string{n.Text}, sampler.RealLine())
		}
	})
	if len(c.columns) == 0 { // a constant is a density of x
		name := "x"
		if len(c.Bounds) == 1 && c.Bounds[0].Name != "" {
			name = c.Bounds[0].Name
		}
		c.declare(&syntax.Node{Position: tree.Position, Text: name}, []string{name}, sampler.RealLine())
	}
	c.logDensity = c.reduce(total, logDensity(c, tree))
	return c.problem(strings.Join(strings.Fields(text), " "))
}

// Compile compiles a model.
func Compile(source *syntax.Source, options Options) (*target.Problem, error) {
	statements, err := syntax.ParseModel(source)
	if err != nil {
		return nil, err
	}
	c := newCompiler(options)
	for _, s := range statements {
		if c.statement(s); c.err != nil {
			return nil, c.err
		}
	}
	if len(c.columns) == 0 {
		return nil, syntax.Position{Source: source}.Errorf("the model has no parameters: declare one, as in `param mu`")
	}
	c.checkUsed()
	return c.problem(source.Name)
}

type compiler struct {
	builder
	Options
	names map[string]*node
	order []string // the names that the text has defined
	built map[*syntax.Node]*node

	params       []*node
	columns      []string // of the parameters' elements
	support      []sampler.Interval
	logDensity   *node
	derived      []*node
	derivedNames []string
}

func newCompiler(options Options) *compiler {
	return &compiler{Options: options, names: map[string]*node{}, built: map[*syntax.Node]*node{}, logDensity: number(0)}
}

// checkUsed refuses a parameter on which the density does not depend: it is a slip, or its chain would wander for ever.
func (c *compiler) checkUsed() {
	used := make([]bool, len(c.columns))
	for _, n := range append(newProgram(0, c.logDensity).nodes, &node{args: []*node{c.logDensity}}) {
		for _, arg := range n.args {
			for i := 0; arg.kind == parameter && i < arg.size; i++ {
				used[arg.offset+i] = used[arg.offset+i] || n.kind != gather
			}
			for _, i := range n.index {
				used[arg.offset+i] = used[arg.offset+i] || arg.kind == parameter
			}
		}
	}
	for _, param := range c.params {
		if i := slices.Index(used[param.offset:][:param.size], false); i >= 0 {
			c.fail(param.at.Errorf("the parameter %s is unused: give it a ~ line, or remove it", c.columns[param.offset+i]))
		}
	}
}

func (c *compiler) problem(title string) (*target.Problem, error) {
	if c.err != nil {
		return nil, c.err
	}
	for _, bound := range c.Bounds {
		if n := c.names[bound.Name]; bound.Name != "" && (n == nil || n.kind != parameter) {
			return nil, fmt.Errorf("%w: %w", ErrUnknownBound, suggest.Unknown("variable", bound.Name, c.order))
		}
	}
	main, names, support := newProgram(len(c.columns), c.logDensity), c.columns, c.support
	var derived *program
	if c.derived != nil {
		derived = newProgram(len(names), c.derived...)
	}
	p := &target.Problem{Title: words.Plain(title), Names: slices.Concat(names, c.derivedNames), Support: support}
	p.New = func() sampler.Target {
		t := &compiled{machine: main.machine(), names: names, support: support}
		if derived != nil {
			t.derived = derived.machine()
		}
		return t
	}
	places := normalise(p, main)
	p.Modes = sync.OnceValue(func() []scout.Mode { return sendScouts(main, support, places) })
	return p, nil
}

// compiled is a target for one chain.
type compiled struct {
	*machine
	derived *machine
	names   []string
	support []sampler.Interval
}

func (t *compiled) Support() []sampler.Interval { return t.support }

func (t *compiled) LogDensity(x []float64) float64 {
	t.forward(x, false)
	return t.seed.values[0]
}

func (t *compiled) LogDensityGradient(x, gradient []float64) float64 {
	t.gradient(x, gradient)
	return t.seed.values[0]
}

func (t *compiled) Derive(x, derived []float64) {
	t.derived.forward(x, false)
	for _, values := range t.derived.results {
		derived = derived[copy(derived, values):]
	}
}

const negativeDensity = "the density is negative"

// Explain names the function that was taken outside its domain. Any other NaN is an overflow.
func (t *compiled) Explain(x []float64) error {
	t.forward(x, false)
	s, i := t.firstNaN()
	if s == nil {
		return errors.New("the density is negative or not a number, whatever its variables")
	}
	if s.kind != apply || s.node.function.domain == "" || math.IsNaN(0*s.a.at(i)*s.b.at(i)) {
		return nil
	}
	var where []string
	for i, name := range t.names {
		where = append(where, name+" = "+words.Number(x[i], 4))
	}
	fault, fix := s.node.function.domain, "keep the chain away with --bounds"
	if fault == negativeDensity {
		fix += ", or use --log-density if the formula is a logarithm"
	}
	return s.node.at.Errorf("%s at %s: %s", fault, words.List(where), fix)
}
