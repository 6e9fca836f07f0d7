// Package keys binds keys to actions. The same bindings act on a key and describe it in the help.
package keys

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"
)

// Binding is a key, or a pair of opposite keys.
type Binding struct {
	Keys     []string // as Bubble Tea names them
	BackKeys []string // those that go the other way
	// Do acts on a key, and returns a message for the root or nil.
	// The direction is 1 for one of Keys, and -1 for one of BackKeys.
	Do func(direction int) tea.Msg

	Label string // the keys as shown; empty keeps the binding out of the help
	Help  string
	Hint  string // for the bottom line; empty keeps the binding off it
	// SpareHint makes a narrow bottom line drop the hint before this one first.
	SpareHint bool
	Group     Group
}

// Group sets the place of a binding in the help.
type Group int

// The groups, in order.
const (
	Steering Group = iota // changes or examines the run
	Saving
	Looking // changes what is shown
	Program
)

// Key returns the binding of one key that is shown by its own name.
func Key(name, help string, do func() tea.Msg) Binding {
	return Binding{
		Keys:  []string{name},
		Label: name,
		Help:  help,
		Do:    func(int) tea.Msg { return do() },
	}
}

// Pair returns the binding of two opposite keys that are shown by their own names.
func Pair(forward, back, help string, do func(direction int) tea.Msg) Binding {
	return Binding{
		Keys:     []string{forward},
		BackKeys: []string{back},
		Label:    forward + " " + back,
		Help:     help,
		Do:       do,
	}
}

// Scroll returns the bindings that move by a row or by a page of so many rows.
func Scroll(pageRows int, by func(rows int) tea.Msg) []Binding {
	byPage := Binding{
		Keys:     []string{"pgdown"},
		BackKeys: []string{"pgup"},
		Do:       func(direction int) tea.Msg { return by(direction * pageRows) },
	}
	return []Binding{Pair("j", "k", "scroll; also pgdn pgup", by).In(Looking), byPage}
}

// WithHint returns the binding with a word or two for the bottom line.
func (b Binding) WithHint(hint string) Binding {
	b.Hint = hint
	return b
}

// In returns the binding in a group of the help.
func (b Binding) In(group Group) Binding {
	b.Group = group
	return b
}

// Press acts on a key with the first binding that has it, and returns that binding's message.
func Press(bindings []Binding, press tea.KeyPressMsg) tea.Msg {
	name := press.String()
	for _, binding := range bindings {
		switch {
		case slices.Contains(binding.Keys, name):
			return binding.Do(1)
		case slices.Contains(binding.BackKeys, name):
			return binding.Do(-1)
		}
	}
	return nil
}

// Listed returns the bindings that the help shows, in the order of their groups.
func Listed(bindings []Binding) []Binding {
	isUnlisted := func(b Binding) bool { return b.Label == "" }
	listed := slices.DeleteFunc(slices.Clone(bindings), isUnlisted)
	slices.SortStableFunc(listed, func(a, b Binding) int { return cmp.Compare(a.Group, b.Group) })
	return listed
}

// Cycle moves an index one place in a ring of n.
func Cycle(index, direction, n int) int { return (index + direction + n) % n }
