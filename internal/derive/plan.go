package derive

import (
	"slices"

	"mixwell/internal/draws"
)

// Plan says how to get some chosen columns from a file. It is not safe for concurrent use.
type Plan struct {
	// Read and Keep are indices among the file's variables and then its statistics. A block that is
	// read has the first as its Values, and at least the second among its Statistics.
	Read, Keep []int

	Variables         []string // the chosen ones
	DerivedStatistics []string // all of them, since the user has defined them to be seen

	// An extended row is a row as it is read, followed by all the derived values.
	// These are places in such a row.
	inputs, variables, statistics []int

	evaluate func(into, inputs []float64) []float64 // nil if nothing is to be derived
}

// Plan returns the plan for some of the columns, of which at least one must be a variable.
func (v *Variables) Plan(chosen []int) *Plan {
	p := &Plan{}
	var variables, statistics []int // as origins
	for _, column := range chosen {
		origin := v.origins[column]
		if column < len(v.Variables) {
			variables = append(variables, origin)
			p.Variables = append(p.Variables, v.Variables[column])
		} else if !v.isDerived(origin) {
			p.Keep = append(p.Keep, origin)
		}
	}
	for i, origin := range v.origins[len(v.Variables):] {
		if v.isDerived(origin) {
			statistics = append(statistics, origin)
			p.DerivedStatistics = append(p.DerivedStatistics, v.Statistics[i])
		}
	}
	if statistics == nil && !slices.ContainsFunc(variables, v.isDerived) {
		p.Read = variables
		return p
	}

	p.Read = slices.DeleteFunc(slices.Concat(variables, v.derivation.Inputs), v.isDerived)
	if len(p.Read) == 0 {
		p.Read = []int{0} // even a constant needs rows
	}
	slices.Sort(p.Read)
	p.Read = slices.Compact(p.Read)

	p.inputs = v.placesOf(v.derivation.Inputs, p.Read)
	p.variables = v.placesOf(variables, p.Read)
	p.statistics = v.placesOf(statistics, p.Read)
	p.evaluate = v.derivation.NewEvaluator()
	return p
}

// placesOf returns where some values are in an extended row, given the columns that are read.
func (v *Variables) placesOf(origins, read []int) []int {
	places := make([]int, len(origins))
	for i, origin := range origins {
		if v.isDerived(origin) {
			places[i] = len(read) + origin - v.ownColumns
		} else {
			places[i], _ = slices.BinarySearch(read, origin)
		}
	}
	return places
}

// Apply turns a block as it was read into one of the chosen variables. The derived statistics
// follow those that it had.
func (p *Plan) Apply(block draws.Block) draws.Block {
	if p.evaluate == nil || len(block.Values) == 0 {
		return block
	}
	rows := len(block.Values) / len(p.Read)
	ownStatistics := len(block.Statistics) / rows
	values := make([]float64, 0, rows*len(p.variables))
	statistics := make([]float64, 0, rows*(ownStatistics+len(p.statistics)))
	var inputs, extended []float64
	for i := range rows {
		row := block.Values[i*len(p.Read):][:len(p.Read)]
		inputs = appendAt(inputs[:0], row, p.inputs)
		extended = p.evaluate(append(extended[:0], row...), inputs)
		values = appendAt(values, extended, p.variables)
		statistics = append(statistics, block.Statistics[i*ownStatistics:][:ownStatistics]...)
		statistics = appendAt(statistics, extended, p.statistics)
	}
	block.Values = values
	block.Statistics = statistics
	return block
}

// appendAt appends the values that are at some places in a row.
func appendAt(into, row []float64, places []int) []float64 {
	for _, place := range places {
		into = append(into, row[place])
	}
	return into
}
