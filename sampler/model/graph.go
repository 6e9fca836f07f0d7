package model

import (
	"mixwell/sampler/dist"
	"mixwell/sampler/syntax"
)

type nodeKind uint8

// The kinds of node. The letters a, b, c and d stand for a node's arguments, in order.
const (
	constantNode  nodeKind = iota // values that are known during compilation
	parameterNode                 // some consecutive variables of the target
	linearNode                    // a·b + c, which serves for all of +, - and ×
	applyNode                     // a function of a, or of a and b, element by element
	chooseNode                    // b where a is not zero, and otherwise c
	gatherNode                    // a[indices]
	reduceNode                    // one number made from the vector a
	densityNode                   // the summed log density of a, for the parameters b, c and d
)

// maxArguments is the most arguments that a node of any kind has.
const maxArguments = 4

// node is one operation in the graph of a computation. Its value is a vector.
// A vector of size 1 is a scalar, which can be combined with a vector of any size.
type node struct {
	kind        nodeKind
	size        int
	args        []*node
	position    syntax.Position // of the text that it came from
	nonNegative bool            // it is known, without evaluation, never to be negative

	// Each of these is used by just one kind of node.
	values    []float64    // constantNode
	offset    int          // parameterNode: the index of its first variable
	function  *function    // applyNode
	indices   []int        // gatherNode, counted from 0
	reduction *reduction   // reduceNode
	family    *dist.Family // densityNode
}

// vector returns a constant node.
func vector(values []float64) *node {
	nonNegative := true
	for _, x := range values {
		nonNegative = nonNegative && isNonNegative(x)
	}
	return &node{kind: constantNode, size: len(values), values: values, nonNegative: nonNegative}
}

// number returns a constant scalar node.
func number(x float64) *node { return vector([]float64{x}) }

// isNumber reports whether n is a constant scalar.
func (n *node) isNumber() bool { return n.kind == constantNode && n.size == 1 }

// equals reports whether n is the constant scalar x.
func (n *node) equals(x float64) bool { return n.isNumber() && n.values[0] == x }

// isProduct reports whether n is a·b with nothing added.
func (n *node) isProduct() bool { return n.kind == linearNode && n.args[2].equals(0) }

// isIndexedParameter reports whether n picks elements out of a parameter, as in a[group].
func (n *node) isIndexedParameter() bool {
	return n.kind == gatherNode && n.args[0].kind == parameterNode
}

// isPositive reports whether x is above zero. It is false for NaN.
func isPositive(x float64) bool { return x > 0 }

// isNonNegative reports whether x is zero or above. It is false for NaN.
func isNonNegative(x float64) bool { return x >= 0 }
