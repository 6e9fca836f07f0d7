package model

import (
	"fmt"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// sampleStatement compiles left ~ right, which adds a distribution's log density to the model's.
func (c *compiler) sampleStatement(left, right *syntax.Node) {
	family, paramTrees, err := matchDistribution(right)
	if err != nil {
		c.fail(err)
		return
	}
	x := c.expr(left)
	params := make([]*node, len(paramTrees))
	for i, tree := range paramTrees {
		if tree == nil {
			c.fail(right.Errorf("%s is missing: write %s(%s)",
				family.Params[i], family.Name, strings.Join(family.Params, ", ")))
			return
		}
		params[i] = c.expr(tree)
		subject := "the " + family.Params[i]
		c.require(tree.Position, subject, params[i], mustBeFiniteNumber)
		if family.Positive[i] {
			c.require(tree.Position, subject, params[i], mustBePositive)
		}
	}
	c.position = left.Position
	c.checkLeftSide(x, family, params)
	c.position = right.Position
	c.logDensity = c.add(c.logDensity, c.density(family, x, params))
}

// matchDistribution returns the family that the right side of a ~ names, and the tree for each
// of the family's parameters. The tree of a parameter that is left out is nil.
func matchDistribution(call *syntax.Node) (*dist.Family, []*syntax.Node, error) {
	if call.Kind != syntax.Call {
		return nil, nil, call.Errorf("after ~ comes a distribution, such as normal(0, 1)")
	}
	nameOf := func(family dist.Family) string { return family.Name }
	family, err := suggest.Find("distribution", call.Text, dist.Families, nameOf)
	if err != nil {
		return nil, nil, call.Errorf("%v", err)
	}
	params, err := call.Arguments(family.Params)
	if err != nil {
		return nil, nil, err
	}
	return &family, params, nil
}

// checkLeftSide checks x, the left side of a ~, which is at the current position. Data must lie
// in the distribution's support. A parameter has its own support narrowed to the distribution's.
func (c *compiler) checkLeftSide(x *node, family *dist.Family, params []*node) {
	switch {
	case x.kind == constantNode:
		c.checkData(x, family, params)
	case family.Discrete:
		c.fail(c.position.Errorf(
			"%s is for counts in the data: a parameter is continuous", family.Name))
	case x.kind == parameterNode && family.Name == "uniform":
		c.narrowToUniform(x, params[0], params[1])
	case x.kind == parameterNode:
		c.narrowParam(x, sampler.Interval{Lo: family.Lo, Hi: family.Hi})
	case !x.isIndexedParameter():
		c.fail(c.position.Errorf("the left of ~ must be a parameter or data: " +
			"a function of a parameter needs a Jacobian, so write its term with logp +="))
	}
}

// checkData fails if the data at the current position could not come from a distribution.
func (c *compiler) checkData(data *node, family *dist.Family, params []*node) {
	support := sampler.Interval{Lo: family.Lo, Hi: family.Hi}
	if family.Name == "uniform" {
		if lo := params[0]; lo.isNumber() {
			support.Lo = lo.values[0]
		}
		if hi := params[1]; hi.isNumber() {
			support.Hi = hi.values[0]
		}
	}
	subject := "data for " + family.Name
	c.require(c.position, subject, data, mustBeFinite)
	c.require(c.position, subject, data, mustBeWithin(support))
	if family.Name == "binomial" {
		failures := c.subtract(params[0], data)
		c.require(c.position, "n less the count", failures, mustBeNonNegative)
	}
	if family.Discrete {
		c.require(c.position, subject, data, mustBeWhole)
	}
}

// narrowToUniform narrows each element of a parameter to the ends of its uniform prior,
// as far as those are constant.
func (c *compiler) narrowToUniform(param, lo, hi *node) {
	for i := range param.size {
		ends := sampler.RealLine()
		if lo.kind == constantNode {
			ends.Lo = lo.values[i%lo.size]
		}
		if hi.kind == constantNode {
			ends.Hi = hi.values[i%hi.size]
		}
		c.narrowVariable(param.offset+i, ends)
	}
}

// requirement is a condition on each element of a constant.
type requirement struct {
	wording string // completes "... must be"
	holds   func(float64) bool
}

var (
	mustBeFinite       = requirement{wording: "finite", holds: numeric.IsFinite}
	mustBeFiniteNumber = requirement{wording: "a finite number", holds: numeric.IsFinite}
	mustBePositive     = requirement{wording: "above zero", holds: isPositive}
	mustBeNonNegative  = requirement{wording: "at least 0", holds: isNonNegative}
	mustBeWhole        = requirement{wording: "whole numbers", holds: isWhole}
)

func mustBeWithin(support sampler.Interval) requirement {
	return requirement{wording: fmt.Sprintf("within %v", support), holds: support.Contains}
}

// require fails at the first element of a constant node that does not meet a requirement. The
// error calls the node by the given subject. A node that is not constant always passes.
func (c *compiler) require(position syntax.Position, subject string, n *node, r requirement) {
	for i, value := range n.values {
		if !r.holds(value) {
			c.fail(position.Errorf(
				"%s must be %s, not %g%s", subject, r.wording, value, rowLabel(n, i)))
			return
		}
	}
}

// rowLabel names element i of a vector, for a message. For a scalar it is empty.
func rowLabel(n *node, i int) string {
	if n.size == 1 {
		return ""
	}
	return fmt.Sprintf(" (row %d)", i+1)
}
