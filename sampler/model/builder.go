package model

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

// placeholder is the value given to an expression that has a mistake in it.
const placeholder = 1

// builder makes nodes, and simplifies them as it goes. It records the first mistake and from
// then on makes only placeholders, so callers need not check each step.
type builder struct {
	position    syntax.Position // of the expression being built
	totalValues int             // the summed size of the nodes so far, which MaxValues limits
	err         error
}

// fail records a mistake, unless there already is one, and returns a placeholder.
func (b *builder) fail(err error) *node {
	if b.err == nil {
		b.err = err
	}
	return number(placeholder)
}

// finish completes a new node, and checks its size. If the size is left at zero, it is taken
// from the arguments. A node whose arguments are all constant is replaced by its value.
func (b *builder) finish(n *node) *node {
	n.position = b.position
	argSize := b.commonSize(n.args)
	if n.size == 0 {
		n.size = argSize
	}
	b.totalValues += n.size
	if b.totalValues > MaxValues {
		b.fail(b.position.Errorf(
			"the model's vectors hold more than the limit of %d values in all", MaxValues))
	}
	if b.err != nil {
		return number(placeholder)
	}
	for _, arg := range n.args {
		if arg.kind != constantNode {
			return n
		}
	}
	return b.foldConstant(n)
}

// commonSize returns the size that the vectors among the arguments share, or 1 if all the
// arguments are scalars. It fails if two vectors differ in size.
func (b *builder) commonSize(args []*node) int {
	size := 1
	for _, arg := range args {
		if size > 1 && arg.size > 1 && arg.size != size {
			b.fail(b.position.Errorf(
				"unequal vector lengths, %d and %d: pair them up by indexing, as in a[group]",
				size, arg.size))
		}
		size = max(size, arg.size)
	}
	return size
}

// foldConstant evaluates a node whose arguments are all constant.
func (b *builder) foldConstant(n *node) *node {
	m := newMachine(newProgram(0, n))
	m.evaluate(nil)
	values := m.outputs[0]
	if n.kind == densityNode && slices.ContainsFunc(values, math.IsNaN) {
		return b.fail(b.position.Errorf("this has no value, whatever the parameters"))
	}
	return vector(values)
}

// linear returns x·y + z.
func (b *builder) linear(x, y, z *node) *node {
	return b.finish(&node{kind: linearNode, args: []*node{x, y, z}})
}

// add returns x + y. If either is a product, one node does both the product and the sum.
func (b *builder) add(x, y *node) *node {
	switch {
	case x.equals(0):
		return y
	case y.equals(0):
		return x
	case x.isProduct():
		return b.linear(x.args[0], x.args[1], y)
	case y.isProduct():
		return b.linear(y.args[0], y.args[1], x)
	}
	return b.linear(x, number(1), y)
}

func (b *builder) multiply(x, y *node) *node {
	if x.isNumber() {
		x, y = y, x // a number always goes second
	}
	if y.equals(1) {
		return x
	}
	if y.isNumber() && x.isProduct() && x.args[1].isNumber() {
		// (a·2)·3 becomes a·6.
		factor := b.multiply(x.args[1], y)
		return b.multiply(x.args[0], factor)
	}
	product := b.linear(x, y, number(0))
	isSquare := x == y
	if isSquare || (x.nonNegative && y.nonNegative) {
		product.nonNegative = true
	}
	return product
}

func (b *builder) negate(x *node) *node { return b.multiply(x, number(-1)) }

func (b *builder) subtract(x, y *node) *node { return b.add(x, b.negate(y)) }

func (b *builder) divide(x, y *node) *node {
	if y.isNumber() && x.kind != constantNode {
		return b.multiply(x, number(1/y.values[0]))
	}
	return b.apply(divideFunc, x, y)
}

func (b *builder) power(base, exponent *node) *node {
	switch {
	case exponent.equals(1):
		return base
	case exponent.equals(2):
		return b.multiply(base, base)
	}
	return b.apply(powerFunc, base, exponent)
}

func (b *builder) apply(f *function, args ...*node) *node {
	return b.finish(&node{kind: applyNode, function: f, args: args, nonNegative: f.nonNegative})
}

func (b *builder) choose(condition, then, otherwise *node) *node {
	return b.finish(&node{kind: chooseNode, args: []*node{condition, then, otherwise}})
}

func (b *builder) gather(from *node, indices []int) *node {
	return b.finish(&node{
		kind:        gatherNode,
		size:        len(indices),
		args:        []*node{from},
		indices:     indices,
		nonNegative: from.nonNegative,
	})
}

func (b *builder) reduce(r *reduction, x *node) *node {
	if x.size == 1 {
		return x
	}
	return b.finish(&node{kind: reduceNode, size: 1, args: []*node{x}, reduction: r})
}

func (b *builder) sum(x *node) *node { return b.reduce(sumReduction, x) }

// density returns the summed log density of x, for a family's parameters.
func (b *builder) density(family *dist.Family, x *node, params []*node) *node {
	args := append([]*node{x}, params...)
	return b.finish(&node{kind: densityNode, size: 1, args: args, family: family})
}
