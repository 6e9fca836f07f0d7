package model

import (
	"slices"

	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// term is what one line adds to the log density.
type term struct {
	node   *graph.Node
	origin *origin
	// observed is set for a ~ line with data on its left.
	observed bool
	// prior is set for a ~ line with parameters on its left.
	prior *priorLine
}

// statement compiles one statement of a model.
func (c *compiler) statement(s syntax.Statement) {
	switch s.Verb {
	case syntax.Param:
		c.paramStatement(s)
	case syntax.Define:
		c.define(s.Left, c.exprOrText(s.Right))
		c.formulas[s.Left.Text] = s.Right
	case syntax.Sample:
		c.sampleStatement(s)
	case syntax.Add:
		added := c.expr(s.Right)
		c.Position = s.Right.Position
		c.addTerm(c.Sum(added.Node), added.origin)
		c.addLaw(c.lawOfTerm(s.Right))
	case syntax.Report:
		c.reportStatement(s.Left)
	}
}

func (c *compiler) addTerm(node *graph.Node, from *origin) {
	c.terms = append(c.terms, term{node: node, origin: from})
}

// findLikelihood decides which terms are the likelihood: each ~ line with data on its left, and
// each other term that uses data, or the density of a known value.
func (c *compiler) findLikelihood() {
	for _, t := range c.terms {
		usesData := t.origin.isData() || (t.origin != nil && t.origin.hasDensityOfData)
		c.isLikelihood = append(c.isLikelihood, t.observed || (t.prior == nil && usesData))
	}
}

// lengthsOfObservations returns the number of rows in each term of the likelihood that has some.
func (c *compiler) lengthsOfObservations() []int {
	var lengths []int
	for i, t := range c.terms {
		if c.isLikelihood[i] && t.origin != nil && t.origin.rows > 0 {
			lengths = append(lengths, t.origin.rows)
		}
	}
	slices.Sort(lengths)
	return slices.Compact(lengths)
}

// rowsOfLikelihood returns a problem's Rows.
func (c *compiler) rowsOfLikelihood() int {
	isModel := c.requiresUse
	if !isModel || !slices.Contains(c.isLikelihood, true) {
		return 0
	}
	return slices.Max(append(c.lengthsOfObservations(), 1))
}

// logDensity adds up the terms that are in use.
func (c *compiler) logDensity() *graph.Node {
	var parts []*graph.Node
	for i, t := range c.terms {
		if c.options.Prior && c.isLikelihood[i] {
			continue
		}
		parts = append(parts, t.node)
		if t.prior != nil {
			parts = append(parts, c.Negate(c.logMassWithinBounds(i, t.prior)))
		}
	}
	return c.Total(parts...)
}

// reportStatement adds a named value to the draws, unless it is in them already.
func (c *compiler) reportStatement(name *syntax.Node) {
	v := c.expr(name)
	isParameter := slices.ContainsFunc(c.parameters, func(p *parameter) bool {
		return p.name == name.Text
	})
	if isParameter || !c.hasRoomFor(v.Size(), name.Position) {
		return
	}
	elements := c.namesOfValues(name.Text, v)
	if !slices.Contains(c.reportedNames, elements[0]) {
		c.reported = append(c.reported, v.Node)
		c.reportedNames = append(c.reportedNames, elements...)
	}
}

// namesOfValues returns the name of a scalar, or those of the elements of anything larger.
func (c *compiler) namesOfValues(name string, v value) []string {
	if v.Size() == 1 {
		return []string{name}
	}
	v.rowLabels = c.labelsOf(axis{of: v})
	return elementNames(name, v.Shape, v.layout)
}

// hasRoomFor fails if that many more values in each draw would be too many.
func (c *compiler) hasRoomFor(count int, position syntax.Position) bool {
	if len(c.elements)+len(c.reportedNames)+count > target.MaxVariables {
		c.Fail(position.Errorf(
			"the model has more than the limit of %d parameters and reported values",
			target.MaxVariables))
	}
	return c.Err() == nil
}
