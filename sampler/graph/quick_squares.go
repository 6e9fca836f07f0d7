package graph

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file finds the sufficient statistics of a normal likelihood.
//
// Its residuals are A·c, where the columns of A are data and c depends on the parameters. Only the
// sum of their squares matters. With A = Q·R, that is the sum of the squares of R·c, and R has no
// more rows than columns. Unlike AᵀA, R loses no digits to a good fit or to collinear columns.
//
// A coefficient may also differ between groups of rows, as a[county] does. Each group then keeps
// a row for each such coefficient, and all that is left of the groups is pooled.

// addCompressedSquares adds the sum of a piece to the result, if that is a weighted sum of squares
// that a few rows can stand for. It reports whether it is.
func (q *quickener) addCompressedSquares(squares piece) (compressed bool) {
	residuals, other := squares.vector.factors()
	if residuals == nil || residuals != other {
		return false
	}
	sign := math.Copysign(1, floats.Sum(squares.coefficients))
	rootWeights := piece{factor: q.one()}
	rootWeights.coefficients = newColumn(len(squares.coefficients), func(row int) float64 {
		return math.Sqrt(sign * squares.coefficients[row])
	})
	weighted := q.times(q.expand(residuals), rootWeights)
	rows := residuals.Size()
	uncrossed, isCrossed := q.withOneGrouping(weighted, rows)
	if isCrossed && q.addCompressed(uncrossed, rows, sign, squares.factor) {
		return true
	}
	return q.addCompressed(weighted, rows, sign, squares.factor)
}

// withOneGrouping is for crossed groups, such as people and items, which leave few rows alike.
// It writes all groupings but the largest as columns of zeros and ones. It reports false if that
// would take too many, or if there is no other grouping.
func (q *quickener) withOneGrouping(residuals combination, rows int) (_ combination, ok bool) {
	const (
		mostColumns, mostValues = 64, 4_000_000
		columnsPerIndex         = 4 // indexing a row costs at least as much as so many columns
	)
	if len(residuals) == 0 {
		return nil, false
	}
	byGroups := func(a, b piece) int { return cmp.Compare(a.groups(), b.groups()) }
	largest := slices.MaxFunc(residuals, byGroups)
	var others []int // the pieces that have another grouping
	columns := 0
	for k, p := range residuals {
		if s := p.selection(); s != nil && !slices.Equal(s.Indices, largest.selection().Indices) {
			others = append(others, k)
			columns += p.groups()
		}
	}
	fits := columns <= mostColumns && columns*rows <= mostValues
	// Each group's row will have all those columns, so there must be far fewer groups than rows.
	pays := (largest.groups()+columns)*columns <= columnsPerIndex*rows
	if columns == 0 || !fits || !pays {
		return nil, false
	}
	rewritten := slices.Clone(residuals)
	for _, k := range others {
		rewritten[k].vector = q.asIndicatorProduct(residuals[k], rows)
	}
	return rewritten, true
}

// asIndicatorProduct writes a piece's vector, such as v[item], as a matrix of zeros and ones
// times v.
func (q *quickener) asIndicatorProduct(p piece, rows int) *Node {
	indicators := make([]float64, rows*p.groups())
	for row, group := range p.selection().Indices {
		indicators[group*rows+row] = 1
	}
	matrix := q.Constant(Shape{Rows: rows, Columns: p.groups()}, indicators)
	return q.MatrixProduct(matrix, p.vector.args[0])
}

// addCompressed adds weight·factor times the sum of the squares of some residuals to the result.
// It reports false, and adds nothing, unless it can do so with far fewer rows.
func (q *quickener) addCompressed(
	residuals combination, rows int, weight float64, factor *Node,
) (compressed bool) {
	shared, grouped := q.splitOffPredictor(residuals)
	groups, ok := groupRows(grouped, rows)
	if !ok || 2*(len(groups)*len(grouped)+len(shared.columns)) > rows {
		return false
	}
	var columns []column
	for _, p := range grouped {
		columns = append(columns, p.coefficients)
	}
	columns = append(columns, shared.columns...)
	isNotFinite := func(c column) bool { return !c.isFinite() }
	if len(columns) == 0 || slices.ContainsFunc(columns, isNotFinite) {
		return false
	}

	ofGroups, groupOf, pooled := compress(columns, len(grouped), groups)
	addSquares := func(pieces combination, rows int) {
		short := q.assemble(pieces, VectorOf(rows))
		q.addTerm(weight, factor, q.dotProduct(short, short))
	}
	if len(groupOf) > 0 {
		firstRows := make([]int, len(groupOf))
		for i, group := range groupOf {
			firstRows[i] = groups[group][0]
		}
		pieces := q.expandRows(shared, ofGroups[len(grouped):])
		for k, p := range grouped {
			p.coefficients = ofGroups[k].shortened()
			pieces = pieces.plus(q.times(q.expand(q.restrict(p.vector, firstRows)), p))
		}
		addSquares(pieces, len(groupOf))
	}
	if len(pooled) > 0 && len(pooled[0]) > 0 {
		addSquares(q.expandRows(shared, pooled), len(pooled[0]))
	}
	return true
}

// expandRows returns the combination of a predictor that has other rows in place of its own.
func (q *quickener) expandRows(p predictor, columns []column) combination {
	if len(columns) == 0 {
		return nil
	}
	p.columns = columns
	return combination{q.pieceOf(q.productOf(p, VectorOf(len(columns[0]))))}
}

// groupRows returns the rows of each group in which the pieces' vectors are all constant.
func groupRows(pieces combination, rows int) (groups [][]int, ok bool) {
	distinct := distinctRows{classOf: make([]int, rows), first: []int{0}, used: rows}
	if len(pieces) > 0 {
		var vectors []*Node
		for _, p := range pieces {
			vectors = append(vectors, p.vector)
		}
		distinct = findDistinctRows(vectors, func(int) bool { return true })
	}
	if !distinct.areFew() {
		return nil, false
	}
	groups = make([][]int, len(distinct.first))
	for row, group := range distinct.classOf {
		groups[group] = append(groups[group], row)
	}
	return groups, true
}

// compress replaces the rows of some columns by fewer, so that every combination of the columns
// keeps its sum of squares. In that combination, the first few columns may have other coefficients
// in each group. It returns rows that each belong to a group, and rows of the other columns alone.
func compress(
	columns []column, grouped int, groups [][]int,
) (ofGroups []column, groupOf []int, pooled []column) {
	// The rows are taken a block at a time, so that they stay in the cache.
	blockRows := max(512, 4*len(columns))
	ofGroups = make([]column, len(columns))
	pooled = make([]column, len(columns)-grouped)
	for group, rows := range groups {
		kept := make([]column, len(columns))
		for block := range slices.Chunk(rows, blockRows) {
			for j, c := range columns {
				for _, row := range block {
					kept[j] = append(kept[j], c.at(row))
				}
			}
			rest := kept[grouped:]
			kept = eliminate(kept, grouped)
			appendRows(pooled, rest)
			if len(pooled) > 0 && len(pooled[0]) >= blockRows {
				pooled = eliminate(pooled, len(pooled))
			}
		}
		appendRows(ofGroups, kept)
		for range kept[0] {
			groupOf = append(groupOf, group)
		}
	}
	return ofGroups, groupOf, eliminate(pooled, len(pooled))
}

func appendRows(columns, more []column) {
	for j := range columns {
		columns[j] = append(columns[j], more[j]...)
	}
}

// eliminate takes the first few steps of a QR decomposition, by modified Gram-Schmidt, and returns
// the columns of those rows of R. It leaves in each later column what those rows do not hold.
func eliminate(columns []column, steps int) (r []column) {
	// A column that is a multiple of earlier ones is left with only rounding error.
	const rounding = 1e-15
	r = make([]column, len(columns))
	for k, pivot := range columns[:steps] {
		length := floats.Norm(pivot, 2)
		if length <= rounding*floats.Norm(r[k], 2) {
			continue
		}
		floats.Scale(1/length, pivot)
		for j, c := range columns {
			switch {
			case j < k:
				r[j] = append(r[j], 0)
			case j == k:
				r[j] = append(r[j], length)
			default:
				along := floats.Dot(pivot, c)
				floats.AddScaled(c, -along, pivot)
				r[j] = append(r[j], along)
			}
		}
	}
	return r
}
