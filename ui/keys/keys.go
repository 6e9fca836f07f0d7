// Package keys binds keys to actions. The same bindings act on a key and describe it in the help.
package keys

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// Binding is a key, or a pair of opposite keys.
type Binding struct {
	Keys     []string // as Bubble Tea names them
	BackKeys []string // those that go the other way
	// Do acts on a key, and returns a message for the root or nil.
	// The direction is 1 for one of Keys, and -1 for one of BackKeys.
	Do func(direction int) tea.Msg
	// Choose, if set, acts in place of Do. It is given the place of the key in Keys.
	Choose func(index int) tea.Msg

	Label string // the keys as shown; empty keeps the binding out of the help
	Help  string
	Hint  string // for the bottom line; empty keeps the binding off it
	// SpareHint makes a narrow bottom line drop the hint before this one first.
	SpareHint bool
	Group     Group
	// Noticed, unless it is nil, is set when one of the keys is pressed.
	Noticed *bool
}

// Group sets the place of a binding in the help, and on the bottom line.
type Group int

// The groups, in order. The zero value is Steering.
const (
	Leaving  Group = iota - 3 // ends a state that the user has entered
	Trouble                   // shows what has gone wrong
	InView                    // works only in the view on show
	Steering                  // changes the run as it goes on
	Starting                  // begins another run
	Looking                   // changes what is shown
	Zooming                   // looks more closely at a plot
	Saving
	Program // is always on the bottom line, so the help leaves it out
)

// Heading returns the title of the group in the help. Neighbouring groups may share one.
func (g Group) Heading() string {
	switch g {
	case Steering:
		return "Steer"
	case Starting:
		return "Start again"
	case Looking:
		return "Look"
	case Zooming:
		return "Look closer"
	case Saving:
		return "Save"
	}
	return "Here"
}

// Key returns the binding of one key that is shown by its own name.
func Key(name, help string, do func() tea.Msg) Binding {
	return Binding{
		Keys:  []string{name},
		Label: name,
		Help:  help,
		Do:    func(int) tea.Msg { return do() },
	}
}

// Refusal returns the binding of a key that users try here because it works elsewhere.
// It is in no list, and only explains itself.
func Refusal(name string, why tea.Msg) Binding {
	return Key(name, "", func() tea.Msg { return why }).ListedIf(false)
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

// Digits returns the binding of the keys from 1 up, which choose one of n things.
func Digits(n int, help string, choose func(index int) tea.Msg) Binding {
	digits := strings.Split("123456789", "")[:min(n, 9)]
	return Binding{Keys: digits, Label: "1-" + digits[len(digits)-1], Help: help, Choose: choose}
}

// Scroll returns the bindings that move by a row or by a page of so many rows.
func Scroll(help string, pageRows int, by func(rows int) tea.Msg) []Binding {
	byPage := Binding{
		Keys:     []string{"pgdown"},
		BackKeys: []string{"pgup"},
		Do:       func(direction int) tea.Msg { return by(direction * pageRows) },
	}
	return []Binding{Pair("j", "k", help+"; also pgdn pgup", by).In(Looking), byPage}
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

// ListedIf keeps the binding out of the help and off the bottom line, unless it has something to
// act on. Its keys still work, so that they can say why nothing happens.
func (b Binding) ListedIf(applies bool) Binding {
	if !applies {
		b.Label = ""
	}
	return b
}

// Press acts on a key with the first binding that has it, and returns that binding's message.
func Press(bindings []Binding, press tea.KeyPressMsg) tea.Msg {
	name := press.String()
	for _, binding := range bindings {
		index := slices.Index(binding.Keys, name)
		isBack := slices.Contains(binding.BackKeys, name)
		if binding.Noticed != nil && (index >= 0 || isBack) {
			*binding.Noticed = true
		}
		switch {
		case index >= 0 && binding.Choose != nil:
			return binding.Choose(index)
		case index >= 0:
			return binding.Do(1)
		case isBack:
			return binding.Do(-1)
		}
	}
	return nil
}

// Listed returns the bindings that the help shows, in the order of their groups.
// One whose key is taken by a listed binding before it is left out.
func Listed(bindings []Binding) []Binding {
	var listed []Binding
	for _, binding := range bindings {
		takesKey := func(b Binding) bool { return slices.Contains(b.Keys, binding.Keys[0]) }
		if binding.Label != "" && !slices.ContainsFunc(listed, takesKey) {
			listed = append(listed, binding)
		}
	}
	slices.SortStableFunc(listed, func(a, b Binding) int { return cmp.Compare(a.Group, b.Group) })
	return listed
}

// Cycle moves an index one place in a ring of n.
func Cycle(index, direction, n int) int { return (index + direction + n) % n }

// WheelRows returns how many rows down a turn of the wheel scrolls. It is zero for other buttons.
func WheelRows(button tea.MouseButton) int {
	switch button {
	case tea.MouseWheelDown:
		return 1
	case tea.MouseWheelUp:
		return -1
	}
	return 0
}
