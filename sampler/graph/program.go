package graph

// Program is the operations that some results depend on, in an order in which they can be run.
// It never changes, so any number of machines can share it.
type Program struct {
	// nodes has each node after its arguments. It leaves out constants and inputs,
	// which need no work.
	nodes   []*Node
	results []*Node
	inputs  int
	cost    int
}

// CheckSize fails if a program's machines would take too much memory.
func (b *Builder) CheckSize(p *Program) {
	size := 0
	for _, n := range p.nodes {
		size += n.Size()
		if size > MaxValues {
			b.Position = n.position
			b.failTooLarge()
			return
		}
	}
}

// NewProgram returns the program that works out the results from so many inputs.
func NewProgram(inputs int, results ...*Node) *Program {
	p := &Program{results: results, inputs: inputs}
	included := map[*Node]bool{}
	for _, n := range results {
		p.include(n, included)
	}
	return p
}

// include appends a node, after those of the nodes it depends on that are not yet included.
func (p *Program) include(n *Node, included map[*Node]bool) {
	if included[n] || n.IsConstant() || n.isInput() {
		return
	}
	included[n] = true
	for _, arg := range n.args {
		p.include(arg, included)
	}
	p.nodes = append(p.nodes, n)
	p.cost += n.op.cost(n)
}

// Inputs returns the number of inputs.
func (p *Program) Inputs() int { return p.inputs }

// Results returns the number of results.
func (p *Program) Results() int { return len(p.results) }

// Cost returns roughly how many elements one evaluation works on.
func (p *Program) Cost() int { return p.cost }
