// Package syntax is the one grammar of targets, formulas and models: text in, tree out.
package syntax

import (
	"fmt"
	"slices"
)

// Limits on what is parsed.
const (
	MaxLength  = 1 << 20 // bytes
	MaxNesting = 200     // brackets, signs and powers inside each other
	MaxTerms   = 10_000  // operators in one expression
)

// Kind tells what a Node is.
type Kind int

// The kinds of Node.
const (
	Number Kind = iota // Value
	Name               // Text
	Negate             // Args[0]
	Binary             // Args[0] Text Args[1]
	Call               // Text(Args...)
	Index              // Args[0][Args[1]]
	List               // [Args...]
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

// Walk visits n and all below it, in the order they were written.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// ParseExpr parses a text that is one expression. Its errors are of type *Error.
func ParseExpr(text string) (*Node, error) {
	p, err := newParser(&Source{Text: text})
	if err != nil {
		return nil, err
	}
	p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool { return t.kind == newlineToken })
	node := p.expr()
	p.endOfLine()
	if p.err != nil {
		return nil, p.err
	}
	return node, nil
}

// parser descends recursively. After the first mistake it sees only the end of
// the text, so the rules need not check for errors.
type parser struct {
	tokens       []token
	next         int
	depth, terms int
	err          *Error
}

func newParser(source *Source) (*parser, error) {
	if len(source.Text) > MaxLength {
		return nil, Position{Source: &Source{Name: source.Name}}.Errorf("the text is longer than the limit of %d bytes", MaxLength)
	}
	tokens, err := scan(source)
	return &parser{tokens: tokens}, err
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) take() token {
	t := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

func (p *parser) at(symbols ...string) bool {
	return p.peek().kind == symbolToken && slices.Contains(symbols, p.peek().text)
}

func (p *parser) accept(symbol string) bool {
	if !p.at(symbol) {
		return false
	}
	p.take()
	return true
}

func (p *parser) fail(at Position, message string) {
	if p.err == nil {
		p.err = &Error{at, message}
	}
	p.next = len(p.tokens) - 1
}

func (p *parser) endOfLine() {
	if kind := p.peek().kind; kind != endToken && kind != newlineToken {
		p.unexpected()
	}
	p.take()
	p.terms = 0
}

// unexpected explains a token that cannot follow a finished expression.
func (p *parser) unexpected() {
	t := p.peek()
	switch {
	case p.at(")", "]"):
		p.fail(t.Position, fmt.Sprintf("unbalanced bracket: this %s closes nothing; remove it, or open it earlier", t.text))
	case p.at("="):
		p.fail(t.Position, "unexpected =: give only the right-hand side, or compare with ==")
	case t.kind == nameToken || t.kind == numberToken || p.at("("):
		before := p.tokens[p.next-1].text
		p.fail(t.Position, fmt.Sprintf("an operator is missing: to multiply, write %s*%s", before, t.text))
	default:
		p.fail(t.Position, "unexpected "+t.text)
	}
}

// closing takes the bracket that matches open.
func (p *parser) closing(open token, bracket string) {
	switch {
	case p.accept(bracket):
	case p.peek().kind == endToken || p.at(")", "]", "~", "+=") || p.onLaterLine(open):
		p.fail(open.Position, fmt.Sprintf("unbalanced bracket: this %s is never closed; add %s", open.text, bracket))
	default:
		p.unexpected()
	}
}

func (p *parser) onLaterLine(than token) bool {
	first, _ := than.LineColumn()
	now, _ := p.peek().LineColumn()
	return now > first
}

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

func (p *parser) expr() *Node {
	node := p.sum()
	if p.at(comparisons...) {
		node = p.binary(node, p.sum)
	}
	if p.at(comparisons...) {
		p.fail(p.peek().Position, "comparisons do not chain: write (a < x) * (x < b)")
	}
	return node
}

func (p *parser) sum() *Node     { return p.leftToRight(p.product, "+", "-") }
func (p *parser) product() *Node { return p.leftToRight(p.signed, "*", "/") }

func (p *parser) leftToRight(operand func() *Node, symbols ...string) *Node {
	node := operand()
	for p.at(symbols...) {
		node = p.binary(node, operand)
	}
	return node
}

func (p *parser) binary(left *Node, right func() *Node) *Node {
	operator := p.take()
	p.countTerm(operator)
	for p.peek().kind == newlineToken { // a line that ends in an operator goes on
		p.take()
	}
	return &Node{Position: operator.Position, Kind: Binary, Text: operator.text, Args: []*Node{left, right()}}
}

func (p *parser) countTerm(t token) {
	if p.terms++; p.terms > MaxTerms {
		p.fail(t.Position, fmt.Sprintf("the expression has more than the limit of %d operators", MaxTerms))
	}
}

// signed parses a power with any signs before it. Power binds tighter, and groups to the right.
func (p *parser) signed() *Node {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > MaxNesting {
		p.fail(p.peek().Position, fmt.Sprintf("the nesting is deeper than the limit of %d", MaxNesting))
	}
	if p.accept("+") {
		return p.signed()
	}
	if p.at("-") {
		return &Node{Position: p.take().Position, Kind: Negate, Args: []*Node{p.signed()}}
	}
	node := p.primary()
	for p.at("[") {
		open := p.take()
		p.countTerm(open)
		node = &Node{Position: open.Position, Kind: Index, Args: []*Node{node, p.expr()}}
		p.closing(open, "]")
	}
	if p.at("^", "**") {
		node = p.binary(node, p.signed)
		node.Text = "^"
	}
	return node
}

func (p *parser) primary() *Node {
	if p.at("[") {
		return &Node{Position: p.peek().Position, Kind: List, Args: p.arguments("]")}
	}
	t := p.take()
	node := &Node{Position: t.Position, Text: t.text, Value: t.value}
	switch {
	case t.kind == numberToken:
	case t.kind == nameToken && p.at("("):
		node.Kind, node.Args = Call, p.arguments(")")
	case t.kind == nameToken:
		node.Kind = Name
	case t.text == "(":
		node = p.expr()
		p.closing(t, ")")
	default:
		p.fail(t.Position, "expected a number, a name or (, but found "+t.text)
	}
	return node
}

func (p *parser) arguments(bracket string) []*Node {
	open := p.take()
	var args []*Node
	for more := !p.at(bracket); more; more = p.accept(",") {
		keyword := ""
		if p.peek().kind == nameToken && p.tokens[p.next+1].text == "=" {
			keyword = p.take().text
			p.take()
		}
		p.countTerm(open)
		arg := p.expr()
		arg.Keyword = keyword
		args = append(args, arg)
	}
	p.closing(open, bracket)
	return args
}
