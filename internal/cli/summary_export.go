package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// field is one cell of the summary, as CSV and as JSON.
type field struct {
	heading string
	csv     string
	json    json.RawMessage
}

func textField(heading, text string) field {
	quoted, _ := json.Marshal(text) // any string can be encoded
	return field{heading: heading, csv: escapeSpreadsheetFormula(text), json: quoted}
}

func countField(heading string, count int) field {
	digits := strconv.Itoa(count)
	return field{heading: heading, csv: digits, json: json.RawMessage(digits)}
}

// figureField has all the digits of a figure. It is empty or null, if that is not finite.
func figureField(heading string, figure float64) field {
	if !numeric.IsFinite(figure) {
		return field{heading: heading, json: json.RawMessage("null")}
	}
	encoded, _ := json.Marshal(figure) // any finite number can be encoded
	return field{heading: heading, csv: strconv.FormatFloat(figure, 'g', -1, 64), json: encoded}
}

// exportRow is the fields of one variable or chain. Every row has the same headings.
type exportRow []field

// MarshalJSON writes an object, with its members in order.
func (r exportRow) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, f := range r {
		members = append(members, fmt.Appendf(nil, "%q:%s", f.heading, f.json))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// variableRows returns a row for each variable. The columns that flags add follow the usual ones.
func (s *summary) variableRows() []exportRow {
	rows := make([]exportRow, len(s.run.files.Listed()))
	for v := range rows {
		variable := &s.run.report.Variables[v]
		rows[v] = append(exportRow{textField("variable", variable.Name)}, s.fieldsOf(variable)...)
		if s.against == nil {
			continue
		}
		_, second := s.against.summaries(v)
		for _, f := range s.fieldsOf(second) {
			f.heading = "against_" + f.heading
			rows[v] = append(rows[v], f)
		}
		difference := s.against.difference(v)
		rows[v] = append(rows[v],
			figureField("diff_mean", difference.OfMeans),
			figureField("diff_in_mcse", difference.InMCSE))
	}
	return rows
}

func (s *summary) fieldsOf(variable *diag.Summary) []field {
	fields := []field{
		countField("draws", variable.Draws),
		figureField("mean", variable.Mean),
		figureField("sd", variable.SD),
		figureField("q5", variable.Q5),
		figureField("median", variable.Median),
		figureField("q95", variable.Q95),
		figureField("mcse_mean", variable.MCSE),
		figureField("ess_bulk", variable.ESSBulk),
		figureField("ess_tail", variable.ESSTail),
		figureField("rhat", variable.Rhat),
		textField("note", words.Clauses(words.Clauses(variable.Notes...), variable.Caveat)),
	}
	if s.hdi == (estimate.Credible{}) {
		return fields
	}
	return append(fields,
		figureField("hdi_low", variable.HDILow),
		figureField("hdi_high", variable.HDIHigh))
}

func writeRowsAsJSON(w io.Writer, rows []exportRow) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}

// writeRowsAsCSV needs at least one row, for the headings.
func writeRowsAsCSV(w io.Writer, rows []exportRow) error {
	records := [][]string{suggest.Names(rows[0], func(f field) string { return f.heading })}
	for _, row := range rows {
		records = append(records, suggest.Names(row, func(f field) string { return f.csv }))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// escapeSpreadsheetFormula puts a quote before a name that a spreadsheet would run as a formula.
func escapeSpreadsheetFormula(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		return "'" + name
	}
	return name
}
