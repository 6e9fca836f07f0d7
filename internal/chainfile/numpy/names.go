package numpy

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// headings names the group's columns, in the order of its arrays, their fields and their elements.
// Those of a plain array in a file of its own are empty, unless the user has given names.
func (g group) headings(in format.Input) ([]string, error) {
	var headings []string
	for _, a := range g.arrays {
		for _, f := range a.fields {
			name := shortName(cmp.Or(f.name, a.name))
			shape := slices.Concat(a.shape[len(g.leading):], f.shape)
			for position := range product(shape) {
				headings = append(headings, elementName(name, indexAt(position, shape)))
			}
		}
	}
	if in.Names == nil {
		return headings, nil
	}
	return headings, g.rename(headings, in)
}

// elementName writes a name such as b[1,2]. As in other files, the first element is number 1.
func elementName(name string, index []int) string {
	if name == "" || len(index) == 0 {
		return name
	}
	var numbers []string
	for _, i := range index {
		numbers = append(numbers, strconv.Itoa(i+1))
	}
	return name + "[" + strings.Join(numbers, ",") + "]"
}

// shortName cuts a name that is too long to repeat for each element, and makes it safe to show.
func shortName(name string) string {
	const maxNameBytes = 200
	return words.Plain(name[:min(len(name), maxNameBytes)])
}

// positionalName matches what np.savez calls an array that is given no name.
var positionalName = regexp.MustCompile(`^arr_\d+$`)

// rename puts the user's names in place of all the headings, if the arrays have no names to speak
// of, or else of those of the one array that has several elements.
func (g group) rename(headings []string, in format.Input) error {
	if slices.ContainsFunc(g.arrays, (*array).isStructured) {
		return in.RefuseNames()
	}
	hasName := func(a *array) bool { return !positionalName.MatchString(a.name) }
	mayNameAll := len(g.arrays) == 1 || !slices.ContainsFunc(g.arrays, hasName)
	if mayNameAll && len(in.Names) == len(headings) {
		copy(headings, in.Names)
		return nil
	}

	vector, firstColumn := g.soleVector()
	switch {
	case vector != nil && len(g.arrays) > 1:
		width := vector.width(len(g.leading))
		if len(in.Names) == width {
			copy(headings[firstColumn:], in.Names)
		} else if !in.HasOtherRun {
			return in.WrongNameCount(words.Plural(width, "column") + " in " + vector.name)
		}
		return nil
	case mayNameAll:
		return in.WrongNameCount(words.Plural(len(headings), "column"))
	default:
		return in.RefuseNames()
	}
}

// soleVector returns the array that has several elements in each draw, with the index of its first
// column. It returns nil unless there is exactly one.
func (g group) soleVector() (vector *array, firstColumn int) {
	for i, a := range g.arrays {
		if a.width(len(g.leading)) == 1 {
			continue
		}
		if vector != nil {
			return nil, 0
		}
		vector, firstColumn = a, i // each array before it has one column
	}
	return vector, firstColumn
}
