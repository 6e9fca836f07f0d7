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
	case r.Missed != nil:
		text := fmt.Sprintf("A mode is missed: a scout found about %s of the mass near %s, where no chain has been; %s.",
			words.Percent(r.Missed.Share), r.Missed.Where, cmp.Or(remedies.Missed, remedies.Wrong))
		return diag.Verdict{Level: diag.Failing, Text: text}
	}

	switch gap := r.widestGap(problem.Truth); {
	case gap.size > 1 && gap.beyondDoubt && isSure(problem.Truth):
		text := fmt.Sprintf("The draws look settled but are wrong: %s; %s.", gap.text, remedies.Wrong)
		return diag.Verdict{Level: diag.Failing, Text: text}
	case gap.size > 1 && gap.beyondDoubt:
		text := fmt.Sprintf("The draws look settled but differ from a search of the density: %s; %s.", gap.text, remedies.Wrong)
		return diag.Verdict{Level: diag.Failing, Text: text}
	case gap.size > 1 && verdict.Level == diag.Converged:
		return diag.Verdict{Text: "Not converged: " + gap.text + ", which may yet be chance; needs more draws."}
	}
	if remedies.Brief && isSure(problem.Truth) { // the screen has the true curve, so a missed mode would show
		verdict.Text = strings.TrimSuffix(verdict.Text, diag.OneChain)
	}
	return verdict
}

// gap is a difference between the draws and the truth.
type gap struct {
	size        float64 // over 1 if a long run would hardly ever show it
	beyondDoubt bool    // nor would one as short as this
	text        string
}

func (r *Report) widestGap(truths []*target.Marginal) (widest gap) {
	limit := 4.5 + 0.3*math.Log(float64(len(truths))) // in standard errors
	for v, truth := range truths {
		s := &r.Variables[v]
		if !s.Judged() {
			continue
		}
		errors, text := r.standardErrors(s, truth)
		// A short chain that has not yet been to a tail has the wrong mean, and no sign of it in its MCSE.
		doubt := 1 + 10/math.Sqrt(s.LeastESS())
		found := gap{errors / limit, s.LeastESS() >= diag.ESSPerChain && errors > limit*doubt, text}
		if found.beyondDoubt && !widest.beyondDoubt || found.beyondDoubt == widest.beyondDoubt && found.size > widest.size {
			widest = found
		}
	}
	return widest
}

// standardErrors returns by how many the mean or a quantile is out, and says how. The mean is preferred, being plainer.
func (r *Report) standardErrors(s *diag.Summary, truth *target.Marginal) (errors float64, text string) {
	const slack, plain = 0.003, 10 // the slack covers a truth found by quadrature
	if mcse := max(s.MCSE, truth.SD/math.Sqrt(s.ESSBulk)); !math.IsNaN(mcse) {
		errors = (math.Abs(s.Mean-truth.Mean) - slack*truth.SD) / mcse
		text = fmt.Sprintf("the mean of %s is %s, not %s", s.Name, words.Beside(s.Mean, truth.SD), words.Trimmed(truth.Mean, truth.SD))
	}
	if errors > plain {
		return errors, text
	}
	ess := min(s.LeastESS(), float64(r.Used))
	for _, q := range []struct{ share, at float64 }{{0.5, s.Median}, {0.05, s.Q5}, {0.95, s.Q95}} {
		// The arcsine gives a share the same error at any size.
		share := min(truth.CDF(q.at), 1)
		angle := 2 * math.Abs(math.Asin(math.Sqrt(share))-math.Asin(math.Sqrt(q.share)))
		if out := (angle-4*slack)*math.Sqrt(ess) - 0.5; out > errors {
			errors = out
			text = fmt.Sprintf("%s of %s is below %s, not %s", words.Percent(q.share), s.Name, words.Estimate(q.at, s.SD), words.Percent(share))
		}
	}
	return errors, text
}

// ActualError puts the error of a variable's mean beside its MCSE, or is empty if no mean is known for sure.
func ActualError(s *diag.Summary, truth *target.Marginal) string {
	if truth == nil || truth.Searched || math.IsNaN(truth.Mean) || math.IsNaN(s.MCSE) {
		return ""
	}
	return fmt.Sprintf("The mean of %s is off by %s; its MCSE is %s.", s.Name, words.Number(math.Abs(s.Mean-truth.Mean), 2), words.Number(s.MCSE, 2))
}
