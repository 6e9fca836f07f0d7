package model

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// recompiler makes more passes over a model, once something asks for its outcomes.
type recompiler struct {
	mutex       sync.Mutex // the passes share the data and the sets of levels
	settled     compilation
	compileText func(*compiler)
}

// problemOutcomes ends a pass. It leaves all the work to the function that it returns.
func (c *compiler) problemOutcomes(compileText func(*compiler)) func() []target.Outcome {
	if len(c.laws) == 0 {
		return nil
	}
	r := &recompiler{compileText: compileText}
	r.settled = compilation{
		options:    c.options,
		schema:     c.schema,
		cutLengths: c.cutLengths,
		levelSets:  c.levelSets,
	}
	return sync.OnceValue(r.outcomes)
}

// newPass compiles the model into a graph of its own.
func (r *recompiler) newPass() *compiler {
	shared := r.settled
	shared.Builder = graph.NewBuilder()
	shared.constants = map[*syntax.Node]value{}
	shared.selections = map[selectionKey]*graph.Selection{}
	c := shared.newPass(variablesPass)
	r.compileText(c)
	return c
}

// outcomes returns those that could be compiled. Only a lack of room can prevent that.
func (r *recompiler) outcomes() []target.Outcome {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.newPass()
	isPartial := c.hasLikelihoodWithNoLaw()
	var outcomes []target.Outcome
	for k, l := range c.laws {
		o := c.outcome(l)
		if c.Err() != nil {
			break
		}
		o.Partial = isPartial
		if len(o.Predictors) > 0 && !o.HasOwnEffects {
			o.AtCases = func(predictors [][]float64) (func() target.Predictive, error) {
				return r.atCases(k, predictors)
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

func (c *compiler) hasLikelihoodWithNoLaw() bool {
	terms := 0
	for _, isLikelihood := range c.isLikelihood {
		if isLikelihood {
			terms++
		}
	}
	return terms > len(c.laws)
}

// outcome describes a law's data.
func (c *compiler) outcome(l *law) target.Outcome {
	var o target.Outcome
	d, x := c.dataOf(l)
	if c.Err() != nil {
		return o
	}
	o.Column = c.numberColumn(spell(l.x), l.x, x.Values())
	o.Scale = scaleOf(d.family)
	o.RowLabels = c.rowLabelsOf(d, x.Size())
	if d.family == dist.Categorical {
		chances := d.args[1]
		o.Labels = c.labelsOf(axis{of: chances, isColumns: chances.IsMatrix()}).plainLabels()
	}
	if l.isExact != nil {
		for _, isExact := range c.Broadcast(c.expr(l.isExact).Node, x.Shape).Values() {
			o.Censored = append(o.Censored, isExact == 0)
		}
	}
	trials := c.unequalTrials(l)
	if trials != nil {
		shares := c.Divide(x, d.args[1].Node)
		o.Column = target.NumberColumn(o.Name+" / "+words.Plain(spell(trials)), shares.Values())
		o.Scale = target.Continuous
	}
	o.NewPredictive = c.predictiveOf(l, trials != nil)

	found := c.predictorsOf(l, x.Size())
	for _, p := range found.found {
		o.Predictors = append(o.Predictors, c.predictorColumn(p))
		if trials != nil && p.tree == trials { // a predictor has the tree of its first use
			o.Trials = words.Plain(p.name)
		}
	}
	o.HasOwnEffects = found.hasOwnEffects
	if d.inFileOrder && c.formulaOf(l.x).Kind != syntax.Index {
		o.Unused = c.unusedColumns(x.Size())
	}
	return o
}

// unusedColumns returns those of so many rows that vary, have every cell, and are not in the model.
func (c *compiler) unusedColumns(rows int) []target.Column {
	const mostRead = 30 // a table may have thousands, and each takes time to read
	isUsed := map[string]bool{}
	for tree := range c.constants {
		if tree.Kind == syntax.Name && c.isColumn(tree.Text) {
			isUsed[c.describe(tree.Text).Heading] = true
		}
	}
	var columns []target.Column
	names := c.options.Data.Names()
	for _, name := range names[:min(len(names), mostRead)] {
		about := c.describe(name)
		values, err := c.options.Data.Column(name)
		if err != nil || isUsed[about.Heading] || about.Columns > 0 {
			continue
		}
		column := target.NumberColumn(words.Plain(name), values)
		if slices.Contains(c.cutLengths, len(values)) {
			column.Values = values[:c.options.Rows]
		}
		isComplete := floats.Count(numeric.IsFinite, values) == len(values)
		if len(column.Values) == rows && column.Span.Width() > 0 && isComplete {
			columns = append(columns, column)
		}
	}
	return columns
}

// dataOf returns the distribution of a law's first part, and its data with a value for each term.
func (c *compiler) dataOf(l *law) (*distribution, *graph.Node) {
	first := l.parts()[0]
	d := c.distribution(first.family, first.x, first.call)
	if c.Err() != nil {
		return nil, c.placeholder().Node
	}
	terms := c.Density(d.family, graph.LogDensity, c.onLinks(d)...)
	return d, c.Broadcast(d.x().Node, terms.Shape)
}

func scaleOf(family *dist.Family) target.Scale {
	switch family {
	case dist.Categorical:
		return target.Categories
	case dist.Bernoulli, dist.BernoulliLogit, dist.OrderedLogistic:
		return target.Grades
	}
	if family.Discrete {
		return target.Counts
	}
	return target.Continuous
}

// hasTrials reports whether a family's first parameter is a number of trials.
func hasTrials(family *dist.Family) bool {
	return family == dist.Binomial || family == dist.BinomialLogit || family == dist.BetaBinomial
}

// unequalTrials returns the tree of a law's numbers of trials, if those are data that differ by
// row. Its counts can then be compared only as shares.
func (c *compiler) unequalTrials(l *law) *syntax.Node {
	if !hasTrials(l.family) {
		return nil
	}
	trees, _ := l.call.Arguments(paramNames(l.family)) // the first pass has checked them
	trials := c.expr(trees[0]).Values()
	if trials == nil || slices.Min(trials) == slices.Max(trials) {
		return nil
	}
	return trees[0]
}

// rowLabelsOf returns the labels of a distribution's rows: its groups, or else a column of text
// that names each row differently.
func (c *compiler) rowLabelsOf(d *distribution, rows int) []string {
	const mostLabelled = 100 // no axis has room for more, and text is slow to read
	if d.rowLabels.ifCount(rows) != nil {
		return d.rowLabels.plainLabels()
	}
	if !d.inFileOrder || rows > mostLabelled {
		return nil
	}
	for _, name := range c.options.Data.Names() {
		cells := c.describe(name).Text
		if len(cells) == rows && len(distinctInOrder(cells)) == rows {
			return suggest.Names(cells, words.Plain)
		}
	}
	return nil
}

func (set *levels) plainLabels() []string {
	if set == nil {
		return nil
	}
	return suggest.Names(set.labels, words.Plain)
}

// numberColumn describes the values of a tree. If it names a column or a list, its span
// is of every row.
func (c *compiler) numberColumn(name string, tree *syntax.Node, values []float64) target.Column {
	column := target.NumberColumn(words.Plain(name), values)
	if uncut := c.exprOrText(tree).uncut; uncut != nil {
		column.Span = target.SpanOf(uncut)
	}
	return column
}

func (c *compiler) predictorColumn(p *predictor) target.Column {
	if p.isGroup {
		return GroupColumn(p.name, cellsOf(p.column))
	}
	return c.numberColumn(p.name, p.tree, p.column.Values())
}

// GroupColumn returns a column of labels, in the order that a model gives to groups.
func GroupColumn(name string, cells []string) target.Column {
	set := newLevelSet(distinctInOrder(cells))
	codes := make([]float64, len(cells))
	for i, cell := range cells {
		codes[i] = float64(set.positions[cell] + 1)
	}
	column := target.NumberColumn(words.Plain(name), codes)
	column.Labels = set.plainLabels()
	return column
}

// atCases compiles the k'th law, with other values in the place of its predictors.
func (r *recompiler) atCases(k int, values [][]float64) (func() target.Predictive, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.newPass()
	l := c.laws[k]
	asShares := c.unequalTrials(l) != nil
	_, x := c.dataOf(l)
	found := c.predictorsOf(l, x.Size())
	columns := map[*predictor]value{}
	for i, p := range found.found {
		columns[p] = c.newColumn(p, values[i])
	}
	found.substitute(l, columns, len(values[0]))
	newPredictive := c.predictiveOf(l, asShares)
	return newPredictive, c.Err()
}

// newColumn returns other values of a predictor. For a group, it copies a row of that group.
func (c *compiler) newColumn(p *predictor, values []float64) value {
	if !p.isGroup {
		return made(c.Constant(graph.VectorOf(len(values)), values), p.column)
	}
	codes := c.predictorColumn(p).Values
	rows := make([]int, len(values))
	for i, code := range values {
		rows[i] = slices.Index(codes, code)
	}
	return c.pickRows(p.column, rows)
}
