package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// levels are the labels of some groups, in order.
type levels struct {
	labels    []string
	positions map[string]int // of each label, from 0
	numeric   bool           // every label is a number
	// keyColumns has the cells of each column that has one row for each of the groups.
	keyColumns [][]string
}

// ifCount returns the set if it has so many labels, and otherwise nil.
func (set *levels) ifCount(count int) *levels {
	if set == nil || len(set.labels) != count {
		return nil
	}
	return set
}

// text is a column of labels, or one label.
type text struct {
	cells      []string
	notNumbers error // why it cannot be used as numbers; nil if it can, as "yes" and "no" can
}

// newLevels returns the set of the different cells. For just the numbers from 1 up it is nil.
func (shared *compilation) newLevels(cells []string) (set *levels, count int) {
	labels := distinctInOrder(cells)
	if countsFromOne(labels) {
		return nil, len(labels)
	}
	set = shared.levelsOf(labels)
	isKnown := slices.ContainsFunc(set.keyColumns, func(known []string) bool {
		return slices.Equal(known, cells)
	})
	if len(labels) == len(cells) && !isKnown {
		set.keyColumns = append(set.keyColumns, cells)
	}
	return set, len(labels)
}

func countsFromOne(labels []string) bool {
	for i, label := range labels {
		if label != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// levelsOf returns the one set that has these labels in this order.
func (shared *compilation) levelsOf(labels []string) *levels {
	key := strings.Join(labels, "\x00")
	if shared.levelSets[key] == nil {
		shared.levelSets[key] = newLevelSet(labels)
		shared.noteLookalikes(labels)
	}
	return shared.levelSets[key]
}

func newLevelSet(labels []string) *levels {
	set := &levels{labels: labels, positions: map[string]int{}, numeric: allNumbers(labels)}
	for i, label := range labels {
		set.positions[label] = i
	}
	return set
}

func allNumbers(labels []string) bool {
	return !slices.ContainsFunc(labels, func(label string) bool {
		_, err := strconv.ParseFloat(label, 64)
		return err != nil
	})
}

var digits = regexp.MustCompile(`\d+`)

// distinctInOrder sorts the different cells as a person would: numbers by size, and text with no
// regard to case, with site2 before site10.
func distinctInOrder(cells []string) []string {
	type sortKey struct {
		number float64
		text   string
	}
	keys := map[string]sortKey{}
	var labels []string
	for _, cell := range cells {
		if _, seen := keys[cell]; !seen {
			keys[cell] = sortKey{}
			labels = append(labels, cell)
		}
	}
	numeric := allNumbers(labels)
	for _, label := range labels {
		if numeric {
			number, _ := strconv.ParseFloat(label, 64)
			keys[label] = sortKey{number: number}
			continue
		}
		pad := func(number string) string { return fmt.Sprintf("%020s", number) }
		keys[label] = sortKey{text: digits.ReplaceAllStringFunc(strings.ToLower(label), pad)}
	}
	slices.SortFunc(labels, func(a, b string) int {
		x, y := keys[a], keys[b]
		return cmp.Or(
			cmp.Compare(x.number, y.number),
			cmp.Compare(x.text, y.text),
			cmp.Compare(a, b),
		)
	})
	return labels
}

// cellsOf returns a constant's elements as labels.
func cellsOf(v value) []string {
	if v.text != nil {
		return v.text.cells
	}
	spelled := map[float64]string{}
	cells := make([]string, v.Size())
	for i, x := range v.Values() {
		if spelled[x] == "" {
			spelled[x] = words.Exact(x + 0) // adding 0 turns -0 into 0
		}
		cells[i] = spelled[x]
	}
	return cells
}

// levelsIn returns the groups in the arguments of a call of levels.
func (c *compiler) levelsIn(call *syntax.Node) (set *levels, count int, columns []value) {
	var cells []string
	for _, tree := range call.Args {
		column := c.exprOrText(tree)
		if !column.IsConstant() {
			c.Fail(tree.Errorf("levels takes a column of data, which depends on no parameter"))
			return nil, 1, nil
		}
		if column.text == nil && column.checkLabels != nil {
			if err := column.checkLabels(); err != nil {
				c.Fail(err)
			}
		}
		columns = append(columns, column)
		cells = append(cells, cellsOf(column)...)
	}
	if len(cells) == 0 {
		c.Fail(call.Errorf("levels takes one or more columns of data"))
		return nil, 1, nil
	}
	set, count = c.newLevels(cells)
	return set, count, columns
}

// positionsIn returns where each cell is among the levels. It fails at a cell that is not there.
func (c *compiler) positionsIn(set *levels, cells []string) []int {
	positions := make([]int, len(cells))
	for i, cell := range cells {
		position, found := set.positions[cell]
		if !found {
			c.failUnknownLabel(cell, whichRow(len(cells), i), set.labels)
			break
		}
		positions[i] = position
	}
	return positions
}

func (c *compiler) failUnknownLabel(label, where string, labels []string) {
	advice := "the groups are " + words.List(labels)
	if nearest := suggest.Nearest(label, labels); nearest != "" {
		advice = fmt.Sprintf("did you mean %q? If not, %s", nearest, advice)
	}
	c.Failf("there is no group %q%s: %s", label, where, advice)
}

// matchRows makes sure that the rows of some values are about the same things, and returns the
// layout that they share. From a table of groups it takes the rows that the other values have.
func (c *compiler) matchRows(args []value) layout {
	var shared layout
	for _, arg := range args {
		if arg.Size() == 1 && arg.rowLabels == nil {
			continue // a scalar goes with every row
		}
		if arg.rowLabels != nil && (shared.rowLabels == nil || shared.ofGroupTable) {
			shared.rowLabels = arg.rowLabels
			shared.ofGroupTable = arg.ofGroupTable
		}
		shared.ofGroupTable = shared.ofGroupTable || (arg.ofGroupTable && shared.rowLabels == nil)
		shared.columnLabels = cmp.Or(shared.columnLabels, arg.columnLabels)
		shared.inFileOrder = shared.inFileOrder || arg.inFileOrder
	}
	if shared.inFileOrder && (shared.ofGroupTable || shared.rowLabels != nil) {
		c.putInFileOrder(args, shared.rowLabels)
		return layout{columnLabels: shared.columnLabels, inFileOrder: true}
	}
	for k, arg := range args {
		labels := arg.rowLabels
		switch {
		case labels == nil || labels == shared.rowLabels:
		case arg.ofGroupTable || len(labels.labels) <= len(shared.rowLabels.labels):
			args[k] = c.pickRows(arg, c.positionsIn(labels, shared.rowLabels.labels))
		default:
			c.positionsIn(shared.rowLabels, labels.labels) // to name a group that is lacking
		}
	}
	return shared
}

// putInFileOrder pairs groups with the rows of a file, which must have one row for each.
func (c *compiler) putInFileOrder(args []value, groups *levels) {
	if groups == nil || len(groups.keyColumns) != 1 {
		c.Failf("this pairs the rows of the data with a vector of groups: " +
			"index that by the column that names each row's group, as in a[group]")
		return
	}
	for k, arg := range args {
		if arg.rowLabels != nil {
			args[k] = c.pickRows(arg, c.positionsIn(arg.rowLabels, groups.keyColumns[0]))
		}
	}
}

// compareText compiles == or != between labels.
func (c *compiler) compareText(operator string, x, y value) value {
	for _, pair := range [][2]value{{x, y}, {y, x}} {
		label, column := pair[0], pair[1]
		isLiteral := label.origin == nil && label.Size() == 1
		// A label that no row has is probably misspelt, unless rows have been left out.
		if isLiteral && len(c.cutLengths) == 0 && !c.onNewRows &&
			!slices.Contains(column.text.cells, label.text.cells[0]) {
			c.failUnknownLabel(label.text.cells[0], "", distinctInOrder(column.text.cells))
		}
	}
	both := c.levelsOf(distinctInOrder(slices.Concat(x.text.cells, y.text.cells)))
	x.Node = c.codes(c.positionsIn(both, x.text.cells))
	y.Node = c.codes(c.positionsIn(both, y.text.cells))
	return c.elementwise([]value{x, y}, func(args ...*graph.Node) *graph.Node {
		return c.Compare(operator, args[0], args[1])
	})
}

// codes returns positions as a constant, counted from 1.
func (c *compiler) codes(positions []int) *graph.Node {
	values := make([]float64, len(positions))
	for i, position := range positions {
		values[i] = float64(position + 1)
	}
	return c.Constant(graph.VectorOf(len(values)), values)
}

// elementNames names each element of a vector or a matrix, as in a[north] or b[2,1].
func elementNames(name string, shape graph.Shape, l layout) []string {
	subscript := func(set *levels, i int) string {
		if set == nil {
			return strconv.Itoa(i + 1)
		}
		return words.Plain(set.labels[i])
	}
	var names []string
	for column := range shape.Columns {
		for row := range shape.Rows {
			subscripts := subscript(l.rowLabels, row)
			if shape.IsMatrix() {
				subscripts += "," + subscript(l.columnLabels, column)
			}
			names = append(names, name+"["+subscripts+"]")
		}
	}
	return names
}

// whichRow names element i of a vector of some size, for a message. For a scalar it is empty.
func whichRow(size, i int) string {
	if size == 1 {
		return ""
	}
	return fmt.Sprintf(" (row %d)", i+1)
}
