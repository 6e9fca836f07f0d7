package estimate

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Judge gives the verdict. The draws alone decide it, unless the density is known to be
// improper, or they seem fine and yet miss a mode or differ from a known truth.
func (r *Report) Judge(problem *target.Problem, remedies diag.Remedies) diag.Verdict {
	verdict := diag.Judge(&r.Evidence, remedies)
	switch {
	case problem == nil:
		return verdict
	case problem.Improper:
		return diag.Verdict{Level: diag.Failing, Text: problem.Note}
	case verdict.Level == diag.Failing || r.Length < diag.FewDraws:
		return verdict
	case r.Missed != nil && r.Missed.Endless:
		text := "The density seems improper: scouts find more mass the further out they look, as near " +
			r.Missed.Where + ". Bound it, or make it fall off."
		return diag.Verdict{Level: diag.Failing, Text: text}
	case r.Missed != nil:
		text := fmt.Sprintf("A mode is missed: a scout found %s near %s, where no chain has been; %s.",
			r.Missed.amount(), r.Missed.Where, cmp.Or(remedies.Missed, remedies.Wrong))
		return diag.Verdict{Level: diag.Failing, Text: text}
	}

	how := "are wrong"
	if !isSure(problem.Truth) {
		how = "differ from a search of the density"
	}
	switch gap := r.widestGap(problem.Truth); {
	case gap.beyondDoubt:
		text := fmt.Sprintf("The draws look settled but %s: %s; %s.", how, gap.text, remedies.Wrong)
		return diag.Verdict{Level: diag.Failing, Text: text}
	case gap.errors > 0 && verdict.Level == diag.Converged:
		return diag.Verdict{Text: "Not converged: " + gap.text + ", which may yet be chance; needs more draws."}
	}
	if remedies.Brief && isSure(problem.Truth) { // the screen has the true curve, so a missed mode would show
		verdict.Text = strings.TrimSuffix(verdict.Text, diag.OneChain)
	}
	return verdict
}

// gap is a difference between the draws and the truth that a long run would hardly ever show.
type gap struct {
	errors      float64 // standard errors
	beyondDoubt bool    // it is too wide to be chance, even in a run as short as this
	text        string
}

// widestGap prefers one that is beyond doubt. It returns the zero gap if there is none.
func (r *Report) widestGap(truths []*target.Marginal) (widest gap) {
	limit := 4.5 + 0.3*math.Log(float64(len(truths)))
	for v, truth := range truths {
		s := &r.Variables[v]
		if !s.Judged() {
			continue
		}
		// A short chain that has not yet been to a tail is out by more than its own figures suggest.
		doubtLimit := math.Inf(1)
		if s.LeastESS() >= diag.ESSPerChain {
			doubtLimit = limit * (1 + 10/math.Sqrt(s.LeastESS()))
		}
		for _, found := range append(meanGap(s, truth, doubtLimit), r.quantileGaps(s, truth, doubtLimit)...) {
			if found.beyondDoubt {
				return found
			}
			if found.errors > max(limit, widest.errors) {
				widest = found
			}
		}
	}
	return widest
}

// slack covers the error of a truth found by quadrature, as a share of the sd or of the mass.
const slack = 0.003

func meanGap(s *diag.Summary, truth *target.Marginal, doubtLimit float64) []gap {
	miss := math.Abs(s.Mean-truth.Mean) - slack*truth.SD
	if math.IsNaN(miss) {
		return nil
	}
	// Draws that have missed a tail have too small an sd, so the true one gives a fairer error.
	// A light, far mode can make that one huge, though, while the miss is plain by any measure.
	errors, fairErrors := miss/s.MCSE, miss/max(s.MCSE, truth.SD/math.Sqrt(s.ESSBulk))
	text := fmt.Sprintf("the mean of %s is %s, not %s",
		s.Name, words.Beside(s.Mean, truth.SD), words.Trimmed(truth.Mean, truth.SD))
	return []gap{{errors, fairErrors > doubtLimit || errors > 3*doubtLimit, text}}
}

func (r *Report) quantileGaps(s *diag.Summary, truth *target.Marginal, doubtLimit float64) (gaps []gap) {
	ess := min(s.LeastESS(), float64(r.Used))
	for _, q := range []struct{ share, at float64 }{{0.5, s.Median}, {0.05, s.Q5}, {0.95, s.Q95}} {
		// The arcsine gives a share the same error at any size.
		share := min(truth.CDF(q.at), 1)
		angle := 2 * math.Abs(math.Asin(math.Sqrt(share))-math.Asin(math.Sqrt(q.share)))
		if errors := (angle-4*slack)*math.Sqrt(ess) - 0.5; errors > 1 {
			text := fmt.Sprintf("%s of %s is below %s, not %s",
				words.Percent(q.share), s.Name, words.Estimate(q.at, s.SD), words.Percent(share))
			gaps = append(gaps, gap{errors, errors > doubtLimit, text})
		}
	}
	return gaps
}

// ActualError puts the error of a variable's mean beside its MCSE, or is empty if no mean is known for sure.
func ActualError(s *diag.Summary, truth *target.Marginal) string {
	if truth == nil || truth.Searched || math.IsNaN(truth.Mean) || math.IsNaN(s.MCSE) {
		return ""
	}
	return fmt.Sprintf("The mean of %s is off by %s; its MCSE is %s.", s.Name, words.Number(math.Abs(s.Mean-truth.Mean), 2), words.Number(s.MCSE, 2))
}
