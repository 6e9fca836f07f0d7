package varname

import (
	"slices"
	"strings"

	"mixwell/internal/numeric"
)

// Columns is the names that --var may pick. The statistics' indices follow the variables'.
type Columns struct{ Variables, Statistics []string }

// Names returns the variables, and then the statistics.
func (c Columns) Names() []string { return slices.Concat(c.Variables, c.Statistics) }

// Choose is the function of that name, for variables and statistics together.
// A statistic is picked only by a pattern that is meant for it: see matchPattern.
func (c Columns) Choose(lists []string) ([]int, error) { return c.choose(c.match(lists), lists) }

func (c Columns) choose(found choice, lists []string) ([]int, error) {
	switch {
	case found.unknown != nil:
		return nil, unknownVariableError(found.unknown[0], c.Names())
	case found.picked == nil && found.leftOut == nil: // the lists held nothing but commas
		return nil, unknownVariableError(strings.Join(lists, ","), c.Names())
	}
	chosen := c.chosen(found)
	if chosen == nil {
		return nil, errNoneLeft
	}
	return chosen, nil
}

// chosen returns the columns that are picked or, if none is, the variables that are not left out.
func (c Columns) chosen(found choice) []int {
	if found.picked == nil {
		return c.variablesLeft(found)
	}
	return found.remaining(found.picked)
}

func (c Columns) variablesLeft(found choice) []int {
	return found.remaining(numeric.Indices(len(c.Variables)))
}

// ToRead is Choose for a file that is about to be read. If only statistics are picked, it adds
// all the variables that are not left out, since the verdict needs some.
func (c Columns) ToRead(lists []string) ([]int, error) {
	found := c.match(lists)
	chosen, err := c.choose(found, lists)
	if err != nil || slices.Min(chosen) < len(c.Variables) {
		return chosen, err
	}
	variables := c.variablesLeft(found)
	if variables == nil {
		return nil, errNoneLeft
	}
	return append(chosen, variables...), nil
}

// Named is Choose for the columns that were read by ToRead. It passes over the patterns that
// match nothing, since whatever they left out is gone.
func (c Columns) Named(lists []string) []int { return c.chosen(c.match(lists)) }

// matchPattern returns the columns that a pattern matches. So that t* does not bring in
// treedepth__, it matches statistics only if it ends in __, is one's name, or matches no variable.
func (c Columns) matchPattern(pattern string) []int {
	isForStatistics := strings.HasSuffix(pattern, "__") || slices.Contains(c.Statistics, pattern)
	if !isForStatistics {
		if matches := matchPattern(pattern, c.Variables); matches != nil {
			return matches
		}
	}
	return matchPattern(pattern, c.Names())
}
