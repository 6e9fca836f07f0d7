package model

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
)

// intervalMachine runs a program on intervals in place of numbers.
// That bounds the program's result over a whole box of points.
type intervalMachine struct {
	variables []interval
	steps     []*intervalStep
	result    []interval
}

// intervalStep is one node of a program, with an interval for each element of its output and of
// its arguments.
type intervalStep struct {
	node    *node
	out     []interval
	args    [maxArguments][]interval // arguments that the node lacks are the constant 0
	sources []*intervalStep          // the steps that work out its arguments
	bounded dist.Bounded             // for a density, if its family has a ceiling
	// mayBeNaN is set if the step, or one that it depends on, may have no value in some part of
	// the box. The intervals do not show that, since they leave such points out.
	mayBeNaN bool
}

func newIntervalMachine(p *program) *intervalMachine {
	m := &intervalMachine{variables: make([]interval, p.dim)}
	stepOf := map[*node]*intervalStep{}
	constants := map[*node][]interval{} // so that a column of data is converted only once
	intervalsOf := func(n *node) []interval {
		switch n.kind {
		case parameterNode:
			return m.variables[n.offset : n.offset+n.size]
		case constantNode:
			if constants[n] == nil {
				constants[n] = constantIntervals(n.values)
			}
			return constants[n]
		default:
			return stepOf[n].out
		}
	}
	zero := []interval{pointInterval(0)}
	for _, n := range p.nodes {
		s := &intervalStep{
			node: n,
			out:  make([]interval, n.size),
			args: [...][]interval{zero, zero, zero, zero},
		}
		for k, arg := range n.args {
			s.args[k] = intervalsOf(arg)
			if source, ok := stepOf[arg]; ok {
				s.sources = append(s.sources, source)
			}
		}
		if n.kind == densityNode {
			if bounded, ok := n.family.New().(dist.Bounded); ok {
				s.bounded = bounded
			}
		}
		stepOf[n] = s
		m.steps = append(m.steps, s)
	}
	m.result = intervalsOf(p.results[0])
	return m
}

// constantIntervals returns a point for each value, or an empty interval for one that is NaN.
func constantIntervals(values []float64) []interval {
	intervals := make([]interval, len(values))
	for i, x := range values {
		intervals[i] = spanning(x)
	}
	return intervals
}

// ceiling returns a value that the result does not exceed while each variable is in its interval.
func (m *intervalMachine) ceiling(sides []interval) float64 {
	copy(m.variables, sides)
	for _, s := range m.steps {
		s.run()
	}
	return m.result[0].Hi
}

func (s *intervalStep) run() {
	s.mayBeNaN = false
	for _, source := range s.sources {
		s.mayBeNaN = s.mayBeNaN || source.mayBeNaN
	}
	switch s.node.kind {
	case gatherNode:
		for i, from := range s.node.indices {
			s.out[i] = s.args[0][from]
		}
	case reduceNode:
		s.out[0] = s.reduce()
	case densityNode:
		s.out[0] = interval{Lo: -infinity, Hi: s.densityCeiling()}
	default:
		for i := range s.out {
			s.out[i] = s.element(i)
		}
	}
}

// arg returns element i of argument k, or its only element if it is a scalar.
func (s *intervalStep) arg(k, i int) interval {
	last := len(s.args[k]) - 1
	return s.args[k][min(i, last)]
}

// element works out element i of a node that works element by element.
func (s *intervalStep) element(i int) interval {
	a, b, c := s.arg(0, i), s.arg(1, i), s.arg(2, i)
	anyEmpty := isEmpty(a) || isEmpty(b) || isEmpty(c)
	if anyEmpty {
		s.mayBeNaN = true
	}
	switch s.node.kind {
	case chooseNode:
		return s.choose(a, b, c)
	case applyNode:
		return s.apply(a, b)
	}
	// What remains is a linearNode, a·b + c.
	if anyEmpty {
		return emptyInterval
	}
	if isSquare := s.node.args[0] == s.node.args[1]; isSquare {
		return intervalSum(intervalSquare(a), c)
	}
	return intervalSum(intervalProduct(a, b), c)
}

func (s *intervalStep) choose(condition, then, otherwise interval) interval {
	// A condition that is NaN counts as true, since it is not zero.
	alwaysFalse := condition == pointInterval(0) && !s.mayBeNaN
	switch {
	case alwaysFalse:
		return otherwise
	case isEmpty(condition) || containsZero(condition):
		return union(then, otherwise)
	}
	return then
}

func (s *intervalStep) apply(a, b interval) interval {
	f := s.node.function
	values := f.rangeOver(a, b)
	if s.mayBeNaN {
		return union(values, f.rangeGivenNaN())
	}
	s.mayBeNaN = f.mayLeaveDomain(a, b)
	return values
}

// rangeGivenNaN returns the values that the function can have even though an argument is NaN.
// A comparison always has one. So does a power, with an exponent of 0 or a base of 1.
func (f *function) rangeGivenNaN() interval {
	nan := math.NaN()
	if f.arity() == 1 {
		return spanning(f.unary(nan))
	}
	return spanning(f.binary(nan, 0), f.binary(0, nan), f.binary(1, nan))
}

// mayLeaveDomain reports whether some arguments in a and b may be outside the function's domain.
func (f *function) mayLeaveDomain(a, b interval) bool {
	if f.domainError == "" {
		return false
	}
	if f == powerFunc && a.Lo < 0 && !isPoint(b) {
		return true // there are fractional exponents between the ends
	}
	return math.IsNaN(f.value(a.Lo, b.Lo)) || math.IsNaN(f.value(a.Hi, b.Hi))
}

// reduce relies on no reduction falling when an element rises.
func (s *intervalStep) reduce() interval {
	elements := s.args[0]
	if slices.ContainsFunc(elements, isEmpty) {
		return emptyInterval
	}
	lowerEnds := make([]float64, len(elements))
	upperEnds := make([]float64, len(elements))
	for i, element := range elements {
		lowerEnds[i] = element.Lo
		upperEnds[i] = element.Hi
	}
	lo := s.node.reduction.value(lowerEnds)
	hi := s.node.reduction.value(upperEnds)
	if math.IsNaN(lo) || math.IsNaN(hi) {
		return wholeLine
	}
	return interval{Lo: lo, Hi: hi}
}

// densityCeiling adds up a ceiling on the log density of each element.
func (s *intervalStep) densityCeiling() float64 {
	if s.bounded == nil {
		return infinity
	}
	sum := 0.0
	elements := max(len(s.args[0]), len(s.args[1]), len(s.args[2]), len(s.args[3]))
	for i := range elements {
		x, a, b, c := s.arg(0, i), s.arg(1, i), s.arg(2, i), s.arg(3, i)
		if isEmpty(x) || isEmpty(a) || isEmpty(b) || isEmpty(c) {
			return -infinity
		}
		term := s.bounded.Ceiling(x, a, b, c)
		if math.IsInf(term, -1) {
			return -infinity
		}
		if math.IsNaN(term) {
			term = infinity
		}
		sum += term
	}
	return sum
}
