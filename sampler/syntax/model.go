package syntax

import "strings"

// Verb tells what a Statement does.
type Verb int

// The kinds of Statement, each with the fields that it uses.
const (
	Param  Verb = iota // param Left[Sizes...] Constraint > Lo, or < Hi, or in (Lo, Hi)
	Define             // Left = Right
	Sample             // Left ~ Right, where LeftText is Left as it was written
	Add                // logp += Right
	Report             // report Left
)

// Statement is one line of a model. Parts that it lacks are nil.
// A param or report line with several names gives one Statement for each.
type Statement struct {
	Verb                Verb
	Left, Right, Lo, Hi *Node
	LeftText            string
	Sizes               []*Node
	Constraint          Constraint
}

// Constraint is a way in which the elements of a parameter limit one another.
type Constraint string

// The constraints. A parameter with none has the empty one.
const (
	Ordered Constraint = "ordered" // each element is above the one before
	Simplex Constraint = "simplex" // the elements are positive, and add up to 1
)

// ParseModel parses a model, one statement to a line. Its errors are of type *Error.
func ParseModel(source *Source) ([]Statement, error) {
	p, err := newParser(source)
	if err != nil {
		return nil, err
	}
	var statements []Statement
	for p.peek().kind != endToken {
		statements = append(statements, p.line()...)
		p.expectEndOfLine()
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

// line parses the statements of one line. A blank line has none.
func (p *parser) line() []Statement {
	if p.peek().kind == newlineToken {
		return nil
	}
	var statements []Statement
	switch {
	case p.acceptKeyword("param"):
		p.commaSeparated(func() {
			statements = append(statements, p.param())
		})
	case p.acceptKeyword("report"):
		p.commaSeparated(func() {
			statements = append(statements, Statement{Verb: Report, Left: p.name()})
		})
	default:
		statements = append(statements, p.relation())
	}
	return statements
}

func (p *parser) name() *Node {
	t := p.take()
	if t.kind != nameToken {
		p.failf(t.Position, "expected a name, but found %s", t.text)
	}
	return &Node{Position: t.Position, Kind: Name, Text: t.text}
}

// param parses the declaration of one parameter: its name, then any size, then any bounds
// and any constraint, in either order.
func (p *parser) param() Statement {
	s := Statement{Verb: Param, Left: p.name()}
	if p.at("[") {
		open := p.take()
		s.Sizes = p.oneOrTwo(p.expr)
		p.expectClosing(open, "]")
	}
	s.Constraint = p.constraint()
	switch {
	case p.accept(">", ">="):
		s.Lo = p.sum()
	case p.accept("<", "<="):
		s.Hi = p.sum()
	case p.acceptKeyword("in"):
		s.Lo, s.Hi = p.boundsInBrackets()
	}
	if s.Constraint == "" {
		s.Constraint = p.constraint()
	}
	if p.at("~", "=", "<", ">") || p.peek().kind == nameToken {
		p.failf(p.peek().Position,
			"a param line takes a name, one of > LO, < HI or in (LO, HI), and ordered or simplex; "+
				"a prior goes on a line of its own")
	}
	return s
}

func (p *parser) constraint() Constraint {
	for _, constraint := range []Constraint{Ordered, Simplex} {
		if p.acceptKeyword(string(constraint)) {
			return constraint
		}
	}
	return ""
}

// boundsInBrackets parses (LO, HI) or [LO, HI].
func (p *parser) boundsInBrackets() (lo, hi *Node) {
	start := p.peek().Position
	var bounds []*Node
	switch {
	case p.at("("):
		bounds = p.arguments(")")
	case p.at("["):
		bounds = p.arguments("]")
	}
	if len(bounds) != 2 {
		p.failf(start, "write the two bounds in brackets, as in (0, 1)")
		return nil, nil
	}
	return bounds[0], bounds[1]
}

// relation parses a statement with two sides, joined by ~, += or =.
func (p *parser) relation() Statement {
	first := p.peek()
	isLoopWord := first.text == "for" || first.text == "while"
	if isLoopWord && (p.peekSecond().text == "(" || p.peekSecond().kind == nameToken) {
		p.failf(first.Position, "%s", noLoops)
	}
	if first.kind == nameToken && p.peekSecond().kind == nameToken {
		p.failf(first.Position,
			"unknown statement %s: declare a parameter with param, or add to the draws with report",
			first.text)
	}
	s := Statement{Left: p.sum()}
	leftEnd := p.peek().Offset
	switch {
	case p.accept("~"):
		s.Verb = Sample
		s.LeftText = strings.TrimSpace(first.Source.Text[first.Offset:leftEnd])
	case p.accept("+="):
		s.Verb = Add
		if s.Left.Kind != Name || s.Left.Text != "logp" {
			p.failf(s.Left.Position, "only logp can be added to: write logp += ...")
		}
	case p.accept("="):
		s.Verb = Define
		if s.Left.Kind != Name {
			p.failf(s.Left.Position, "the left of = must be a new name: "+
				"to make a vector from parts, write [a, b]")
		}
	case p.atOperand() || p.at(")", "]"):
		p.failUnexpected()
	default:
		p.failf(p.peek().Position, "expected ~, = or +=, but found %s", p.peek().text)
	}
	s.Right = p.expr()
	return s
}
