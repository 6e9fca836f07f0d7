package config

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler"
)

// Starts is one start for every chain to share, or one for each. With none, all are spread apart.
type Starts []Start

// Of returns the start of a chain.
func (s Starts) Of(chain int) Start {
	if len(s) == 0 {
		return nil
	}
	return s[chain%len(s)]
}

// AreSpread reports whether no variable of any chain is given.
func (s Starts) AreSpread() bool {
	return !slices.ContainsFunc(s, func(start Start) bool { return len(start) > 0 })
}

// AreShared reports whether every chain is given the same values.
func (s Starts) AreShared() bool {
	differs := func(start Start) bool { return !slices.Equal(start, s[0]) }
	return !s.AreSpread() && !slices.ContainsFunc(s, differs)
}

func parseStarts(text string) (Starts, error) {
	var starts Starts
	for _, part := range varname.SplitGroups(text) {
		start, err := parseStart(strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		starts = append(starts, start)
	}
	if len(starts) > MaxChains {
		return nil, fmt.Errorf("that is %d starts, and the limit is %d", len(starts), MaxChains)
	}
	return starts, nil
}

func (s Starts) String() string {
	if len(s) == 0 {
		return spread
	}
	return strings.Join(suggest.Names(s, Start.String), ";")
}

// countStarts sets the number of chains, if each has a start of its own.
func (s *Spec) countStarts() error {
	count := len(s.Start.Value)
	switch {
	case count < 2:
	case s.Chains == 0:
		s.Chains = count
	case s.Chains != count:
		err := fmt.Errorf("it has %d starts for %s: leave out --chains, or give one start",
			count, words.Plural(s.Chains, "chain"))
		return usage.InFlag("start", err)
	}
	return nil
}

// Start is where a chain begins. Variables that it leaves out are spread wide apart.
type Start []StartValue

// StartValue is the start of the variable, or of every element of the vector, with that name.
// With no name, a lone value is for all the variables, and one of several goes by its position.
type StartValue struct {
	Name  string
	Value float64
}

const spread = "spread"

func parseStart(text string) (Start, error) {
	if strings.EqualFold(text, spread) {
		return nil, nil
	}
	var start Start
	for _, part := range varname.SplitAssignments(text) {
		name, number, _ := varname.CutAssignment(part)
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !numeric.IsFinite(value) {
			return nil, fmt.Errorf("must be a finite number, NAME=NUMBER or spread, not %q", part)
		}
		start = append(start, StartValue{Name: name, Value: value})
	}
	return start, nil
}

func (s Start) String() string {
	if len(s) == 0 {
		return spread
	}
	return commaList(s, StartValue.String)
}

func (v StartValue) String() string {
	if v.Name == "" {
		return words.Exact(v.Value)
	}
	return v.Name + "=" + words.Exact(v.Value)
}

// Values returns the start of each variable, or NaN where none is given.
// The names of any derived values follow those of the variables.
func (s Start) Values(allNames []string, support []sampler.Interval) ([]float64, error) {
	names, derived := allNames[:len(support)], allNames[len(support):]
	values := slices.Repeat([]float64{math.NaN()}, len(names))
	for i, given := range s {
		if given.Name == "" && len(s) > 1 {
			if len(s) != len(names) {
				return nil, fmt.Errorf("%s for %s: name them, as in %s=1",
					words.Plural(len(s), "value"), words.Plural(len(names), "variable"), names[0])
			}
			given.Name = names[i]
		}
		found := false
		for v, name := range names {
			if !given.isFor(name) {
				continue
			}
			if !support[v].Contains(given.Value) {
				err := fmt.Errorf("%s = %g is outside the bounds %v", name, given.Value, support[v])
				return nil, err
			}
			values[v] = given.Value
			found = true
		}
		if !found && slices.ContainsFunc(derived, given.isFor) {
			return nil, fmt.Errorf("%s is derived from other variables: leave it out", given.Name)
		}
		if !found {
			return nil, suggest.Unknown("variable", given.Name, names)
		}
	}
	return values, nil
}

func (v StartValue) isFor(variable string) bool {
	return v.Name == "" || variable == v.Name || strings.HasPrefix(variable, v.Name+"[")
}
