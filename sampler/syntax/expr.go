package syntax

import (
	"slices"
	"strings"
)

// This file has the grammar of expressions, with one method for each rule:
//
//	expr      = sum [comparison sum]
//	sum       = product {("+" | "-") product}
//	product   = signed {("*" | "/" | ".*" | "./") signed}
//	signed    = ("+" | "-") signed | power
//	power     = indexed [("^" | "**") signed]
//	indexed   = primary {"[" subscript ["," subscript] "]"}
//	subscript = [expr] [":" [expr]]
//	primary   = number | label | name | name "(" arguments ")" | "(" expr ")" | "[" arguments "]"
//	arguments = [argument {"," argument}]
//	argument  = [name "="] expr

// ParseExpr parses a text that is one expression. Its errors are of type *Error.
func ParseExpr(text string) (*Node, error) {
	p, err := newParser(&Source{Text: text})
	if err != nil {
		return nil, err
	}
	p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool { return t.kind == newlineToken })
	node := p.expr()
	p.expectEndOfLine()
	if p.err != nil {
		return nil, p.err
	}
	return node, nil
}

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

// IsComparison reports whether n is one, such as a < b.
func (n *Node) IsComparison() bool {
	return n.Kind == Binary && slices.Contains(comparisons, n.Text)
}

func (p *parser) expr() *Node {
	node := p.sum()
	if p.at(comparisons...) {
		node = p.binary(node, p.sum)
	}
	if p.at(comparisons...) {
		p.failf(p.peek().Position, "comparisons do not chain: write (a < x) * (x < b)")
	}
	return node
}

func (p *parser) sum() *Node { return p.leftToRight(p.product, "+", "-") }

func (p *parser) product() *Node { return p.leftToRight(p.signed, "*", "/", ".*", "./") }

// leftToRight parses operands joined by any of the operators, and groups them to the left.
func (p *parser) leftToRight(parseOperand func() *Node, operators ...string) *Node {
	node := parseOperand()
	for p.at(operators...) {
		node = p.binary(node, parseOperand)
	}
	return node
}

// binary takes an operator and its right operand, and joins them to the left operand.
func (p *parser) binary(left *Node, parseRight func() *Node) *Node {
	operator := p.take()
	p.countTerm(operator)
	// A line that ends in an operator continues on the next line.
	for p.peek().kind == newlineToken {
		p.take()
	}
	right := parseRight()
	return &Node{
		Position: operator.Position,
		Kind:     Binary,
		Text:     operator.text,
		Args:     []*Node{left, right},
	}
}

// signed parses a power with any signs before it, so -a^b is -(a^b).
// Every recursion of the grammar passes through this rule, so the nesting is limited here.
func (p *parser) signed() *Node {
	if p.depth > MaxNesting {
		p.failf(p.peek().Position, "the nesting is deeper than the limit of %d", MaxNesting)
	}
	p.depth++
	defer func() { p.depth-- }()
	if p.accept("+") {
		return p.signed()
	}
	if p.at("-") {
		minus := p.take()
		operand := p.signed()
		return &Node{Position: minus.Position, Kind: Negate, Args: []*Node{operand}}
	}
	return p.power()
}

// power groups to the right, so a^b^c is a^(b^c).
func (p *parser) power() *Node {
	node := p.indexed()
	if p.at("^", "**") {
		node = p.binary(node, p.signed)
		node.Text = "^" // the tree has one spelling for both
	}
	return node
}

func (p *parser) indexed() *Node {
	node := p.primary()
	for p.at("[") {
		open := p.take()
		p.countTerm(open)
		if p.at("]") {
			p.failf(p.peek().Position, "the index is missing: for all the elements, leave out []")
		}
		args := append([]*Node{node}, p.oneOrTwo(p.subscript)...)
		p.expectClosing(open, "]")
		node = &Node{Position: open.Position, Kind: Index, Args: args}
	}
	return node
}

// oneOrTwo parses what stands in square brackets for the rows, and then for any columns.
func (p *parser) oneOrTwo(parseItem func() *Node) []*Node {
	items := []*Node{parseItem()}
	if p.accept(",") {
		items = append(items, parseItem())
	}
	if p.at(",") {
		p.failf(p.peek().Position,
			"there can be no more than two dimensions, rows and columns%s", orQuote(p.peek()))
	}
	return items
}

// subscript parses an index or a slice. One that is left out, as in X[, 1], is the whole slice.
func (p *parser) subscript() *Node {
	start := p.peek().Position
	end := func() *Node {
		if p.at(":", ",", "]") {
			return &Node{Position: p.peek().Position, Kind: Omitted}
		}
		return p.expr()
	}
	first := end()
	if !p.accept(":") && first.Kind != Omitted {
		return first
	}
	return &Node{Position: start, Kind: Slice, Args: []*Node{first, end()}}
}

func (p *parser) primary() *Node {
	t := p.peek()
	if p.at("[") {
		return &Node{Position: t.Position, Kind: List, Args: p.arguments("]")}
	}
	p.take()
	switch {
	case t.kind == numberToken:
		return &Node{Position: t.Position, Kind: Number, Text: t.text, Value: t.value}
	case t.kind == labelToken:
		return &Node{Position: t.Position, Kind: Label, Text: t.text[1 : len(t.text)-1]}
	case t.kind == quotedNameToken:
		return &Node{Position: t.Position, Kind: Name, Text: strings.Trim(t.text, "`")}
	case t.kind == nameToken && p.at("("):
		return &Node{Position: t.Position, Kind: Call, Text: t.text, Args: p.arguments(")")}
	case t.kind == nameToken:
		return &Node{Position: t.Position, Kind: Name, Text: t.text}
	case t.text == "(":
		node := p.expr()
		p.expectClosing(t, ")")
		return node
	}
	p.failf(t.Position, "expected a number, a name or (, but found %s%s", t.text, orQuote(t))
	return &Node{Position: t.Position} // a placeholder, since the parse has failed
}

// arguments takes an opening bracket, the arguments after it, and the closing bracket.
func (p *parser) arguments(closing string) []*Node {
	open := p.take()
	var args []*Node
	if !p.at(closing) {
		p.commaSeparated(func() {
			p.countTerm(open)
			args = append(args, p.argument())
		})
	}
	p.expectClosing(open, closing)
	return args
}

func (p *parser) argument() *Node {
	keyword := ""
	if p.peek().kind == nameToken && p.peekSecond().text == "=" {
		keyword = p.take().text
		p.take() // the =
	}
	arg := p.expr()
	arg.Keyword = keyword
	return arg
}
