package text

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/suggest"
	"mixwell/internal/usage"
)

// This file applies the user's options to a layout: --chain-column, --walkers and --var.

// applyChainOptions lets what the user has said about the chains override the dialect.
func (l *layout) applyChainOptions(options format.ChainOptions) error {
	if options == (format.ChainOptions{}) {
		return nil
	}
	l.rolesKnown = false
	if options.ChainColumn == "" {
		return nil
	}
	for _, i := range l.withRole(roleChain) {
		c := &l.columns[i]
		if c.holdsWords() {
			c.role = roleText
		} else {
			c.role = roleVariable
		}
	}
	if options.ChainColumn == format.NoChainColumn {
		return nil
	}

	names := strings.Split(options.ChainColumn, ",")
	if l.hasColumn(options.ChainColumn) { // any commas are part of one heading
		names = []string{options.ChainColumn}
	}
	for _, name := range names {
		i := l.findByNameOrNumber(name)
		if i == noColumn {
			all := suggest.Names(l.columns, func(c column) string { return c.name })
			return usage.InFlag("chain-column", suggest.Unknown("column", name, all))
		}
		l.columns[i].role = roleChain
	}
	return nil
}

// findByNameOrNumber returns the index of the column with that heading, or else with that number,
// counting from 1. It returns noColumn if there is neither.
func (l *layout) findByNameOrNumber(name string) int {
	if i := l.find(strings.TrimSpace(name)); i != noColumn {
		return i
	}
	number, err := strconv.Atoi(name)
	if err != nil || number < 1 || number > len(l.columns) {
		return noColumn
	}
	return number - 1
}

// markWanted marks the columns that --var picks, before it is certain which are variables.
func (l *layout) markWanted(in format.Input) {
	variables := l.withRole(roleVariable)
	statistics := l.numericStatistics()
	if in.Choose != nil {
		// After an error all are wanted. chooseColumns reports it, once the variables are known.
		chosen, err := in.Choose(l.columnNames(variables), l.columnNames(statistics)...)
		offered := slices.Concat(variables, statistics)
		hasSureVariable := false
		for _, k := range chosen {
			l.columns[offered[k]].wanted = true
			hasSureVariable = hasSureVariable || !l.mayBeStatistic(offered[k])
		}
		// If only statistics turn out to have been picked, the verdict needs the variables.
		if err == nil && hasSureVariable {
			return
		}
	}
	for _, i := range variables {
		l.columns[i].wanted = true
	}
}

// assignSlots gives a place in the parsed row to each column that must be read, and if they are
// asked for, to all the statistics.
func (l *layout) assignSlots(allStatistics bool) {
	if allStatistics {
		for _, i := range l.statisticsAndLogDensity() {
			l.columns[i].optional = !l.mustRead(i)
		}
	}
	nextSlot := 0
	for i := range l.columns {
		l.columns[i].slot = noSlot
		if l.mustRead(i) || l.columns[i].optional {
			l.columns[i].slot = nextSlot
			nextSlot++
		}
	}
}

// mustRead reports whether a column's cells are needed. One that the user has left out is still
// needed if it could turn out to be a chain label, a counter or a statistic.
func (l *layout) mustRead(index int) bool {
	c := &l.columns[index]
	switch c.role {
	case roleVariable, roleText:
		if c.wanted {
			return true
		}
		return !l.rolesKnown && (!c.fractional || mayBeStatisticName(c.name))
	case roleStatistic:
		return c.wanted || l.statistics.uses(index)
	case roleChain, roleCounter, roleWeight:
		return true
	default:
		return false
	}
}

// variable is a variable's name, and the index of its column. If the chains stand side by side,
// it has one column for each chain.
type variable struct {
	name    string
	columns []int
}

func variableNames(variables []variable) []string {
	return suggest.Names(variables, func(v variable) string { return v.name })
}

func (l *layout) allVariables() []variable {
	var variables []variable
	if l.sideBySide != nil {
		for _, columns := range l.sideBySide {
			name, _ := splitChainFromHeading(l.columns[columns[0]].name)
			variables = append(variables, variable{name: name, columns: columns})
		}
		return variables
	}
	for _, i := range l.withRole(roleVariable) {
		variables = append(variables, variable{name: l.columns[i].name, columns: []int{i}})
	}
	return variables
}

// chosenColumns is what a table gives to the Output.
type chosenColumns struct {
	variables []variable
	// keptStatistics are indices of columns. All the sides of a row share them.
	keptStatistics []int
}

// chooseColumns returns the variables and the statistics that the user wants.
func (l *layout) chooseColumns(in format.Input) (chosenColumns, error) {
	chosen := chosenColumns{variables: l.allVariables()}
	if len(chosen.variables) == 0 {
		return chosenColumns{}, errors.New("it has no column of draws")
	}
	if in.Choose != nil {
		var err error
		chosen, err = l.narrow(chosen.variables, in)
		if err != nil {
			return chosenColumns{}, err
		}
	}
	if in.AllStatistics {
		chosen.keptStatistics = l.statisticsBeside(chosen.variables)
	}
	return chosen, nil
}

// narrow returns the columns that --var picks.
func (l *layout) narrow(all []variable, in format.Input) (chosenColumns, error) {
	statistics := l.numericStatistics()
	indices, err := in.Choose(variableNames(all), l.columnNames(statistics)...)
	if err != nil {
		return chosenColumns{}, err
	}
	var chosen chosenColumns
	for _, index := range indices {
		var v variable
		if index < len(all) {
			v = all[index]
			chosen.variables = append(chosen.variables, v)
		} else {
			column := statistics[index-len(all)]
			v = variable{name: l.columns[column].name, columns: []int{column}}
			chosen.keptStatistics = append(chosen.keptStatistics, column)
		}
		for _, i := range v.columns {
			// The pattern matched other columns in markWanted, so this one may not have been read.
			if !l.columns[i].wanted {
				const text = "--var is unclear here: give the name in full, as in %s"
				return chosenColumns{}, fmt.Errorf(text, v.name)
			}
		}
	}
	return chosen, nil
}
