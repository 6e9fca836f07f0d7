package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/dist"
)

// program is the nodes that some results depend on, each after its arguments.
type program struct {
	nodes, results []*node
	variables      int
	cost           int  // elements worked on in one evaluation
	branches       bool // some values may be computed and then discarded
}

func newProgram(variables int, results ...*node) *program {
	p := &program{results: results, variables: variables}
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if seen[n] || n.kind == constant || n.kind == parameter {
			return
		}
		seen[n] = true
		work := n.size
		for _, arg := range n.args {
			visit(arg)
			if n.kind != gather {
				work = max(work, arg.size)
			}
		}
		p.nodes, p.cost, p.branches = append(p.nodes, n), p.cost+work, p.branches || n.kind == choose
	}
	for _, n := range results {
		visit(n)
	}
	return p
}

// slot is a node's values in one machine, and the derivative of the result in each. A constant has no derivatives.
type slot struct {
	values, adjoints []float64
	mask             int // -1 for a vector; 0 for a number, so that every index finds it
}

func (s *slot) at(i int) float64 { return s.values[i&s.mask] }

func (s *slot) push(i int, adjoint float64) {
	if s.adjoints != nil {
		s.adjoints[i&s.mask] += adjoint
	}
}

type step struct {
	kind            kind
	out, a, b, c, d slot
	value           func(a, b float64) float64
	density         dist.Density
	summer          dist.Summer // the density again, if it can sum itself
	slopes          []float64   // for the summer
	node            *node
}

// machine runs a program. All its memory is laid out in advance, so an evaluation allocates nothing.
type machine struct {
	*program
	steps            []step
	values, adjoints []float64 // the variables come first
	results          [][]float64
	seed             slot // the first result
}

func (p *program) machine() *machine {
	size := p.variables
	offsets := map[*node]int{}
	for _, n := range p.nodes {
		offsets[n] = size
		size += n.size
	}
	// Small buffers are padded to cache lines, or chains on different cores would fight over one.
	const line = 16
	m := &machine{program: p, values: make([]float64, size, size+line)}
	if p.variables > 0 {
		m.adjoints = make([]float64, size, size+line)
	}
	slotOf := func(n *node) slot {
		s := slot{values: n.data, mask: -min(n.size-1, 1)}
		if n.kind != constant {
			offset := n.offset + offsets[n]
			s.values = m.values[offset:][:n.size]
			if m.adjoints != nil {
				s.adjoints = m.adjoints[offset:][:n.size]
			}
		}
		return s
	}
	zero := slotOf(number(0))
	for _, n := range p.nodes {
		s := step{kind: n.kind, node: n, out: slotOf(n), a: zero, b: zero, c: zero, d: zero}
		for i, arg := range n.args {
			*s.args()[i] = slotOf(arg)
		}
		switch {
		case n.function != nil:
			s.value = n.function.value
		case n.family != nil:
			s.density = n.family.New()
			if size := s.elements(); size > 1 && (s.c.mask == 0 || s.c.adjoints == nil) {
				s.summer, _ = s.density.(dist.Summer)
				s.slopes = make([]float64, size, size+line)
			}
		}
		m.steps = append(m.steps, s)
	}
	for _, n := range p.results {
		m.results = append(m.results, slotOf(n).values)
	}
	m.seed = slotOf(p.results[0])
	return m
}

func (s *step) args() [4]*slot { return [4]*slot{&s.a, &s.b, &s.c, &s.d} }

// forward evaluates the program at x. If a backward pass is to follow, the densities start it on the way.
func (m *machine) forward(x []float64, differentiate bool) {
	for i, v := range x { //nolint:staticcheck // for a few numbers, a loop beats calling copy
		m.values[i] = v
	}
	for k := range m.steps {
		s := &m.steps[k]
		out := s.out.values
		switch s.kind {
		case linear:
			if len(out) == 1 {
				out[0] = s.a.values[0]*s.b.values[0] + s.c.values[0]
			} else {
				s.linear()
			}
		case apply:
			for i := range out {
				out[i] = s.value(s.a.at(i), s.b.at(i))
			}
		case choose:
			for i := range out {
				out[i] = s.chosen(i).at(i)
			}
		case gather:
			for i, from := range s.node.index {
				out[i] = s.a.values[from]
			}
		case reduce:
			out[0] = s.node.reduction.value(s.a.values)
		default:
			out[0] = s.logDensity(differentiate)
		}
	}
}

func (s *step) linear() {
	out, a, b, c := s.out.values, s.a.values, s.b.values, s.c.values
	if len(a) == 1 {
		a, b = b, a
	}
	switch {
	case len(b) == 1 && len(c) == 1:
		factor, term := b[0], c[0]
		for i, x := range a[:len(out)] {
			out[i] = x*factor + term
		}
	case len(b) == 1 && len(a) > 1:
		floats.AddScaledTo(out, c, b[0], a)
	default:
		for i := range out {
			out[i] = s.a.at(i)*s.b.at(i) + s.c.at(i)
		}
	}
}

func (s *step) chosen(i int) *slot {
	if s.a.at(i) != 0 {
		return &s.b
	}
	return &s.c
}

func (s *step) elements() int {
	return max(len(s.a.values), len(s.b.values), len(s.c.values), len(s.d.values))
}

// logDensity sums over the elements. A density only ever adds to the result, so its derivatives need no weight.
func (s *step) logDensity(differentiate bool) (sum float64) {
	if s.summer != nil {
		sum, dScale := s.summer.Sum(s.a.values, s.b.values, s.c.values, s.slopes)
		if differentiate {
			s.a.pushProduct(s.slopes, &minusOne)
			s.b.pushProduct(s.slopes, &one)
			s.c.push(0, dScale)
		}
		return sum
	}
	for i := range s.elements() {
		term, da, db, dc, dd := s.density.Eval(s.a.at(i), s.b.at(i), s.c.at(i), s.d.at(i))
		sum += term
		if differentiate {
			s.a.push(i, da)
			s.b.push(i, db)
			s.c.push(i, dc)
			s.d.push(i, dd)
		}
	}
	return sum
}

// firstNaN follows a NaN in the result back to the step that made it from numbers, and returns the element.
func (m *machine) firstNaN() (*step, int) {
	wanted, element := m.program.results[0], 0
	for k := len(m.steps) - 1; k >= 0; k-- {
		s := &m.steps[k]
		if s.node != wanted {
			continue
		}
		for j, arg := range s.args() {
			i := element & arg.mask
			if s.kind == gather || s.kind == reduce || s.kind == density {
				i = max(slices.IndexFunc(arg.values, math.IsNaN), 0)
			}
			if math.IsNaN(arg.values[i]) && (s.kind != choose || arg == s.chosen(element)) {
				wanted, element = s.node.args[j], i
				break
			}
		}
		if wanted == s.node {
			return s, element
		}
	}
	return nil, 0
}
