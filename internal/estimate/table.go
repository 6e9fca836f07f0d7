package estimate

import (
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Headings name the columns of a summary table. There is an error column only if the truth is
// known for certain.
func Headings(truth []*target.Marginal) []string {
	headings := []string{"variable", "mean", "sd", "5%", "median", "95%", "MCSE"}
	if isCertain(truth) {
		headings = append(headings, "error")
	}
	return append(headings, "ESS bulk", "ESS tail", "R-hat", "note")
}

// Cells returns the row of variable v in a summary table.
func (r *Report) Cells(v int, truth []*target.Marginal) []string {
	return r.CellsOf(&r.Variables[v], v, truth)
}

// CellsOf is Cells for a summary of column v, which may be a statistic.
func (r *Report) CellsOf(s *diag.Summary, v int, truth []*target.Marginal) []string {
	quantileScale := QuantileScale(s)
	cells := []string{
		s.Name,
		words.Estimate(s.Mean, s.SD),
		words.Beside(s.SD, s.SD),
		words.Estimate(s.Q5, quantileScale),
		words.Estimate(s.Median, quantileScale),
		words.Estimate(s.Q95, quantileScale),
		words.Number(s.MCSE, 2),
	}
	if isCertain(truth) {
		meanError := words.Missing
		if v < len(truth) {
			meanError = words.Number(s.Mean-truth[v].Mean, 2)
		}
		cells = append(cells, meanError)
	}
	return append(cells,
		words.Whole(s.ESSBulk),
		words.Whole(s.ESSTail),
		words.Rhat(s.Rhat),
		r.Note(s),
	)
}

// QuantileScale is the scale that decides how many decimals a variable's quantiles are given.
// A heavy tail can make the sd far larger than the quantiles, which would round them away.
func QuantileScale(s *diag.Summary) float64 {
	if spread := s.Q95 - s.Q5; spread > 0 {
		return min(s.SD, spread)
	}
	return s.SD
}

// Note says why a variable lacks a figure, or else which of its figures fails.
func (r *Report) Note(s *diag.Summary) string {
	fails := s.Fails(r.Chains)
	notesMatterMost := !fails || !s.Binary // a 0/1 variable's only note is about its tail ESS
	switch {
	case len(s.Notes) > 0 && notesMatterMost:
		return strings.Join(s.Notes, "; ")
	case fails && s.Rhat > s.RhatLimit():
		return "high R-hat"
	case fails:
		return "low ESS"
	}
	return ""
}
