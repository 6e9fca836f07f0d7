package model

import (
	"fmt"
	"slices"
	"sync"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/scout"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// compiler turns syntax trees into a graph, and then the graph into a problem.
//
// A parameter is what the text declares, and may be a vector. Each of its elements is one
// variable of the target.
type compiler struct {
	builder
	options       Options
	constantsOnly bool // the text can neither declare names nor use data

	scope   map[string]*node       // the value of each name, including columns of data in use
	defined []string               // the names that the text has defined, in order
	built   map[*syntax.Node]*node // the trees compiled so far, so that none is compiled twice

	params     []*node
	variables  []string           // the name of each variable, such as z[3]
	support    []sampler.Interval // of each variable
	logDensity *node

	reported      []*node  // the derived values that go into the draws
	reportedNames []string // the name of each of their elements
}

func newCompiler(options Options) *compiler {
	options.Hints = options.Hints.withDefaults()
	return &compiler{
		options:    options,
		scope:      map[string]*node{},
		built:      map[*syntax.Node]*node{},
		logDensity: number(0),
	}
}

// checkAllUsed refuses a variable on which the density does not depend.
// It is probably a mistake, and its chain would wander for ever.
func (c *compiler) checkAllUsed() {
	used := c.usedVariables()
	for _, param := range c.params {
		for v := param.offset; v < param.offset+param.size; v++ {
			if !used[v] {
				c.fail(param.position.Errorf(
					"the parameter %s is unused: give it a ~ line, or remove it", c.variables[v]))
				return
			}
		}
	}
}

// usedVariables reports for each variable whether the log density depends on it.
func (c *compiler) usedVariables() []bool {
	used := make([]bool, len(c.variables))
	markIfParameter := func(n *node) {
		if n.kind != parameterNode {
			return
		}
		for i := range n.size {
			used[n.offset+i] = true
		}
	}
	markIfParameter(c.logDensity)
	for _, n := range newProgram(len(c.variables), c.logDensity).nodes {
		if n.isIndexedParameter() {
			// Only the elements that are picked out count.
			for _, i := range n.indices {
				used[n.args[0].offset+i] = true
			}
			continue
		}
		for _, arg := range n.args {
			markIfParameter(arg)
		}
	}
	return used
}

// checkBoundNames returns an error if one of the options' bounds names no parameter.
func (c *compiler) checkBoundNames() error {
	for _, bound := range c.options.Bounds {
		if bound.Name == "" {
			continue
		}
		if n := c.scope[bound.Name]; n == nil || n.kind != parameterNode {
			unknown := suggest.Unknown("variable", bound.Name, c.defined)
			return fmt.Errorf("%w: %w", ErrUnknownBound, unknown)
		}
	}
	return nil
}

// problem ends the compilation. It returns the problem, or else the first mistake.
func (c *compiler) problem(title string) (*target.Problem, error) {
	if c.err != nil {
		return nil, c.err
	}
	if err := c.checkBoundNames(); err != nil {
		return nil, err
	}
	m := &compiledModel{
		logDensity: newProgram(len(c.variables), c.logDensity),
		variables:  c.variables,
		support:    c.support,
		hints:      c.options.Hints,
	}
	if c.reported != nil {
		m.reported = newProgram(len(c.variables), c.reported...)
	}
	p := &target.Problem{
		Title:   words.Plain(title),
		Names:   slices.Concat(c.variables, c.reportedNames),
		Support: c.support,
		New:     func() sampler.Target { return m.newTarget() },
	}
	places := findTruth(p, m.logDensity)
	p.Modes = sync.OnceValue(func() []scout.Mode { return m.findModes(places) })
	return p, nil
}
