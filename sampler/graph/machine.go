package graph

import "math/rand/v2"

// Machine runs a program. All its memory is laid out in advance, so an evaluation allocates
// nothing. It is not safe for concurrent use.
type Machine struct {
	program  *Program
	offsets  map[*Node]int // where each node's values begin
	values   []float64     // the inputs, and then the output of each step
	adjoints []float64     // the derivative of the objective in each of the values
	steps    []step        // one for each of the program's nodes
	results  []slot
	summands []slot // the results whose sum is the objective
}

// step is an operation with the memory that it works on.
type step interface {
	// forward works out the output. The flag says whether a backward pass will follow.
	forward(differentiate bool)
	// backward uses the chain rule to pass the output's adjoints on to the arguments.
	backward()
}

// binding is what a step is made from.
type binding struct {
	out  slot
	args []slot
	// addsToResult is set if the output is a scalar that is simply added into the objective.
	addsToResult bool
	random       Streams
}

// slot is where one machine keeps a node's values and their adjoints.
type slot struct {
	values   []float64
	adjoints []float64 // nil for a constant, and in a machine that gives no gradient
	constant bool
	// mask is applied to every index. For a vector it has all bits set. For a scalar it is 0, so
	// that every index finds the one value, with no branch.
	mask int
}

func newSlot(values []float64) slot {
	s := slot{values: values}
	if len(values) > 1 {
		s.mask = -1
	}
	return s
}

func constantSlot(n *Node) slot {
	s := newSlot(n.values)
	s.constant = true
	return s
}

func (s *slot) isScalar() bool { return s.mask == 0 }

// isSameAs reports whether two slots of equal size are those of one node.
func (s *slot) isSameAs(other *slot) bool { return &s.values[0] == &other.values[0] }

// at returns element i of a vector, or the value of a scalar.
func (s *slot) at(i int) float64 { return s.values[i&s.mask] }

// addAdjoint adds to the adjoint of element i. For a constant it does nothing.
func (s *slot) addAdjoint(i int, amount float64) {
	if s.adjoints != nil {
		s.adjoints[i&s.mask] += amount
	}
}

// paddedBuffer returns a buffer with unused room after it. Without that, the small buffers of
// chains on different cores could share a cache line, and slow each other down.
func paddedBuffer(size int) []float64 {
	const padding = 16
	return make([]float64, size, size+padding)
}

// Streams returns the source of random numbers for the draws that name a stream.
type Streams func(stream int) *rand.Rand

// NewMachine returns a machine that gives only values. With no draws, random may be nil.
func (p *Program) NewMachine(random Streams) *Machine { return p.newMachine(0, random) }

// NewGradientMachine returns a machine that can also give the gradient of an objective.
// That is the sum of the first few results, which must be scalars.
func (p *Program) NewGradientMachine(summands int) *Machine { return p.newMachine(summands, nil) }

func (p *Program) newMachine(summands int, random Streams) *Machine {
	m := &Machine{program: p, offsets: map[*Node]int{}}
	size := p.inputs
	for _, n := range p.nodes {
		m.offsets[n] = size
		size += n.Size()
	}
	m.values = paddedBuffer(size)
	if summands > 0 {
		m.adjoints = paddedBuffer(size)
	}
	added := p.nodesAddedTo(p.results[:summands])
	for _, n := range p.nodes {
		memory := binding{out: m.slotOf(n), addsToResult: added[n], random: random}
		for _, arg := range n.args {
			memory.args = append(memory.args, m.slotOf(arg))
		}
		m.steps = append(m.steps, n.op.newStep(memory))
	}
	for _, n := range p.results {
		m.results = append(m.results, m.slotOf(n))
	}
	m.summands = m.results[:summands]
	return m
}

// nodesAddedTo finds the scalars whose adjoint is always 1: those that are used just once, to be
// added into one of the summands.
func (p *Program) nodesAddedTo(summands []*Node) map[*Node]bool {
	uses := map[*Node]int{}
	for _, n := range summands {
		uses[n]++
	}
	for _, n := range p.nodes {
		for _, arg := range n.args {
			uses[arg]++
		}
	}
	added := map[*Node]bool{}
	var visit func(n *Node)
	visit = func(n *Node) {
		if uses[n] > 1 {
			return
		}
		added[n] = true
		for _, t := range n.terms() {
			if t.weight == 1 && t.b.equals(1) {
				visit(t.a)
			}
		}
	}
	for _, n := range summands {
		visit(n)
	}
	return added
}

func (m *Machine) slotOf(n *Node) slot {
	if n.IsConstant() {
		return constantSlot(n)
	}
	start := m.offsets[n]
	if in, ok := n.op.(input); ok {
		start = in.offset
	}
	s := newSlot(m.values[start:][:n.Size()])
	if m.adjoints != nil {
		s.adjoints = m.adjoints[start:][:n.Size()]
	}
	return s
}

// Result returns the values of one of the program's results. Each evaluation overwrites them.
func (m *Machine) Result(k int) []float64 { return m.results[k].values }

// Evaluate runs the program on the inputs.
func (m *Machine) Evaluate(inputs []float64) {
	for i, value := range inputs { //nolint:staticcheck // for a few numbers, a loop beats copy
		m.values[i] = value
	}
	for _, s := range m.steps {
		s.forward(false)
	}
}

// EvaluateGradient runs the program on the inputs, and fills in the gradient of the objective.
//
// It uses reverse-mode differentiation. The adjoint of a value is the derivative of the objective
// in that value. Going backward from the results, each step uses the chain rule to add to the
// adjoints of its arguments. The adjoints of the inputs are then the gradient.
func (m *Machine) EvaluateGradient(inputs, gradient []float64) {
	clear(m.adjoints)
	copy(m.values, inputs)
	for _, s := range m.steps {
		s.forward(true)
	}
	for i := range m.summands {
		m.summands[i].addAdjoint(0, 1)
	}
	for k := len(m.steps) - 1; k >= 0; k-- {
		m.steps[k].backward()
	}
	copy(gradient, m.adjoints)
}
