package estimate

import (
	"fmt"
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Judge gives the verdict. The draws alone decide it, unless the density is known
// to be improper, or they seem fine and yet plainly differ from a known truth.
func (r *Report) Judge(problem *target.Problem, remedies diag.Remedies) diag.Verdict {
	verdict := diag.Judge(&r.Evidence, remedies)
	switch {
	case problem == nil:
	case problem.Improper:
		return diag.Verdict{Level: diag.Failing, Text: problem.Note}
	case verdict.Level != diag.Failing && r.Length >= diag.FewDraws:
		for v, truth := range problem.Truth {
			if how := r.disagreement(&r.Variables[v], truth, len(problem.Truth)); how != "" {
				return diag.Verdict{Level: diag.Failing, Text: fmt.Sprintf("The draws look settled but are wrong: %s; %s.", how, remedies.Wrong)}
			}
		}
	}
	return verdict
}

// disagreement says how a variable differs from its truth by far more than chance allows, or is empty.
func (r *Report) disagreement(s *diag.Summary, truth *target.Marginal, variables int) string {
	const trustedESS, slack = 50, 0.003 // the slack covers a truth found by quadrature
	if !s.Judged() || s.LeastESS() < trustedESS {
		return ""
	}
	limit := 4.5 + 0.3*math.Log(float64(variables))
	if math.Abs(s.Mean-truth.Mean) > limit*s.MCSE+slack*truth.SD {
		return fmt.Sprintf("the mean of %s is %s, not %s", s.Name, words.Beside(s.Mean, truth.SD), words.Trimmed(truth.Mean, truth.SD))
	}
	ess := min(s.LeastESS(), float64(r.Used))
	for _, q := range [][2]float64{{0.5, s.Median}, {0.05, s.Q5}, {0.95, s.Q95}} {
		// The arcsine gives a share the same error at any size.
		if share := min(truth.CDF(q[1]), 1); 2*math.Abs(math.Asin(math.Sqrt(share))-math.Asin(math.Sqrt(q[0]))) > (limit+0.5)/math.Sqrt(ess)+4*slack {
			return fmt.Sprintf("%s of %s is below %s, not the true %s", words.Percent(q[0]), s.Name, words.Beside(q[1], s.SD), words.Percent(share))
		}
	}
	return ""
}

// ActualError puts the error of a variable's mean beside its MCSE, or is empty if there is no true mean.
func ActualError(s *diag.Summary, truth *target.Marginal) string {
	if truth == nil || math.IsNaN(truth.Mean) || math.IsNaN(s.MCSE) {
		return ""
	}
	return fmt.Sprintf("The mean of %s is off by %s; its MCSE is %s.", s.Name, words.Number(math.Abs(s.Mean-truth.Mean), 2), words.Number(s.MCSE, 2))
}
