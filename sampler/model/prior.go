package model

import (
	"fmt"
	"slices"

	"mixwell/sampler"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// priorLine is a ~ line with parameters on its left.
type priorLine struct {
	*distribution
	params   []*graph.Node // on the scales of their links
	elements []int         // of the schema, one for each element on the left
}

func (line *priorLine) hasVariableParams() bool {
	return slices.ContainsFunc(line.params, func(n *graph.Node) bool { return !n.IsConstant() })
}

// recordPrior narrows the elements on the left of a line to its distribution's support. If the
// line has one term for each, it becomes the prior of those that have none yet.
func (c *compiler) recordPrior(line *priorLine, hasTermForEach bool) {
	if c.Err() != nil {
		return
	}
	if line.family.Variate.Vector && !c.isWholeSimplex(line.elements) {
		c.Failf("%s is for a whole simplex: declare it as in param p[3] simplex", line.family.Name)
	}
	sorted := slices.Sorted(slices.Values(line.elements))
	isPrior := hasTermForEach && len(slices.Compact(sorted)) == len(line.elements)
	for i, index := range line.elements {
		e := &c.elements[index]
		e.support = e.support.Intersect(line.supportOf(i))
		if isPrior && e.priorTerm == noPrior {
			e.priorTerm = len(c.terms)
		}
	}
}

func (c *compiler) isWholeSimplex(elements []int) bool {
	return slices.ContainsFunc(c.parameters, func(p *parameter) bool {
		all := countFrom(p.firstElement, p.firstElement+p.shape.Size())
		return p.constraint == syntax.Simplex &&
			slices.Equal(slices.Sorted(slices.Values(elements)), all)
	})
}

// remarkOnCensoring notes a bounded parameter that nothing uses, in a model that has data. In
// Stan such a parameter stands for a censored value. Here its renormalised prior prevents that.
func (c *compiler) remarkOnCensoring() {
	if c.options.Prior || !slices.Contains(c.isLikelihood, true) {
		return
	}
	var uses []*graph.Node
	for _, t := range c.terms {
		if t.prior != nil {
			uses = append(uses, t.prior.params...)
		} else {
			uses = append(uses, t.node)
		}
	}
	used := graph.NewProgram(len(c.elements), uses...).UsedInputs()
	for _, p := range c.parameters {
		term := c.elements[p.firstElement].priorTerm
		if term == noPrior || slices.Contains(used[p.firstElement:][:p.shape.Size()], true) {
			continue
		}
		if line := c.terms[term].prior; !c.logMassWithinBounds(term, line).IsConstant() {
			c.remark = fmt.Sprintf("%s tells the other parameters nothing, since its prior is "+
				"renormalised to its bounds. If it is a censored value, "+
				"write logp += %s_lpdf(%[1]s, …).",
				p.name, line.family.Name)
			return
		}
	}
}

// logMassWithinBounds returns the log of the share of a prior that its parameters' bounds leave.
//
// Dividing by that share renormalises the prior. Otherwise the bound x > 0, with x ~ normal(mu, 1),
// would favour a high mu even with no data. A share that is constant is left out.
func (c *compiler) logMassWithinBounds(term int, line *priorLine) *graph.Node {
	if !line.hasVariableParams() || line.family.Variate.Vector {
		return c.Number(0)
	}
	var cuts []sampler.Interval
	var cutSides sides
	for i, index := range line.elements {
		support := line.supportOf(i)
		cut := support
		if e := c.elements[index]; e.priorTerm == term {
			cut = support.Intersect(e.cut)
		}
		cuts = append(cuts, cut)
		cutSides.lo = cutSides.lo || cut.Lo > support.Lo
		cutSides.hi = cutSides.hi || cut.Hi < support.Hi
	}
	c.Position = line.position
	lo, hi := endsOf(c.Builder, line.x().Shape, cuts)
	at := func(end *graph.Node, measure graph.Measure) *graph.Node {
		linked := c.ToLink(line.family.Variate.Link, end, "")
		return c.Density(line.family, measure, append([]*graph.Node{linked}, line.params...)...)
	}
	var logMass *graph.Node
	switch cutSides {
	case sides{}:
		return c.Number(0)
	case sides{lo: true}:
		logMass = at(lo, graph.LogSurvival)
	case sides{hi: true}:
		logMass = at(hi, graph.LogCDF)
	default:
		mass := c.Subtract(c.Exp(at(hi, graph.LogCDF)), c.Exp(at(lo, graph.LogCDF)))
		logMass = c.Log(mass, "")
	}
	// Further out than this, the density and the mass would cancel to leave only rounding error.
	const leastLogMass = -1e12
	isPrecise := c.Compare(">", logMass, c.Number(leastLogMass))
	logMass = c.Choose(isPrecise, logMass, c.Number(infinity))
	// Elements that share their bounds and their prior share one term.
	return c.Scale(c.Sum(logMass), float64(len(cuts)/logMass.Size()))
}
