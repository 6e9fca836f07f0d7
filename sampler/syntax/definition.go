package syntax

import "regexp"

// A definition is about the columns of somebody else's file, whose names may hold any character.
// So, unlike a model, it can have a name in backticks, and it has no comments: the # in rate#2
// must not end it.

var quotedNamePattern = regexp.MustCompile("^`[^`\n]+`")

const quotingAdvice = "a name with spaces or signs in it goes in `backticks`"

// ParseDefinition parses NAME = EXPR, as a Statement with the verb Define.
// Its errors are of type *Error.
func ParseDefinition(text string) (Statement, error) {
	p, err := newParser(&Source{Text: text, isDefinition: true})
	if err != nil {
		return Statement{}, err
	}
	first := p.peek()
	startsWithName := first.kind == nameToken || first.kind == quotedNameToken
	if !startsWithName || p.peekSecond().text != "=" {
		return Statement{}, first.Errorf("start with a new name and =, as in gap = a - b")
	}
	s := Statement{Verb: Define, Left: p.primary()}
	p.take() // the =
	s.Right = p.expr()
	p.expectEndOfLine()
	if p.peek().kind != endToken {
		return Statement{}, p.peek().Errorf("give one definition at a time")
	}
	if p.err != nil {
		return Statement{}, p.err
	}
	return s, nil
}

// orQuote ends a message about a token that may be just a part of a column's name.
// It is empty outside a definition.
func orQuote(t token) string {
	if !t.Source.isDefinition || t.kind == endToken {
		return ""
	}
	return "; " + quotingAdvice
}

// scanQuotedName reads the name in backticks at the start of rest.
func scanQuotedName(rest string, at Position) (token, error) {
	text := quotedNamePattern.FindString(rest)
	if text == "" {
		return token{}, at.Errorf("this ` must be followed by a name, and then by another `")
	}
	return token{Position: at, kind: quotedNameToken, text: text}, nil
}
