package graph

// IntervalMachine runs a program on intervals in place of numbers.
// That bounds the program's first result over a whole box of points.
type IntervalMachine struct {
	inputs []interval
	steps  []*intervalStep
	result []interval
}

// intervalStep is one node of a program, with an interval for each element of its output and of
// its arguments.
type intervalStep struct {
	node    *Node
	out     []interval
	args    [][]interval
	sources []*intervalStep // the steps that work out its arguments
	// mayBeNaN is set if the step, or one that it depends on, may have no value in some part of
	// the box. The intervals do not show that, since they leave such points out.
	mayBeNaN bool
}

// NewIntervalMachine returns an interval machine for the program.
func (p *Program) NewIntervalMachine() *IntervalMachine {
	m := &IntervalMachine{inputs: make([]interval, p.inputs)}
	stepOf := map[*Node]*intervalStep{}
	constants := map[*Node][]interval{} // so that a column of data is converted only once
	intervalsOf := func(n *Node) []interval {
		if in, ok := n.op.(input); ok {
			return m.inputs[in.offset:][:n.Size()]
		}
		if !n.IsConstant() {
			return stepOf[n].out
		}
		if constants[n] == nil {
			constants[n] = constantIntervals(n.values)
		}
		return constants[n]
	}
	for _, n := range p.nodes {
		s := &intervalStep{node: n, out: make([]interval, n.Size())}
		for _, arg := range n.args {
			s.args = append(s.args, intervalsOf(arg))
			if source, ok := stepOf[arg]; ok {
				s.sources = append(s.sources, source)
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

// Ceiling returns a value that the result does not exceed while each input is in its interval.
func (m *IntervalMachine) Ceiling(sides []interval) float64 {
	copy(m.inputs, sides)
	for _, s := range m.steps {
		s.mayBeNaN = false
		for _, source := range s.sources {
			s.mayBeNaN = s.mayBeNaN || source.mayBeNaN
		}
		s.node.op.bound(s)
	}
	return m.result[0].Hi
}

// arg returns element i of argument k, or its only element if it is a scalar.
func (s *intervalStep) arg(k, i int) interval {
	last := len(s.args[k]) - 1
	return s.args[k][min(i, last)]
}
