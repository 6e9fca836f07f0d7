package model

import (
	"slices"
	"strings"

	"mixwell/sampler"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// statement compiles one statement of a model.
func (c *compiler) statement(s syntax.Statement) {
	switch s.Verb {
	case syntax.Param:
		c.paramStatement(s)
	case syntax.Define:
		c.define(s.Left, c.expr(s.Right))
	case syntax.Sample:
		c.sampleStatement(s.Left, s.Right)
	case syntax.Add:
		term := c.sum(c.expr(s.Right))
		c.logDensity = c.add(c.logDensity, term)
	case syntax.Report:
		c.reportStatement(s.Left)
	}
}

// define gives a name its value.
func (c *compiler) define(name *syntax.Node, value *node) {
	switch {
	case name.Text == "logp":
		c.fail(name.Errorf("logp is only added to: write logp += ..."))
	case strings.HasSuffix(name.Text, "__"):
		c.fail(name.Errorf("names that end in __ are kept for the sampler's own columns"))
	case c.hasMeaning(name.Text):
		c.fail(name.Errorf("%s already has a meaning: choose another name", name.Text))
	}
	c.scope[name.Text] = value
	c.defined = append(c.defined, name.Text)
}

// reportStatement adds a named value to the draws, unless it is in them already.
func (c *compiler) reportStatement(name *syntax.Node) {
	value := c.expr(name)
	elements := []string{name.Text}
	if value.size > 1 {
		// A longer vector is refused below, so it needs no more names than this.
		elements = target.Indexed(name.Text, min(value.size, target.MaxVariables))
	}
	if slices.Contains(c.variables, elements[0]) || slices.Contains(c.reportedNames, elements[0]) {
		return
	}
	c.checkRoomFor(value.size, name.Position)
	c.reported = append(c.reported, value)
	c.reportedNames = append(c.reportedNames, elements...)
}

// checkRoomFor fails if that many more values in each draw would be too many.
func (c *compiler) checkRoomFor(count int, position syntax.Position) {
	if len(c.variables)+len(c.reportedNames)+count > target.MaxVariables {
		c.fail(position.Errorf(
			"the model has more than the limit of %d parameters and reported values",
			target.MaxVariables))
	}
}

func (c *compiler) paramStatement(s syntax.Statement) {
	size := 1
	if s.Size != nil {
		size = c.paramSize(s.Size)
	}
	support := sampler.RealLine()
	if s.Lo != nil {
		support.Lo = c.paramBound(s.Lo)
	}
	if s.Hi != nil {
		support.Hi = c.paramBound(s.Hi)
	}
	c.checkRoomFor(size, s.Left.Position)
	if c.err != nil {
		return
	}
	elements := []string{s.Left.Text}
	if s.Size != nil {
		elements = target.Indexed(s.Left.Text, size)
	}
	c.declare(s.Left, elements, support)
}

func (c *compiler) paramSize(tree *syntax.Node) int {
	size := c.constantNumber(tree, "a length")
	if size < 1 || !isWhole(size) {
		c.fail(tree.Errorf("a length must be a whole number from 1 up, not %g", size))
		return placeholder
	}
	// A huge size might not fit in an int. One that is just over the limit is refused as well.
	return int(min(size, target.MaxVariables+1))
}

func (c *compiler) paramBound(tree *syntax.Node) float64 {
	if c.expr(tree).kind != constantNode {
		c.fail(tree.Errorf("a bound cannot depend on a parameter: " +
			"to order two, declare a gap > 0 and write upper = lower + gap"))
	}
	return c.constantNumber(tree, "a bound")
}

// declareFreeNames makes a parameter of each name in a formula that has no other meaning.
func (c *compiler) declareFreeNames(formula *syntax.Node) {
	formula.Walk(func(tree *syntax.Node) {
		if isPowerOfE(tree) {
			c.fail(tree.Args[0].Errorf(
				"e would be a variable here: for the exponential, write exp(...)"))
		}
		if tree.Kind == syntax.Name && !c.hasMeaning(tree.Text) && !c.isColumn(tree.Text) {
			c.checkRoomFor(1, tree.Position)
			c.declareScalar(tree.Text, tree.Position)
		}
	})
	if len(c.variables) > 0 {
		return
	}
	// A constant formula is a flat density of one variable. A lone bound may give it its name.
	name := "x"
	if bounds := c.options.Bounds; len(bounds) == 1 && bounds[0].Name != "" {
		name = bounds[0].Name
	}
	c.declareScalar(name, formula.Position)
}

// isPowerOfE reports whether a tree has the form e^x.
func isPowerOfE(tree *syntax.Node) bool {
	if !isOperator(tree, "^") {
		return false
	}
	base := tree.Args[0]
	return base.Kind == syntax.Name && base.Text == "e"
}

// declareScalar adds a parameter of one element, which only the options can bound.
func (c *compiler) declareScalar(name string, position syntax.Position) {
	tree := &syntax.Node{Position: position, Kind: syntax.Name, Text: name}
	c.declare(tree, []string{name}, sampler.RealLine())
}

// declare adds a parameter whose elements have the given names.
// The bounds in the options narrow its support further.
func (c *compiler) declare(name *syntax.Node, elements []string, support sampler.Interval) {
	for _, bound := range c.options.Bounds {
		if bound.Name == "" || bound.Name == name.Text {
			support = support.Intersect(bound.Interval)
		}
	}
	param := &node{
		kind:        parameterNode,
		size:        len(elements),
		offset:      len(c.variables),
		position:    name.Position,
		nonNegative: support.Lo >= 0,
	}
	c.params = append(c.params, param)
	for _, element := range elements {
		c.variables = append(c.variables, element)
		c.support = append(c.support, sampler.RealLine())
	}
	c.position = name.Position
	c.narrowParam(param, support)
	c.define(name, param)
}

// narrowParam narrows the support of every element of a parameter to lie within an interval.
func (c *compiler) narrowParam(param *node, within sampler.Interval) {
	for i := range param.size {
		c.narrowVariable(param.offset+i, within)
	}
}

// narrowVariable narrows the support of one variable to lie within an interval.
func (c *compiler) narrowVariable(v int, within sampler.Interval) {
	c.support[v] = c.support[v].Intersect(within)
	if !isPositive(c.support[v].Width()) {
		c.fail(c.position.Errorf("the bounds of %s leave it no room", c.variables[v]))
	}
}
