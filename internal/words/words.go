// Package words writes numbers and names for people to read.
package words

import (
	"regexp"
	"strings"
	"unicode"
)

// Plural writes a count and its noun, as in "1 chain" or "2,000 draws".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// List joins names, as in "a, b and c". A long list is cut short: "a, b, c and 7 more".
func List(names []string) string {
	const maxItems = 4 // "7 more" counts as one
	n := len(names)
	switch {
	case n > maxItems:
		shown := names[:maxItems-1]
		return strings.Join(shown, ", ") + " and " + Count(n-len(shown)) + " more"
	case n > 1:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	default:
		return strings.Join(names, "")
	}
}

// Plain makes text from a file or a user safe to show on a terminal. White space of any kind
// becomes a space, and any other unprintable character, such as an escape, a question mark.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return '?'
		default:
			return r
		}
	}, text)
}

var shellSafe = regexp.MustCompile(`^[\w./:,=+@%-]+$`)

// Quoted returns text as one word of a POSIX shell command, in quotes if it needs them.
func Quoted(text string) string {
	if shellSafe.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(Plain(text), "'", `'\''`) + "'"
}
