package model

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

type kind uint8

const (
	constant kind = iota
	parameter
	linear  // a·b + c, which serves for all of +, - and ×
	apply   // a function of one or two values, element by element
	choose  // b where a is not zero, and otherwise c
	gather  // a[index]
	reduce  // one number from a vector
	density // the summed log density of a, given b, c and d
)

// node is a vector in the graph of a computation. One of size 1 is a number, and pairs with any vector.
type node struct {
	kind        kind
	size        int
	args        []*node
	at          syntax.Position
	nonNegative bool // known before any evaluation

	data      []float64 // constant
	offset    int       // parameter: its place among the variables
	index     []int
	function  *function
	reduction *reduction
	family    *dist.Family
}

func vector(data []float64) *node {
	negative := slices.ContainsFunc(data, func(x float64) bool { return !(x >= 0) })
	return &node{kind: constant, size: len(data), data: data, nonNegative: !negative}
}

func number(x float64) *node { return vector([]float64{x}) }

func (n *node) isNumber() bool { return n.kind == constant && n.size == 1 }

func (n *node) is(x float64) bool { return n.isNumber() && n.data[0] == x }

// builder makes nodes. After its first mistake it makes only placeholders, so callers need not check each step.
type builder struct {
	at     syntax.Position // of the expression being built
	values int
	err    error
}

func (b *builder) fail(err error) *node {
	if b.err == nil {
		b.err = err
	}
	return number(1)
}

// make checks a node's size, and works it out at once if it depends on no parameter.
func (b *builder) make(n *node) *node {
	n.at = b.at
	size, fixed := 1, true
	for _, arg := range n.args {
		if arg.size != size && size > 1 && arg.size > 1 {
			return b.fail(b.at.Errorf("unequal vector lengths, %d and %d: pair them up by indexing, as in a[group]", size, arg.size))
		}
		size, fixed = max(size, arg.size), fixed && arg.kind == constant
	}
	if n.size == 0 {
		n.size = size
	}
	if b.values += n.size; b.values > MaxValues {
		b.fail(b.at.Errorf("the model's vectors hold more than the limit of %d values in all", MaxValues))
	}
	if b.err != nil {
		return number(1)
	}
	if !fixed {
		return n
	}
	m := newProgram(0, n).machine()
	m.forward(nil, false)
	if row := slices.IndexFunc(m.results[0], math.IsNaN); row >= 0 && n.kind == density {
		return b.fail(b.at.Errorf("this has no value, whatever the parameters"))
	}
	return vector(m.results[0])
}

func (b *builder) linear(x, y, z *node) *node {
	return b.make(&node{kind: linear, args: []*node{x, y, z}})
}

// product reports whether n is a plain x·y, into which a sum or a factor can be folded.
func (n *node) product() bool { return n.kind == linear && n.args[2].is(0) }

func (b *builder) add(x, y *node) *node {
	switch {
	case x.is(0):
		return y
	case y.is(0):
		return x
	case x.product():
		return b.linear(x.args[0], x.args[1], y)
	case y.product():
		return b.linear(y.args[0], y.args[1], x)
	}
	return b.linear(x, number(1), y)
}

func (b *builder) multiply(x, y *node) *node {
	if x.isNumber() {
		x, y = y, x
	}
	switch {
	case y.is(1):
		return x
	case y.isNumber() && x.product() && x.args[1].isNumber():
		return b.multiply(x.args[0], b.multiply(x.args[1], y))
	}
	n := b.linear(x, y, number(0))
	n.nonNegative = n.nonNegative || x == y || x.nonNegative && y.nonNegative
	return n
}

func (b *builder) negate(x *node) *node { return b.multiply(x, number(-1)) }

func (b *builder) subtract(x, y *node) *node { return b.add(x, b.negate(y)) }

func (b *builder) divide(x, y *node) *node {
	if y.isNumber() && x.kind != constant {
		return b.multiply(x, number(1/y.data[0]))
	}
	return b.apply(quotient, x, y)
}

func (b *builder) power(x, y *node) *node {
	switch {
	case y.is(1):
		return x
	case y.is(2):
		return b.multiply(x, x)
	}
	return b.apply(power, x, y)
}

func (b *builder) apply(f *function, args ...*node) *node {
	return b.make(&node{kind: apply, function: f, args: args, nonNegative: f.nonNegative})
}

func (b *builder) choose(condition, then, otherwise *node) *node {
	return b.make(&node{kind: choose, args: []*node{condition, then, otherwise}})
}

func (b *builder) reduce(r *reduction, x *node) *node {
	if x.size == 1 {
		return x
	}
	return b.make(&node{kind: reduce, reduction: r, size: 1, args: []*node{x}})
}
