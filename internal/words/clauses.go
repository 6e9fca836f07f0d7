package words

import (
	"slices"
	"strings"
)

// Clauses joins the parts of a note with semicolons, and leaves out any that are empty.
func Clauses(parts ...string) string {
	isEmpty := func(part string) bool { return part == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), isEmpty), "; ")
}
