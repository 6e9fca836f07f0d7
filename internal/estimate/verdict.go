package estimate

import (
	"cmp"
	"fmt"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// Judge gives the verdict. The problem is nil for draws that were read from files.
//
// The draws alone decide the verdict, with two exceptions: if the density is known to be
// improper or spoilt by rounding, or if the draws show no failure and yet miss a mode or differ
// from a known truth.
func (r *Report) Judge(problem *target.Problem, remedies diag.Remedies) diag.Verdict {
	byDraws := diag.Judge(&r.Evidence, remedies)
	if problem == nil {
		return byDraws
	}
	if byDraws.Level == diag.Failing && problem.RunOff != nil {
		if causes, found := problem.RunOff(); found { // no setting of the sampler would help
			return failing("A chain has run off: " + causes + ".")
		}
	}
	switch {
	case problem.Improper:
		return failing(problem.Note)
	case r.Imprecision != nil:
		const text = "The density may be cut off (%v): rewrite that in logs or logits."
		return failing(fmt.Sprintf(text, r.Imprecision))
	case byDraws.Level == diag.Failing || r.Length < diag.FewDraws:
		return byDraws
	case r.Missed != nil:
		return r.Missed.verdict(remedies, diag.ChainNoun(r.Walkers))
	}
	return r.judgeAgainstTruth(byDraws, problem.Truth, remedies)
}

func failing(text string) diag.Verdict { return diag.Verdict{Level: diag.Failing, Text: text} }

func (m *Missed) verdict(remedies diag.Remedies, chain string) diag.Verdict {
	if m.SeemsImproper {
		const text = "The density seems improper: scouts find more mass the further out " +
			"they look, as near %s. Bound it, or make it fall off."
		return failing(fmt.Sprintf(text, m.Where))
	}
	text := "A mode is missed: a scout found %s near %s, where no %s has been; %s."
	if m.IsScattered {
		text = "A mode is missed: scouts found %s near %s and elsewhere, where no %s has been; %s."
	}
	remedy := cmp.Or(remedies.Missed, remedies.Wrong)
	return failing(fmt.Sprintf(text, m.amount(), m.Where, chain, remedy))
}

// judgeAgainstTruth amends the verdict that the draws alone gave. The truth may be nil.
func (r *Report) judgeAgainstTruth(
	verdict diag.Verdict, truth []*target.Marginal, remedies diag.Remedies,
) diag.Verdict {
	worst := r.worstMiss
	if worst == nil {
		worst = new(r.worstDiscrepancy(truth))
	}
	if worst.isConclusive {
		finding := "are wrong"
		if !isCertain(truth) {
			finding = "differ from a search of the density"
		}
		const text = "The draws look settled but %s: %s; %s."
		return failing(fmt.Sprintf(text, finding, worst.text, remedies.Wrong))
	}
	if remedies.Broken != "" && verdict.Level == diag.Converged {
		text := "The draws look settled, but " + remedies.Broken + "."
		return diag.Verdict{Level: diag.Pending, Text: text}
	}
	if worst.standardErrors > 0 && verdict.Level == diag.Converged {
		text := "Not converged: " + worst.text + ", which may yet be chance; needs more draws."
		return diag.Verdict{Level: diag.Pending, Text: text}
	}
	// A brief verdict is shown on a screen with the true curve, where a missed mode would be seen.
	if remedies.Brief && isCertain(truth) {
		verdict.Text = strings.TrimSuffix(verdict.Text, diag.OneChain)
	}
	if verdict.Level == diag.Converged && isCertain(truth) {
		verdict.Text += r.unreachedTails(truth)
	}
	return verdict
}

// unreachedTails is a sentence, with a leading space, on a variable whose sd is far too small.
// That is no failure, since even independent draws are slow to reach a very heavy tail.
func (r *Report) unreachedTails(truth []*target.Marginal) string {
	const leastShare = 0.6 // of the true sd
	for v, marginal := range truth {
		if s := &r.Variables[v]; s.Judged() && s.SD < leastShare*marginal.SD {
			return fmt.Sprintf(" But the sd of %s is %s, not %s: its far tails are missed.",
				s.Name, words.Number(s.SD, 2), words.Number(marginal.SD, 2))
		}
	}
	return ""
}
