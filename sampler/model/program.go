package model

// program is the operations that some results depend on, in an order in which they can be run.
type program struct {
	// nodes has each node after its arguments. It leaves out constants and parameters,
	// which need no work.
	nodes      []*node
	results    []*node
	dim        int  // the number of variables
	cost       int  // the number of elements worked on in one evaluation
	hasChoices bool // it has a chooseNode, so some values may be computed and then discarded
}

func newProgram(dim int, results ...*node) *program {
	p := &program{results: results, dim: dim}
	included := map[*node]bool{}
	for _, n := range results {
		p.include(n, included)
	}
	return p
}

// include appends a node, after those of the nodes it depends on that are not yet included.
func (p *program) include(n *node, included map[*node]bool) {
	if included[n] || n.kind == constantNode || n.kind == parameterNode {
		return
	}
	included[n] = true
	for _, arg := range n.args {
		p.include(arg, included)
	}
	p.nodes = append(p.nodes, n)
	p.cost += n.cost()
	if n.kind == chooseNode {
		p.hasChoices = true
	}
}

// cost returns the number of elements that one evaluation of the node works on.
func (n *node) cost() int {
	if n.kind == gatherNode {
		return n.size // it reads only the elements that it picks
	}
	cost := n.size
	for _, arg := range n.args {
		cost = max(cost, arg.size)
	}
	return cost
}
