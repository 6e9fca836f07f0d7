// Package varname takes apart the names of variables, such as b[1,2] and a[Cook, IL], and lists of
// them. A label in brackets comes from a user's data, so it may hold any punctuation.
package varname

import (
	"regexp"
	"strings"
)

// Vector returns the name of the vector or matrix that a variable is an element of.
func Vector(name string) (vector string, isElement bool) {
	vector, _, isElement = strings.Cut(name, "[")
	return vector, isElement
}

// SplitList splits a list at the commas that are not part of a name.
//
// A label's own brackets need not balance, as in a[(0,5]]. So an item ends at the first comma
// where isWhole accepts it. Failing that, it ends at the first comma outside brackets.
func SplitList(list string, isWhole func(item string) bool) []string {
	var items []string
	for {
		end := endOfItem(list, isWhole)
		items = append(items, list[:end])
		if end == len(list) {
			return items
		}
		list = list[end+1:]
	}
}

// upToComma matches the text before the first comma that is outside any kind of brackets.
var upToComma = regexp.MustCompile(`^([^,\[({]|\[[^\]]*\]?|\([^)]*\)?|\{[^}]*\}?)*`)

// endOfItem returns the length of a list's first item.
func endOfItem(list string, isWhole func(item string) bool) int {
	const maxParts = 32 // keeps the search short in a long list
	end := -1
	parts := 0
	for part := range strings.SplitSeq(list, ",") {
		end += len(",") + len(part)
		if isWhole(strings.TrimSpace(list[:end])) {
			return end
		}
		parts++
		if parts == maxParts {
			break
		}
	}
	return len(upToComma.FindString(list))
}

// elementAssignment matches the end of an item that gives an element a number, as in a[1]=0.5.
var elementAssignment = regexp.MustCompile(`\]\s*=\s*[+-]?[\d.]+([eE][+-]?\d+)?$`)

// SplitAssignments splits a list such as a[Cook, IL]=1,b[1,2]=0, without knowing the names.
func SplitAssignments(list string) []string {
	return SplitList(list, func(item string) bool {
		_, isElement := Vector(item)
		return !isElement || elementAssignment.MatchString(item)
	})
}

// CutAssignment splits NAME=VALUE at its last equals sign, since a label may hold others.
// If there is none, the whole item is the value.
func CutAssignment(item string) (name, value string, found bool) {
	equals := strings.LastIndex(item, "=")
	if equals < 0 {
		return "", item, false
	}
	return strings.TrimSpace(item[:equals]), item[equals+1:], true
}

// SplitGroups splits lists of assignments at their semicolons, but not at those in a label.
// A semicolon at the very end is ignored.
func SplitGroups(text string) []string {
	var groups []string
	group := ""
	for part := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(text), ";"), ";") {
		group += part
		isInLabel := strings.LastIndex(group, "[") > strings.LastIndex(group, "]")
		if isInLabel {
			group += ";"
		} else {
			groups = append(groups, group)
			group = ""
		}
	}
	if group != "" {
		groups = append(groups, strings.TrimSuffix(group, ";"))
	}
	return groups
}
