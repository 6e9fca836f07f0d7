package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/target"
)

// rowLaw is the distribution of each row. It reads its parameters from a machine's results.
type rowLaw interface {
	mean(row int) float64
	draw(random *rand.Rand, row int) float64
}

// lawBuilder compiles a law, and gathers the nodes that its parameters come from.
type lawBuilder struct {
	*compiler
	results []*graph.Node
	// asShares divides each count by its number of trials.
	asShares bool
}

// predictiveOf compiles a law over the rows that are now in scope.
func (c *compiler) predictiveOf(l *law, asShares bool) func() target.Predictive {
	b := lawBuilder{compiler: c, asShares: asShares}
	newRowLaw := b.build(l)
	if c.Err() != nil {
		return nil
	}
	program := graph.NewProgram(len(c.variables), b.results...)
	return func() target.Predictive {
		machine := program.NewMachine(nil)
		return predictive{machine: machine, rows: newRowLaw(machine)}
	}
}

func (b *lawBuilder) build(l *law) func(*graph.Machine) rowLaw {
	if l.family == nil {
		return b.buildMixture(l)
	}
	d := b.distribution(l.family, l.x, l.call)
	if b.Err() != nil {
		return nil
	}
	first := len(b.results)
	params := b.onLinks(d)[1:]
	b.results = append(b.results, params...)
	asShares := b.asShares
	return func(machine *graph.Machine) rowLaw {
		f := newFamilyRows(l.family, params)
		f.asShares = asShares
		for k := range params {
			f.sources = append(f.sources, machine.Result(first+k))
		}
		return f
	}
}

func (b *lawBuilder) buildMixture(l *law) func(*graph.Machine) rowLaw {
	matched := []value{b.exprOrText(l.x), b.expr(l.weight)}
	b.matchRows(matched)
	result := len(b.results)
	b.results = append(b.results, matched[1].Node)
	newFirst, newSecond := b.build(l.first), b.build(l.second)
	return func(m *graph.Machine) rowLaw {
		return mixtureRows{weights: m.Result(result), first: newFirst(m), second: newSecond(m)}
	}
}

// predictive implements target.Predictive.
type predictive struct {
	machine *graph.Machine
	rows    rowLaw
}

func (p predictive) Set(x []float64)      { p.machine.Evaluate(x) }
func (p predictive) Mean(row int) float64 { return p.rows.mean(row) }

func (p predictive) Draw(random *rand.Rand, row int) float64 { return p.rows.draw(random, row) }

// familyRows is rows that all come from one family.
type familyRows struct {
	family   *dist.Family
	sources  [][]float64 // each parameter's values, for all the rows or for each
	asShares bool

	params []float64 // of one row, with any vector spelled out
	pass   dist.Pass // its arguments are parts of params
}

func newFamilyRows(family *dist.Family, params []*graph.Node) *familyRows {
	last := len(params) - 1
	width := 1 // only the last parameter is ever a vector
	if family.Params[last].Vector {
		width = params[last].Size()
		if params[last].IsMatrix() {
			width = params[last].Columns
		}
	}
	f := &familyRows{family: family, params: make([]float64, last+width)}
	args := slices.Collect(slices.Chunk(f.params[:last], 1))
	args = slices.Concat([][]float64{nil}, args, [][]float64{f.params[last:]})
	f.pass = dist.Pass{Terms: 1, Width: width, Args: args, Out: make([]float64, 1)}
	return f
}

// read fills in the parameters of one row.
func (f *familyRows) read(row int) {
	for k, source := range f.sources {
		param := f.pass.Args[k+1]
		rows := len(source) / len(param)
		for column := range param {
			param[column] = source[column*rows+row%rows]
		}
	}
}

func (f *familyRows) mean(row int) float64 {
	if f.family.Mean == nil {
		return math.NaN()
	}
	f.read(row)
	return f.scaled(f.family.Mean(f.params))
}

func (f *familyRows) draw(random *rand.Rand, row int) float64 {
	f.read(row)
	f.family.Draw(random, &f.pass)
	return f.scaled(f.family.Variate.Link.Invert(f.pass.Out[0]))
}

func (f *familyRows) scaled(value float64) float64 {
	if f.asShares {
		trials := f.params[0]
		return value / trials
	}
	return value
}

// mixtureRows is rows that each come from one of two laws.
type mixtureRows struct {
	weights       []float64 // the chance of the first, for all the rows or for each
	first, second rowLaw
}

func (m mixtureRows) weight(row int) float64 { return m.weights[row%len(m.weights)] }

func (m mixtureRows) mean(row int) float64 {
	return m.weight(row)*m.first.mean(row) + (1-m.weight(row))*m.second.mean(row)
}

func (m mixtureRows) draw(random *rand.Rand, row int) float64 {
	if random.Float64() < m.weight(row) {
		return m.first.draw(random, row)
	}
	return m.second.draw(random, row)
}
