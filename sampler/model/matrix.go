package model

import "mixwell/sampler/graph"

// columns compiles columns(x1, x2). A scalar fills its column, and a matrix gives all of its own.
func (c *compiler) columns(parts []value) value {
	shared := c.matchRows(parts)
	shape := graph.Shape{Rows: 1}
	for _, part := range parts {
		shape.Rows = max(shape.Rows, part.Rows)
		shape.Columns += part.Columns
	}
	for k, part := range parts {
		if part.Size() == 1 {
			parts[k].Node = c.Broadcast(part.Node, graph.VectorOf(shape.Rows))
		} else if part.Rows != shape.Rows {
			c.Failf("the columns have unequal lengths, %d and %d", shape.Rows, part.Rows)
		}
	}
	matrix := c.join(shape, parts)
	matrix.layout = layout{rowLabels: shared.rowLabels, inFileOrder: shared.inFileOrder}
	return matrix
}

// columnOf returns one column of a matrix, counted from 0.
func (c *compiler) columnOf(matrix value, column int) value {
	return c.pickBlock(matrix, countFrom(0, matrix.Rows), []int{column})
}

// matrixProduct multiplies a matrix by a vector, or by each column of another matrix.
func (c *compiler) matrixProduct(left, right value) value {
	switch {
	case !left.IsMatrix():
		return c.fail(c.Position.Errorf("in a matrix product the matrix comes first, " +
			"as in X * b: to multiply each row by a number, write .*"))
	case left.Columns != right.Rows:
		return c.fail(c.Position.Errorf("a matrix of %d columns cannot multiply %d rows: "+
			"to multiply element by element, write .*", left.Columns, right.Rows))
	}
	var columns []value
	for k := range right.Columns {
		column := c.columnOf(right, k)
		columns = append(columns, made(c.MatrixProduct(left.Node, column.Node), left, column))
	}
	product := c.join(graph.Shape{Rows: left.Rows, Columns: right.Columns}, columns)
	product.layout = left.layout
	product.columnLabels = right.columnLabels
	return product
}

// spreadOverColumns repeats each vector that has an element for each row of a matrix among the
// values, so that the two can be combined element by element.
func (c *compiler) spreadOverColumns(args []value) {
	for _, matrix := range args {
		for k, arg := range args {
			if matrix.IsMatrix() && arg.Size() > 1 && arg.Shape == graph.VectorOf(matrix.Rows) {
				args[k] = c.repeatColumn(arg, matrix.Columns)
			}
		}
	}
}

func (c *compiler) repeatColumn(vector value, columns int) value {
	return c.pickBlock(vector, countFrom(0, vector.Rows), make([]int, columns))
}

// transpose swaps the rows and the columns.
func (c *compiler) transpose(v value) value {
	var indices []int
	for row := range v.Rows {
		for column := range v.Columns {
			indices = append(indices, column*v.Rows+row)
		}
	}
	swapped := c.pick(v, graph.Shape{Rows: v.Columns, Columns: v.Rows}, indices)
	swapped.layout = layout{rowLabels: v.columnLabels, columnLabels: v.rowLabels}
	return swapped
}

// outer returns the matrix whose element in row i and column j is a[i]·b[j].
func (c *compiler) outer(a, b value) value {
	byRow := c.repeatColumn(a, b.Rows)
	byColumn := c.transpose(c.repeatColumn(b, a.Rows))
	product := made(c.Multiply(byRow.Node, byColumn.Node), a, b)
	product.layout = a.layout
	product.columnLabels = b.rowLabels
	return product
}

// cumulativeSum returns the running totals of a vector, or those along each row of a matrix.
func (c *compiler) cumulativeSum(v value) value {
	totals := made(c.CumulativeSum(v.Node), v)
	totals.layout = v.layout
	return totals
}

// softmax returns exp(v) divided by its sum, or by that of each row of a matrix.
func (c *compiler) softmax(v value) value {
	return value{Node: c.Exp(c.logSoftmax(v)), layout: v.layout, origin: v.origin}
}

func (c *compiler) logSoftmax(v value) *graph.Node {
	if !v.IsMatrix() {
		return c.LogSoftmax(v.Node)
	}
	logSums := c.columnOf(v, 0)
	for k := 1; k < v.Columns; k++ {
		logSums.Node = c.LogSumExp(logSums.Node, c.columnOf(v, k).Node)
	}
	return c.Subtract(v.Node, c.repeatColumn(logSums, v.Columns).Node)
}
