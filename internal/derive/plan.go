package derive

import "slices"

// Plan says how to get some chosen variables from a file. It is not safe for concurrent use.
type Plan struct {
	Read  []int    // the columns to read
	Names []string // of the chosen variables

	// An extended row is a row as it is read, followed by all the derived values.
	// These are places in such a row.
	inputs, outputs []int
	evaluate        func(into, inputs []float64) []float64 // nil if nothing chosen is derived
}

// Plan returns the plan for some of the variables, of which there must be at least one.
func (v *Variables) Plan(chosen []int) *Plan {
	p := &Plan{}
	for _, variable := range chosen {
		p.Names = append(p.Names, v.Names[variable])
	}
	if !slices.ContainsFunc(chosen, v.isDerived) {
		p.Read = chosen
		return p
	}

	p.Read = slices.DeleteFunc(slices.Concat(chosen, v.derivation.Inputs), v.isDerived)
	if len(p.Read) == 0 {
		p.Read = []int{0} // even a constant needs rows
	}
	slices.Sort(p.Read)
	p.Read = slices.Compact(p.Read)

	placeOf := func(variable int) int {
		if v.isDerived(variable) {
			return len(p.Read) + variable - v.columns
		}
		place, _ := slices.BinarySearch(p.Read, variable)
		return place
	}
	for _, column := range v.derivation.Inputs {
		p.inputs = append(p.inputs, placeOf(column))
	}
	for _, variable := range chosen {
		p.outputs = append(p.outputs, placeOf(variable))
	}
	p.evaluate = v.derivation.NewEvaluator()
	return p
}

// Apply turns rows of the columns that were read into rows of the chosen variables.
func (p *Plan) Apply(rows []float64) []float64 {
	if p.evaluate == nil {
		return rows
	}
	results := make([]float64, 0, len(rows)/len(p.Read)*len(p.outputs))
	var inputs, extended []float64
	for row := range slices.Chunk(rows, len(p.Read)) {
		inputs = appendAt(inputs[:0], row, p.inputs)
		extended = p.evaluate(append(extended[:0], row...), inputs)
		results = appendAt(results, extended, p.outputs)
	}
	return results
}

// appendAt appends the values that are at some places in a row.
func appendAt(into, row []float64, places []int) []float64 {
	for _, place := range places {
		into = append(into, row[place])
	}
	return into
}
