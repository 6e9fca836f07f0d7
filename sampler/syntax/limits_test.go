package syntax_test

import (
	"strings"
	"testing"

	"mixwell/sampler/syntax"
)

func TestNestingMayReachItsLimit(t *testing.T) {
	for opening, closing := range map[string]string{
		"(": ")", "[": "]", "f(": ")", "a[": "]", "-": "", "2^": "",
	} {
		for _, depth := range []int{syntax.MaxNesting, syntax.MaxNesting + 1} {
			text := strings.Repeat(opening, depth) + "x" + strings.Repeat(closing, depth)
			_, err := syntax.ParseExpr(text)
			if (err != nil) != (depth > syntax.MaxNesting) {
				t.Errorf("%d of %s: %v", depth, opening, err)
			}
		}
	}
}
