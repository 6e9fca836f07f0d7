package graph

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Selection is an operation that picks elements out of a node, in any order and any number of
// times. Indexing and slicing both come down to it.
type Selection struct {
	Shape   Shape // of the result
	Indices []int // counted from 0
}

// Select returns the elements of a node that a selection picks. A scalar is repeated.
func (b *Builder) Select(from *Node, s *Selection) *Node {
	if from.Shape == s.Shape && s.keepsOrder() {
		return from
	}
	return b.operate(s, s.Shape, from.span, from.growth, from)
}

func (s *Selection) keepsOrder() bool {
	for i, index := range s.Indices {
		if index != i {
			return false
		}
	}
	return true
}

// Slice returns consecutive elements of a node, from the first up to but not including the end.
func (b *Builder) Slice(from *Node, first, end int) *Node {
	if !b.Reserve(end - first) {
		return b.one()
	}
	s := &Selection{Shape: VectorOf(end - first)}
	for i := first; i < end; i++ {
		s.Indices = append(s.Indices, i)
	}
	return b.Select(from, s)
}

// Broadcast repeats a scalar to fill a shape. It leaves a node of that shape as it is.
func (b *Builder) Broadcast(n *Node, shape Shape) *Node {
	if n.Shape == shape || !b.Reserve(shape.Size()) {
		return n
	}
	return b.Select(n, &Selection{Shape: shape, Indices: make([]int, shape.Size())})
}

// selectUnlessScalar picks from a node that is to be combined with others of the selection's shape.
func (b *Builder) selectUnlessScalar(from *Node, s *Selection) *Node {
	if from.Size() == 1 {
		return from
	}
	return b.Select(from, s)
}

func (s *Selection) reads(_ *Node, i int, visit func(arg, from, to int)) {
	visit(0, s.Indices[i], s.Indices[i]+1)
}

func (s *Selection) cost(n *Node) int { return n.Size() }

func (s *Selection) bound(step *intervalStep) {
	for i, from := range s.Indices {
		step.out[i] = step.args[0][from]
	}
}

func (s *Selection) newStep(memory binding) step {
	const shortestMeanRun = 8 // with shorter runs, it is quicker to go one element at a time
	if runs, ok := s.findRuns(len(s.Indices) / shortestMeanRun); ok {
		return &runsStep{runs: runs, out: memory.out, from: memory.args[0]}
	}
	return &selectionStep{indices: s.Indices, out: memory.out, from: memory.args[0]}
}

// run is a stretch of a selection whose indices are all the same, or else count up by one.
// Slices have such runs, and so do the groups of sorted data.
type run struct {
	length  int
	first   int // index
	repeats bool
}

// findRuns cuts the selection into runs. It gives up if there would be more than the limit.
func (s *Selection) findRuns(limit int) (runs []run, ok bool) {
	for rest := s.Indices; len(rest) > 0; {
		if len(runs) == limit {
			return nil, false
		}
		r := run{length: 1, first: rest[0], repeats: len(rest) > 1 && rest[1] == rest[0]}
		stride := int(indicator(!r.repeats))
		for r.length < len(rest) && rest[r.length] == r.first+r.length*stride {
			r.length++
		}
		runs = append(runs, r)
		rest = rest[r.length:]
	}
	return runs, true
}

type runsStep struct {
	runs      []run
	out, from slot
}

func (s *runsStep) forward(bool) {
	rest := s.out.values
	for _, r := range s.runs {
		if r.repeats {
			fill(rest[:r.length], s.from.values[r.first])
		} else {
			copy(rest[:r.length], s.from.values[r.first:])
		}
		rest = rest[r.length:]
	}
}

func (s *runsStep) backward() {
	rest := s.out.adjoints
	for _, r := range s.runs {
		if r.repeats {
			s.from.adjoints[r.first] += floats.Sum(rest[:r.length])
		} else {
			floats.Add(s.from.adjoints[r.first:][:r.length], rest[:r.length])
		}
		rest = rest[r.length:]
	}
}

type selectionStep struct {
	indices   []int
	out, from slot
}

func (s *selectionStep) forward(bool) {
	out := s.out.values[:len(s.indices)]
	from := s.from.values
	for i, index := range s.indices {
		out[i] = from[index]
	}
}

func (s *selectionStep) backward() {
	adjoints := s.out.adjoints[:len(s.indices)]
	from := s.from.adjoints
	for i, index := range s.indices {
		from[index] += adjoints[i]
	}
}

// joining puts its arguments one after another.
type joining struct {
	ends []int // where each argument ends in the result
}

// Join returns the elements of the parts one after another, laid out in a shape of that size.
func (b *Builder) Join(shape Shape, parts ...*Node) *Node {
	if len(parts) == 1 && parts[0].Shape == shape {
		return parts[0]
	}
	j := &joining{}
	size := 0
	for _, part := range parts {
		size += part.Size()
		j.ends = append(j.ends, size)
	}
	return b.operate(j, shape, unionOfSpans(parts), greatestGrowth(parts...), parts...)
}

// mapParts returns a joined node with a function applied to each of its parts.
func (b *Builder) mapParts(joined *Node, f func(part *Node) *Node) *Node {
	parts := make([]*Node, len(joined.args))
	for k, part := range joined.args {
		parts[k] = b.Broadcast(f(part), part.Shape)
	}
	return b.Join(joined.Shape, parts...)
}

func unionOfSpans(nodes []*Node) interval {
	span := emptyInterval
	for _, n := range nodes {
		span = union(span, n.span)
	}
	return span
}

func (j *joining) reads(n *Node, i int, visit func(arg, from, to int)) {
	k, _ := slices.BinarySearch(j.ends, i+1)
	element := i - (j.ends[k] - n.args[k].Size())
	visit(k, element, element+1)
}

func (j *joining) cost(n *Node) int { return n.Size() }

func (j *joining) bound(s *intervalStep) {
	rest := s.out
	for _, part := range s.args {
		rest = rest[copy(rest, part):]
	}
}

func (j *joining) newStep(memory binding) step {
	return &joiningStep{out: memory.out, parts: memory.args}
}

type joiningStep struct {
	out   slot
	parts []slot
}

func (s *joiningStep) forward(bool) {
	rest := s.out.values
	for _, part := range s.parts {
		rest = rest[copy(rest, part.values):]
	}
}

func (s *joiningStep) backward() {
	rest := s.out.adjoints
	for _, part := range s.parts {
		size := len(part.values)
		if part.adjoints != nil {
			floats.Add(part.adjoints, rest[:size])
		}
		rest = rest[size:]
	}
}
