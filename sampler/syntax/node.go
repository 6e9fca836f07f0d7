// Package syntax parses the text of built-in targets, formulas and models into trees.
// All three share one grammar of expressions.
package syntax

// Kind tells what a Node is.
type Kind int

// The kinds of Node, each with the fields that it uses.
const (
	Number  Kind = iota // Value
	Name                // Text
	Negate              // -Args[0]
	Binary              // Args[0] Text Args[1], where Text is the operator
	Call                // Text(Args...)
	Index               // Args[0][Args[1]], or Args[0][Args[1], Args[2]]
	List                // [Args...]
	Label               // "Text"
	Slice               // Args[0]:Args[1], as a subscript
	Omitted             // an end of a Slice that is left out
)

// Node is an expression.
type Node struct {
	Position
	Kind    Kind
	Text    string
	Value   float64
	Args    []*Node
	Keyword string // the name given to this argument of a call, as in rate=2
}

// Walk visits n and then every node below it, in the order they were written.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}
