package model

import (
	"encoding/binary"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// axis is the rows of a value, or its columns.
type axis struct {
	of        value
	isColumns bool
}

func (a axis) size() int {
	if a.isColumns {
		return a.of.Columns
	}
	return a.of.Rows
}

// labelsIn points to the axis's labels in a layout.
func (a axis) labelsIn(l *layout) **levels {
	if a.isColumns {
		return &l.columnLabels
	}
	return &l.rowLabels
}

// subscript is the positions that an index picks along one axis, counted from 0.
type subscript struct {
	positions []int
	isSlice   bool
	layout    // of what it picks, as rows
	origin    *origin
}

// index compiles from[rows] or from[rows, columns].
func (c *compiler) index(tree *syntax.Node) value {
	if element, isCompiled := c.drawnElement(tree); isCompiled {
		return element
	}
	from := c.exprOrText(tree.Args[0])
	hasColumns := len(tree.Args) == 3
	if from.IsMatrix() && !hasColumns {
		return c.fail(tree.Errorf("a matrix takes two indices, as in X[1, 2], X[1, :] or X[:, 2]"))
	}
	rows := c.subscript(axis{of: from}, tree.Args[1])
	columns := subscript{positions: []int{0}}
	if hasColumns {
		columns = c.subscript(axis{of: from, isColumns: true}, tree.Args[2])
	}
	c.Position = tree.Position
	if c.Err() != nil {
		return c.placeholder()
	}

	var picked value
	switch {
	case len(rows.positions) == 1: // a part of one row is a vector like any other
		picked = c.pickPairs(from, rows, columns)
		picked.layout = columns.layout
	case len(columns.positions) == 1 || (!rows.isSlice && !columns.isSlice):
		picked = c.pickPairs(from, rows, columns)
		picked.layout = rows.layout
	default:
		picked = c.pickBlock(from, rows.positions, columns.positions)
		picked.layout = rows.layout
		picked.columnLabels = columns.rowLabels
	}
	picked.origin = joinOrigins(from, value{origin: rows.origin}, value{origin: columns.origin})
	return picked
}

func (c *compiler) subscript(along axis, tree *syntax.Node) subscript {
	defer c.whileCounting()()
	if tree.Kind == syntax.Slice {
		return c.slice(along, tree)
	}
	index := c.exprOrText(tree)
	c.Position = tree.Position
	switch {
	case !index.IsConstant():
		c.Failf("an index cannot depend on a parameter")
	case index.IsMatrix():
		c.Failf("an index cannot be a matrix")
	default:
		isWorkedOut := tree.Kind != syntax.Number && index.origin == nil && index.text == nil
		if isWorkedOut && index.Size() == 1 && c.drawn == nil {
			c.checkNotAmbiguous(along, index.Values()[0], tree)
		}
		positions := c.positionsAlong(along, index)
		return subscript{positions: positions, layout: index.layout, origin: index.origin}
	}
	return subscript{}
}

// positionsAlong returns the positions that a constant picks along an axis, by label or by number.
func (c *compiler) positionsAlong(along axis, index value) []int {
	labels := c.labelsOf(along)
	if index.text != nil && labels == nil {
		labels = c.adoptLabels(along, index.text.cells)
	}
	if labels != nil && (index.text != nil || labels.numeric) {
		return c.positionsIn(labels, cellsOf(index))
	}
	positions := make([]int, index.Size())
	for i, number := range index.Values() {
		if !isPosition(number, along.size()) {
			advice := ""
			if number == 0 && index.Within(0, 1) && index.Size() > 1 {
				advice = ". A condition picks no rows here: write if(condition, term, 0)"
			} else if index.inFileOrder {
				advice = ", or give the vector a level for each value, as in param a[levels(group)]"
			}
			c.Failf("index %g%s is out of range: use whole numbers from 1 to %d%s",
				number, whichRow(index.Size(), i), along.size(), advice)
			break
		}
		positions[i] = int(number) - 1
	}
	return positions
}

// checkNotAmbiguous refuses a number that is the label of one group and the position of another.
func (c *compiler) checkNotAmbiguous(along axis, number float64, tree *syntax.Node) {
	labels := c.labelsOf(along)
	if labels == nil || !labels.numeric || !isPosition(number, along.size()) {
		return
	}
	label, inPosition := words.Exact(number), labels.labels[int(number)-1]
	if _, isLabel := labels.positions[label]; isLabel && label != inPosition {
		c.Fail(tree.Errorf("%s could be the group %[1]s, or the group in that place, which is %s: "+
			"list the groups, as in a[[%[1]s, %s]], or number them from 1 with no gaps",
			label, inPosition))
	}
}

func isPosition(number float64, size int) bool {
	return numeric.IsWhole(number) && number >= 1 && number <= float64(size)
}

// labelsOf returns an axis's own labels, or else any that it has adopted.
func (c *compiler) labelsOf(along axis) *levels {
	if own := *along.labelsIn(&along.of.layout); own != nil {
		return own
	}
	adopted := c.adopted[along.of.Node]
	return *along.labelsIn(&adopted)
}

// adoptLabels gives a numbered axis the levels of the first text that indexes it.
func (c *compiler) adoptLabels(along axis, cells []string) *levels {
	labels, count := c.newLevels(cells)
	switch {
	case c.drawn != nil:
		c.Failf("these elements have no labels: use whole numbers from 1 to %d", along.size())
	case count != along.size():
		c.Failf("this has %s, for a vector of %d: declare that as in param a[levels(group)]",
			words.Plural(count, "group"), along.size())
	case along.of.inFileOrder:
		c.Failf("it is not known which group each row of this vector is about: " +
			"give both files a column of the groups, under the same heading")
	}
	if c.Err() != nil {
		return nil
	}
	adopted := c.adopted[along.of.Node]
	*along.labelsIn(&adopted) = labels
	c.adopted[along.of.Node] = adopted
	return labels
}

// slice compiles first:last. It includes both ends, and an end that is left out is the axis's own.
func (c *compiler) slice(along axis, tree *syntax.Node) subscript {
	end := func(tree *syntax.Node, byDefault int) int {
		if tree.Kind == syntax.Omitted {
			return byDefault
		}
		number := c.constantNumber(tree, "each end of a slice")
		// A file's elements keep their own numbers, which start at 0 if it came from Python.
		if labels := c.labelsOf(along); c.drawn != nil && labels != nil && labels.numeric {
			return c.positionsIn(labels, []string{words.Exact(number)})[0] + 1
		}
		c.checkNotAmbiguous(along, number, tree)
		if !isPosition(number, along.size()) {
			c.Fail(tree.Errorf("index %g is out of range: use whole numbers from 1 to %d",
				number, along.size()))
			return byDefault
		}
		return int(number)
	}
	first := end(tree.Args[0], 1)
	last := end(tree.Args[1], along.size())
	if last < first {
		c.Fail(tree.Errorf("the slice %d:%d is empty", first, last))
	}
	s := subscript{isSlice: true, positions: countFrom(first-1, last)}
	s.inFileOrder = along.of.inFileOrder && !along.isColumns
	if isWhole := len(s.positions) == along.size(); isWhole {
		s.rowLabels = c.labelsOf(along)
	}
	return s
}

// countFrom returns the whole numbers from first up to but not including end.
func countFrom(first, end int) []int {
	var numbers []int
	for i := first; i < end; i++ {
		numbers = append(numbers, i)
	}
	return numbers
}

// pickPairs takes one element for each pair of a row and a column, as in a[person, item].
func (c *compiler) pickPairs(from value, rows, columns subscript) value {
	size := max(len(rows.positions), len(columns.positions))
	for _, positions := range [][]int{rows.positions, columns.positions} {
		if len(positions) != 1 && len(positions) != size {
			return c.fail(c.Position.Errorf("the two indices have unequal lengths, %d and %d",
				len(rows.positions), len(columns.positions)))
		}
	}
	indices := make([]int, size)
	for i := range indices {
		row := rows.positions[i%len(rows.positions)]
		column := columns.positions[i%len(columns.positions)]
		indices[i] = column*from.Rows + row
	}
	return c.pick(from, graph.VectorOf(size), indices)
}

// pickBlock takes the elements that are in one of the rows and in one of the columns.
func (c *compiler) pickBlock(from value, rows, columns []int) value {
	shape := graph.Shape{Rows: len(rows), Columns: len(columns)}
	if !c.HasRoomFor(shape.Size()) {
		return c.placeholder()
	}
	indices := make([]int, 0, shape.Size())
	for _, column := range columns {
		for _, row := range rows {
			indices = append(indices, column*from.Rows+row)
		}
	}
	return c.pick(from, shape, indices)
}

func (c *compiler) pickRows(from value, rows []int) value {
	return c.pickBlock(from, rows, countFrom(0, from.Columns))
}

// selectionKey lets equal indices share one selection, so that a[group] is worked out only once
// however often it is written.
type selectionKey struct {
	shape   graph.Shape
	indices string
}

// pick takes elements by their places in memory. The result has no labels.
func (c *compiler) pick(from value, shape graph.Shape, indices []int) value {
	var encoded []byte
	for _, index := range indices {
		encoded = binary.AppendVarint(encoded, int64(index))
	}
	key := selectionKey{shape: shape, indices: string(encoded)}
	if c.selections[key] == nil && c.Reserve(len(indices)) {
		c.selections[key] = &graph.Selection{Shape: shape, Indices: indices}
	}
	if c.Err() != nil {
		return c.placeholder()
	}
	picked := made(c.Select(from.Node, c.selections[key]), from)
	if elements := c.elementsOf[from.Node]; elements != nil {
		c.elementsOf[picked.Node] = numeric.At(elements, indices)
	}
	if from.text != nil {
		picked.text = &text{
			cells:      numeric.At(from.text.cells, indices),
			notNumbers: from.text.notNumbers,
		}
	}
	return picked
}
