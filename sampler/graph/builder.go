package graph

import (
	"encoding/binary"
	"math"
	"slices"

	"mixwell/internal/numeric"
	"mixwell/sampler/syntax"
)

// MaxValues limits the summed size of a graph's constants, and that of a program's other nodes.
const MaxValues = 50_000_000

// Builder makes nodes. Asked twice for the same operation on the same arguments, it gives the
// same node. It records the first mistake, and from then on makes only placeholders, so callers
// need not check each step.
type Builder struct {
	// Position is that of the expression being built.
	Position syntax.Position
	// DividesExactly forbids multiplying by a constant's inverse, which can round differently.
	DividesExactly bool

	err        error
	nodes      int // made so far
	valuesHeld int // in constants and in lists of indices

	numbers     map[uint64]*Node // by their bits
	operations  map[operationKey]*Node
	variants    map[variantKey]*Function
	signedLogs  map[*Node]signedLog
	complements map[*Node]*Node // 1 - n, or nil if there is no accurate form of it
	originals   map[*Node]*Node // for a complement, the node that it was first made from

	logChances map[*Node]logChances  // for a logit that was made from the logs of its chances
	constants  map[constantKey]*Node // those that quick forms have made
}

type operationKey struct {
	op    operation
	shape Shape
	args  string // their ids
}

// NewBuilder returns a builder with no nodes.
func NewBuilder() *Builder {
	return &Builder{
		numbers:     map[uint64]*Node{},
		operations:  map[operationKey]*Node{},
		variants:    map[variantKey]*Function{},
		signedLogs:  map[*Node]signedLog{},
		complements: map[*Node]*Node{},
		originals:   map[*Node]*Node{},
		logChances:  map[*Node]logChances{},
		constants:   map[constantKey]*Node{},
	}
}

// Err returns the first mistake.
func (b *Builder) Err() error { return b.err }

// Fail records a mistake, unless there already is one, and returns a placeholder.
func (b *Builder) Fail(err error) *Node {
	if b.err == nil {
		b.err = err
	}
	return b.one()
}

// Failf records a mistake at the current position.
func (b *Builder) Failf(format string, args ...any) *Node {
	return b.Fail(b.Position.Errorf(format, args...))
}

// Reserve counts values against the limit, before they are stored. It reports whether they fit.
func (b *Builder) Reserve(values int) bool {
	b.valuesHeld += values
	return b.HasRoomFor(0)
}

// HasRoomFor fails if so many more values would be over the limit.
func (b *Builder) HasRoomFor(values int) bool {
	if b.valuesHeld+values > MaxValues {
		b.failTooLarge()
	}
	return b.err == nil
}

func (b *Builder) failTooLarge() *Node {
	return b.Failf("the model's vectors hold more than the limit of %d values in all", MaxValues)
}

// Number returns a constant scalar.
func (b *Builder) Number(x float64) *Node {
	bits := math.Float64bits(x)
	if b.numbers[bits] == nil {
		b.numbers[bits] = b.newConstant(scalar, []float64{x})
	}
	return b.numbers[bits]
}

func (b *Builder) one() *Node { return b.Number(1) }

// Constant returns a node with the given values, which must not change afterwards.
func (b *Builder) Constant(shape Shape, values []float64) *Node {
	if len(values) == 1 {
		return b.Number(values[0])
	}
	return b.newConstant(shape, values)
}

func (b *Builder) newConstant(shape Shape, values []float64) *Node {
	n := b.newNode(shape)
	n.values = values
	n.span = spanning(values...)
	return n
}

func (b *Builder) newNode(shape Shape) *Node {
	b.nodes++
	return &Node{Shape: shape, id: b.nodes, position: b.Position}
}

// operate returns the node for an operation, given what is known of its result.
// If the arguments are all constant, so is the result.
func (b *Builder) operate(op operation, shape Shape, span interval, g growth, args ...*Node) *Node {
	if b.err != nil {
		return b.one()
	}
	if shape.Size() > MaxValues {
		return b.failTooLarge()
	}
	var ids []byte
	for _, arg := range args {
		ids = binary.AppendVarint(ids, int64(arg.id))
	}
	key := operationKey{op: op, shape: shape, args: string(ids)}
	if known := b.operations[key]; known != nil {
		return known
	}
	n := b.newNode(shape)
	n.op = op
	n.args = args
	n.span = span
	n.growth = g
	if allConstant(args) {
		n = b.fold(n)
	}
	b.operations[key] = n
	return n
}

func allConstant(nodes []*Node) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.IsConstant() })
}

// fold works out a node whose arguments are all constant.
func (b *Builder) fold(n *Node) *Node {
	if !b.Reserve(n.Size()) {
		return b.one()
	}
	values := make([]float64, n.Size())
	memory := binding{out: newSlot(values)}
	for _, arg := range n.args {
		memory.args = append(memory.args, constantSlot(arg))
	}
	n.op.newStep(memory).forward(false)

	// The operation can still give the logarithm or the complement of a value that has been
	// rounded away, or the cause of one that is not a number.
	needsOperation := func(x float64) bool {
		return !numeric.IsFinite(x) || (n.growth == steep && isExtreme(x))
	}
	if !slices.ContainsFunc(values, needsOperation) {
		return b.Constant(n.Shape, values)
	}
	n.values = values
	n.span = spanning(values...)
	return n
}

// isExtreme reports whether x is huge, or so near 0 or 1 that its distance from them may be lost.
func isExtreme(x float64) bool {
	const nearOne = 1e-4
	size := math.Abs(x)
	return size < smallestOrdinary || size > largestOrdinary || math.Abs(size-1) < nearOne
}

// CommonShape returns the shape that the nodes share, apart from any scalars.
// It fails if they differ.
func (b *Builder) CommonShape(nodes ...*Node) Shape {
	shape := scalar
	for _, n := range nodes {
		switch {
		case n.Size() == 1 || n.Shape == shape:
		case shape == scalar:
			shape = n.Shape
		case shape.IsMatrix() || n.IsMatrix():
			b.Failf("unequal shapes, %v and %v: see X[:, 1], transpose(X) and outer(a, b)",
				shape, n.Shape)
		default:
			b.Failf("unequal vector lengths, %v and %v: index or slice one to match the other, "+
				"as in a[group], w[1] or y[2:T]",
				shape, n.Shape)
		}
	}
	return shape
}

func greatestGrowth(nodes ...*Node) growth {
	greatest := gentle
	for _, n := range nodes {
		greatest = max(greatest, n.growth)
	}
	return greatest
}

// Input returns consecutive inputs of a program, which are known to lie from lo to hi.
func (b *Builder) Input(offset int, shape Shape, lo, hi float64) *Node {
	n := b.newNode(shape)
	n.op = input{offset: offset}
	n.span = interval{Lo: lo, Hi: hi}
	return n
}

// input needs no step, since a machine keeps its inputs where their nodes' values belong.
type input struct {
	elementwise
	offset int
}

func (input) newStep(binding) step { return nil }
func (input) bound(*intervalStep)  {}

func (n *Node) isInput() bool {
	_, ok := n.op.(input)
	return ok
}
