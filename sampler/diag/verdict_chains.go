package diag

import (
	"cmp"
	"fmt"
	"slices"

	"mixwell/internal/words"
)

// This file has the checks for chains that are stuck, drifting or apart.

func (j judge) checkStuckChains() Verdict {
	stuck := j.chainsWhere(j.isStuck)
	// Among dozens of walkers, one may well have its first few dozen proposals rejected.
	if stuck == nil || j.Walkers && j.Length < settledLength {
		return Verdict{}
	}
	verb := singularOrPlural(stuck, "is", "are each")
	cause := fmt.Sprintf("%s %s stuck at one point", j.chainNames(stuck...), verb)
	const remedy = "try a smaller step or another start"
	if j.Divergent > 0 {
		cause = words.Plural(j.Divergent, "divergence") + ", and " + cause
		return failing(cause, remedy, j.divergencesSentence())
	}
	return failing(capitalise(cause), j.remedyForStuck(stuck, remedy), j.filesSentence(stuck...))
}

// remedyForStuck says what to do about chains that do not move. Walkers all have the same step,
// so if only some of them are stuck, the cause is where they are.
// Chains in different places may be in different modes, which a smaller step would only hide.
func (j judge) remedyForStuck(chains []int, lastResort string) string {
	if j.Walkers && j.someButNotAll(chains) {
		return cmp.Or(j.remedies.Modes, lastResort)
	}
	remedy := cmp.Or(j.remedies.Step, lastResort)
	areApart := j.Chains > 1 && j.worst != nil && j.chainsDisagreeOn(j.worst)
	if areApart && j.remedies.Modes != "" {
		remedy += "; " + j.remedies.Modes
	}
	return remedy
}

func (j judge) checkLongStay() Verdict {
	byStay := func(a, b Summary) int { return cmp.Compare(a.Stay.Share, b.Stay.Share) }
	s := slices.MaxFunc(j.Variables, byStay)
	if s.Stay.Share == 0 {
		return Verdict{}
	}
	chains := j.chainsWhere(s.frozenIn)
	if chains == nil {
		chains = []int{s.Stay.Chain}
	}
	howLong := ""
	if s.Stay.Share < 1 {
		howLong = " for " + words.Percent(s.Stay.Share) + " of its draws"
	}
	return j.notMoving(chains, s.Name, howLong)
}

// notMoving is the verdict on chains that keep one value of a variable.
// The detail follows the variable's name.
func (j judge) notMoving(chains []int, variable, detail string) Verdict {
	subject := capitalise(j.chainNames(chains...))
	verb := singularOrPlural(chains, "does", "do")
	cause := fmt.Sprintf("%s %s not move in %s%s", subject, verb, variable, detail)
	remedy := j.remedyForStuck(chains, "look at how it is updated, or try a smaller step")
	return failing(cause, remedy, j.filesSentence(chains...))
}

func (j judge) checkDisagreement() Verdict {
	s := j.worst
	if !j.chainsDisagreeOn(s) {
		return Verdict{}
	}
	frozen := j.chainsWhere(s.frozenIn)
	switch {
	case len(frozen) == j.Chains:
		const remedy = "if it is a label, leave it out; if not, the sampler cannot move it"
		return failing(s.Name+" never moves, and differs between the "+j.noun()+"s", remedy, "")
	case frozen != nil:
		return j.notMoving(frozen, s.Name, s.rhatInBrackets())
	case s.Drifting && !j.Walkers || j.Chains == 1: // a walker drifts as it crosses the density
		return j.stillDrifting(s)
	case s.Outlier != noChain:
		return j.standingApart(s)
	}
	cause := "The " + j.noun() + "s disagree on " + s.whatDiffers() + s.rhatInBrackets()
	return failing(cause, cmp.Or(j.remedies.Step, j.remedies.Modes), "")
}

// stillDrifting is the verdict on a variable whose chains differ between their two halves.
func (j judge) stillDrifting(s *Summary) Verdict {
	subject := s.whatDiffers()
	if s.InSpread { // otherwise the subject is the variable's name, whose case must be kept
		subject = capitalise(subject)
	}
	cause := subject + " is still drifting"
	files := ""
	if s.Drifter != noChain {
		cause += " in " + j.chainNames(s.Drifter)
		files = j.filesSentence(s.Drifter)
	}
	const lastResort = "run for longer, and drop more of the start"
	remedy := cmp.Or(j.remedies.Burnin, j.remedies.Step, j.remedies.Drift, lastResort)
	return failing(cause+s.rhatInBrackets(), remedy, files)
}

// standingApart is the verdict on a variable in which a few chains differ from the rest.
func (j judge) standingApart(s *Summary) Verdict {
	outliers := s.outliers()
	subject := capitalise(j.chainNames(outliers...))
	verb := singularOrPlural(outliers, "is stuck apart", "are stuck apart")
	if s.InSpread {
		verb = singularOrPlural(outliers, "differs", "differ")
	}
	cause := fmt.Sprintf("%s %s from the rest in %s", subject, verb, s.whatDiffers())
	remedy := cmp.Or(j.remedies.Step, j.remedies.Modes)
	return failing(cause+s.rhatInBrackets(), remedy, j.filesSentence(outliers...))
}

// whatDiffers names what the chains disagree on: the variable, or its spread.
func (s *Summary) whatDiffers() string {
	if s.InSpread {
		return "the spread of " + s.Name
	}
	return s.Name
}

func (s *Summary) rhatInBrackets() string { return " (R-hat " + words.Rhat(s.Rhat) + ")" }

// outliers returns all the chains that stand apart. There must be at least one.
func (s *Summary) outliers() []int { return append([]int{s.Outlier}, s.Fellows...) }
