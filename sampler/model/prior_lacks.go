package model

import (
	"slices"

	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// This file finds the variables and derived values whose priors cannot be shown.

// The reasons.
const (
	flatPrior     = target.FlatPrior
	improperPrior = "improper prior"
	indirectPrior = "no plain prior to draw"
)

// setAsideFactors ends a first pass. It leaves out each term of the prior that ancestral draws
// cannot follow, such as a logp += line, as if that were part of the likelihood.
//
// It returns a lack for each variable. Such a term changes the prior of the variables that it
// uses, and of their ancestors.
func (c *compiler) setAsideFactors() []string {
	changed := make([]bool, len(c.elements))
	isChanged := func(element int) bool { return changed[element] }
	var setAside []*graph.Node
	for {
		before := len(setAside)
		for i, t := range c.terms {
			if c.isLikelihood[i] {
				continue
			}
			if !c.isPlainPrior(i) || t.prior.feedsBack(isChanged) {
				c.isLikelihood[i] = true
				setAside = append(setAside, t.node)
			}
		}
		if len(setAside) == before {
			break
		}
		changed = graph.NewProgram(len(c.elements), setAside...).UsedInputs()
	}

	lacks := make([]string, len(c.variables))
	for _, p := range c.parameters {
		isJoint := p.constraint != ""
		anyChanged := slices.Contains(changed[p.firstElement:][:p.shape.Size()], true)
		for i, e := range c.elementsIn(p)[:p.freeSize()] {
			// An element of a simplex, or of a bounded ordered vector, is not flat if the whole is.
			isShaped := isJoint && p.support[i].Width() < infinity
			switch {
			case changed[p.firstElement+i], isJoint && anyChanged:
				lacks[p.firstVariable+i] = indirectPrior
			case e.priorTerm == noPrior && !isShaped:
				lacks[p.firstVariable+i] = flatPrior
			}
		}
	}
	return lacks
}

// isPlainPrior reports whether a term is the first ~ line of all the elements on its left, and
// gives those of an ordered vector all one distribution.
func (c *compiler) isPlainPrior(term int) bool {
	line := c.terms[term].prior
	if line == nil {
		return false
	}
	isOfTerm := func(e element) bool { return e.priorTerm == term }
	isOfOtherTerm := func(e element) bool { return !isOfTerm(e) }
	for _, index := range line.elements {
		if isOfOtherTerm(c.elements[index]) {
			return false
		}
	}
	isVector := func(param *graph.Node) bool { return param.Size() > 1 }
	for _, p := range c.parameters {
		elements := c.elementsIn(p)
		if p.constraint == "" || !slices.ContainsFunc(elements, isOfTerm) {
			continue
		}
		if p.constraint == syntax.Simplex {
			return line.family.Variate.Vector
		}
		isPartial := slices.ContainsFunc(elements, isOfOtherTerm)
		if isPartial || slices.ContainsFunc(line.params, isVector) {
			return false
		}
	}
	return true
}

// feedsBack reports whether a change to the prior of some elements reaches the arguments of a line.
func (line *priorLine) feedsBack(isChanged func(element int) bool) bool {
	return line.hasVariableParams() && slices.ContainsFunc(line.elements, isChanged)
}

// spreadLacks ends a pass in unbounded coordinates. Given the lacks of some variables, it returns
// those of every column: a prior that is built on one that cannot be shown cannot be shown either.
func (c *compiler) spreadLacks(ofVariables []string, a *ancestry, derived []*graph.Node) []string {
	lacks := slices.Clone(ofVariables)
	for _, n := range derived {
		lacks = append(lacks, make([]string, n.Size())...)
	}
	spread := func(cause, effect string) {
		if !slices.Contains(ofVariables, cause) {
			return
		}
		var roots []bool
		for v, lack := range ofVariables {
			isUniform := lack == flatPrior && c.support[v].Width() < infinity // it can be drawn
			roots = append(roots, lack == cause && !isUniform)
		}
		for column, descends := range c.descendants(roots, a, derived) {
			if descends && lacks[column] == "" {
				lacks[column] = effect
			}
		}
	}
	spread(indirectPrior, indirectPrior)
	spread(flatPrior, improperPrior)
	return lacks
}

// descendants marks some variables, and every column whose prior depends on one of them.
func (c *compiler) descendants(roots []bool, a *ancestry, derived []*graph.Node) []bool {
	marked := slices.Clone(roots)
	_, params := c.priorDraws()
	program := graph.NewProgram(len(c.variables), slices.Concat(params, derived)...)
	for _, round := range a.rounds {
		dependence := program.DependenceOn(marked)
		for _, d := range round {
			if !d.waitsFor(dependence, params) {
				continue
			}
			for i := d.first; i < d.end; i++ {
				marked[d.parameter.firstVariable+i] = true
			}
		}
	}
	dependence := program.DependenceOn(marked)
	for _, n := range derived {
		for i := range n.Size() {
			marked = append(marked, dependence.Any(n, i, i+1))
		}
	}
	return marked
}
