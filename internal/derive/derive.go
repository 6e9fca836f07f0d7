// Package derive adds variables to the draws in a file, by the definitions that --derive gives.
// Package model compiles those; this one applies them to rows of draws.
package derive

import (
	"slices"

	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/internal/words"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
)

const flagName = "derive"

// Definitions are those that the user has given, in order.
type Definitions []syntax.Statement

// Parse reads the values of --derive.
func Parse(texts []string) (Definitions, error) {
	var definitions Definitions
	for _, text := range texts {
		definition, err := syntax.ParseDefinition(text)
		if err != nil {
			return nil, usage.InFlag(flagName, err)
		}
		definitions = append(definitions, definition)
	}
	return definitions, nil
}

// Makes reports whether one of the definitions makes a variable, alone or as an element.
func (d Definitions) Makes(variable string) bool {
	name, _ := varname.Vector(variable)
	return slices.ContainsFunc(d, func(s syntax.Statement) bool { return nameOf(s) == name })
}

func nameOf(definition syntax.Statement) string { return words.Plain(definition.Left.Text) }

// Latest returns just the last definition, if there is one.
func (d Definitions) Latest() Definitions { return d[max(len(d)-1, 0):] }

// Possible returns the definitions that can be made from some columns, and the names of the rest.
func (d Definitions) Possible(columns []string) (possible Definitions, impossible []string) {
	for _, definition := range d {
		extended := append(slices.Clip(possible), definition)
		if _, err := model.Derive(extended, columns); err != nil {
			impossible = append(impossible, nameOf(definition))
			continue
		}
		possible = extended
	}
	return possible, impossible
}

// Variables are the columns of a file, and those that are derived from them.
//
// What is derived from a sampler statistic is a statistic too, and so is never judged: the step
// size, say, differs between chains that agree on everything else.
type Variables struct {
	varname.Columns // in each list, the file's own come first

	// An origin is an index among the file's variables, its statistics and the derived values.
	origins      []int // for each of the Columns
	ownVariables int
	ownColumns   int // variables and statistics
	derivation   *model.Derivation
}

// Over applies the definitions, of which there may be none, to the columns of a file.
func (d Definitions) Over(own varname.Columns) (*Variables, error) {
	derivation, err := model.Derive(d, own.Names())
	if err != nil {
		return nil, usage.InFlag(flagName, err)
	}
	v := &Variables{
		ownVariables: len(own.Variables),
		ownColumns:   len(own.Variables) + len(own.Statistics),
		derivation:   derivation,
	}
	ofVariablesAlone, _ := d.Possible(own.Variables)
	var originsOfStatistics []int
	for origin, name := range slices.Concat(own.Names(), derivation.Names) {
		if origin < v.ownVariables || (v.isDerived(origin) && ofVariablesAlone.Makes(name)) {
			v.Variables = append(v.Variables, name)
			v.origins = append(v.origins, origin)
		} else {
			v.Statistics = append(v.Statistics, name)
			originsOfStatistics = append(originsOfStatistics, origin)
		}
	}
	v.origins = append(v.origins, originsOfStatistics...)
	return v, nil
}

func (v *Variables) isDerived(origin int) bool { return origin >= v.ownColumns }

// Witnesses returns a few of the variables that the definitions use, if the chosen variables all
// come from comparisons. A comparison may hold in every draw whether or not the chains move,
// so a verdict cannot rest on comparisons alone.
func (v *Variables) Witnesses(chosen []int) []int {
	const most = 4 // so that a long vector which is left out still costs no memory
	for _, column := range chosen {
		origin := v.origins[column]
		isComparison := v.isDerived(origin) && v.derivation.Compares[origin-v.ownColumns]
		if column < len(v.Variables) && !isComparison {
			return nil
		}
	}
	var witnesses []int
	for _, input := range v.derivation.Inputs {
		if input < v.ownVariables && len(witnesses) < most && !slices.Contains(witnesses, input) {
			witnesses = append(witnesses, input)
		}
	}
	return witnesses
}
