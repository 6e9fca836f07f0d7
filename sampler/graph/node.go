// Package graph is the arithmetic behind formulas and models.
//
// A [Builder] makes a graph of operations on numbers, vectors and matrices. It works out whatever
// depends on no input, and rewrites the rest so that it stays accurate at the extremes. A [Program]
// puts the operations in order. A [Machine] runs them forward for values and backward for the
// gradient, and an [IntervalMachine] bounds them over a box of inputs.
package graph

import (
	"fmt"

	"mixwell/sampler/syntax"
)

// Shape is the layout of a node's values. A matrix is stored column by column.
// A node with one value is a scalar, which can be combined with a node of any shape.
type Shape struct{ Rows, Columns int }

// VectorOf returns the shape of a vector with so many elements.
func VectorOf(size int) Shape { return Shape{Rows: size, Columns: 1} }

var scalar = VectorOf(1)

// Size returns the number of elements.
func (s Shape) Size() int { return s.Rows * s.Columns }

// IsMatrix reports whether there is more than one column.
func (s Shape) IsMatrix() bool { return s.Columns > 1 }

func (s Shape) String() string {
	if s.IsMatrix() {
		return fmt.Sprintf("%d×%d", s.Rows, s.Columns)
	}
	return fmt.Sprint(s.Rows)
}

// Node is the result of one operation.
type Node struct {
	Shape
	id       int             // nodes are numbered as they are made
	position syntax.Position // of the text that it came from

	// A constant has its values. It keeps the operation that made them only if that may know more
	// than they do, as when exp(-1000) has become 0.
	op     operation
	args   []*Node
	values []float64

	span   interval // holds every value that any element can have
	growth growth
}

// operation is what a node does with its arguments. Each kind has a file of its own.
type operation interface {
	// newStep returns the operation's forward and backward passes over some memory.
	newStep(b binding) step
	// bound does the operation on intervals.
	bound(s *intervalStep)
	// reads calls visit with each stretch of an argument on which element i of n depends.
	reads(n *Node, i int, visit func(arg, from, to int))
	// cost returns roughly how many elements one evaluation of n works on.
	cost(n *Node) int
}

// elementwise is embedded in each operation that works element by element.
type elementwise struct{}

func (elementwise) reads(n *Node, i int, visit func(arg, from, to int)) {
	for k, arg := range n.args {
		element := min(i, arg.Size()-1)
		visit(k, element, element+1)
	}
}

func (elementwise) cost(n *Node) int { return n.Size() }

// growth says how far a value can stray from ordinary sizes, and so how to take its logarithm.
type growth uint8

const (
	// gentle is for a value whose logarithm is best taken directly.
	gentle growth = iota
	// mild is for one whose logarithm is known without it, as for a parameter that is exp(q).
	mild
	// steep is for one that may well overflow or underflow, so that even sums need logarithms.
	steep
)

// Numbers between these sizes can be multiplied and added with no fear of leaving the range.
const smallestOrdinary, largestOrdinary = 1e-100, 1e100

// Values returns a constant's values, and nil for a node that depends on an input.
func (n *Node) Values() []float64 { return n.values }

// IsConstant reports whether n depends on no input.
func (n *Node) IsConstant() bool { return n.values != nil }

// IsNumber reports whether n is a constant scalar.
func (n *Node) IsNumber() bool { return len(n.values) == 1 }

// Within reports whether n is known, without evaluation, to have no value outside lo to hi.
func (n *Node) Within(lo, hi float64) bool { return n.span.Lo >= lo && n.span.Hi <= hi }

func (n *Node) isNonNegative() bool { return n.Within(0, infinity) }

// isPlainNumber reports whether n is a number whose value is all there is to know about it.
func (n *Node) isPlainNumber() bool { return n.IsNumber() && n.op == nil }

// equals reports whether n is the plain number x.
func (n *Node) equals(x float64) bool { return n.isPlainNumber() && n.values[0] == x }

// isCallOf reports whether n applies the function.
func (n *Node) isCallOf(f *Function) bool { return n.op == operation(f) }
