package diag

import (
	"cmp"
	"fmt"
	"slices"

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
	cause := count + ", so part of the density may be missed"
	return failing(cause, j.remedies.Divergent, j.divergencesSentence())
}

// divergencesSentence says which chains the divergences are in, with a leading space.
// It is empty if that is unknown, or if there is only one chain.
func (j judge) divergencesSentence() string {
	chains := j.chainsWhere(func(chain int) bool {
		return j.DivergentBy != nil && j.DivergentBy[chain] > 0
	})
	if len(chains) == 0 || j.Chains == 1 {
		return ""
	}
	place := j.chainNames(chains...) + "." + j.filesSentence(chains...)
	switch {
	case j.Divergent == 1:
		return " The divergence is in " + place
	case len(chains) == 1:
		return " All " + words.Count(j.Divergent) + " are in " + place
	}
	return " There are " + j.divergenceCounts(chains) + "."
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
