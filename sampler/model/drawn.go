package model

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// This file turns the columns of a file of draws into values, for Derive.

// drawnColumns are those columns. Each becomes an input of the graph when it is used.
type drawnColumns struct {
	names   []string
	indices map[string]int   // of each name
	arrays  map[string][]int // from theta to the indices of theta[1], theta[2] and so on
	inputs  []int            // the column for each input so far
}

func newDrawnColumns(names []string) *drawnColumns {
	d := &drawnColumns{names: names, indices: map[string]int{}, arrays: map[string][]int{}}
	for i, name := range names {
		d.indices[name] = i
		array, isElement := varname.Vector(name)
		if isElement && strings.HasSuffix(name, "]") {
			d.arrays[array] = append(d.arrays[array], i)
		}
	}
	return d
}

// find returns the column that has a name, which may be spelled as Stan's theta.1 is.
func (d *drawnColumns) find(name string) (column int, found bool) {
	column, found = d.indices[name]
	if !found {
		column, found = d.indices[varname.FromStan(name)]
	}
	return column, found
}

// has reports whether a name is that of a column or an array. The receiver may be nil.
func (d *drawnColumns) has(name string) bool {
	if d == nil {
		return false
	}
	_, isColumn := d.find(name)
	return isColumn || d.arrays[name] != nil
}

// subscriptsOf returns what stands between the brackets in the name of each element of an array.
func (d *drawnColumns) subscriptsOf(array string) []string {
	return suggest.Names(d.arrays[array], func(column int) string {
		return strings.TrimSuffix(d.names[column][len(array+"["):], "]")
	})
}

// adviceOn says what an unknown name may have been meant for.
func (d *drawnColumns) adviceOn(name string, defined []string) string {
	known := slices.Compact(suggest.Names(d.names, func(column string) string {
		if array, _ := varname.Vector(column); d.arrays[array] != nil {
			return array
		}
		return column
	}))
	known = append(known, defined...)
	nearest := suggest.Nearest(name, known)
	switch {
	case nearest == "":
		return "the variables are " + words.List(known)
	case syntax.IsName(nearest):
		return "did you mean " + nearest + "?"
	}
	return "did you mean `" + nearest + "`, in backticks?"
}

// arrangement is how the elements of an array make a vector or a matrix.
type arrangement struct {
	rowLabels    []string
	columnLabels []string // nil for a vector
	columns      []int    // of the file, in the order in which the graph stores the elements
}

// arrange makes a matrix of an array whose subscripts are every pair of a row and a column.
// Any other is a vector, in which a subscript such as 1,2,3 is just a label.
func (d *drawnColumns) arrange(array string) arrangement {
	subscripts := d.subscriptsOf(array)
	var rows, columns []string
	bySubscript := map[string]int{}
	byPair := map[[2]string]int{}
	for i, subscript := range subscripts {
		bySubscript[subscript] = d.arrays[array][i]
		if parts := strings.Split(subscript, ","); len(parts) == 2 {
			row, column := strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1])
			rows = append(rows, row)
			columns = append(columns, column)
			byPair[[2]string{row, column}] = d.arrays[array][i]
		}
	}

	a := arrangement{rowLabels: labelsAlong(rows), columnLabels: labelsAlong(columns)}
	isFullGrid := len(byPair) == len(subscripts) &&
		len(byPair) == len(a.rowLabels)*len(a.columnLabels)
	if isFullGrid && len(a.columnLabels) > 1 {
		for _, column := range a.columnLabels {
			for _, row := range a.rowLabels {
				a.columns = append(a.columns, byPair[[2]string{row, column}])
			}
		}
		return a
	}
	a = arrangement{rowLabels: labelsAlong(subscripts)}
	for _, label := range a.rowLabels {
		a.columns = append(a.columns, bySubscript[label])
	}
	return a
}

// isIrregular reports whether the array has several subscripts, and yet is not a matrix.
func (a arrangement) isIrregular() bool {
	isOneSubscript := func(label string) bool { return !strings.Contains(label, ",") }
	return !slices.ContainsFunc(a.rowLabels, isOneSubscript)
}

// labelsAlong returns the different subscripts: numbers by size, and words in the file's order.
func labelsAlong(subscripts []string) []string {
	if allNumbers(subscripts) {
		return distinctInOrder(subscripts)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(subscripts), func(subscript string) bool {
		isRepeat := seen[subscript]
		seen[subscript] = true
		return isRepeat
	})
}

// drawnInput makes some columns the graph's next inputs.
func (c *compiler) drawnInput(shape graph.Shape, columns ...int) value {
	n := c.Input(len(c.drawn.inputs), shape, -infinity, infinity)
	c.drawn.inputs = append(c.drawn.inputs, columns...)
	return value{Node: n}
}

// drawnValue returns the column or the array that has a name.
func (c *compiler) drawnValue(name string) value {
	if column, isColumn := c.drawn.find(name); isColumn {
		return c.drawnInput(graph.VectorOf(1), column)
	}
	a := c.drawn.arrange(name)
	shape := graph.Shape{Rows: len(a.rowLabels), Columns: max(len(a.columnLabels), 1)}
	v := c.drawnInput(shape, a.columns...)
	if !countsFromOne(a.rowLabels) {
		v.rowLabels = c.levelsOf(a.rowLabels)
	}
	if !countsFromOne(a.columnLabels) {
		v.columnLabels = c.levelsOf(a.columnLabels)
	}
	return v
}

// drawnElement compiles an index that spells out a column, as theta[3] and a["Cook"] do. The rest
// of the array then need not be read. It returns false if the index is to be compiled as usual.
func (c *compiler) drawnElement(tree *syntax.Node) (element value, isCompiled bool) {
	array := tree.Args[0]
	if c.drawn == nil || array.Kind != syntax.Name || c.drawn.arrays[array.Text] == nil {
		return value{}, false
	}
	subscripts := tree.Args[1:]
	isWorkedOut := func(n *syntax.Node) bool {
		return n.Kind != syntax.Number && n.Kind != syntax.Label
	}
	texts := suggest.Names(subscripts, func(n *syntax.Node) string { return n.Text })
	for _, comma := range []string{",", ", "} {
		column, found := c.drawn.indices[array.Text+"["+strings.Join(texts, comma)+"]"]
		if found && !slices.ContainsFunc(subscripts, isWorkedOut) {
			return c.drawnInput(graph.VectorOf(1), column), true
		}
	}
	if a := c.drawn.arrange(array.Text); a.isIrregular() {
		const advice = "%s is not a full vector or matrix: use all of it, or an element like `%s`"
		return c.fail(tree.Errorf(advice, array.Text, c.drawn.names[a.columns[0]])), true
	}
	return value{}, false
}
