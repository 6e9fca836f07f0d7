package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"
)

// MaxNesting limits how deep the arrays and objects in JSON may be.
const MaxNesting = 100

// bareNonFinite matches NaN and infinity without quotes, which Python writes and Stan reads.
var bareNonFinite = regexp.MustCompile(`^-?(NaN|Infinity|Inf)\b`)

// prepareJSON checks the syntax of JSON, and counts its cells.
//
// The standard library refuses a bare NaN or Inf. Each is overwritten with an empty string, which
// is also a missing value, and padded so that an error's column stays right.
func prepareJSON(text []byte) (cells int, err error) {
	cells = 1
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case ',':
			cells++
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case 'N', 'I', '-':
			blankOutNonFinite(text[i:])
			if text[i] == '"' {
				i++ // past the closing quote of the empty string
			}
		}
		if depth > MaxNesting {
			return 0, fmt.Errorf("%s: it is nested deeper than the limit of %d",
				placeInText(text, i), MaxNesting)
		}
	}
	return cells, syntaxError(text)
}

// endOfString returns the index of the quote that closes the one at start, or the end of the text.
func endOfString(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(text)
}

// blankOutNonFinite overwrites a bare NaN or infinity at the start of the text, if there is one.
func blankOutNonFinite(text []byte) {
	const paddedEmptyString = `""       ` // as long as -Infinity
	isNegativeNumber := len(text) > 1 && text[1] <= '9'
	if isNegativeNumber { // the usual case, and the fast one
		return
	}
	word := bareNonFinite.Find(text[:min(len(text), len(paddedEmptyString)+1)])
	copy(word, paddedEmptyString)
}

// syntaxError returns the first error in JSON, with its line and column.
func syntaxError(text []byte) error {
	if json.Valid(text) {
		return nil
	}
	err := json.Unmarshal(text, &struct{}{})
	syntaxErr, hasPlace := errors.AsType[*json.SyntaxError](err)
	if !hasPlace {
		return err
	}
	place := placeInText(text, max(int(syntaxErr.Offset)-1, 0))
	return fmt.Errorf("%s: it is not valid JSON: %w", place, err)
}

// placeInText gives the line and column of a byte.
func placeInText(text []byte, offset int) string {
	before := text[:offset]
	count := func(lineEnd string) int { return bytes.Count(before, []byte(lineEnd)) }
	line := 1 + count("\n") + count("\r") - count("\r\n")
	lineStart := bytes.LastIndexAny(before, "\r\n") + 1
	return fmt.Sprintf("line %d, column %d", line, utf8.RuneCount(before[lineStart:])+1)
}
