package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/program"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

var errNoNames = errors.New("--exec needs it to name each variable, in the order in which the " +
	"program reads them, as in --start slope=1,intercept=0")

// prepareProgram gives an --exec density its program, which is not started yet.
func (s *Spec) prepareProgram() error {
	d := &s.Density
	switch {
	case d.Kind != Exec:
		return nil
	case strings.TrimSpace(d.Text) == "":
		return usage.InFlag(d.Flag(), errors.New("the command is empty"))
	case len(d.Data) > 0:
		return usage.InFlag("data", errors.New("a program reads its own"))
	case d.Rows > 0:
		return usage.InFlag("rows", errors.New("it needs a --model with data"))
	}
	names, err := s.Start.Value.Of(0).variables()
	if err != nil {
		return usage.InFlag("start", err)
	}
	support, err := supportOf(names, d.Bounds)
	if err != nil {
		return usage.InFlag("bounds", err)
	}
	start, err := s.Start.Value.Of(0).Values(names, support)
	if err != nil {
		return usage.InFlag("start", err)
	}
	for v, bounds := range support {
		if !bounds.Surrounds(start[v]) {
			err := fmt.Errorf("%s = %g is on the edge of the bounds %v", names[v], start[v], bounds)
			return usage.InFlag("start", err)
		}
	}
	d.Program = program.New(program.Spec{
		Command: d.Text,
		Names:   names,
		Support: support,
		Start:   start,
	})
	return nil
}

// variables returns the names in a start that must name each variable once.
func (s Start) variables() ([]string, error) {
	names := suggest.Names(s, func(v StartValue) string { return v.Name })
	if len(names) == 0 || slices.Contains(names, "") {
		return nil, errNoNames
	}
	if len(names) > target.MaxVariables {
		return nil, fmt.Errorf("at most %s can be named", words.Count(target.MaxVariables))
	}
	for i, name := range names {
		// In a file of draws, such names are those of the sampler's own columns.
		isColumn := strings.HasPrefix(name, ".") || strings.HasSuffix(name, "__")
		hasOddSigns := name != words.Plain(name) || strings.Contains(name, "=")
		if isColumn || hasOddSigns || name == StepSizeName {
			return nil, fmt.Errorf("%q cannot be the name of a variable", name)
		}
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("%s is named twice", name)
		}
	}
	return names, nil
}

// supportOf returns the part of the line that all of each variable's bounds allow.
func supportOf(names []string, bounds []Bound) ([]sampler.Interval, error) {
	support := slices.Repeat([]sampler.Interval{sampler.RealLine()}, len(names))
	for _, bound := range bounds {
		isFor := StartValue{Name: bound.Name}.isFor
		if !slices.ContainsFunc(names, isFor) {
			return nil, suggest.Unknown("variable", bound.Name, names)
		}
		for v, name := range names {
			if isFor(name) {
				support[v] = support[v].Intersect(bound.Interval)
			}
			if support[v].Lo >= support[v].Hi {
				return nil, fmt.Errorf("they leave no room for %s", name)
			}
		}
	}
	return support, nil
}

// defaultForProgram picks the sampler that gets the most from each call to a program.
func (s *Spec) defaultForProgram(problem *target.Problem) (err error) {
	name := "fitted"
	switch {
	case hasGradient(problem):
		name = "nuts"
	case s.asksForAChain() || s.Mistake != "": // these are settings of a random walk
		name = "metropolis"
	}
	s.Sampler, err = ParseSampler(name)
	return err
}

// NamedStart gives every variable its value, by name and in order.
func NamedStart(names []string, values []float64) Start {
	start := make(Start, len(values))
	for v, value := range values {
		start[v] = StartValue{Name: names[v], Value: value}
	}
	return start
}

// quoteCommand is words.Quoted for text that must come back exactly. A line break or an escape
// is not safe to print, so the shell is made to write it.
func quoteCommand(command string) string {
	if words.Plain(command) == command {
		return words.Quoted(command)
	}
	var escaped strings.Builder
	for _, b := range []byte(command) {
		if b < ' ' || b > '~' || b == '\\' || b == '!' {
			fmt.Fprintf(&escaped, `\0%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return `"$(printf %b ` + words.Quoted(escaped.String()) + `)"`
}
