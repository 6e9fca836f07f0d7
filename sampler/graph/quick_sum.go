package graph

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// addSum adds to the result the sum of a combination over so many rows.
func (q *quickener) addSum(pieces combination, rows int) {
	for _, p := range pieces {
		switch {
		case p.coefficients.equals(0):
		case p.vector == nil && p.coefficients.isUniform():
			q.addTerm(p.coefficients[0]*float64(rows), p.factor, q.one())
		case p.vector == nil:
			q.addTerm(floats.Sum(p.coefficients), p.factor, q.one())
		default:
			// The vector waits for any other pieces that have it, so that it is worked out once.
			if _, isWaiting := q.piecesOf[p.vector]; !isWaiting {
				q.waiting = append(q.waiting, p.vector)
			}
			q.piecesOf[p.vector] = q.piecesOf[p.vector].plus(combination{p})
		}
	}
}

// addSumOf adds to the result the sums of some pieces, all of which have the same vector.
func (q *quickener) addSumOf(vector *Node, pieces combination) {
	if len(pieces) == 0 { // they have cancelled
		return
	}
	if q.mayTakeApart(vector) && q.addSimplerSum(vector, pieces) {
		return
	}
	for _, p := range pieces {
		if p.coefficients.isUniform() && len(pieces) == 1 {
			q.addTerm(p.coefficients[0], p.factor, q.plainSumOf(vector))
		} else {
			q.addTerm(1, p.factor, q.weightedSumOf(vector, p.coefficients))
		}
	}
}

// addSimplerSum is addSumOf by way of other vectors, which are shorter or cheaper.
// It reports whether it found any.
func (q *quickener) addSimplerSum(vector *Node, pieces combination) (found bool) {
	if plain := q.plainForm(vector, mayCancel); plain != nil {
		q.addSumInstead(plain, vector.Size(), pieces, sameRows)
		return true
	}
	if s, ok := vector.op.(*Selection); ok {
		from := vector.args[0]
		q.addSumInstead(from, from.Size(), pieces, func(weights column) column {
			return weights.totalsBy(s.Indices, from.Size())
		})
		return true
	}
	if matrix := vector.constantMatrix(); matrix != nil {
		q.addSumInstead(vector.args[1], matrix.Columns, pieces, func(weights column) column {
			return newColumn(matrix.Columns, func(j int) float64 {
				return dot(matrix.column(j), weights.filled(matrix.Rows))
			})
		})
		return true
	}
	if len(pieces) == 1 && q.addCompressedSquares(pieces[0]) {
		return true
	}
	distinct := findDistinctRows([]*Node{vector}, pieces.isUsedAt)
	if distinct.areFew() || (distinct.leavesSomeOut() && vector.isCall()) {
		shorter := q.restrict(vector, distinct.first)
		q.addSumInstead(shorter, len(distinct.first), pieces, func(weights column) column {
			return weights.totalsBy(distinct.classOf, len(distinct.first))
		})
		return true
	}
	if len(termsOfLogSumExp(vector)) == 2 {
		plain := q.asLogLogistic(vector.args[0], vector.args[1])
		q.addSumInstead(plain, vector.Size(), pieces, sameRows)
		return true
	}
	return false
}

// addSumInstead adds the sums of some pieces, with another node of so many rows in place of their
// vector. The function gives the coefficients of those rows.
func (q *quickener) addSumInstead(n *Node, rows int, pieces combination, move func(column) column) {
	for _, p := range pieces {
		p.coefficients = move(p.coefficients)
		q.addSum(q.times(q.expand(n), p), rows)
	}
}

func sameRows(weights column) column { return weights }

// isUsedAt reports whether any piece has a coefficient in a row.
func (pieces combination) isUsedAt(row int) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return p.coefficients.at(row) != 0 })
}

// totalsBy adds up a column's rows by their classes. It leaves out rows of a negative class.
func (c column) totalsBy(classOf []int, classes int) column {
	totals := make(column, classes)
	for row, class := range classOf {
		if class >= 0 {
			totals[class] += c.at(row)
		}
	}
	return totals.shortened()
}

// filled returns a value for each of so many rows.
func (c column) filled(rows int) []float64 {
	if len(c) == rows {
		return c
	}
	return slices.Repeat(c, rows)
}

// termsOfLogSumExp returns a, b, … if n is log(exp(a) + exp(b) + …), and otherwise just n.
func termsOfLogSumExp(n *Node) []*Node {
	terms := []*Node{n}
	for k := 0; k < len(terms) && len(terms) < maxPieces; {
		if t := terms[k]; t.isRowwise() && t.isCallOf(logSumExpFunc) {
			terms = slices.Replace(terms, k, k+1, t.args...)
		} else {
			k++
		}
	}
	return terms
}

// asLogLogistic writes log(exp(a) + exp(b)) as b - log(inv_logit(b - a)). The sum of b is then
// taken on its own, so it should be the simpler of the two.
func (q *quickener) asLogLogistic(a, b *Node) *Node {
	if q.difficulty(a) < q.difficulty(b) {
		a, b = b, a
	}
	return q.minus(b, q.apply(logInvLogitFunc, q.minus(b, a)))
}

// difficulty counts the calls of functions and families in a row of n. If the data make some row
// infinite, it is more than any such count.
func (q *quickener) difficulty(n *Node) (calls int) {
	for _, p := range q.expand(n) {
		if !p.coefficients.isFinite() {
			return maxPieces + 1
		}
		if p.vector != nil && p.vector.isCall() {
			calls++
		}
	}
	return calls
}

// plainSumOf returns the sum of a vector that cannot be taken apart.
func (q *quickener) plainSumOf(vector *Node) *Node {
	if terms := termsOfLogSumExp(vector); len(terms) > 2 {
		for k, t := range terms {
			terms[k] = q.Broadcast(q.build(t), vector.Shape)
		}
		return q.operate(sumOfLogSumExps{}, scalar, wholeLine, gentle, terms...)
	}
	built := q.buildVector(vector)
	if f, ok := built.op.(*Function); ok && f.summerFor(built.args[0]) != nil {
		return q.operate(sumOfCalls{f: f}, scalar, wholeLine, gentle, built.args...)
	}
	if a, b := built.factors(); a != nil {
		return q.dotProduct(a, b)
	}
	return q.Sum(built)
}

func (q *quickener) weightedSumOf(vector *Node, weights column) *Node {
	built := q.buildVector(vector)
	return q.dotProduct(q.constantOf(vector.Shape, weights.filled(vector.Size())), built)
}

// factors returns a and b if n is just the product of two vectors, and otherwise nil.
func (n *Node) factors() (a, b *Node) {
	terms := n.terms()
	if len(terms) != 1 || terms[0].weight != 1 || terms[0].vectors() != 2 {
		return nil, nil
	}
	return terms[0].a, terms[0].b
}

// isCall reports whether n applies a function or a family.
func (n *Node) isCall() bool {
	switch n.op.(type) {
	case *Function, density:
		return true
	}
	return false
}

func (b *Builder) minus(x, y *Node) *Node { return b.plainSum(x, b.Negate(y)) }
