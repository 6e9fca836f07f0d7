package model

import (
	"fmt"
	"slices"

	"mixwell/internal/suggest"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// firstPass finds most mistakes and fills in the schema.
func (shared *compilation) firstPass(compileText func(*compiler)) *compiler {
	c := shared.newPass(schemaPass)
	compileText(c)
	for _, check := range []func(){
		c.checkBoundNames, c.checkBindings, c.findLikelihood, c.checkAllUsed, c.settleSchema,
		c.checkAllHavePriors, c.remarkOnCensoring,
	} {
		if c.Err() == nil {
			check()
		}
	}
	return c
}

// checkAllUsed refuses an element of a parameter on which the density does not depend.
// It is probably a mistake, and its chain would wander for ever.
func (c *compiler) checkAllUsed() {
	var nodes []*graph.Node
	for _, t := range c.terms {
		nodes = append(nodes, t.node)
	}
	program := graph.NewProgram(len(c.elements), nodes...)
	if position, found := program.FirstDraw(); found {
		c.Fail(position.Errorf("replicated data are random: they can only be reported"))
	}
	if !c.requiresUse {
		return
	}
	used := program.UsedInputs()
	for _, p := range c.parameters {
		ofParameter := used[p.firstElement:][:p.shape.Size()]
		i := slices.Index(ofParameter, false)
		// The elements of a simplex depend on one another, and it has a proper prior anyway.
		isUsedSimplex := p.constraint == syntax.Simplex && slices.Contains(ofParameter, true)
		if i < 0 || isUsedSimplex {
			continue
		}
		where := ""
		if len(c.cutLengths) > 0 {
			where = " in the first " + words.Plural(c.options.Rows, "row")
		}
		c.Fail(p.position.Errorf("the parameter %s is unused%s: give it a ~ line, or remove it",
			p.elementNames()[i], where))
	}
}

// checkAllHavePriors refuses to leave out the likelihood if some element would then have a flat
// prior without two bounds.
func (c *compiler) checkAllHavePriors() {
	if !c.options.Prior || c.allowsFlat {
		return
	}
	var added []*graph.Node
	var onTheLeft []int
	for i, t := range c.terms {
		if t.prior != nil {
			onTheLeft = append(onTheLeft, t.prior.elements...)
		} else if !c.isLikelihood[i] {
			added = append(added, t.node)
		}
	}
	hasPrior := graph.NewProgram(len(c.elements), added...).UsedInputs()
	for _, element := range onTheLeft {
		hasPrior[element] = true
	}
	for _, p := range c.parameters {
		for i, support := range p.support {
			if !hasPrior[p.firstElement+i] && support.Width() == infinity {
				c.Fail(p.position.Errorf("%s has a flat prior, which cannot be drawn from: "+
					"give it a ~ line", p.elementNames()[i]))
				return
			}
		}
	}
}

// checkBoundNames fails if one of the options' bounds names no parameter.
func (c *compiler) checkBoundNames() {
	known := suggest.Names(c.parameters, func(p *parameter) string { return p.name })
	for _, bound := range c.options.Bounds {
		if whole, isElement := varname.Vector(bound.Name); isElement {
			c.Fail(fmt.Errorf("%w on one element: give %s a vector of bounds in the model",
				ErrUnknownBound, words.Plain(whole)))
		}
		if bound.Name != "" && !slices.Contains(known, bound.Name) {
			unknown := suggest.Unknown("variable", bound.Name, known)
			c.Fail(fmt.Errorf("%w: %w", ErrUnknownBound, unknown))
		}
	}
}
