package graph

import (
	"slices"

	"mixwell/sampler/syntax"
)

// This file follows which elements depend on which, without evaluating anything.

// UsedInputs reports for each input whether any result depends on it.
func (p *Program) UsedInputs() []bool {
	// A node's entry counts the stretches that begin at each element, less those that end there.
	// So a long stretch is marked as quickly as a short one.
	boundaries := map[*Node][]int32{}
	mark := func(n *Node, from, to int) {
		if n.IsConstant() {
			return
		}
		if boundaries[n] == nil {
			boundaries[n] = make([]int32, n.Size()+1)
		}
		boundaries[n][from]++
		boundaries[n][to]--
	}
	eachMarked := func(n *Node, visit func(i int)) {
		stretches := int32(0)
		for i, change := range boundaries[n] {
			stretches += change
			if stretches > 0 {
				visit(i)
			}
		}
		delete(boundaries, n)
	}
	for _, n := range p.results {
		mark(n, 0, n.Size())
	}
	for _, n := range slices.Backward(p.nodes) {
		markArgument := func(k, from, to int) { mark(n.args[k], from, to) }
		eachMarked(n, func(i int) { n.op.reads(n, i, markArgument) })
	}
	used := make([]bool, p.inputs)
	for n := range boundaries {
		if in, ok := n.op.(input); ok {
			eachMarked(n, func(i int) { used[in.offset+i] = true })
		}
	}
	return used
}

// Dependence says which elements of a program's nodes depend on some chosen inputs.
type Dependence struct {
	chosen []bool
	// A node's entry has, for each i, how many of its first i elements do.
	counts map[*Node][]int
}

// DependenceOn finds what depends on the inputs that are marked as chosen.
func (p *Program) DependenceOn(chosen []bool) Dependence {
	d := Dependence{chosen: chosen, counts: map[*Node][]int{}}
	for _, n := range p.nodes {
		depends := false
		check := func(k, from, to int) { depends = depends || d.Any(n.args[k], from, to) }
		counts := make([]int, n.Size()+1)
		for i := range n.Size() {
			depends = false
			n.op.reads(n, i, check)
			counts[i+1] = counts[i] + int(indicator(depends))
		}
		d.counts[n] = counts
	}
	return d
}

// Any reports whether any element in a stretch of a node depends on the chosen inputs.
func (d Dependence) Any(n *Node, from, to int) bool {
	if in, ok := n.op.(input); ok {
		return slices.Contains(d.chosen[in.offset+from:in.offset+to], true)
	}
	return !n.IsConstant() && d.counts[n][to] > d.counts[n][from]
}

// FirstDraw returns where the program's first random draw was written, if it makes any.
func (p *Program) FirstDraw() (position syntax.Position, found bool) {
	for _, n := range p.nodes {
		if _, isDraw := n.op.(draw); isDraw {
			return n.position, true
		}
	}
	return syntax.Position{}, false
}
