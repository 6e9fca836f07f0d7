package graph

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
)

// column is a constant for each row. If they are all the same it may have just one.
type column []float64

// newColumn returns the column of so many rows that has the given values.
func newColumn(rows int, valueAt func(row int) float64) column {
	c := make(column, rows)
	for row := range c {
		c[row] = valueAt(row)
	}
	return c.shortened()
}

func (c column) shortened() column {
	if slices.ContainsFunc(c, func(x float64) bool { return x != c[0] }) {
		return c
	}
	return column{c[0]}
}

func (c column) at(row int) float64 { return c[min(row, len(c)-1)] }

func (c column) isUniform() bool { return len(c) == 1 }

func (c column) equals(x float64) bool { return c.isUniform() && c[0] == x }

func (c column) isFinite() bool {
	return !slices.ContainsFunc(c, func(x float64) bool { return !numeric.IsFinite(x) })
}

func (c column) times(other column) column {
	switch {
	case other.equals(1):
		return c
	case c.equals(1):
		return other
	}
	product := func(row int) float64 { return numeric.Times(c.at(row), other.at(row)) }
	return newColumn(max(len(c), len(other)), product)
}

func (c column) plus(other column) column {
	sum := func(row int) float64 { return c.at(row) + other.at(row) }
	return newColumn(max(len(c), len(other)), sum)
}

// piece is coefficients[i]·factor·vector[i] in each row i.
type piece struct {
	coefficients column
	factor       *Node // a scalar
	vector       *Node // it depends on the inputs; nil stands for all ones
}

func scalarPiece(weight float64, factor *Node) piece {
	return piece{coefficients: column{weight}, factor: factor}
}

// isConstant reports whether the piece depends on no input.
func (p piece) isConstant() bool { return p.vector == nil && p.factor.equals(1) }

// selection returns the selection that makes the piece's vector, or nil if none does.
func (p piece) selection() *Selection {
	if p.vector == nil {
		return nil
	}
	s, _ := p.vector.op.(*Selection)
	return s
}

// groups returns the number of values that such a selection picks from, or else 0.
func (p piece) groups() int {
	if p.selection() == nil {
		return 0
	}
	return p.vector.args[0].Size()
}

// combination is a sum of pieces.
type combination []piece

// maxPieces limits a combination, since multiplying out nested sums can double it at each level.
const maxPieces = 256

// plus returns the sum of two combinations, with like pieces merged. It may change the first.
func (pieces combination) plus(other combination) combination {
	for _, p := range other {
		isLike := func(old piece) bool { return old.factor == p.factor && old.vector == p.vector }
		if i := slices.IndexFunc(pieces, isLike); i >= 0 {
			pieces[i].coefficients = pieces[i].coefficients.plus(p.coefficients)
		} else {
			pieces = append(pieces, p)
		}
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p.coefficients.equals(0) })
}

// times multiplies a combination by a piece, whose vector it ignores.
func (q *quickener) times(pieces combination, by piece) combination {
	var product combination
	for _, p := range pieces {
		p.coefficients = p.coefficients.times(by.coefficients)
		p.factor = q.Multiply(p.factor, by.factor)
		q.Reserve(len(p.coefficients))
		if !p.coefficients.equals(0) {
			product = append(product, p)
		}
	}
	return product
}

// pieceOf writes any node as one piece.
func (q *quickener) pieceOf(n *Node) piece {
	switch t := q.asTerm(n); {
	case n.IsConstant():
		return piece{coefficients: column(n.values).shortened(), factor: q.one()}
	case n.Size() > 1:
		return piece{coefficients: column{1}, factor: q.one(), vector: n}
	case t.b.equals(1):
		return scalarPiece(t.weight, t.a)
	}
	return scalarPiece(1, n)
}

// isRowwise reports whether n has a value for each row that depends on the inputs.
func (n *Node) isRowwise() bool { return n.Size() > 1 && !n.IsConstant() }

// expand writes a node as a sum of pieces. Their vectors are nodes that it cannot take apart.
func (q *quickener) expand(n *Node) combination {
	if known, ok := q.expanded[n]; ok {
		return known
	}
	pieces := combination{q.pieceOf(n)}
	if n.isRowwise() && q.hasBudget(0) {
		if parts, ok := q.takeApart(n); ok && len(parts) <= maxPieces {
			pieces = parts
		}
	}
	q.expanded[n] = pieces
	return pieces
}

func (q *quickener) takeApart(n *Node) (parts combination, ok bool) {
	if plain := q.plainForm(n, mustNotCancel); plain != nil {
		return q.expand(plain), true
	}
	_, isSelection := n.op.(*Selection)
	switch {
	case n.terms() != nil:
		for _, t := range n.terms() {
			parts = parts.plus(q.expandTerm(t))
		}
		return parts, true
	case isSelection && n.args[0].Size() == 1:
		return q.expand(n.args[0]), true
	case n.op == operation(choice{}) && n.args[0].IsConstant():
		isTaken := q.Compare("!=", n.args[0], q.Number(0))
		isPassed := q.Compare("==", n.args[0], q.Number(0))
		then := q.times(q.expand(n.args[1]), q.pieceOf(isTaken))
		return then.plus(q.times(q.expand(n.args[2]), q.pieceOf(isPassed))), true
	case n.isCallOf(divideFunc) && !n.args[1].isRowwise():
		inverse := q.pieceOf(q.Divide(q.one(), n.args[1]))
		return q.times(q.expand(n.args[0]), inverse), inverse.coefficients.isFinite()
	case n.isCallOf(powerFunc) && n.args[0].isNonNegative() && n.args[1].Size() > 1:
		return q.expand(q.Exp(q.Multiply(n.args[1], q.Log(n.args[0], "")))), true
	case n.isCallOf(expFunc):
		return q.expandExp(n.args[0])
	}
	return nil, false
}

func (q *quickener) expandTerm(t term) combination {
	weight := scalarPiece(t.weight, q.one())
	switch {
	case !t.b.isRowwise():
		return q.times(q.times(q.expand(t.a), q.pieceOf(t.b)), weight)
	case !t.a.isRowwise():
		return q.times(q.times(q.expand(t.b), q.pieceOf(t.a)), weight)
	}
	weight.vector = q.sumOf(term{weight: 1, a: t.a, b: t.b})
	return combination{weight}
}

// expandExp writes exp(column + rest) as exp(column)·exp(rest). The rest often has few
// distinct rows, as when the column is the log of an exposure.
func (q *quickener) expandExp(x *Node) (parts combination, ok bool) {
	const largestOffset = 100 // so that neither factor is far from the range of their product
	exponent := q.expand(x)
	i := slices.IndexFunc(exponent, piece.isConstant)
	if i < 0 || exponent[i].coefficients.isUniform() {
		return nil, false
	}
	offsets := exponent[i].coefficients
	isModerate := slices.Min(offsets) >= -largestOffset && slices.Max(offsets) <= largestOffset
	if !isModerate {
		return nil, false
	}
	rest := q.addUp(slices.Delete(slices.Clone(exponent), i, i+1), x.Shape)
	factors := piece{factor: q.one()}
	factors.coefficients = newColumn(len(offsets), func(row int) float64 {
		return math.Exp(offsets[row])
	})
	return q.times(combination{q.pieceOf(q.Exp(rest))}, factors), true
}

// addUp returns a node for the sum of some pieces. If no piece has a value for each row,
// it is a scalar, and otherwise it has the shape.
func (q *quickener) addUp(pieces combination, shape Shape) *Node {
	if len(pieces) == 0 {
		return q.Number(0)
	}
	var terms []term
	for _, p := range pieces {
		terms = append(terms, q.termOf(p, shape))
	}
	return q.sumOf(terms...)
}

func (q *quickener) termOf(p piece, shape Shape) term {
	switch {
	case p.coefficients.isUniform() && p.vector == nil:
		return term{weight: p.coefficients[0], a: p.factor, b: q.one()}
	case p.coefficients.isUniform():
		return term{weight: p.coefficients[0], a: p.vector, b: p.factor}
	case p.vector == nil:
		return term{weight: 1, a: q.constantOf(shape, p.coefficients), b: p.factor}
	}
	scaled := q.Multiply(p.factor, p.vector)
	return term{weight: 1, a: q.constantOf(shape, p.coefficients), b: scaled}
}

// constantOf is like Constant, but gives an earlier node if that has the same values. So equal
// sums are one node, and all the passes over a model share their large matrices.
func (b *Builder) constantOf(shape Shape, values []float64) *Node {
	key := constantKey{shape: shape, sum: math.Float64bits(checksum(values))}
	if known := b.constants[key]; known != nil && slices.Equal(known.values, values) {
		return known
	}
	b.Reserve(len(values))
	b.constants[key] = b.Constant(shape, values)
	return b.constants[key]
}

// constantKey is the same for equal constants, and seldom for any others.
type constantKey struct {
	shape Shape
	sum   uint64
}

// checksum returns a sum that depends on the order of the values.
func checksum(values []float64) (sum float64) {
	for i, x := range values {
		sum += x * float64(i+1)
	}
	return sum
}
