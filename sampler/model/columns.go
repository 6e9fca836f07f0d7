package model

import (
	"cmp"
	"slices"

	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// This file turns the data into values.

func (c *compiler) isColumn(name string) bool {
	return c.options.Data != nil && c.options.Data.Has(name)
}

func (c *compiler) describe(name string) Description {
	if described, ok := c.options.Data.(DescribedData); ok {
		return described.Describe(name)
	}
	return Description{Heading: name}
}

func (c *compiler) column(name string, about Description) value {
	numbers, err := c.options.Data.Column(name)
	v := value{checkLabels: about.CheckLabels}
	if about.Text != nil {
		v.text = &text{cells: about.Text, notNumbers: err}
		if err != nil {
			numbers = make([]float64, len(about.Text)) // only their count is ever used
		}
	} else if err != nil {
		return c.fail(err)
	}
	if len(numbers) == 0 {
		return c.fail(c.Position.Errorf("%s has no values", name))
	}
	columns := cmp.Or(about.Columns, 1)
	v.Node = c.Constant(graph.Shape{Rows: len(numbers) / columns, Columns: columns}, numbers)
	v.origin = &origin{rows: v.Rows, inFile: true}
	v.inFileOrder = true
	if about.RowLabels != nil {
		return c.byGroup(v, about.RowLabels)
	}
	return c.cutRows(v)
}

// byGroup labels the rows of a column that has one for each group, and sorts them by their labels.
func (c *compiler) byGroup(column value, rowLabels []string) value {
	sorted := distinctInOrder(rowLabels)
	grouped := c.pickRows(column, c.positionsIn(c.levelsOf(rowLabels), sorted))
	grouped.ofGroupTable = true
	if !countsFromOne(sorted) {
		grouped.rowLabels = c.levelsOf(sorted)
	}
	return grouped
}

// cutRows keeps only the first rows of a column or a list, if it is as long as the observations.
func (c *compiler) cutRows(v value) value {
	if !slices.Contains(c.cutLengths, v.Rows) {
		return v
	}
	cut := c.pickRows(v, countFrom(0, c.options.Rows))
	cut.layout = v.layout
	if !v.IsMatrix() {
		cut.uncut = v.Values()
	}
	cut.checkLabels = v.checkLabels
	return cut
}

// countsRows reports whether a value is a lone number in a file that equals the number of rows
// before they were cut, as the N of Stan's data does.
func (c *compiler) countsRows(v value) bool {
	isLoneNumber := v.IsNumber() && v.origin != nil && v.origin.inFile && v.origin.rows == 1
	return isLoneNumber && slices.ContainsFunc(c.cutLengths, func(length int) bool {
		return float64(length) == v.Values()[0]
	})
}

// rowCount returns the value of such a number. As a length or an index it must be the number of
// rows. Elsewhere it may equal that only by chance.
func (c *compiler) rowCount(name *syntax.Node) value {
	if !c.counting {
		return c.fail(name.Errorf("%s may be the number of rows, and not all are in use: "+
			"write the length of a column, as in length(y), or else the number itself", name.Text))
	}
	return value{Node: c.Number(float64(c.options.Rows))}
}

// whileCounting marks the start of a length or an index, and returns the function that ends it.
func (c *compiler) whileCounting() (end func()) {
	before := c.counting
	c.counting = true
	return func() { c.counting = before }
}
