package diag

import (
	"cmp"
	"fmt"
	"slices"

	"mixwell/internal/words"
)

// The causes that lie in the paths of HMC and NUTS.

// depthLimit comes before divergences that are fewer. Their remedy, a smaller step, would cut yet more paths short.
func (j judge) depthLimit() Verdict {
	limited := j.chainsWhere(func(chain int) bool {
		return j.SaturatedBy != nil && 10*j.SaturatedBy[chain] > j.Length
	})
	common := limited != nil || 10*j.Saturated > j.Length*j.Chains
	if !common || j.Saturated < j.Divergent || !j.inTrouble() && j.Divergent == 0 {
		return Verdict{}
	}
	cause := words.Plural(j.Saturated, "path") + " hit the depth limit"
	if len(limited) > 0 && len(limited) < j.Chains {
		cause += ", mostly in " + j.named(limited...)
	}
	remedy := cmp.Or(j.remedies.Depth, "allow longer paths") + ", or reparameterise"
	switch {
	case j.Divergent > 0:
		return failing(cause+", and "+words.Count(j.Divergent)+" diverged", remedy, j.whereDivergent())
	case j.farApart(j.worst):
		return failing(cause+", and "+j.howShort(), remedy, "")
	}
	return Verdict{Pending, "Not converged: " + cause + ", and " + j.howShort() + "; " + remedy + "."}
}

func (j judge) divergences() Verdict {
	if j.Divergent == 0 {
		return Verdict{}
	}
	count := words.Plural(j.Divergent, "divergence")
	if s := j.worst; s != nil && s.Drifting && s.Rhat > 1.5 && j.remedies.Drift != "" {
		return failing(count+", and "+s.Name+" is still drifting", j.remedies.Drift, j.whereDivergent())
	}
	return failing(count+", so part of the density may be missed", j.remedies.Divergent, j.whereDivergent())
}

// whereDivergent is a sentence that says in which chains the divergences are, most first.
func (j judge) whereDivergent() string {
	chains := j.chainsWhere(func(chain int) bool { return j.DivergentBy != nil && j.DivergentBy[chain] > 0 })
	switch {
	case len(chains) == 0 || j.Chains == 1:
		return ""
	case j.Divergent == 1:
		return " The divergence is in " + j.named(chains...) + "." + j.inFiles(chains...)
	case len(chains) == 1:
		return " All " + words.Count(j.Divergent) + " are in " + j.named(chains...) + "." + j.inFiles(chains...)
	}
	slices.SortStableFunc(chains, func(a, b int) int { return j.DivergentBy[b] - j.DivergentBy[a] })
	var counts []string
	for _, chain := range chains {
		counts = append(counts, words.Count(j.DivergentBy[chain])+" in "+j.named(chain))
	}
	if len(counts) > 4 {
		counts = append(counts[:3], "the rest in "+words.Count(len(counts)-3)+" more")
	}
	return " There are " + words.List(counts) + "."
}

func (j judge) returningPaths() Verdict {
	if j.Returning == "" || !j.inTrouble() {
		return Verdict{}
	}
	return failing("HMC's paths return to their start in "+j.Returning+", or to its mirror image",
		cmp.Or(j.remedies.Path, "change their length"), "")
}

func (j judge) poorEnergy() Verdict {
	early := j.Length < settledLength
	if !(j.EBFMI < MinEBFMI) || early && j.inTrouble() {
		return Verdict{}
	}
	cause := fmt.Sprintf("E-BFMI is %.2f, under %g", j.EBFMI, MinEBFMI)
	poor := j.chainsWhere(func(chain int) bool { return j.EBFMIBy != nil && j.EBFMIBy[chain] < MinEBFMI })
	if len(poor) > 0 && len(poor) < j.Chains {
		cause += ", in " + j.named(poor...)
	}
	if early {
		return Verdict{Pending, "Not converged: " + cause + "."}
	}
	return failing(cause+", so the tails are poorly explored", "reparameterise the model", "")
}
