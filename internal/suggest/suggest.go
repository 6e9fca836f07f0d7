// Package suggest looks names up, and names the nearest when one is mistyped.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Find returns the item of that name, in any letter case. Its error says what
// kind of thing was sought, and gives the nearest name or else the choices.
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

// Unknown returns the error for a name that is not among the choices.
func Unknown(kind, name string, choices []string) error {
	const listable = 16
	if nearest := Nearest(name, choices); nearest != "" {
		return fmt.Errorf("unknown %s %q: did you mean %s?", kind, name, nearest)
	}
	if len(choices) == 0 || len(choices) > listable {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", kind, name, strings.Join(choices, ", "))
}

// Nearest returns the choice closest to name, or "" if none is close.
func Nearest(name string, choices []string) string {
	name = strings.ToLower(name)
	nearest, least := "", min(len(name)/2, 3)+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) > 2 && strings.HasPrefix(lower, name) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = choice, distance
		}
	}
	return nearest
}
