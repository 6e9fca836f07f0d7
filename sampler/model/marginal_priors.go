package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/target"
)

// This file gives the prior of each variable and reported value, to be shown behind its posterior.

// marginalPriors is a model that has been compiled again, without its likelihood.
// A column is a variable or a derived value.
type marginalPriors struct {
	model *compiledModel
	lacks []string           // for each column, why its prior cannot be shown; empty if it can
	lines []*fixedPrior      // for each variable; nil unless its ~ line has constant arguments
	draws func() [][]float64 // of each column; they are made on the first call
}

// lazyPriors returns a problem's Prior, which does no work until it is called.
func (c *compiler) lazyPriors(compileText func(*compiler)) func(int) target.Prior {
	isModel := c.requiresUse
	if !isModel || c.options.Prior || !slices.Contains(c.isLikelihood, true) {
		return nil
	}
	options := c.options
	options.Prior = true
	cutLengths := c.cutLengths
	priors := sync.OnceValue(func() *marginalPriors {
		shared := newCompilation(options)
		shared.allowsFlat = true
		shared.cutLengths = cutLengths
		return shared.compilePriors(compileText)
	})
	return func(column int) target.Prior { return priors().of(column) }
}

// compilePriors returns nil if ancestral draws cannot be planned, as for a very long series.
func (shared *compilation) compilePriors(compileText func(*compiler)) *marginalPriors {
	first := shared.firstPass(compileText)
	if shared.Err() != nil {
		return nil
	}
	variableLacks := first.setAsideFactors()
	c := shared.newPass(coordinatesPass)
	compileText(c)
	derived := c.derivedNodes()
	m := &compiledModel{
		schema:    shared.schema,
		unbounded: programs{derived: graph.NewProgram(len(c.variables), derived...)},
		transform: c.programFor(c.Number(0)),
		ancestry:  c.planAncestry(),
	}
	if shared.Err() != nil || m.ancestry == nil {
		return nil
	}
	p := &marginalPriors{model: m, lines: c.fixedPriors()}
	p.lacks = c.spreadLacks(variableLacks, m.ancestry, derived)
	p.draws = sync.OnceValue(p.drawAll)
	return p
}

func (p *marginalPriors) of(column int) target.Prior {
	switch {
	case p == nil:
		return target.Prior{Lack: indirectPrior}
	case p.lacks[column] != "":
		return target.Prior{Lack: p.lacks[column]}
	case column >= len(p.lines):
		return target.Prior{Draws: p.draws()[column], Support: sampler.RealLine()}
	}
	support := p.model.support[column]
	if line := p.lines[column]; line != nil {
		return target.Prior{Exact: line.within(support), Support: support}
	}
	return target.Prior{Draws: p.draws()[column], Support: support}
}

// drawAll makes ancestral draws of every column. A larger model gets fewer. The seed is fixed,
// so that a model's prior always looks the same.
func (p *marginalPriors) drawAll() [][]float64 {
	const (
		fewestDraws, mostDraws = 200, 40_000
		mostValues             = 2_000_000
		mostWork               = 100_000_000 // elements worked on
	)
	m := p.model
	work := len(m.ancestry.rounds)*m.ancestry.program.Cost() + m.unbounded.derived.Cost() + 1
	count := max(min(mostDraws, mostValues/len(p.lacks), mostWork/work), fewestDraws)

	random := rand.New(rand.NewPCG(1, 1))
	params := m.ancestry.program.NewMachine(nil)
	chain := m.newTarget()
	q := make([]float64, len(m.variables))
	row := make([]float64, len(p.lacks))
	columns := slices.Collect(slices.Chunk(make([]float64, count*len(row)), count))
	for draw := range count {
		m.ancestry.draw(random, params, q)
		chain.Constrain(q, row)
		chain.SeedDerived(0, 0, uint64(draw))
		chain.DeriveUnbounded(q, row[len(q):])
		for column, value := range row {
			columns[column][draw] = value
		}
	}
	return columns
}

// fixedPrior is a family with constant parameters, on the scales of their links.
type fixedPrior struct {
	family *dist.Family
	params []float64
}

// fixedPriors returns the prior of each variable that has one with constant parameters.
// An element of an ordered vector or a simplex has not, since the others change it.
func (c *compiler) fixedPriors() []*fixedPrior {
	ofElements := make([]*fixedPrior, len(c.elements))
	for i, t := range c.terms {
		if t.prior == nil || c.isLikelihood[i] || t.prior.hasVariableParams() {
			continue
		}
		for term, element := range t.prior.elements {
			fixed := &fixedPrior{family: t.prior.family}
			for _, param := range t.prior.params {
				fixed.params = append(fixed.params, param.Values()[term%param.Size()])
			}
			ofElements[element] = fixed
		}
	}
	ofVariables := make([]*fixedPrior, len(c.variables))
	for _, p := range c.parameters {
		if p.constraint == "" {
			copy(ofVariables[p.firstVariable:], ofElements[p.firstElement:][:p.shape.Size()])
		}
	}
	return ofVariables
}

// function returns one of the family's functions of x, such as its LogCDF, for any goroutine.
func (f *fixedPrior) function(evaluator dist.Evaluator) func(x float64) float64 {
	pass := dist.Pass{Terms: 1, Args: [][]float64{{0}}}
	for k := range f.params {
		pass.Args = append(pass.Args, f.params[k:k+1])
	}
	var inUse sync.Mutex
	return func(x float64) float64 {
		inUse.Lock()
		defer inUse.Unlock()
		pass.Args[0][0] = f.family.Variate.Link.Apply(x)
		return evaluator.Eval(&pass)
	}
}

// within returns the distribution cut to a support, and renormalised.
func (f *fixedPrior) within(support sampler.Interval) *target.Marginal {
	// Use the tail that is the smaller over the support, since it has the more digits.
	logTail, inner := f.function(f.family.LogCDF()), support.Hi
	if logTail(support.Lo) > -math.Ln2 {
		logTail, inner = f.function(f.family.LogSurvival()), support.Lo
	}
	logUnit := logTail(inner)
	tailAt := func(x float64) float64 { return math.Exp(logTail(x) - logUnit) }
	atLo, atHi := tailAt(support.Lo), tailAt(support.Hi)

	logDensity := f.function(f.family.LogDensity())
	density := func(x float64) float64 {
		if !support.Contains(x) {
			return 0
		}
		return math.Exp(logDensity(x)-logUnit) / math.Abs(atHi-atLo)
	}
	cdf := func(x float64) float64 { return (tailAt(support.Nearest(x)) - atLo) / (atHi - atLo) }
	marginal := target.NewMarginal(math.NaN(), math.NaN(), density, cdf, support)
	marginal.MomentsUnfound = true
	return marginal
}
