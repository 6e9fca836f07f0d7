package graph

import (
	"math"
	"slices"

	"mixwell/internal/numeric"
)

// distinctRows sorts the rows of some vectors into classes. The rows of one class have the same
// values, whatever the inputs are.
type distinctRows struct {
	classOf []int // for each row; -1 for one that is not used
	first   []int // the first row of each class
	used    int   // how many rows are used
}

// mostClasses is the share of the rows up to which it pays to work on just one of each class.
const mostClasses = 0.7

// areFew reports whether it pays to work on just the first row of each class.
func (d distinctRows) areFew() bool {
	return len(d.first) > 0 && float64(len(d.first)) <= mostClasses*float64(d.used)
}

// leavesSomeOut reports whether there are classes, and yet some row is not used.
func (d distinctRows) leavesSomeOut() bool { return len(d.first) > 0 && d.used < len(d.classOf) }

// findDistinctRows sorts the rows that are used. Once it is clear that few are equal, it gives
// each a class of its own. It finds no classes unless each vector can be worked out row by row.
func findDistinctRows(vectors []*Node, isUsed func(row int) bool) distinctRows {
	var keys []rowKey
	visited := map[*Node]bool{}
	for _, vector := range vectors {
		if !vector.canBeRestricted() {
			return distinctRows{}
		}
		keys = appendKeys(keys, vector, visited)
	}
	d := distinctRows{classOf: make([]int, vectors[0].Size())}
	for row := range d.classOf {
		if isUsed(row) {
			d.used++
		} else {
			d.classOf[row] = -1
		}
	}
	limit := int(mostClasses * float64(d.used))
	for _, key := range keys {
		if !d.split(key, limit) {
			d.separate()
			break
		}
	}
	for row, class := range d.classOf {
		if class == len(d.first) {
			d.first = append(d.first, row)
		}
	}
	return d
}

// rowKey is one of the things that decide the value in a row: a constant, or an index.
// The nil rowKey differs in every row.
type rowKey func(row int) uint64

// appendKeys appends everything that makes one row of n differ from another.
func appendKeys(keys []rowKey, n *Node, visited map[*Node]bool) []rowKey {
	if n.Size() == 1 || visited[n] {
		return keys
	}
	visited[n] = true
	keyOf := func(values []float64) rowKey {
		return func(row int) uint64 { return math.Float64bits(values[row]) }
	}
	s, isSelection := n.op.(*Selection)
	switch {
	case n.IsConstant():
		return append(keys, keyOf(n.values))
	case isSelection:
		return append(keys, func(row int) uint64 { return uint64(s.Indices[row]) })
	case n.constantMatrix() != nil:
		for values := range slices.Chunk(n.args[0].values, n.Rows) {
			keys = append(keys, keyOf(values))
		}
		return keys
	case !n.canBeRestricted():
		return append(keys, nil)
	}
	for k, arg := range n.args {
		if !n.servesAllRows(k) {
			keys = appendKeys(keys, arg, visited)
		}
	}
	return keys
}

// split divides each class by a key, and numbers the classes in order of appearance.
// It gives up if there would be more than the limit.
func (d *distinctRows) split(key rowKey, limit int) (withinLimit bool) {
	if key == nil {
		return false
	}
	classes := map[[2]uint64]int{}
	for row, old := range d.classOf {
		if old < 0 {
			continue
		}
		pair := [2]uint64{uint64(old), key(row)}
		class, isKnown := classes[pair]
		if !isKnown {
			class = len(classes)
			classes[pair] = class
		}
		if class >= limit {
			return false
		}
		d.classOf[row] = class
	}
	return true
}

// separate gives each row that is used a class of its own.
func (d *distinctRows) separate() {
	classes := 0
	for row, old := range d.classOf {
		if old >= 0 {
			d.classOf[row] = classes
			classes++
		}
	}
}

// canBeRestricted reports whether some rows of n can be worked out without the others.
func (n *Node) canBeRestricted() bool {
	switch op := n.op.(type) {
	case sumOfProducts, *Function, choice, *Selection:
		return true
	case density:
		hasMatrix := op.width > 0 && n.args[len(n.args)-1].IsMatrix()
		return !hasMatrix
	}
	return n.constantMatrix() != nil
}

// servesAllRows reports whether argument k is a vector that each row uses whole.
func (n *Node) servesAllRows(k int) bool {
	d, isDensity := n.op.(density)
	return isDensity && d.family.Argument(k).Vector
}

// restrict returns some rows of n, as a vector that does no work for the others.
func (b *Builder) restrict(n *Node, rows []int) *Node {
	r := restriction{
		Builder: b,
		rows:    &Selection{Shape: VectorOf(len(rows)), Indices: rows},
		done:    map[*Node]*Node{},
	}
	return r.of(n)
}

// columnOf returns a column of a matrix, counted from 0, in the same way.
func (b *Builder) columnOf(matrix *Node, column int) *Node {
	rows := make([]int, matrix.Rows)
	for i := range rows {
		rows[i] = column*matrix.Rows + i
	}
	return b.restrict(matrix, rows)
}

type restriction struct {
	*Builder
	rows *Selection
	done map[*Node]*Node
}

func (r restriction) of(n *Node) *Node {
	if r.done[n] == nil {
		r.done[n] = r.restrictOperation(n)
	}
	return r.done[n]
}

func (r restriction) restrictOperation(n *Node) *Node {
	shape, rows := r.rows.Shape, r.rows.Indices
	s, isSelection := n.op.(*Selection)
	switch {
	case n.Size() == 1:
		return n
	case n.IsConstant():
		return r.constantOf(shape, numeric.At(n.values, rows))
	case isSelection:
		composed := &Selection{Shape: shape, Indices: numeric.At(s.Indices, rows)}
		return r.Select(n.args[0].partThatHolds(composed))
	case n.constantMatrix() != nil:
		var values []float64
		for whole := range slices.Chunk(n.args[0].values, n.Rows) {
			values = append(values, numeric.At(whole, rows)...)
		}
		matrix := r.constantOf(Shape{Rows: len(rows), Columns: n.args[0].Columns}, values)
		return r.MatrixProduct(matrix, n.args[1])
	case !n.canBeRestricted():
		return r.Select(n.partThatHolds(r.rows))
	}
	args := slices.Clone(n.args)
	for k, arg := range args {
		if !n.servesAllRows(k) {
			args[k] = r.of(arg)
		}
	}
	op := n.op
	if d, isDensity := op.(density); isDensity {
		d.terms = len(rows)
		op = d
	}
	return r.operate(op, shape, n.span, n.growth, args...)
}

// partThatHolds returns the part of a joined node in which all of a selection lies, and the same
// selection from that part. If there is no such part, it returns the node and the selection.
func (n *Node) partThatHolds(s *Selection) (*Node, *Selection) {
	if _, isJoined := n.op.(*joining); !isJoined {
		return n, s
	}
	least, greatest := slices.Min(s.Indices), slices.Max(s.Indices)
	start := 0
	for _, part := range n.args {
		if least >= start && greatest < start+part.Size() {
			within := &Selection{Shape: s.Shape}
			for _, index := range s.Indices {
				within.Indices = append(within.Indices, index-start)
			}
			return part, within
		}
		start += part.Size()
	}
	return n, s
}
