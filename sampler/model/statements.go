package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

func (c *compiler) statement(s syntax.Statement) {
	switch s.Verb {
	case syntax.Param:
		c.param(s)
	case syntax.Define:
		c.define(s.Left, c.expr(s.Right))
	case syntax.Sample:
		c.sample(s.Left, s.Right)
	case syntax.Add:
		c.logDensity = c.add(c.logDensity, c.reduce(total, c.expr(s.Right)))
	case syntax.Report:
		value := c.expr(s.Left)
		// A parameter is in the draws already.
		if names := elementNames(s.Left.Text, value.size, value.size > 1); !slices.Contains(c.columns, names[0]) && !slices.Contains(c.derivedNames, names[0]) {
			c.roomFor(s.Left, value.size)
			c.derived, c.derivedNames = append(c.derived, value), append(c.derivedNames, names...)
		}
	}
}

func elementNames(name string, size int, isVector bool) []string {
	if !isVector {
		return []string{name}
	}
	return target.Indexed(name, min(size, target.MaxVariables))
}

func (c *compiler) roomFor(at *syntax.Node, size int) {
	if len(c.columns)+len(c.derivedNames)+size > target.MaxVariables {
		c.fail(at.Errorf("the model has more than the limit of %d parameters and reported values", target.MaxVariables))
	}
}

func (c *compiler) define(name *syntax.Node, value *node) {
	_, isConstant := constants[name.Text]
	switch {
	case name.Text == "logp":
		c.fail(name.Errorf("logp is only added to: write logp += ..."))
	case strings.HasSuffix(name.Text, "__"):
		c.fail(name.Errorf("names that end in __ are kept for the sampler's own columns"))
	case c.names[name.Text] != nil || isConstant:
		c.fail(name.Errorf("%s already has a meaning: choose another name", name.Text))
	}
	c.names[name.Text], c.order = value, append(c.order, name.Text)
}

func (c *compiler) param(s syntax.Statement) {
	size, support := 1.0, sampler.RealLine()
	if s.Size != nil {
		if size = c.fixedNumber(s.Size, "a length"); size < 1 || size != math.Trunc(size) {
			c.fail(s.Size.Errorf("a length must be a whole number from 1 up, not %g", size))
		}
	}
	if s.Lo != nil {
		support.Lo = c.bound(s.Lo)
	}
	if s.Hi != nil {
		support.Hi = c.bound(s.Hi)
	}
	if c.roomFor(s.Left, int(min(size, target.MaxVariables+1))); c.err == nil {
		c.declare(s.Left, elementNames(s.Left.Text, int(size), s.Size != nil), support)
	}
}

func (c *compiler) bound(n *syntax.Node) float64 {
	if c.expr(n).kind != constant {
		c.fail(n.Errorf("a bound cannot depend on a parameter: to order two, declare a gap > 0 and write upper = lower + gap"))
	}
	return c.fixedNumber(n, "a bound")
}

// declare adds a parameter whose elements have the given names.
func (c *compiler) declare(name *syntax.Node, elements []string, support sampler.Interval) {
	n := &node{kind: parameter, size: len(elements), offset: len(c.columns), at: name.Position}
	c.columns, c.params = append(c.columns, elements...), append(c.params, n)
	c.support = append(c.support, slices.Repeat([]sampler.Interval{sampler.RealLine()}, n.size)...)
	for _, bound := range c.Bounds {
		if bound.Name == "" || bound.Name == name.Text {
			support = support.Intersect(bound.Interval)
		}
	}
	c.at = name.Position
	c.narrow(n, support)
	n.nonNegative = support.Lo >= 0
	c.define(name, n)
}

// narrow bounds a parameter's elements: all alike, or each by its own interval.
func (c *compiler) narrow(param *node, to ...sampler.Interval) {
	for k := range param.size {
		i := param.offset + k
		if c.support[i] = c.support[i].Intersect(to[k%len(to)]); !(c.support[i].Width() > 0) {
			c.fail(c.at.Errorf("the bounds of %s leave it no room", c.columns[i]))
		}
	}
}

// uniformEnds gives the support of each of so many uniform variables, as far as it is known in advance.
func uniformEnds(size int, lo, hi *node) []sampler.Interval {
	ends := slices.Repeat([]sampler.Interval{sampler.RealLine()}, size)
	for i := range ends {
		if lo.kind == constant {
			ends[i].Lo = lo.data[i%lo.size]
		}
		if hi.kind == constant {
			ends[i].Hi = hi.data[i%hi.size]
		}
	}
	return ends
}

func (c *compiler) sample(left, right *syntax.Node) {
	if right.Kind != syntax.Call {
		c.fail(right.Errorf("after ~ comes a distribution, such as normal(0, 1)"))
		return
	}
	family, err := suggest.Find("distribution", right.Text, dist.Families, func(f dist.Family) string { return f.Name })
	if err != nil {
		c.fail(right.Errorf("%v", err))
		return
	}
	given, err := right.Arguments(family.Params)
	if err != nil {
		c.fail(err)
		return
	}
	x := c.expr(left)
	args := []*node{x}
	for i, arg := range given {
		if arg == nil {
			c.fail(right.Errorf("%s is missing: write %s(%s)", family.Params[i], family.Name, strings.Join(family.Params, ", ")))
			return
		}
		value := c.expr(arg)
		c.check(arg, value, "the "+family.Params[i], "a finite number", func(v float64) bool { return !math.IsNaN(v - v) })
		if family.Positive[i] {
			c.check(arg, value, "the "+family.Params[i], "above zero", func(v float64) bool { return v > 0 })
		}
		args = append(args, value)
	}
	c.at = left.Position
	c.checkLeft(left, &family, args)
	c.at = right.Position
	c.logDensity = c.add(c.logDensity, c.make(&node{kind: density, size: 1, family: &family, args: args}))
}

// checkLeft holds data to a distribution's support, and bounds a parameter by it.
func (c *compiler) checkLeft(left *syntax.Node, family *dist.Family, args []*node) {
	x, support := args[0], sampler.Interval{Lo: family.Lo, Hi: family.Hi}
	if family.Name == "uniform" && args[1].isNumber() {
		support.Lo = args[1].data[0]
	}
	if family.Name == "uniform" && args[2].isNumber() {
		support.Hi = args[2].data[0]
	}
	switch {
	case x.kind == constant:
		what := "data for " + family.Name
		c.check(left, x, what, "finite", func(v float64) bool { return !math.IsNaN(v - v) })
		c.check(left, x, what, fmt.Sprintf("within %v", support), support.Contains)
		if family.Name == "binomial" {
			c.check(left, c.subtract(args[1], x), "n less the count", "at least 0", func(v float64) bool { return v >= 0 })
		}
		if family.Discrete {
			c.check(left, x, what, "whole numbers", func(v float64) bool { return v == math.Trunc(v) })
		}
	case family.Discrete:
		c.fail(left.Errorf("%s is for counts in the data: a parameter is continuous", family.Name))
	case x.kind == parameter && family.Name == "uniform":
		c.narrow(x, uniformEnds(x.size, args[1], args[2])...)
	case x.kind == parameter:
		c.narrow(x, support)
	case x.kind != gather || x.args[0].kind != parameter:
		c.fail(left.Errorf("the left of ~ must be a parameter or data: a function of a parameter needs a Jacobian, so write its term with logp +="))
	}
}

// check tests each element of a value that is known in advance.
func (c *compiler) check(at *syntax.Node, value *node, what, must string, holds func(float64) bool) {
	if i := slices.IndexFunc(value.data, func(v float64) bool { return !holds(v) }); i >= 0 {
		c.fail(at.Errorf("%s must be %s, not %g%s", what, must, value.data[i], inRow(value, i)))
	}
}

func inRow(value *node, i int) string {
	if value.size == 1 {
		return ""
	}
	return fmt.Sprintf(" (row %d)", i+1)
}
