package model

import (
	"mixwell/sampler/graph"
)

// value is what an expression comes to: a node, and what its elements stand for.
type value struct {
	*graph.Node
	layout
	origin *origin
	text   *text // nil unless it is a column of text, or a label
	// uncut has every row of a column or a list that Options.Rows has cut short.
	uncut []float64

	checkLabels func() error // of a column of data, as in its Description
}

// layout says what each row of a value is about.
type layout struct {
	rowLabels, columnLabels *levels // nil where the rows or columns are only numbered
	// inFileOrder is set if the rows are those of a data file.
	inFileOrder bool
	// ofGroupTable is set if they are those of a table of groups, sorted by their labels.
	ofGroupTable bool
}

// origin records the known values that went into an expression. It is nil if there were none.
type origin struct {
	parts            []*origin
	rows             int  // of the longest column or list among them
	inFile           bool // one came from a data file
	hasDensityOfData bool // it holds the density of a known value, as in normal_lpdf(y, mu, 1)

	observed bool // it is on the left of a ~, or the x of a density
	// The answer of usesObservations is kept, since many origins may share a part.
	asked, uses bool
}

// joinOrigins returns the origin of an expression that is made from the values.
func joinOrigins(values ...value) *origin {
	joined := &origin{}
	for _, v := range values {
		if o := v.origin; o != nil {
			joined.parts = append(joined.parts, o)
			joined.rows = max(joined.rows, o.rows)
			joined.inFile = joined.inFile || o.inFile
			joined.hasDensityOfData = joined.hasDensityOfData || o.hasDensityOfData
		}
	}
	switch len(joined.parts) {
	case 0:
		return nil
	case 1:
		return joined.parts[0]
	}
	return joined
}

// markObserved records that all these values are observations.
func (o *origin) markObserved() {
	if o == nil || o.observed {
		return
	}
	o.observed = true
	for _, part := range o.parts {
		part.markObserved()
	}
}

// usesObservations reports whether any of the values is an observation.
// It must not be asked until all have been marked.
func (o *origin) usesObservations() bool {
	if o == nil {
		return false
	}
	if !o.asked {
		o.asked = true
		o.uses = o.observed
		for _, part := range o.parts {
			o.uses = o.uses || part.usesObservations()
		}
	}
	return o.uses
}

// isData reports whether any of the values is an observation, or comes from a file.
func (o *origin) isData() bool { return o != nil && (o.inFile || o.usesObservations()) }

// made returns a node as a value with no labels, which was made from some others.
func made(n *graph.Node, from ...value) value {
	return value{Node: n, origin: joinOrigins(from...)}
}

func nodesOf(values []value) []*graph.Node {
	nodes := make([]*graph.Node, len(values))
	for i, v := range values {
		nodes[i] = v.Node
	}
	return nodes
}

// elementwise applies an operation that works element by element, to values whose rows it has
// first matched up.
func (c *compiler) elementwise(args []value, operate func(...*graph.Node) *graph.Node) value {
	shared := c.matchRows(args)
	c.spreadOverColumns(args)
	c.CommonShape(nodesOf(args)...) // fails unless the shapes agree
	result := made(operate(nodesOf(args)...), args...)
	result.layout = shared
	return result
}

// fail records a mistake, and returns a placeholder.
func (c *compiler) fail(err error) value { return value{Node: c.Fail(err)} }

// placeholder is the value of an expression after a mistake has been recorded.
func (c *compiler) placeholder() value { return value{Node: c.Number(1)} }
