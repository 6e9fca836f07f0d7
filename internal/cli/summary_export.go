package cli

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/sampler/diag"
)

// summaryRow is one variable in the summary as CSV or JSON. A figure that is not finite is nil.
type summaryRow struct {
	Variable string   `json:"variable"`
	Draws    int      `json:"draws"`
	Mean     *float64 `json:"mean"`
	SD       *float64 `json:"sd"`
	Q5       *float64 `json:"q5"`
	Median   *float64 `json:"median"`
	Q95      *float64 `json:"q95"`
	MCSE     *float64 `json:"mcse_mean"`
	ESSBulk  *float64 `json:"ess_bulk"`
	ESSTail  *float64 `json:"ess_tail"`
	Rhat     *float64 `json:"rhat"`
	Note     string   `json:"note"`
}

// summaryColumns are the headings of the CSV, in the order of summaryRow.csvCells.
var summaryColumns = []string{
	"variable", "draws", "mean", "sd", "q5", "median", "q95",
	"mcse_mean", "ess_bulk", "ess_tail", "rhat", "note",
}

func summaryRows(report *estimate.Report) []summaryRow {
	rows := make([]summaryRow, len(report.Variables))
	for v := range rows {
		rows[v] = newSummaryRow(&report.Variables[v])
	}
	return rows
}

func newSummaryRow(summary *diag.Summary) summaryRow {
	notes := strings.Join(summary.Notes, "; ") + "; " + summary.Caveat
	return summaryRow{
		Variable: summary.Name,
		Draws:    summary.Draws,
		Mean:     finiteOrNil(summary.Mean),
		SD:       finiteOrNil(summary.SD),
		Q5:       finiteOrNil(summary.Q5),
		Median:   finiteOrNil(summary.Median),
		Q95:      finiteOrNil(summary.Q95),
		MCSE:     finiteOrNil(summary.MCSE),
		ESSBulk:  finiteOrNil(summary.ESSBulk),
		ESSTail:  finiteOrNil(summary.ESSTail),
		Rhat:     finiteOrNil(summary.Rhat),
		Note:     strings.Trim(notes, "; "), // either part may be empty
	}
}

func finiteOrNil(x float64) *float64 {
	if !numeric.IsFinite(x) {
		return nil
	}
	return &x
}

func writeSummaryJSON(w io.Writer, report *estimate.Report) error {
	return writeJSON(w, summaryRows(report))
}

func writeJSON[Row summaryRow | chainRow](w io.Writer, rows []Row) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}

func writeSummaryCSV(w io.Writer, report *estimate.Report) error {
	records := [][]string{summaryColumns}
	for _, row := range summaryRows(report) {
		records = append(records, row.csvCells())
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r summaryRow) csvCells() []string {
	return []string{
		escapeSpreadsheetFormula(r.Variable),
		strconv.Itoa(r.Draws),
		figureCell(r.Mean),
		figureCell(r.SD),
		figureCell(r.Q5),
		figureCell(r.Median),
		figureCell(r.Q95),
		figureCell(r.MCSE),
		figureCell(r.ESSBulk),
		figureCell(r.ESSTail),
		figureCell(r.Rhat),
		r.Note,
	}
}

// figureCell writes a figure with all its digits, or nothing if there is none.
func figureCell(figure *float64) string {
	if figure == nil {
		return ""
	}
	return strconv.FormatFloat(*figure, 'g', -1, 64)
}

// escapeSpreadsheetFormula puts a quote before a name that a spreadsheet would run as a formula.
func escapeSpreadsheetFormula(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		return "'" + name
	}
	return name
}
