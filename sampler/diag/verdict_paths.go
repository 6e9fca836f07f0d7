package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/words"
)

// This file has the checks on the paths of HMC and NUTS.

// checkDepthLimit reports a run in which over a tenth of the paths hit the depth limit. It takes
// precedence over divergences unless those are more, because their remedy, a smaller step, would
// cut yet more paths short.
func (j judge) checkDepthLimit() Verdict {
	limited := j.chainsWhere(func(chain int) bool {
		return j.SaturatedBy != nil && 10*j.SaturatedBy[chain] > j.Length
	})
	isCommon := limited != nil || 10*j.Saturated > j.Length*j.Chains
	doesHarm := j.worstFails() || j.Divergent != 0
	if !isCommon || !doesHarm || j.Saturated < j.Divergent {
		return Verdict{}
	}

	cause := words.Plural(j.Saturated, "path") + " hit the depth limit"
	if j.someButNotAll(limited) {
		cause += ", mostly in " + j.chainNames(limited...)
	}
	remedy := cmp.Or(j.remedies.Depth, "allow longer paths") + ", or reparameterise"
	if j.Divergent > 0 {
		cause += ", and " + words.Count(j.Divergent) + " diverged"
		return failing(cause, remedy, j.divergencesSentence())
	}
	cause += ", and " + j.failingFigure()
	if j.chainsDisagreeOn(j.worst) {
		return failing(cause, remedy, "")
	}
	return notConverged(cause + "; " + remedy)
}

func (j judge) checkDivergences() Verdict {
	if j.Divergent == 0 {
		return Verdict{}
	}
	count := words.Plural(j.Divergent, "divergence")

	// Chains that are still far from settled diverge on the way, whatever their step size.
	const veryHighRhat = 1.5
	farFromSettled := j.worst != nil && j.worst.Drifting && j.worst.Rhat > veryHighRhat
	if farFromSettled && j.remedies.Drift != "" {
		cause := count + ", and " + j.worst.Name + " is still drifting"
		return failing(cause, j.remedies.Drift, j.divergencesSentence())
	}
	// A chain that is somewhere else is the greater fault, and no smaller step would mend it.
	if s := j.worst; s != nil && s.Outlier != noChain && !s.InSpread && s.Rhat > veryHighRhat {
		if verdict := j.checkDisagreement(); verdict != (Verdict{}) {
			verdict.Text += " The run also has " + count + "." + j.divergencesSentence()
			return verdict
		}
	}
	const consequence = ", so part of the density may be missed"
	if j.Gathering == nil {
		return failing(count+consequence, j.remedies.Divergent, j.divergencesSentence())
	}
	// The place comes first, since a narrow screen may cut off the end.
	place, further := j.divergencesPlace("divergences")
	return failing(place+consequence, j.remedies.Divergent, further)
}

// divergencesSentence says where the divergences are, with a leading space.
// It is empty if there is nothing to say.
func (j judge) divergencesSentence() string {
	place, further := j.divergencesPlace("")
	if place == "" {
		return further
	}
	return " " + place + "." + further
}

// divergencesPlace returns a clause such as "All 70 are in chain 2, where sigma < 0.12", with any
// noun after the number. It is empty unless they are in one chain, or gather in a tail.
// Any further sentences, on their chains and files, have a leading space.
func (j judge) divergencesPlace(noun string) (clause, further string) {
	chains := j.chainsWhere(func(chain int) bool {
		return j.Chains > 1 && j.DivergentBy != nil && j.DivergentBy[chain] > 0
	})
	g := j.Gathering
	count := "all " + words.Count(j.Divergent)
	var places []string
	switch {
	case len(chains) == 1:
		places = []string{"in " + j.chainNames(chains...)}
		further = j.filesSentence(chains...)
	case len(chains) > 1 && (g == nil || 3*slices.Max(j.DivergentBy) >= 2*j.Divergent):
		// Once their tail is named, their chains are news only if one has most of them.
		further = " There are " + j.divergenceCounts(chains) + "."
	}
	if g != nil {
		places = append(places, "where "+g.Tail(j.Variables[g.Variable].Name))
		count = g.Count(j.Divergent)
	}
	if places == nil {
		return "", further
	}
	subject := strings.TrimSpace(capitalise(count)+" "+noun) + " are "
	if j.Divergent == 1 {
		subject = "The divergence is "
	}
	return subject + strings.Join(places, ", "), further
}

// divergenceCounts lists the divergences in each of the chains, with the most first.
func (j judge) divergenceCounts(chains []int) string {
	const maxItems = 4
	slices.SortStableFunc(chains, func(a, b int) int { return j.DivergentBy[b] - j.DivergentBy[a] })
	var items []string
	for _, chain := range chains {
		items = append(items, words.Count(j.DivergentBy[chain])+" in "+j.chainNames(chain))
	}
	if len(items) > maxItems {
		const named = maxItems - 1
		rest := "the rest in " + words.Count(len(items)-named) + " more"
		items = append(items[:named], rest)
	}
	return words.List(items)
}

func (j judge) checkReturningPaths() Verdict {
	if j.Returning == "" || !j.worstFails() {
		return Verdict{}
	}
	cause := "HMC's paths return to their start in " + j.Returning + ", or to its mirror image"
	return failing(cause, cmp.Or(j.remedies.Path, "change their length"), "")
}

func (j judge) checkEBFMI() Verdict {
	isLow := j.EBFMI < MinEBFMI // false for NaN, which means that there are no energies
	isEarly := j.Length < settledLength
	if !isLow || (isEarly && j.worstFails()) {
		return Verdict{}
	}
	cause := fmt.Sprintf("E-BFMI is %.2f, under %g", j.EBFMI, MinEBFMI)
	lowChains := j.chainsWhere(func(chain int) bool {
		return j.EBFMIBy != nil && j.EBFMIBy[chain] < MinEBFMI
	})
	if j.someButNotAll(lowChains) {
		cause += ", in " + j.chainNames(lowChains...)
	}
	if isEarly {
		return notConverged(cause)
	}
	remedy := cmp.Or(j.remedies.Energy, "reparameterise the model")
	return failing(cause+", so the tails are poorly explored", remedy, "")
}
