package chainfile

import (
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/chainfile/text"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// listItem is one name in a list. A comma within any kind of brackets is part of the name.
var listItem = regexp.MustCompile(`([^,\[({]|\[[^\]]*\]?|\([^)]*\)?|\{[^}]*\}?)+`)

// choose returns the indices of the names that match. A vector's name matches
// all its elements, * and ? are wild, and brackets stand for themselves.
func choose(names, patterns []string) (chosen []int, err error) {
	taken := make([]bool, len(names))
	for _, list := range patterns {
		items := listItem.FindAllString(list, -1)
		if slices.Contains(names, list) {
			items = []string{list}
		}
		for _, item := range items {
			item = strings.TrimSpace(item)
			found := matches(names, item)
			if len(found) == 0 {
				return nil, usage.InFlag("var", suggest.Unknown("variable", item, names))
			}
			for _, i := range found {
				if !taken[i] {
					chosen, taken[i] = append(chosen, i), true
				}
			}
		}
	}
	if chosen == nil {
		return nil, usage.InFlag("var", suggest.Unknown("variable", strings.Join(patterns, ","), names))
	}
	return chosen, nil
}

// matches tries ever looser readings of an item, until one matches.
func matches(names []string, item string) (found []int) {
	const (
		elements = `(\[.*\](\.\w+(\[.*\])?)*)?`
		// The parts of Stan's complex numbers and tuples, and MrBayes's partitions.
		parts = `(\[.*\]|\.real|\.imag|\.\d+|\{.*\})*`
	)
	item = words.Plain(item)
	wild := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(item))
	name := `(` + wild + `|` + regexp.QuoteMeta(text.StanName(item)) + `)`
	for _, reading := range []string{name + elements, name + parts, `(?i)` + name + elements, `(?i)` + name + parts} {
		pattern, err := regexp.Compile(`^` + reading + `$`)
		for i := 0; err == nil && i < len(names); i++ {
			if pattern.MatchString(names[i]) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
