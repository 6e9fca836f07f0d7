package graph

import "slices"

// The quick_ files rewrite a log density so that it is quicker to evaluate:
//
//   - Each family is written as its plain formula, in operations on whole vectors (quick_families).
//   - A vector is expanded into a sum of pieces with constant coefficients (quick_expand).
//   - A sum over rows is taken piece by piece. What only the data decide is added up now, and
//     equal rows are merged. That leaves the likelihood's sufficient statistics (quick_sum,
//     quick_rows, quick_squares).
//   - What remains is built again, with each linear predictor as one product (quick_build).
//
// The density as it was written takes care over extreme values, and the quick one does not.
// Instead it comes out infinite or NaN wherever it cannot be trusted.

// quickener holds the work on one log density.
type quickener struct {
	*Builder
	terms     []term // scalars, whose sum is the result
	rewritten bool   // the terms hold something that is quicker than what was written

	waiting  []*Node               // vectors whose sums are yet to be added to the terms
	piecesOf map[*Node]combination // for each of those, the pieces that it is in
	expanded map[*Node]combination
	built    map[*Node]*Node

	timesTakenApart map[*Node]int
}

// Quicken returns a quicker form of a log density, or nil if it finds none. Where the quick form
// is finite, the two differ only by rounding. Elsewhere the caller must use the original.
func (b *Builder) Quicken(logDensity *Node) *Node {
	// The quick form has a budget of its own, which it may go a little over. Once that is spent,
	// the rest stays as it was written.
	held := b.valuesHeld
	b.valuesHeld = quickBudgetStart
	defer func() { b.valuesHeld = held }()
	return b.quickSum(logDensity)
}

// quickBudgetStart is so far below the builder's own limit that the builder never fails.
const quickBudgetStart = -20 * MaxValues

// hasBudget counts some work or memory against the budget, and reports whether any is left.
func (q *quickener) hasBudget(values int) bool {
	const perNode = 100
	q.valuesHeld += perNode + values
	return q.valuesHeld < quickBudgetStart+2*MaxValues
}

// mayTakeApart reports whether a node may be taken apart once more. One that many others share
// could otherwise be copied a number of times that doubles with each level of nesting.
func (q *quickener) mayTakeApart(n *Node) bool {
	const mostTimes = 4
	q.timesTakenApart[n]++
	return q.timesTakenApart[n] <= mostTimes && q.hasBudget(n.Size())
}

// quickSum is Quicken for any scalar that need only be right to within an absolute error.
func (b *Builder) quickSum(n *Node) *Node {
	q := &quickener{
		Builder:  b,
		piecesOf: map[*Node]combination{},
		expanded: map[*Node]combination{},
		built:    map[*Node]*Node{},

		timesTakenApart: map[*Node]int{},
	}
	q.addScalar(1, b.one(), n)
	for len(q.waiting) > 0 {
		vector := q.waiting[0]
		q.waiting = q.waiting[1:]
		pieces := q.piecesOf[vector]
		delete(q.piecesOf, vector)
		q.addSumOf(vector, pieces)
	}
	if !q.rewritten || b.err != nil {
		return nil
	}
	return b.checkedSumOf(q.terms)
}

// addScalar adds weight·factor·n to the result, and takes apart any sums in n.
func (q *quickener) addScalar(weight float64, factor, n *Node) {
	if n.IsConstant() || !q.mayTakeApart(n) {
		q.addTerm(weight, factor, n)
		return
	}
	if rows := q.rowsSummedBy(n); rows != nil {
		q.rewritten = true
		q.addSum(q.times(q.expand(rows), scalarPiece(weight, factor)), rows.Size())
		return
	}
	if plain := q.plainForm(n, mayCancel); plain != nil {
		q.rewritten = true
		q.addScalar(weight, factor, plain)
		return
	}
	switch {
	case n.terms() != nil:
		for _, t := range n.terms() {
			q.addScalarTerm(weight*t.weight, factor, t.a, t.b)
		}
	case n.isCallOf(divideFunc) && holdsSum(n.args[0]):
		q.addScalar(weight, q.Divide(factor, n.args[1]), n.args[0])
	case n.isCallOf(logSumExpFunc) && slices.ContainsFunc(n.args, holdsSum):
		first, second := q.quickenIfAble(n.args[0]), q.quickenIfAble(n.args[1])
		q.addTerm(weight, factor, q.LogSumExp(first, second))
	default:
		q.addTerm(weight, factor, n)
	}
}

// addScalarTerm adds weight·factor·a·b to the result.
func (q *quickener) addScalarTerm(weight float64, factor, a, b *Node) {
	switch {
	case b.equals(1) || holdsSum(a):
		q.addScalar(weight, q.Multiply(factor, b), a)
	case holdsSum(b):
		q.addScalar(weight, q.Multiply(factor, a), b)
	default:
		q.addTerm(weight, q.Multiply(factor, a), b)
	}
}

func (q *quickener) quickenIfAble(n *Node) *Node {
	quick := q.quickSum(n)
	if quick == nil {
		return n
	}
	q.rewritten = true
	return quick
}

// addTerm adds weight·a·b to the result just as it is.
func (q *quickener) addTerm(weight float64, a, b *Node) {
	if weight == 0 || a.equals(0) || b.equals(0) {
		return
	}
	if a.equals(1) {
		a, b = b, a
	}
	q.terms = append(q.terms, term{weight: weight, a: a, b: b})
}

// rowsSummedBy returns the vector of which n is the sum, or nil if it is no such sum.
func (q *quickener) rowsSummedBy(n *Node) *Node {
	if n.op == operation(sumReduction) {
		return n.args[0]
	}
	if d, ok := n.op.(density); ok && d.summed {
		return q.Density(d.family, d.measure, n.args...)
	}
	return nil
}

// holdsSum reports whether a scalar is a sum over rows, or has one among its own terms.
func holdsSum(n *Node) bool {
	isSum := func(n *Node) bool {
		d, isDensity := n.op.(density)
		return n.op == operation(sumReduction) || (isDensity && d.summed)
	}
	return isSum(n) || (n.terms() != nil && slices.ContainsFunc(n.args, isSum))
}
