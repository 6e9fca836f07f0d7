package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// ancestry is a plan for independent draws from a prior. Each variable is drawn from its own
// ~ line, in a later round than the variables on which that line depends.
type ancestry struct {
	// program works out every line's parameters from the unbounded coordinates drawn so far.
	program *graph.Program
	rounds  [][]priorDraw
}

// priorDraw is one variable to draw, or all those of an ordered vector or a simplex.
type priorDraw struct {
	parameter  *parameter
	first, end int // its variables, among the parameter's
	family     *dist.Family
	params     []int // the family's parameters, among the program's results
	term       int   // which of the line's terms it is
}

// planAncestry ends a pass in unbounded coordinates. It returns nil if the prior is more than a
// chain of ~ lines, or if a chain of them is too long to follow quickly.
func (c *compiler) planAncestry() *ancestry {
	const maxWork = 2_000_000 // elements worked on for one draw, beyond its first few rounds
	const freeRounds = 8
	waiting, results := c.priorDraws()
	if waiting == nil {
		return nil
	}
	a := &ancestry{program: graph.NewProgram(len(c.variables), results...)}
	undrawn := slices.Repeat([]bool{true}, len(c.variables))
	for len(waiting) > 0 {
		dependence := a.program.DependenceOn(undrawn)
		var ready, later []priorDraw
		for _, d := range waiting {
			if d.waitsFor(dependence, results) {
				later = append(later, d)
			} else {
				ready = append(ready, d)
			}
		}
		if len(ready) == 0 || (len(a.rounds)-freeRounds)*(a.program.Cost()+len(later)) > maxWork {
			return nil
		}
		for _, d := range ready {
			clear(undrawn[d.parameter.firstVariable:][d.first:d.end])
		}
		a.rounds = append(a.rounds, ready)
		waiting = later
	}
	return a
}

// priorDraws returns a draw for every variable, and the nodes that their params refer to.
// It returns no draws if some term of the prior is not accounted for by them.
func (c *compiler) priorDraws() (draws []priorDraw, results []*graph.Node) {
	addResults := func(nodes ...*graph.Node) []int {
		results = append(results, nodes...)
		return countFrom(len(results)-len(nodes), len(results))
	}
	ofElements := make([]priorDraw, len(c.elements))
	for i, t := range c.terms {
		if c.isLikelihood[i] {
			continue
		}
		if t.prior == nil {
			return nil, nil
		}
		params := addResults(t.prior.params...)
		for term, index := range t.prior.elements {
			if c.elements[index].priorTerm != i {
				return nil, nil
			}
			ofElements[index] = priorDraw{family: t.prior.family, params: params, term: term}
		}
	}
	for _, p := range c.parameters {
		ofParameter := ofElements[p.firstElement:][:p.shape.Size()]
		flatFamily, flatParams := c.flatPrior(p)
		flat := priorDraw{family: flatFamily, params: addResults(flatParams...)}
		for i := range ofParameter {
			d := &ofParameter[i]
			if d.family == nil {
				*d = flat
				d.term = i
			}
			d.parameter, d.first, d.end = p, i, i+1
		}
		if p.constraint == "" {
			draws = append(draws, ofParameter...)
			continue
		}
		if !canDrawWhole(p, ofParameter, results) {
			return nil, nil
		}
		whole := ofParameter[0]
		whole.end = len(p.support)
		draws = append(draws, whole)
	}
	return draws, results
}

// flatPrior returns the distribution of any elements of a parameter that have no ~ line.
func (c *compiler) flatPrior(p *parameter) (family *dist.Family, params []*graph.Node) {
	if p.constraint == syntax.Simplex {
		logOnes := make([]float64, p.shape.Size())
		return dist.Dirichlet, []*graph.Node{c.Constant(p.shape, logOnes)}
	}
	lo, hi := endsOf(c.Builder, p.shape, p.support)
	return dist.Uniform, []*graph.Node{lo, hi}
}

// canDrawWhole reports whether one line gives an ordered vector or a simplex a prior that keeps to
// its constraint: a Dirichlet, or one distribution for all the elements, whose draws are sorted.
func canDrawWhole(p *parameter, draws []priorDraw, results []*graph.Node) bool {
	for i, d := range draws {
		if d.params[0] != draws[0].params[0] || (p.constraint == syntax.Simplex && d.term != i) {
			return false
		}
	}
	if p.constraint == syntax.Simplex {
		return draws[0].family == dist.Dirichlet
	}
	return !slices.ContainsFunc(draws[0].params, func(k int) bool { return results[k].Size() > 1 })
}

// waitsFor reports whether the draw's parameters depend on a variable that is not yet drawn.
func (d priorDraw) waitsFor(undrawn graph.Dependence, results []*graph.Node) bool {
	return slices.ContainsFunc(d.params, func(k int) bool {
		param := results[k]
		if d.family.Variate.Vector {
			return undrawn.Any(param, 0, param.Size())
		}
		element := d.term % param.Size()
		return undrawn.Any(param, element, element+1)
	})
}

// priorTarget is a model's target, with its likelihood left out, that can make independent draws.
type priorTarget struct {
	*chainTarget
	params   *graph.Machine
	gradient []float64 // scratch
}

// Draw implements sampler.Drawer. A draw that overflows is made again.
func (t *priorTarget) Draw(random *rand.Rand, x, q []float64) (logDensity float64) {
	const tries = 100
	if t.params == nil {
		t.params = t.model.ancestry.program.NewMachine(nil)
		t.gradient = make([]float64, len(q))
	}
	for range tries {
		t.model.ancestry.draw(random, t.params, q)
		logDensity, _ = t.Evaluate(q, x, t.gradient)
		if numeric.IsFinite(logDensity) {
			break
		}
	}
	return logDensity
}

// draw fills in all the unbounded coordinates, with a machine of the ancestry's program.
func (a *ancestry) draw(random *rand.Rand, params *graph.Machine, q []float64) {
	for _, round := range a.rounds {
		params.Evaluate(q)
		for _, d := range round {
			d.make(random, params, d.parameter.variablesIn(q)[d.first:d.end])
		}
	}
}

// make fills in the draw's unbounded coordinates.
func (d priorDraw) make(random *rand.Rand, machine *graph.Machine, q []float64) {
	if d.family.Variate.Vector {
		logAlpha := machine.Result(d.params[0])
		logShares := make([]float64, len(logAlpha))
		args := [][]float64{logShares, logAlpha}
		pass := dist.Pass{Terms: 1, Width: len(logAlpha), Args: args, Out: logShares}
		d.family.Draw(random, &pass)
		breakStick(logShares, q)
		return
	}
	params := make([]float64, len(d.params))
	for k, result := range d.params {
		values := machine.Result(result)
		params[k] = values[d.term%len(values)]
	}
	for i := range q {
		q[i] = drawCoordinate(random, d.family, params, d.parameter.support[d.first+i])
	}
	if d.parameter.constraint == syntax.Ordered {
		slices.Sort(q)
		toLogGaps(q)
	}
}

// drawCoordinate draws from a family within a support, and returns the unbounded coordinate.
func drawCoordinate(
	random *rand.Rand, family *dist.Family, params []float64, support sampler.Interval,
) float64 {
	link := family.Variate.Link
	within := dist.Range{Lo: link.Apply(support.Lo), Hi: link.Apply(support.Hi)}
	linked := family.DrawWithin(random, params, within)
	if math.IsInf(within.Lo, -1) && math.IsInf(within.Hi, 1) {
		return linked // the link is the transform itself, so nothing need be rounded
	}
	var q [1]float64
	sampler.Box{support}.Unconstrain([]float64{link.Invert(linked)}, q[:])
	return q[0]
}
