package varname

import (
	"slices"
	"strings"
)

// Unmatched is a pattern of --var that matches no name.
type Unmatched struct {
	Pattern     string // without any !
	IsExclusion bool
	Err         error // says so, and suggests a name
}

// Sift splits lists, as Choose takes them, into the patterns that match some name and the rest.
func (c Columns) Sift(lists []string) (matching []string, unmatched []Unmatched) {
	names := c.Names()
	for _, list := range lists {
		for _, whole := range splitPatterns(list, names) {
			pattern, isExclusion := cutExclusion(strings.TrimSpace(whole), names)
			if c.matchPattern(pattern) != nil {
				matching = append(matching, whole)
				continue
			}
			err := unknownVariableError(pattern, names)
			unmatched = append(unmatched, Unmatched{pattern, isExclusion, err})
		}
	}
	return matching, unmatched
}

// NamesAny reports whether the lists ask for some variables, and do not just leave some out.
func NamesAny(lists []string) bool {
	asksFor := func(pattern string) bool {
		_, isExclusion := cutExclusion(strings.TrimSpace(pattern), nil)
		return !isExclusion
	}
	return slices.ContainsFunc(lists, func(list string) bool {
		return slices.ContainsFunc(splitPatterns(list, nil), asksFor)
	})
}
