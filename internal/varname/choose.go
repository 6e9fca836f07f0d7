package varname

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// Choose returns the indices of the names that --var picks, in the order of its patterns.
// Each of the lists is one value of the flag, and holds patterns that are separated by commas.
//
// A pattern that starts with ! leaves its matches out, wherever it stands. If all the patterns
// do, the rest of the names are picked.
func Choose(names, lists []string) ([]int, error) { return Columns{Variables: names}.Choose(lists) }

var errNoneLeft = usage.InFlag("var", errors.New("it leaves out every variable"))

// choice is what some patterns match, as indices of columns.
type choice struct {
	picked, leftOut []int
	unknown         []string // the patterns that match nothing
}

func (c Columns) match(lists []string) choice {
	names := c.Names()
	var found choice
	for _, list := range lists {
		for _, pattern := range splitPatterns(list, names) {
			pattern, isExclusion := cutExclusion(strings.TrimSpace(pattern), names)
			matches := c.matchPattern(pattern)
			switch {
			case len(matches) == 0:
				found.unknown = append(found.unknown, pattern)
			case isExclusion:
				found.leftOut = append(found.leftOut, matches...)
			default:
				found.picked = append(found.picked, matches...)
			}
		}
	}
	return found
}

// remaining returns the given columns without repeats, and without those that are left out.
func (c choice) remaining(columns []int) []int {
	isTaken := map[int]bool{}
	for _, i := range c.leftOut {
		isTaken[i] = true
	}
	var remaining []int
	for _, i := range columns {
		if !isTaken[i] {
			isTaken[i] = true
			remaining = append(remaining, i)
		}
	}
	return remaining
}

// cutExclusion takes the ! off a pattern, unless it is part of a variable's name.
func cutExclusion(pattern string, names []string) (rest string, isExclusion bool) {
	if slices.Contains(names, pattern) {
		return pattern, false
	}
	rest, isExclusion = strings.CutPrefix(pattern, "!")
	return strings.TrimSpace(rest), isExclusion
}

func unknownVariableError(pattern string, names []string) error {
	return usage.InFlag("var", suggest.Unknown("variable", pattern, names))
}

// splitPatterns splits a list at its commas, unless the whole list is one of the names.
func splitPatterns(list string, names []string) []string {
	isName := func(item string) bool {
		name, _ := cutExclusion(item, names)
		return slices.Contains(names, name)
	}
	if isName(list) {
		return []string{list}
	}
	isEmpty := func(item string) bool { return item == "" }
	return slices.DeleteFunc(SplitList(list, isName), isEmpty)
}

// matchPattern returns the indices of the names that a pattern matches. In a pattern, * and ? are
// wildcards, and brackets stand for themselves. The name of a vector matches all its elements.
// If nothing matches, it tries the parts of a variable too, and then ignores letter case.
func matchPattern(pattern string, names []string) []int {
	const (
		// anyElement matches an index such as [1,2], and any members after it.
		anyElement = `(\[.*\](\.\w+(\[.*\])?)*)?`
		// anyPart matches the parts of Stan's complex numbers and tuples, and MrBayes's partitions.
		anyPart    = `(\[.*\]|\.real|\.imag|\.\d+|\{.*\})*`
		ignoreCase = `(?i)`
	)
	pattern = words.Plain(pattern)
	// An element's full name means only that element, even if its label has a wildcard in it.
	if strings.HasSuffix(pattern, "]") && slices.Contains(names, pattern) {
		return []int{slices.Index(names, pattern)}
	}
	withWildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	asStanHeading := regexp.QuoteMeta(FromStan(pattern)) // so that a.1 finds a[1]
	name := `(` + withWildcards + `|` + asStanHeading + `)`

	strictestFirst := []string{
		name + anyElement,
		name + anyPart,
		ignoreCase + name + anyElement,
		ignoreCase + name + anyPart,
	}
	for _, expression := range strictestFirst {
		if matches := matchWholeNames(expression, names); matches != nil {
			return matches
		}
	}
	return nil
}

// matchWholeNames returns the indices of the names that a regular expression matches from end to
// end. An expression that cannot be compiled matches none.
func matchWholeNames(expression string, names []string) []int {
	compiled, err := regexp.Compile(`^` + expression + `$`)
	if err != nil {
		return nil
	}
	var matches []int
	for i, name := range names {
		if compiled.MatchString(name) {
			matches = append(matches, i)
		}
	}
	return matches
}
