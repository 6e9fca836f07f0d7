package graph

import "slices"

// takesRoundedArguments lists the functions whose arguments may be added up in another order.
// That changes an argument by an absolute error, which a logarithm, say, would magnify near zero.
var takesRoundedArguments = []*Function{
	expFunc, absFunc, logSumExpFunc, logInvLogitFunc, logNormalCDFFunc, log1pSquareFunc,
	quickLogGammaFunc,
}

// build returns a quicker node that has the same values as n.
func (q *quickener) build(n *Node) *Node {
	if !n.isRowwise() {
		return n
	}
	return q.assemble(q.expand(n), n.Shape)
}

// assemble returns a node of the given shape for a combination. The pieces that are a column of
// data times a parameter become one product of a matrix and a vector.
func (q *quickener) assemble(pieces combination, shape Shape) *Node {
	// With fewer columns a product is no quicker. With more values, copying them wastes memory.
	const fewestColumns, mostValues = 3, 2_000_000
	var others combination
	predictor, rowwise := q.splitOffPredictor(pieces)
	columns := len(predictor.columns)
	if columns >= fewestColumns && columns*shape.Size() <= mostValues && q.hasBudget(0) {
		others = combination{q.pieceOf(q.productOf(predictor, shape))}
		pieces = rowwise
	}
	for _, p := range pieces {
		if p.vector != nil {
			p = q.scaleBeforeSelecting(p)
			p.vector = q.buildVector(p.vector)
		}
		others = append(others, p)
	}
	return q.Broadcast(q.addUp(others, shape), shape)
}

// scaleBeforeSelecting rewrites a piece such as tau·z[group] as (tau·z)[group], which is less work.
func (q *quickener) scaleBeforeSelecting(p piece) piece {
	if s := p.selection(); s != nil && p.groups() < p.vector.Size() {
		p.vector = q.Select(q.Multiply(p.factor, p.vector.args[0]), s)
		p.factor = q.one()
	}
	return p
}

// predictor is a sum of columns of data, each times a coefficient.
type predictor struct {
	columns      []column
	coefficients []*Node // one after another, they have an element for each column
}

// splitOffPredictor separates the pieces that make a predictor from the rest.
func (q *quickener) splitOffPredictor(pieces combination) (linear predictor, rest combination) {
	var single predictor // its coefficients are scalars
	for _, p := range pieces {
		switch {
		case p.vector == nil:
			q.addColumn(&single, p)
		case p.vector.constantMatrix() != nil:
			p = q.withWeightInFactor(p)
			for values := range slices.Chunk(p.vector.args[0].values, p.vector.Rows) {
				linear.columns = append(linear.columns, p.coefficients.times(values))
			}
			coefficients := q.Multiply(p.factor, p.vector.args[1])
			linear.coefficients = append(linear.coefficients, coefficients)
		default:
			rest = append(rest, p)
		}
	}
	linear.columns = append(linear.columns, single.columns...)
	linear.coefficients = append(linear.coefficients, single.coefficients...)
	return linear, rest
}

// withWeightInFactor moves a piece's coefficient into its factor, if it has only one.
func (q *quickener) withWeightInFactor(p piece) piece {
	if p.coefficients.isUniform() {
		p.factor = q.Scale(p.factor, p.coefficients[0])
		p.coefficients = column{1}
	}
	return p
}

// addColumn adds a piece with no vector to a predictor. Pieces with equal columns share one.
func (q *quickener) addColumn(to *predictor, p piece) {
	p = q.withWeightInFactor(p)
	isEqual := func(c column) bool { return slices.Equal(c, p.coefficients) }
	if j := slices.IndexFunc(to.columns, isEqual); j >= 0 {
		to.coefficients[j] = q.plainSum(to.coefficients[j], p.factor)
		return
	}
	to.columns = append(to.columns, p.coefficients)
	to.coefficients = append(to.coefficients, p.factor)
}

// productOf returns the node for a predictor.
func (q *quickener) productOf(p predictor, shape Shape) *Node {
	rows, columns := shape.Size(), len(p.columns)
	values := make([]float64, 0, rows*columns)
	for _, c := range p.columns {
		values = append(values, c.filled(rows)...)
	}
	matrix := q.constantOf(Shape{Rows: rows, Columns: columns}, values)
	coefficients := q.Join(VectorOf(columns), p.coefficients...)
	return q.operate(matrixProduct{}, shape, wholeLine, gentle, matrix, coefficients)
}

// buildVector is build for a vector that cannot be expanded.
func (q *quickener) buildVector(n *Node) *Node {
	if q.built[n] == nil {
		q.built[n] = n
		if q.hasBudget(n.Size()) {
			q.built[n] = q.buildOperation(n)
		}
	}
	return q.built[n]
}

func (q *quickener) buildOperation(n *Node) *Node {
	if n.isCall() {
		distinct := findDistinctRows([]*Node{n}, func(int) bool { return true })
		if distinct.areFew() {
			shorter := q.build(q.restrict(n, distinct.first))
			return q.Select(shorter, &Selection{Shape: n.Shape, Indices: distinct.classOf})
		}
	}
	if a, b := n.factors(); a != nil {
		return q.sumOf(term{weight: 1, a: q.build(a), b: q.build(b)})
	}
	f, _ := n.op.(*Function)
	_, isSelection := n.op.(*Selection)
	if !isSelection && !slices.Contains(takesRoundedArguments, f) {
		return n
	}
	args := make([]*Node, len(n.args))
	for k, arg := range n.args {
		args[k] = q.build(arg)
	}
	return q.operate(n.op, n.Shape, n.span, n.growth, args...)
}
