// Package suggest looks things up by name, and suggests the nearest name when one is mistyped.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Find returns the item that has a name, in any letter case. If there is none, the error is that
// of [Unknown]. kind says what the items are, as in "sampler".
func Find[T any](kind, name string, items []T, nameOf func(T) string) (T, error) {
	for _, item := range items {
		if strings.EqualFold(nameOf(item), name) {
			return item, nil
		}
	}
	var none T
	return none, Unknown(kind, name, Names(items, nameOf))
}

// Names lists the items' names.
func Names[T any](items []T, nameOf func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	return names
}

// Unknown returns the error for a name that is not among the choices. The error suggests the
// nearest choice if one is close, and otherwise lists the choices if they are few.
func Unknown(kind, name string, choices []string) error {
	const maxListed = 16
	if nearest := Nearest(name, choices); nearest != "" {
		return fmt.Errorf("unknown %s %q: did you mean %s?", kind, name, nearest)
	}
	if len(choices) == 0 || len(choices) > maxListed {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", kind, name, strings.Join(choices, ", "))
}

// Nearest returns the choice that is the fewest edits from name, ignoring letter case. It returns
// "" if every choice needs more than three edits, or edits to more than half of the name.
func Nearest(name string, choices []string) string {
	name = strings.ToLower(name)
	maxEdits := min(len(name)/2, 3)

	nearest := ""
	fewestEdits := maxEdits + 1
	for _, choice := range choices {
		edits := editsBetween(name, strings.ToLower(choice))
		if edits < fewestEdits {
			nearest = choice
			fewestEdits = edits
		}
	}
	return nearest
}

// editsBetween returns the Levenshtein distance, except that completing an abbreviation counts as
// one edit.
func editsBetween(name, choice string) int {
	const minAbbreviation = 3
	edits := levenshtein.ComputeDistance(name, choice)
	if len(name) >= minAbbreviation && strings.HasPrefix(choice, name) {
		return min(edits, 1)
	}
	return edits
}
