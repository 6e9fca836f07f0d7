package syntax

import "slices"

// Limits on what is parsed.
const (
	MaxLength  = 1 << 20 // bytes
	MaxNesting = 200     // brackets, signs and powers inside each other
	MaxTerms   = 10_000  // operators in one expression
)

// parser is a recursive-descent parser. At the first mistake it records the error and skips
// to the end of the text, so the grammar's rules need not check for errors.
type parser struct {
	tokens []token // the last is always an endToken
	next   int     // the index of the first token not yet taken
	depth  int     // the current nesting, which MaxNesting limits
	terms  int     // the operators so far on this line, which MaxTerms limits
	err    *Error  // the first mistake
}

func newParser(source *Source) (*parser, error) {
	if len(source.Text) > MaxLength {
		// The error leaves out the text, so that no excerpt of it is shown.
		start := Position{Source: &Source{Name: source.Name}}
		return nil, start.Errorf("the text is longer than the limit of %d bytes", MaxLength)
	}
	tokens, err := scan(source)
	if err != nil {
		return nil, err
	}
	return &parser{tokens: tokens}, nil
}

// peek returns the next token without taking it.
func (p *parser) peek() token { return p.tokens[p.next] }

// peekSecond returns the token after the next, or else the endToken.
func (p *parser) peekSecond() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

// take returns the next token and moves past it. At the end it keeps returning the endToken.
func (p *parser) take() token {
	t := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

// at reports whether the next token is one of the symbols.
func (p *parser) at(symbols ...string) bool {
	return p.peek().kind == symbolToken && slices.Contains(symbols, p.peek().text)
}

// atOperand reports whether the next token is a name, a number or an opening round bracket.
func (p *parser) atOperand() bool {
	kind := p.peek().kind
	return kind == nameToken || kind == quotedNameToken || kind == numberToken || p.at("(")
}

// accept takes the next token if it is one of the symbols, and reports whether it did.
func (p *parser) accept(symbols ...string) bool {
	if !p.at(symbols...) {
		return false
	}
	p.take()
	return true
}

// acceptKeyword takes the next token if it is the given word, and reports whether it did.
func (p *parser) acceptKeyword(word string) bool {
	if p.peek().kind != nameToken || p.peek().text != word {
		return false
	}
	p.take()
	return true
}

// commaSeparated calls parseItem once, and again after each comma that follows.
func (p *parser) commaSeparated(parseItem func()) {
	parseItem()
	for p.accept(",") {
		parseItem()
	}
}

// failf records a mistake, unless there already is one, and skips to the end of the text.
func (p *parser) failf(at Position, format string, args ...any) {
	if p.err == nil {
		p.err = at.Errorf(format, args...)
	}
	p.next = len(p.tokens) - 1
}

// failUnexpected explains why the next token cannot follow a finished expression.
func (p *parser) failUnexpected() {
	t := p.peek()
	switch {
	case p.at(")", "]"):
		p.failf(t.Position,
			"unbalanced bracket: this %s closes nothing; remove it, or open it earlier", t.text)
	case p.at("="):
		p.failf(t.Position, "unexpected =: give only the right-hand side, or compare with ==")
	case t.text == "T" && slices.Contains([]string{"[", "("}, p.peekSecond().text):
		p.failf(t.Position, "to truncate a prior, bound its parameter. For data, "+
			"subtract the log of the mass that is left, "+
			"as in logp += -normal_lccdf(0, mu, sd)*length(y)")
	case p.at(":"):
		p.failf(t.Position, "unexpected :, which belongs in an index, as in y[2:5]%s", orQuote(t))
	case p.atOperand():
		previous := p.tokens[p.next-1]
		p.failf(t.Position,
			"an operator is missing: to multiply, write %s*%s%s", previous.text, t.text, orQuote(t))
	default:
		p.failf(t.Position, "unexpected %s%s", t.text, orQuote(t))
	}
}

// expectEndOfLine takes the end of a line or of the text, and fails at anything else.
func (p *parser) expectEndOfLine() {
	if kind := p.peek().kind; kind != endToken && kind != newlineToken {
		p.failUnexpected()
	}
	p.take()
	p.terms = 0
}

// expectClosing takes the closing bracket that matches open, and fails at anything else.
func (p *parser) expectClosing(open token, closing string) {
	if p.accept(closing) {
		return
	}
	// At any of these, a forgotten bracket is a likelier mistake than a stray token.
	neverClosed := p.peek().kind == endToken || p.at(")", "]", "~", "+=") || p.onLaterLine(open)
	if neverClosed {
		p.failf(open.Position,
			"unbalanced bracket: this %s is never closed; add %s", open.text, closing)
		return
	}
	p.failUnexpected()
}

// onLaterLine reports whether the next token is on a later line than the given one.
func (p *parser) onLaterLine(earlier token) bool {
	earlierLine, _ := earlier.LineColumn()
	line, _ := p.peek().LineColumn()
	return line > earlierLine
}

// countTerm counts one operator or argument, and fails at t if that is one too many.
func (p *parser) countTerm(t token) {
	p.terms++
	if p.terms > MaxTerms {
		p.failf(t.Position, "the expression has more than the limit of %d operators", MaxTerms)
	}
}
