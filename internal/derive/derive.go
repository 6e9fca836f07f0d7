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

// Variables are the columns of a file, followed by the variables that are derived from them.
type Variables struct {
	Names []string

	columns    int // how many of the names are the file's own
	derivation *model.Derivation
}

// Over applies the definitions, of which there may be none, to the columns of a file.
func (d Definitions) Over(columns []string) (*Variables, error) {
	derivation, err := model.Derive(d, columns)
	if err != nil {
		return nil, usage.InFlag(flagName, err)
	}
	names := slices.Concat(columns, derivation.Names)
	return &Variables{Names: names, columns: len(columns), derivation: derivation}, nil
}

func (v *Variables) isDerived(variable int) bool { return variable >= v.columns }

// Witnesses returns a few of the columns that the definitions use, if the chosen variables all
// come from comparisons. A comparison may hold in every draw whether or not the chains move,
// so a verdict cannot rest on comparisons alone.
func (v *Variables) Witnesses(chosen []int) []int {
	const most = 4 // so that a long vector which is left out still costs no memory
	for _, variable := range chosen {
		if !v.isDerived(variable) || !v.derivation.Compares[variable-v.columns] {
			return nil
		}
	}
	var witnesses []int
	for _, column := range v.derivation.Inputs {
		if len(witnesses) < most && !slices.Contains(witnesses, column) {
			witnesses = append(witnesses, column)
		}
	}
	return witnesses
}
