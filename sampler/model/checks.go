package model

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// This file checks the constants that a distribution is given.

// requirement is a condition on each element of a constant.
type requirement struct {
	wording string // completes "... must be"
	holds   func(x float64) bool
}

var (
	mustBeFinite = requirement{wording: "a finite number", holds: numeric.IsFinite}
	mustBeWhole  = requirement{wording: "whole numbers", holds: numeric.IsWhole}

	domainRequirements = map[dist.Domain]requirement{
		dist.Positive:    {wording: "above zero", holds: func(x float64) bool { return x > 0 }},
		dist.NonNegative: {wording: "at least 0", holds: func(x float64) bool { return x >= 0 }},
		dist.Probability: {wording: "from 0 to 1", holds: unitInterval.Contains},
	}
)

// require fails at the first element of a constant that does not meet a requirement. The error
// calls it by the given subject. A value that is not constant always passes.
func (c *compiler) require(position syntax.Position, subject string, v value, r requirement) {
	if c.kind != schemaPass {
		return
	}
	for i, x := range v.Values() {
		if r.holds(x) {
			continue
		}
		if !numeric.IsFinite(x) {
			if fault := v.Fault(i); fault.Position != position && fault.Position.Source != nil {
				c.Fail(constantFault(fault))
			}
		}
		c.Fail(position.Errorf("%s must be %s, not %g%s", subject, r.wording, x, whichCell(v, i)))
		return
	}
}

// whichCell names an element of a vector or a matrix, for a message.
func whichCell(v value, i int) string {
	if v.IsMatrix() {
		return fmt.Sprintf(" (row %d, column %d)", i%v.Rows+1, i/v.Rows+1)
	}
	return whichRow(v.Size(), i)
}

func (c *compiler) checkParameter(position syntax.Position, about dist.Argument, param value) {
	subject := "the " + about.Name
	c.require(position, subject, param, mustBeFinite)
	if r, ok := domainRequirements[about.Domain]; ok {
		c.require(position, subject, param, r)
	}
	if about.Domain != dist.Increasing {
		return
	}
	// The elements of one vector are a column apart in a matrix, and otherwise adjacent.
	stride := 1
	if param.IsMatrix() {
		stride = param.Rows
	}
	values := param.Values()
	for i := stride; i < len(values); i++ {
		if values[i] <= values[i-stride] {
			c.Fail(position.Errorf("%s must increase, but %g comes after %g",
				subject, values[i], values[i-stride]))
		}
	}
	for _, p := range c.parameters {
		elements := c.elementsOf[param.Node]
		isWholeParameter := len(elements) == p.shape.Size() && elements[0] == p.firstElement
		if isWholeParameter && p.shape.Rows > 1 && !p.shape.IsMatrix() && p.constraint == "" {
			c.Fail(position.Errorf("%s must increase: declare them as in param %s[%d] ordered",
				subject, p.name, p.shape.Rows))
		}
	}
}

// checkVariate fails if a constant x is not a number that the family could be asked about.
func (c *compiler) checkVariate(d *distribution) {
	subject := "data for " + d.family.Name
	isNumber := func(x float64) bool { return !math.IsNaN(x) }
	c.require(d.positions[0], subject, d.x(), requirement{wording: "numbers", holds: isNumber})
	if d.family.Discrete {
		c.require(d.positions[0], subject, d.x(), mustBeWhole)
	}
}

// checkData fails if the data on the left of a ~ could not come from the distribution.
func (c *compiler) checkData(d *distribution) {
	if c.kind != schemaPass || c.Err() != nil {
		return
	}
	data := d.x()
	subject := "data for " + d.family.Name
	c.require(d.positions[0], subject, data, mustBeFinite)
	terms := data.Size()
	for k, arg := range d.args[1:] {
		if arg.IsConstant() && !d.family.Params[k].Vector {
			terms = max(terms, arg.Size())
		}
	}
	for i := range terms {
		x := data.Values()[i%data.Size()]
		if support := d.supportOf(i); !support.Contains(x) {
			c.Fail(d.positions[0].Errorf("%s must be from %g to %g, not %g%s",
				subject, support.Lo, support.Hi, x, whichCell(data, i)))
			return
		}
	}
	c.checkVariate(d)
	const rounding = 5e-4
	total := floats.Sum(data.Values())
	if d.family.Variate.Vector && math.Abs(total-1) >= rounding {
		c.Fail(d.positions[0].Errorf("%s must add up to 1, not %g", subject, total))
	}
}
