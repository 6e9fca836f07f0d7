package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	endToken tokenKind = iota
	newlineToken
	numberToken
	nameToken
	symbolToken
)

type token struct {
	kind  tokenKind
	text  string
	value float64
	Position
}

var (
	numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`)
	// Dots are allowed inside names because R puts them in column headings.
	namePattern = regexp.MustCompile(`^[\pL_][\pL\pM\d_]*(\.[\pL\pM\d_]+)*`)
	symbols     = []string{"**", "<=", ">=", "==", "!=", "+=", "+", "-", "*", "/", "^", "<", ">", "=", "~", "(", ")", "[", "]", ","}
	// Signs that come with a formula pasted from a book or a slide.
	typeset = map[rune]string{'−': "-", '×': "*", '·': "*", '÷': "/", '≤': "<=", '≥': ">="}
)

// scan splits a source into tokens. A line end inside brackets is only space.
func scan(source *Source) ([]token, error) {
	var tokens []token
	depth := 0
	for offset := 0; offset < len(source.Text); {
		rest, at := source.Text[offset:], Position{source, offset}
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			size = len(comment)
		case (r == '\n' || r == ';') && depth <= 0:
			tokens = append(tokens, token{kind: newlineToken, text: "the end of the line", Position: at})
		case unicode.IsSpace(r):
		case typeset[r] != "":
			tokens = append(tokens, token{kind: symbolToken, text: typeset[r], Position: at})
		default:
			t, err := scanWord(rest, at)
			if err != nil {
				return nil, err
			}
			switch t.text {
			case "(", "[":
				depth++
			case ")", "]":
				depth--
			}
			tokens, size = append(tokens, t), len(t.text)
		}
		offset += size
	}
	end := Position{source, len(strings.TrimRightFunc(source.Text, unicode.IsSpace))}
	return append(tokens, token{kind: endToken, text: "the end", Position: end}), nil
}

func scanWord(rest string, at Position) (token, error) {
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			return token{kind: symbolToken, text: symbol, Position: at}, nil
		}
	}
	if text := numberPattern.FindString(rest); text != "" {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return token{}, at.Errorf("this number is too large")
		}
		return token{numberToken, text, value, at}, nil
	}
	if text := namePattern.FindString(rest); text != "" {
		return token{kind: nameToken, text: text, Position: at}, nil
	}
	r, _ := utf8.DecodeRuneInString(rest)
	switch r {
	case '{', '}':
		return token{}, at.Errorf("unexpected %q: group with ( and )", r)
	case '²', '³':
		return token{}, at.Errorf("unexpected %q: write a power with ^", r)
	case '|':
		return token{}, at.Errorf("unexpected '|': write abs(x) for a size, and max(a, b) for \"or\"")
	case '&':
		return token{}, at.Errorf("unexpected '&': multiply comparisons for \"and\", as in (x > 0) * (x < 1)")
	}
	return token{}, at.Errorf("unexpected %q", r)
}
