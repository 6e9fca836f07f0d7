package model

import (
	"slices"

	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// law is the distribution that one term of the likelihood gives to some data, as it was written.
// It is one family, or a mixture of two laws.
type law struct {
	x *syntax.Node // the data

	family *dist.Family
	call   *syntax.Node // has the family's parameters as its arguments
	// isExact, unless it is nil, is zero in the rows whose true values are above x.
	isExact *syntax.Node

	weight        *syntax.Node // the chance of the first part of a mixture
	first, second *law
}

func (c *compiler) addLaw(l *law) {
	if l != nil {
		c.laws = append(c.laws, l)
	}
}

// lawOfFamily returns nil unless x is data, with one number to a row.
func (c *compiler) lawOfFamily(family *dist.Family, x, call *syntax.Node) *law {
	if !c.isConstant(x) || family.Variate.Vector {
		return nil
	}
	return &law{x: x, family: family, call: call}
}

// isConstant reports whether a tree that has been compiled depends on no parameter.
func (c *compiler) isConstant(tree *syntax.Node) bool {
	_, isKnown := c.constants[tree]
	return isKnown
}

// lawOfTerm reads the right side of logp +=, which has been compiled. It returns nil unless that
// is plainly the whole log density of some data.
func (c *compiler) lawOfTerm(tree *syntax.Node) *law {
	if c.Err() != nil {
		return nil
	}
	tree = c.formulaOf(tree)
	if isCall(tree, "sum") {
		tree = c.formulaOf(tree.Args[0])
	}
	if isCall(tree, "if") {
		return c.censoredLaw(tree.Args[0], tree.Args[1], tree.Args[2])
	}
	if isOperator(tree, "+") {
		return c.weightedCensoredLaw(tree.Args[0], tree.Args[1])
	}
	const mostNested = 6 // with names, the parts of a mixture could double at each level
	return c.lawOfDensity(tree, mostNested)
}

// lawOfDensity reads an _lpdf, or a log_mix of them that is nested at most so deep.
func (c *compiler) lawOfDensity(tree *syntax.Node, depth int) *law {
	tree = c.formulaOf(tree)
	if !isCall(tree, "log_mix") || depth == 0 {
		return c.lawOfMeasure(tree, graph.LogDensity)
	}
	first := c.lawOfDensity(tree.Args[1], depth-1)
	second := c.lawOfDensity(tree.Args[2], depth-1)
	if first == nil || second == nil || spell(first.x) != spell(second.x) {
		return nil
	}
	if first.firstFamily().Discrete != second.firstFamily().Discrete {
		return nil // a chance and a density do not add up to a distribution
	}
	return &law{x: first.x, weight: tree.Args[0], first: first, second: second}
}

// lawOfMeasure reads a call such as normal_lpdf(y, mu, sigma).
func (c *compiler) lawOfMeasure(tree *syntax.Node, wanted graph.Measure) *law {
	tree = c.formulaOf(tree)
	if tree.Kind != syntax.Call {
		return nil
	}
	family, measure := findDensityFunction(tree.Text)
	if family == nil || measure != wanted {
		return nil
	}
	return c.lawOfFamily(family, tree.Args[0], withoutVariate(tree, family))
}

// censoredLaw reads if(condition, an _lpdf, the same _lccdf), with the two in either order.
func (c *compiler) censoredLaw(condition, then, otherwise *syntax.Node) *law {
	if !c.isConstant(condition) {
		return nil
	}
	if c.lawOfMeasure(then, graph.LogSurvival) != nil {
		then, otherwise = otherwise, then
		zero := &syntax.Node{Position: condition.Position, Kind: syntax.Number}
		condition = &syntax.Node{
			Position: condition.Position,
			Kind:     syntax.Binary,
			Text:     "==",
			Args:     []*syntax.Node{condition, zero},
		}
	}
	exact := c.lawOfMeasure(then, graph.LogDensity)
	beyond := c.lawOfMeasure(otherwise, graph.LogSurvival)
	if exact == nil || beyond == nil || exact.family.Discrete {
		return nil
	}
	if spell(exact.x) != spell(beyond.x) || spell(exact.call) != spell(beyond.call) {
		return nil
	}
	exact.isExact = condition
	return exact
}

// weightedCensoredLaw reads d * an _lpdf + (1 - d) * the same _lccdf, in any order.
func (c *compiler) weightedCensoredLaw(first, second *syntax.Node) *law {
	weight, then := c.splitWeight(first)
	otherWeight, otherwise := c.splitWeight(second)
	if weight == nil || otherWeight == nil {
		return nil
	}
	weights, others := c.expr(weight).Values(), c.expr(otherWeight).Values()
	areOpposite := func(a, b float64) bool { return a == 1 && b == 0 || a == 0 && b == 1 }
	if !slices.EqualFunc(weights, others, areOpposite) {
		return nil
	}
	return c.censoredLaw(weight, then, otherwise)
}

// splitWeight takes apart a product of data and something else. Otherwise it returns nil.
func (c *compiler) splitWeight(tree *syntax.Node) (weight, weighted *syntax.Node) {
	tree = c.formulaOf(tree)
	switch {
	case !isOperator(tree, "*"):
	case c.isConstant(tree.Args[0]):
		return tree.Args[0], tree.Args[1]
	case c.isConstant(tree.Args[1]):
		return tree.Args[1], tree.Args[0]
	}
	return nil, nil
}

// formulaOf returns what a name was defined as. Any other tree is returned as it is.
func (c *compiler) formulaOf(tree *syntax.Node) *syntax.Node {
	for tree.Kind == syntax.Name && c.formulas[tree.Text] != nil {
		tree = c.formulas[tree.Text]
	}
	return tree
}

func isCall(tree *syntax.Node, name string) bool {
	return tree.Kind == syntax.Call && tree.Text == name
}

func isOperator(tree *syntax.Node, operator string) bool {
	return tree.Kind == syntax.Binary && tree.Text == operator
}

func (l *law) firstFamily() *dist.Family { return l.parts()[0].family }

// parts lists the laws of one family that make up a law.
func (l *law) parts() []*law {
	if l.family != nil {
		return []*law{l}
	}
	return slices.Concat(l.first.parts(), l.second.parts())
}
