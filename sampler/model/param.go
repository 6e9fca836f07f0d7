package model

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// paramStatement declares a parameter. The first pass adds it to the schema, and later ones make
// its value from their own inputs.
func (c *compiler) paramStatement(s syntax.Statement) {
	if c.kind == schemaPass {
		c.addToSchema(s)
	}
	if c.Err() != nil {
		return
	}
	p := c.parameters[len(c.declared)]
	c.Position = p.position
	var n *graph.Node
	switch c.kind {
	case schemaPass:
		n = c.Input(p.firstElement, p.shape, -infinity, infinity)
	case variablesPass:
		var inside *graph.Node
		n, inside = p.transform().fromVariables(c.Builder, p)
		c.inside = c.Multiply(c.inside, inside)
	case coordinatesPass:
		var logJacobian *graph.Node
		n, logJacobian = p.transform().fromCoordinates(c.Builder, p)
		c.logJacobian = c.Total(c.logJacobian, logJacobian)
	}
	c.declared = append(c.declared, n)
	c.elementsOf[n] = countFrom(p.firstElement, p.firstElement+p.shape.Size())
	c.define(s.Left, value{Node: n, layout: p.layout})
}

func (c *compiler) addToSchema(s syntax.Statement) {
	p := &parameter{
		name:         s.Left.Text,
		position:     s.Left.Position,
		shape:        graph.VectorOf(1),
		isIndexed:    s.Sizes != nil,
		constraint:   s.Constraint,
		firstElement: len(c.elements),
	}
	if len(s.Sizes) > 0 {
		p.shape.Rows, p.rowLabels = c.paramSize(s.Sizes[0])
	}
	if len(s.Sizes) > 1 {
		p.shape.Columns, p.columnLabels = c.paramSize(s.Sizes[1])
	}
	if !c.hasRoomFor(p.shape.Size(), p.position) {
		return
	}
	if s.Lo != nil {
		c.addLimit(p, s.Lo, func(lo float64) sampler.Interval {
			return sampler.Interval{Lo: lo, Hi: infinity}
		})
	}
	if s.Hi != nil {
		c.addLimit(p, s.Hi, func(hi float64) sampler.Interval {
			return sampler.Interval{Lo: -infinity, Hi: hi}
		})
	}
	for _, bound := range c.options.Bounds {
		if bound.Name == "" || bound.Name == p.name {
			ofAny := func(int) sampler.Interval { return bound.Interval }
			p.limits = append(p.limits, limit{of: ofAny})
		}
	}
	c.checkConstraint(p)
	c.parameters = append(c.parameters, p)
	whole := element{support: sampler.RealLine(), cut: sampler.RealLine(), priorTerm: noPrior}
	c.elements = append(c.elements, slices.Repeat([]element{whole}, p.shape.Size())...)
}

// paramSize returns a declared length, and the labels that it gives to the elements, if any.
func (c *compiler) paramSize(tree *syntax.Node) (size int, labels *levels) {
	defer c.whileCounting()()
	if tree.Kind == syntax.Call && tree.Text == "levels" {
		labels, size, _ = c.levelsIn(tree)
		return size, labels
	}
	length := c.constantNumber(tree, "a length")
	if length < 1 || !numeric.IsWhole(length) {
		c.Fail(tree.Errorf("a length must be a whole number from 1 up, not %g", length))
		return 1, nil
	}
	if tree.Kind == syntax.Number && slices.Contains(c.cutLengths, int(length)) {
		return c.options.Rows, nil // it has an element for each row
	}
	// A huge size might not fit in an int. One that is just over the limit is refused as well.
	return int(min(length, target.MaxVariables+1)), nil
}

// addLimit adds a bound, which is one number or has one for each element.
func (c *compiler) addLimit(
	p *parameter, tree *syntax.Node, allows func(end float64) sampler.Interval,
) {
	bound := c.expr(tree)
	ends := bound.Values()
	fitsElements := bound.Shape == p.shape && p.constraint == "" && bound.rowLabels == p.rowLabels
	switch {
	case !bound.IsConstant():
		c.Fail(tree.Errorf("a bound cannot depend on a parameter: to order two, " +
			"declare them as in param c[2] ordered, or declare a gap > 0 and add it"))
	case slices.ContainsFunc(ends, math.IsNaN) || (bound.Size() > 1 && !fitsElements):
		c.Fail(tree.Errorf(
			"a bound must be one number, or have one for each element of a plain vector"))
	default:
		of := func(element int) sampler.Interval { return allows(ends[element%len(ends)]) }
		p.limits = append(p.limits, limit{of: of, origin: bound.origin})
	}
}

func (c *compiler) checkConstraint(p *parameter) {
	cutsSimplex := func(l limit) bool { return l.of(0).Intersect(unitInterval) != unitInterval }
	switch {
	case p.constraint == "":
	case !p.isIndexed || p.shape.IsMatrix():
		c.Fail(p.position.Errorf("only a vector can be %s, as in param %s[3] %[1]s",
			p.constraint, p.name))
	case p.constraint == syntax.Simplex && p.shape.Size() < 2:
		c.Fail(p.position.Errorf("a simplex needs at least two elements"))
	case p.constraint == syntax.Simplex && slices.ContainsFunc(p.limits, cutsSimplex):
		c.Fail(p.position.Errorf("a simplex can have no bounds but 0 and 1"))
	}
}
