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
	"mixwell/internal/varname"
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

// markWanted marks the columns that the user wants, before it is certain which are variables.
// So it chooses twice, and keeps both choices: once as if the doubtful columns were variables,
// and once as if they were statistics.
func (l *layout) markWanted(in format.Input) {
	variables := l.withRole(roleVariable)
	statistics := l.numericStatistics()
	wanted := l.chosenAmong(variables, statistics, in)

	sure := slices.DeleteFunc(slices.Clone(variables), l.mayBeStatistic)
	if len(sure) < len(variables) {
		isSure := func(i int) bool { return !l.mayBeStatistic(i) }
		doubtful := slices.DeleteFunc(slices.Clone(variables), isSure)
		wanted = slices.Concat(wanted, l.chosenAmong(sure, slices.Concat(statistics, doubtful), in))
	}
	for _, i := range wanted {
		l.columns[i].wanted = true
	}
	// The energy may stay a variable, even if the others become statistics.
	for _, i := range variables {
		if isEnergyName(l.columns[i].name) && l.mayBeStatistic(i) {
			l.columns[i].wanted = true
		}
	}
}

// chosenAmong returns the columns that the user's options need, if they have these roles.
func (l *layout) chosenAmong(variables, statistics []int, in format.Input) []int {
	if in.Choose == nil {
		return variables
	}
	choice, err := in.Choose(varname.Columns{
		Variables:  l.columnNames(variables),
		Statistics: l.columnNames(statistics),
	})
	if err != nil {
		return variables // chooseColumns reports it, once the variables are known
	}
	offered := slices.Concat(variables, statistics)
	var chosen []int
	for _, k := range slices.Concat(choice.Values, choice.Statistics) {
		chosen = append(chosen, offered[k])
	}
	return chosen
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
	all := l.allVariables()
	if len(all) == 0 {
		return chosenColumns{}, errors.New("it has no column of draws")
	}
	chosen := chosenColumns{variables: all}
	names := variableNames(all)
	if in.Choose != nil {
		statistics := l.columnNames(l.numericStatistics())
		choice, err := in.Choose(varname.Columns{Variables: names, Statistics: statistics})
		if err != nil {
			return chosenColumns{}, err
		}
		chosen, err = l.narrow(all, choice)
		if err != nil {
			return chosenColumns{}, err
		}
		names = choice.Names
	}
	if in.AllStatistics {
		chosen.keptStatistics = l.statisticsBeside(names)
	}
	return chosen, nil
}

// narrow returns the columns of a choice among the variables and the statistics.
func (l *layout) narrow(variables []variable, choice format.Choice) (chosenColumns, error) {
	offered := slices.Clone(variables)
	sides := len(variables[0].columns)
	for _, i := range l.numericStatistics() {
		columns := slices.Repeat([]int{i}, sides)
		offered = append(offered, variable{name: l.columns[i].name, columns: columns})
	}

	isUnwanted := func(i int) bool { return !l.columns[i].wanted }
	for _, k := range slices.Concat(choice.Values, choice.Statistics) {
		// The pattern matched other columns in markWanted, so this one may not have been read.
		if slices.ContainsFunc(offered[k].columns, isUnwanted) {
			const text = "--var is unclear here: give the name in full, as in %s"
			return chosenColumns{}, fmt.Errorf(text, offered[k].name)
		}
	}

	var chosen chosenColumns
	for _, k := range choice.Values {
		chosen.variables = append(chosen.variables, offered[k])
	}
	for _, k := range choice.Statistics {
		chosen.keptStatistics = append(chosen.keptStatistics, offered[k].columns[0])
	}
	return chosen, nil
}
