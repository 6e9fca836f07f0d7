package estimate

import (
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/target"
)

// isSure reports whether there is a truth to measure errors against.
func isSure(truth []*target.Marginal) bool { return truth != nil && !truth[0].Searched }

// Headings name the columns of a summary table. The error column is only for a sure truth.
func Headings(truth []*target.Marginal) []string {
	headings := []string{"variable", "mean", "sd", "5%", "median", "95%", "MCSE"}
	if isSure(truth) {
		headings = append(headings, "error")
	}
	return append(headings, "ESS bulk", "ESS tail", "R-hat", "note")
}

// Cells gives a variable's row of that table.
func (r *Report) Cells(v int, truth []*target.Marginal) []string {
	s := &r.Variables[v]
	scale := s.SD
	if spread := s.Q95 - s.Q5; spread > 0 {
		scale = min(scale, spread)
	}
	cells := []string{s.Name}
	cells = append(cells, words.Estimate(s.Mean, s.SD), words.Beside(s.SD, s.SD))
	for _, x := range []float64{s.Q5, s.Median, s.Q95} {
		cells = append(cells, words.Estimate(x, scale))
	}
	cells = append(cells, words.Number(s.MCSE, 2))
	if isSure(truth) && v < len(truth) {
		cells = append(cells, words.Number(s.Mean-truth[v].Mean, 2))
	} else if isSure(truth) {
		cells = append(cells, words.Missing)
	}
	notes := s.Notes
	if s.Trouble(r.Chains) > 1 && len(notes) == 0 {
		notes = []string{"low ESS"}
		if s.Rhat > s.RhatLimit() {
			notes = []string{"high R-hat"}
		}
	}
	return append(cells, words.Whole(s.ESSBulk), words.Whole(s.ESSTail), words.Rhat(s.Rhat), strings.Join(notes, "; "))
}
