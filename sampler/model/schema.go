package model

import (
	"slices"

	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// schema is what the first pass learns of a model's parameters.
//
// A parameter is what the text declares: a number, a vector or a matrix of elements. Each element
// that is free to vary is one variable of the target. The last element of a simplex is not, since
// the others decide it.
type schema struct {
	parameters []*parameter
	elements   []element // of all the parameters, in order

	variables  []string // their names, such as z[3]
	support    []sampler.Interval
	dependents []string // the names of the elements that are not variables

	isLikelihood []bool // for each term of the log density
}

// parameter is the schema of one parameter.
type parameter struct {
	name      string
	position  syntax.Position
	shape     graph.Shape
	isIndexed bool // it was declared with a size, even if that is 1
	layout
	constraint syntax.Constraint
	limits     []limit

	firstElement  int
	firstVariable int
	support       []sampler.Interval // of each variable
}

// limit is one declared bound of a parameter.
type limit struct {
	of     func(element int) sampler.Interval
	origin *origin
}

// element is what is known of one element of a parameter.
type element struct {
	// support is where both its bounds and its distributions allow it to be.
	support sampler.Interval
	// cut is the part of its prior that its bounds leave, and that is renormalised.
	cut sampler.Interval
	// priorTerm is the term that is its prior, or noPrior. A later ~ line on it is only a factor.
	priorTerm int
}

const noPrior = -1

func (p *parameter) transform() transform { return transforms[p.constraint] }

// freeSize returns the number of variables that the parameter has.
func (p *parameter) freeSize() int { return p.transform().freeSize(p.shape.Size()) }

// hasJointVariables reports whether the parameter has variables that limit one another.
func (p *parameter) hasJointVariables() bool { return p.constraint != "" && p.freeSize() > 1 }

// variablesIn returns the parameter's part of a point, or of its coordinates.
func (p *parameter) variablesIn(point []float64) []float64 {
	return point[p.firstVariable:][:len(p.support)]
}

func (p *parameter) elementNames() []string {
	if !p.isIndexed {
		return []string{p.name}
	}
	return elementNames(p.name, p.shape, p.layout)
}

func (s *schema) elementsIn(p *parameter) []element {
	return s.elements[p.firstElement:][:p.shape.Size()]
}

// settleSchema ends the first pass. It applies the bounds, and lays out the variables.
func (c *compiler) settleSchema() {
	for k, p := range c.parameters {
		declared := value{Node: c.declared[k], layout: p.layout}
		p.rowLabels = c.labelsOf(axis{of: declared})
		p.columnLabels = c.labelsOf(axis{of: declared, isColumns: true})
		c.applyLimits(p)
	}
	// The simplexes go last, so that the last element of one can follow its others in the draws.
	inOrder := slices.Clone(c.parameters)
	slices.SortStableFunc(inOrder, func(a, b *parameter) int {
		return (a.shape.Size() - a.freeSize()) - (b.shape.Size() - b.freeSize())
	})
	for _, p := range inOrder {
		p.firstVariable = len(c.variables)
		c.variables = append(c.variables, p.elementNames()[:p.freeSize()]...)
		c.support = append(c.support, p.support...)
	}
	for _, p := range slices.Backward(c.parameters) {
		c.dependents = append(c.dependents, p.elementNames()[p.freeSize():]...)
	}
}

// dependentElements returns the value of each of the schema's dependents.
func (c *compiler) dependentElements() []*graph.Node {
	var nodes []*graph.Node
	for k, p := range slices.Backward(c.parameters) {
		if p.freeSize() < p.shape.Size() {
			nodes = append(nodes, c.Slice(c.declared[k], p.freeSize(), p.shape.Size()))
		}
	}
	return nodes
}

// applyLimits narrows each element of a parameter to its bounds.
//
// A bound that is made from data is part of the likelihood, so it cuts no prior. When the
// likelihood is left out, one made from the observations goes with it, and any other is an
// ordinary bound.
func (c *compiler) applyLimits(p *parameter) {
	elements := c.elementsIn(p)
	for _, l := range p.limits {
		if c.options.Prior && l.origin.usesObservations() {
			continue
		}
		for i := range elements {
			e := &elements[i]
			e.support = e.support.Intersect(l.of(i))
			if c.options.Prior || !l.origin.isData() {
				e.cut = e.cut.Intersect(l.of(i))
			}
		}
	}
	var supports []sampler.Interval
	for i, e := range elements {
		supports = append(supports, e.support)
		if hasRoom := e.support.Width() > 0; !hasRoom {
			c.Fail(p.position.Errorf("the bounds of %s leave it no room", p.elementNames()[i]))
			break
		}
	}
	if c.Err() == nil {
		p.support = p.transform().support(supports)
	}
}
