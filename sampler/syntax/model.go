package syntax

// Verb tells what a Statement does.
type Verb int

// The kinds of Statement.
const (
	Param  Verb = iota // param Left[Size] > Lo, or < Hi, or in (Lo, Hi)
	Define             // Left = Right
	Sample             // Left ~ Right
	Add                // logp += Right
	Report             // report Left
)

// Statement is one line of a model. Parts that it lacks are nil.
type Statement struct {
	Verb                      Verb
	Left, Right, Size, Lo, Hi *Node
}

// ParseModel parses a model, one statement to a line. Its errors are of type *Error.
func ParseModel(source *Source) ([]Statement, error) {
	p, err := newParser(source)
	if err != nil {
		return nil, err
	}
	var statements []Statement
	for p.peek().kind != endToken {
		switch {
		case p.peek().kind == newlineToken:
		case p.keyword("param"):
			for more := true; more; more = p.accept(",") {
				statements = append(statements, p.param())
			}
		case p.keyword("report"):
			for more := true; more; more = p.accept(",") {
				statements = append(statements, Statement{Verb: Report, Left: p.name()})
			}
		default:
			statements = append(statements, p.relation())
		}
		p.endOfLine()
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

func (p *parser) keyword(word string) bool {
	if p.peek().kind != nameToken || p.peek().text != word {
		return false
	}
	p.take()
	return true
}

func (p *parser) name() *Node {
	t := p.take()
	if t.kind != nameToken {
		p.fail(t.Position, "expected a name, but found "+t.text)
	}
	return &Node{Position: t.Position, Kind: Name, Text: t.text}
}

func (p *parser) param() Statement {
	s := Statement{Verb: Param, Left: p.name()}
	if open := p.peek(); p.accept("[") {
		s.Size = p.expr()
		p.closing(open, "]")
	}
	switch {
	case p.accept(">") || p.accept(">="):
		s.Lo = p.sum()
	case p.accept("<") || p.accept("<="):
		s.Hi = p.sum()
	case p.keyword("in"):
		at := p.peek().Position
		var ends []*Node
		if p.at("(") {
			ends = p.arguments(")")
		} else if p.at("[") {
			ends = p.arguments("]")
		}
		if len(ends) != 2 {
			p.fail(at, "write the two bounds in brackets, as in (0, 1)")
			return s
		}
		s.Lo, s.Hi = ends[0], ends[1]
	}
	if t := p.peek(); p.at("~", "=", "<", ">") || t.kind == nameToken {
		p.fail(t.Position, "a param line takes a name and one of > LO, < HI or in (LO, HI); a prior goes on a line of its own")
	}
	return s
}

func (p *parser) relation() Statement {
	if first := p.peek(); first.kind == nameToken && p.tokens[p.next+1].kind == nameToken {
		p.fail(first.Position, "unknown statement "+first.text+": declare a parameter with param, or add to the draws with report")
	}
	s := Statement{Left: p.sum()}
	switch verb := p.peek(); {
	case p.accept("~"):
		s.Verb = Sample
	case p.accept("+="):
		if s.Verb = Add; s.Left.Kind != Name || s.Left.Text != "logp" {
			p.fail(s.Left.Position, "only logp can be added to: write logp += ...")
		}
	case p.accept("="):
		if s.Verb = Define; s.Left.Kind != Name {
			p.fail(s.Left.Position, "the left of = must be a new name")
		}
	case verb.kind == nameToken || verb.kind == numberToken || p.at("(", ")", "]"):
		p.unexpected()
	default:
		p.fail(verb.Position, "expected ~, = or +=, but found "+verb.text)
	}
	s.Right = p.expr()
	return s
}
