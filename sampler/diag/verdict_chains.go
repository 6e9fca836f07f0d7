package diag

import (
	"cmp"
	"slices"

	"mixwell/internal/words"
)

// The causes that lie in chains that are stuck, drifting or apart.

func (j judge) stuckChains() Verdict {
	stuck := j.stuck()
	if stuck == nil {
		return Verdict{}
	}
	cause := j.named(stuck...) + verb(stuck, " is", " are each") + " stuck at one point"
	const remedy = "try a smaller step or another start"
	if j.Divergent > 0 {
		return failing(words.Plural(j.Divergent, "divergence")+", and "+cause, remedy, j.whereDivergent())
	}
	return failing(capital(cause), cmp.Or(j.remedies.Step, remedy), j.inFiles(stuck...))
}

func (j judge) longStay() Verdict {
	s := slices.MaxFunc(j.Variables, func(a, b Summary) int { return cmp.Compare(a.Stay.Share, b.Stay.Share) })
	if s.Stay.Share == 0 {
		return Verdict{}
	}
	frozen := j.chainsWhere(s.frozenIn)
	if frozen == nil {
		frozen = []int{s.Stay.Chain}
	}
	howLong := ""
	if s.Stay.Share < 1 {
		howLong = " for " + words.Percent(s.Stay.Share) + " of its draws"
	}
	return j.notMoving(frozen, s.Name, howLong)
}

// notMoving is the verdict on chains that keep one value of a variable.
func (j judge) notMoving(chains []int, variable, detail string) Verdict {
	cause := capital(j.named(chains...)) + verb(chains, " does", " do") + " not move in " + variable + detail
	remedy := cmp.Or(j.remedies.Step, "look at how it is updated, or try a smaller step")
	return failing(cause, remedy, j.inFiles(chains...))
}

func (j judge) disagreement() Verdict {
	s, r := j.worst, j.remedies
	if !j.farApart(s) {
		return Verdict{}
	}
	rhat := " (R-hat " + words.Rhat(s.Rhat) + ")"
	frozen := j.chainsWhere(s.frozenIn)
	switch {
	case len(frozen) == j.Chains:
		return failing(s.Name+" never moves, and differs between the chains",
			"if it is a label, leave it out; if not, the sampler cannot move it", "")
	case frozen != nil:
		return j.notMoving(frozen, s.Name, rhat)
	case s.Drifting || j.Chains == 1:
		where, files := "", ""
		if s.Drifter >= 0 {
			where, files = " in "+j.named(s.Drifter), j.inFiles(s.Drifter)
		}
		subject := s.subject()
		if s.InSpread {
			subject = capital(subject)
		}
		return failing(subject+" is still drifting"+where+rhat,
			cmp.Or(r.Burnin, r.Step, r.Drift, "run for longer, and drop more of the start"), files)
	case s.Outlier >= 0:
		apart := s.outliers()
		how := verb(apart, " is", " are") + " stuck apart from the rest in "
		if s.InSpread {
			how = verb(apart, " differs", " differ") + " from the rest in "
		}
		return failing(capital(j.named(apart...))+how+s.subject()+rhat, cmp.Or(r.Step, r.Modes), j.inFiles(apart...))
	}
	return failing("The chains disagree on "+s.subject()+rhat, cmp.Or(r.Step, r.Modes), "")
}

// subject is what the chains disagree on.
func (s *Summary) subject() string {
	if s.InSpread {
		return "the spread of " + s.Name
	}
	return s.Name
}

func (s *Summary) outliers() []int { return append([]int{s.Outlier}, s.Fellows...) }
