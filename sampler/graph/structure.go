package graph

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
)

// This file reads from a program where the mass of its density may lie.

// Landmarks returns the absolute values of the first few numbers in the program, such as the 300
// in x - 300. A mode may well lie at one of them. Numbers that are only factors are left out.
func (p *Program) Landmarks() []float64 {
	const (
		maxLandmarks = 16
		maxSize      = 1e50
	)
	var landmarks []float64
	for _, n := range p.nodes {
		for _, number := range n.numbersAsWritten() {
			size := math.Abs(number)
			if size < maxSize && !slices.Contains(landmarks, size) {
				landmarks = append(landmarks, size)
			}
			if len(landmarks) == maxLandmarks {
				return landmarks
			}
		}
	}
	return landmarks
}

// numbersAsWritten returns the numbers that a node adds, or gives to a function or a family.
func (n *Node) numbersAsWritten() []float64 {
	var numbers []float64
	if terms := n.terms(); terms != nil {
		for _, t := range terms {
			if t.a.IsNumber() && t.b.IsNumber() {
				numbers = append(numbers, t.weight*t.a.values[0]*t.b.values[0])
			}
		}
		return numbers
	}
	for k, arg := range n.args {
		if !arg.IsNumber() {
			continue
		}
		number := arg.values[0]
		if d, ok := n.op.(density); ok {
			number = d.family.Argument(k).Link.Invert(number)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// IsRegular reports whether the program has none of the things that can give a density a narrow
// peak far from its others: mixtures, heavy-tailed likelihoods, choices, waves and so on.
func (p *Program) IsRegular() bool {
	plainFunctions := []*Function{expFunc, invLogitFunc, logInvLogitFunc, logitOfNormalCDFFunc}
	isIrregular := func(n *Node) bool {
		switch op := n.op.(type) {
		case *Function:
			return !op.isLogarithm && !slices.Contains(plainFunctions, op)
		case density:
			return op.terms > 1 && (op.family == dist.StudentT || op.family == dist.Cauchy)
		case choice:
			return !n.args[0].IsConstant()
		case *Reduction:
			return op != sumReduction
		}
		return false
	}
	// A logarithm of anything but an input or a linear predictor may be that of a mixture.
	hidesMixture := func(n *Node) bool {
		f, isCall := n.op.(*Function)
		return isCall && f.isLogarithm && slices.ContainsFunc(n.args[0].args, (*Node).isCall)
	}
	return !slices.ContainsFunc(p.nodes, isIrregular) && !slices.ContainsFunc(p.nodes, hidesMixture)
}

// MixtureComponents returns a program for each component of each mixture in p.
// In it, that component stands in place of the whole mixture.
func (p *Program) MixtureComponents() []*Program {
	const maxComponents = 12
	// A mixture of three or more is a tree of mixtures of two. Only its root is of interest.
	visited := map[*Node]bool{}
	var programs []*Program
	for _, n := range slices.Backward(p.nodes) { // in this order, a root comes before its parts
		if !n.isMixture() || visited[n] {
			continue
		}
		for _, component := range componentsOf(n, visited) {
			if len(programs) == maxComponents {
				return programs
			}
			if !component.IsConstant() { // a constant has no peak
				programs = append(programs, p.replacing(n, component))
			}
		}
	}
	return programs
}

// isMixture reports whether n is the log of a sum of two scalars, each given as its log.
func (n *Node) isMixture() bool {
	return n.isCallOf(logSumExpFunc) && n.Size() == 1 && !n.IsConstant()
}

// componentsOf returns the leaves of a tree of mixtures, and marks the mixtures as visited.
func componentsOf(n *Node, visited map[*Node]bool) []*Node {
	if !n.isMixture() {
		return []*Node{n}
	}
	if visited[n] {
		return nil
	}
	visited[n] = true
	return slices.Concat(componentsOf(n.args[0], visited), componentsOf(n.args[1], visited))
}

// replacing returns a copy of the program with one node in place of another.
func (p *Program) replacing(old, replacement *Node) *Program {
	copies := map[*Node]*Node{old: replacement}
	copyOf := func(n *Node) *Node {
		if copied, ok := copies[n]; ok {
			return copied
		}
		return n
	}
	// Only the nodes after the old one can depend on it.
	later := p.nodes[slices.Index(p.nodes, old)+1:]
	for _, n := range later {
		copied := *n
		copied.args = make([]*Node, len(n.args))
		for k, arg := range n.args {
			copied.args[k] = copyOf(arg)
		}
		copies[n] = &copied
	}
	return NewProgram(p.inputs, copyOf(p.results[0]))
}
