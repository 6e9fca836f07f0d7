package cli

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/chainfile"
	"mixwell/internal/estimate"
	"mixwell/internal/suggest"
	"mixwell/ui/plot"
)

// printByChain is summary --by-chain: the table of the chains, in place of that of the variables.
func printByChain(
	cmd *cobra.Command, format string, files *chainfile.FileSet, report *estimate.Report,
	verdict string,
) error {
	chains := estimate.ByChainOf(files.Record, report.WorstOf(files.Foremost()), nil)
	out := cmd.OutOrStdout()
	switch format {
	case "table":
		lines := slices.Concat(files.Account(), chainTable(chains), []string{verdict})
		return say(out, lines...)
	case "csv":
		return errors.Join(writeChainsCSV(out, chains), tellOf(cmd, files, verdict))
	}
	return errors.Join(writeJSON(out, chainRows(chains)), tellOf(cmd, files, verdict))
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
	return slices.Concat([]string{""}, plot.Table(rows, math.MaxInt), []string{"", note})
}

// chainRow is one chain as CSV or JSON. A figure that the files do not have is nil.
type chainRow struct {
	Chain         string   `json:"chain"`
	File          string   `json:"file"`
	Draws         int      `json:"draws"`
	StepSize      *float64 `json:"step_size"`
	Acceptance    *float64 `json:"acceptance"`
	TreeDepth     *float64 `json:"tree_depth"`
	LeapfrogSteps *float64 `json:"leapfrog_steps"`
	AtDepthLimit  *float64 `json:"at_depth_limit"`
	Divergences   *float64 `json:"divergences"`
	EBFMI         *float64 `json:"ebfmi"`
	LogDensity    *float64 `json:"log_density"`
	Variable      string   `json:"variable"`
	Mean          *float64 `json:"mean"`
	SD            *float64 `json:"sd"`
	Note          string   `json:"note"`
}

// chainColumns are the headings of the CSV, in the order of chainRow.csvCells.
var chainColumns = []string{
	"chain", "file", "draws", "step_size", "acceptance", "tree_depth", "leapfrog_steps",
	"at_depth_limit", "divergences", "ebfmi", "log_density", "variable", "mean", "sd", "note",
}

func chainRows(chains *estimate.ByChain) []chainRow {
	var rows []chainRow
	for _, row := range chains.Rows {
		rows = append(rows, chainRow{
			Chain:         row.Label,
			File:          row.File,
			Draws:         int(row.Figures[estimate.Draws]),
			StepSize:      finiteOrNil(row.Figures[estimate.StepSize]),
			Acceptance:    finiteOrNil(row.Figures[estimate.Acceptance]),
			TreeDepth:     finiteOrNil(row.Figures[estimate.TreeDepth]),
			LeapfrogSteps: finiteOrNil(row.Figures[estimate.LeapfrogSteps]),
			AtDepthLimit:  finiteOrNil(row.Figures[estimate.AtDepthLimit]),
			Divergences:   finiteOrNil(row.Figures[estimate.Divergences]),
			EBFMI:         finiteOrNil(row.Figures[estimate.EBFMI]),
			LogDensity:    finiteOrNil(row.Figures[estimate.LogDensity]),
			Variable:      chains.Name,
			Mean:          finiteOrNil(row.Figures[estimate.Mean]),
			SD:            finiteOrNil(row.Figures[estimate.SD]),
			Note:          strings.Join(row.Faults, "; "),
		})
	}
	return rows
}

func writeChainsCSV(w io.Writer, chains *estimate.ByChain) error {
	records := [][]string{chainColumns}
	for _, row := range chainRows(chains) {
		records = append(records, row.csvCells())
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r chainRow) csvCells() []string {
	return []string{
		escapeSpreadsheetFormula(r.Chain),
		escapeSpreadsheetFormula(r.File),
		strconv.Itoa(r.Draws),
		figureCell(r.StepSize),
		figureCell(r.Acceptance),
		figureCell(r.TreeDepth),
		figureCell(r.LeapfrogSteps),
		figureCell(r.AtDepthLimit),
		figureCell(r.Divergences),
		figureCell(r.EBFMI),
		figureCell(r.LogDensity),
		escapeSpreadsheetFormula(r.Variable),
		figureCell(r.Mean),
		figureCell(r.SD),
		r.Note,
	}
}
