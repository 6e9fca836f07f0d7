package cli

import (
	"slices"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/suggest"
)

// chains returns the figures of each chain, with the mean and sd of the foremost variable.
func (s *summary) chains() *estimate.ByChain {
	files := s.run.files
	return estimate.ByChainOf(files.Record, s.run.report.WorstOf(files.Foremost()), nil)
}

// chainLines is summary --by-chain: the table of the chains, in place of that of the variables.
func (s *summary) chainLines() []string {
	return slices.Concat(s.run.files.Account(), chainTable(s.chains()), s.conclusions())
}

// chainTable returns the lines of the table, and the note that goes under it.
func chainTable(chains *estimate.ByChain) []string {
	table := chains.Table()
	textsOf := func(row *estimate.ChainRow) []string {
		return suggest.Names(table.Cells(row), func(cell estimate.Cell) string { return cell.Text })
	}
	rows := [][]string{table.Headings()}
	for i := range chains.Rows {
		rows = append(rows, textsOf(&chains.Rows[i]))
	}
	if len(chains.Rows) > 1 {
		rows = append(rows, textsOf(&chains.All))
	}
	note := "The mean and sd are of " + chains.Name + "."
	return slices.Concat([]string{""}, alignInFull(rows), []string{"", note})
}

// chainRows returns a row for each chain, for CSV or JSON.
func (s *summary) chainRows() []exportRow {
	chains := s.chains()
	var rows []exportRow
	for _, row := range chains.Rows {
		rows = append(rows, exportRow{
			textField("chain", row.Label),
			textField("file", row.File),
			countField("draws", int(row.Figures[estimate.Draws])),
			figureField("step_size", row.Figures[estimate.StepSize]),
			figureField("acceptance", row.Figures[estimate.Acceptance]),
			figureField("tree_depth", row.Figures[estimate.TreeDepth]),
			figureField("leapfrog_steps", row.Figures[estimate.LeapfrogSteps]),
			figureField("at_depth_limit", row.Figures[estimate.AtDepthLimit]),
			figureField("divergences", row.Figures[estimate.Divergences]),
			figureField("ebfmi", row.Figures[estimate.EBFMI]),
			figureField("log_density", row.Figures[estimate.LogDensity]),
			textField("variable", chains.Name),
			figureField("mean", row.Figures[estimate.Mean]),
			figureField("sd", row.Figures[estimate.SD]),
			textField("note", strings.Join(row.Faults, "; ")),
		})
	}
	return rows
}
