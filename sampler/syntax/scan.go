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
	endToken     tokenKind = iota // the end of the text
	newlineToken                  // a line end or a semicolon
	numberToken
	nameToken
	quotedNameToken // a name in backticks
	labelToken      // text in quotes
	symbolToken
)

type token struct {
	Position
	kind  tokenKind
	text  string  // for an endToken or a newlineToken, what a message calls it
	value float64 // of a numberToken
}

var (
	numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`)

	// Dots are allowed inside names because R puts them in column headings.
	namePattern = regexp.MustCompile(`^[\pL_][\pL\pM\d_]*(\.[\pL\pM\d_]+)*`)

	labelPattern = regexp.MustCompile(`^("[^"\n]*"|'[^'\n]*')`)

	// The longer symbols come first, so that ** is not read as two of *.
	symbols = []string{
		"**", "<=", ">=", "==", "!=", "+=", ".*", "./",
		"+", "-", "*", "/", "^", "<", ">", "=", "~", "(", ")", "[", "]", ",", ":",
	}

	// typesetSymbols translates the signs in a formula that was pasted from a book or a slide.
	typesetSymbols = map[rune]string{'−': "-", '×': "*", '·': "*", '÷': "/", '≤': "<=", '≥': ">="}
)

// scan splits a source into tokens. A line end inside brackets counts only as space.
func scan(source *Source) ([]token, error) {
	var tokens []token
	openBrackets := 0
	for offset := 0; offset < len(source.Text); {
		rest := source.Text[offset:]
		at := Position{Source: source, Offset: offset}
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '#' && !source.isDefinition:
			comment, _, _ := strings.Cut(rest, "\n")
			size = len(comment)
		case (r == '\n' || r == ';') && openBrackets <= 0:
			newline := token{Position: at, kind: newlineToken, text: "the end of the line"}
			tokens = append(tokens, newline)
		case unicode.IsSpace(r):
			// Space only separates tokens.
		case typesetSymbols[r] != "":
			tokens = append(tokens, token{Position: at, kind: symbolToken, text: typesetSymbols[r]})
		default:
			t, err := scanToken(rest, at)
			if err != nil {
				return nil, err
			}
			switch t.text {
			case "(", "[":
				openBrackets++
			case ")", "]":
				openBrackets--
			}
			tokens = append(tokens, t)
			size = len(t.text)
		}
		offset += size
	}
	// The end is placed before any trailing space, so that a caret under it is near the text.
	trimmed := strings.TrimRightFunc(source.Text, unicode.IsSpace)
	end := Position{Source: source, Offset: len(trimmed)}
	return append(tokens, token{Position: end, kind: endToken, text: "the end"}), nil
}

// scanToken reads the symbol, number or name at the start of rest.
func scanToken(rest string, at Position) (token, error) {
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			return token{Position: at, kind: symbolToken, text: symbol}, nil
		}
	}
	if text := numberPattern.FindString(rest); text != "" {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return token{}, at.Errorf("this number is too large")
		}
		return token{Position: at, kind: numberToken, text: text, value: value}, nil
	}
	if text := namePattern.FindString(rest); text != "" {
		return token{Position: at, kind: nameToken, text: text}, nil
	}
	if text := labelPattern.FindString(rest); text != "" {
		return token{Position: at, kind: labelToken, text: text}, nil
	}
	r, _ := utf8.DecodeRuneInString(rest)
	if r == '`' && at.Source.isDefinition {
		return scanQuotedName(rest, at)
	}
	return token{}, unexpectedCharacter(r, at)
}

// IsName reports whether a text is read as one name.
func IsName(text string) bool { return text != "" && namePattern.FindString(text) == text }

const noLoops = "There are no blocks or loops: a line about a vector applies to each element. " +
	"Where that will not do, " + Elsewhere

// Elsewhere is the advice for a model that the language cannot express.
const Elsewhere = "run it in Stan and watch its files, or write its density in another language " +
	"for mixwell --exec"

// unexpectedCharacter returns the error for a character that starts no token.
// For those that other notations use, it says what to write instead.
func unexpectedCharacter(r rune, at Position) error {
	if at.Source.isDefinition && !strings.ContainsRune(`"'²³|&`, r) {
		return at.Errorf("unexpected %q: %s", r, quotingAdvice)
	}
	var advice string
	switch r {
	case '{', '}':
		advice = "group with ( and ). " + noLoops
	case '"', '\'':
		advice = "close the quotes on this line, or write transpose(X)"
	case '%':
		advice = "for a matrix product, write X * b"
	case '²', '³':
		advice = "write a power with ^"
	case '|':
		advice = `write a comma after the x of a density, abs(x) for a size, ` +
			`and max(a, b) for "or"`
	case '&':
		advice = `multiply comparisons for "and", as in (x > 0) * (x < 1)`
	default:
		return at.Errorf("unexpected %q", r)
	}
	return at.Errorf("unexpected %q: %s", r, advice)
}

// OneLine writes a model's text on one line, with semicolons and without comments.
// Text that cannot be scanned is returned as it is.
func OneLine(text string) string {
	tokens, err := scan(&Source{Text: text})
	if err != nil {
		return text
	}
	var line strings.Builder
	gap := "" // what must come before the next token
	for _, t := range tokens {
		switch {
		case t.kind == endToken:
		case t.kind == newlineToken:
			gap = "; "
		case line.Len() == 0:
			line.WriteString(t.text)
			gap = ""
		default:
			before, _ := utf8.DecodeLastRuneInString(text[:t.Offset])
			if gap == "" && unicode.IsSpace(before) {
				gap = " "
			}
			line.WriteString(gap + t.text)
			gap = ""
		}
	}
	return line.String()
}
