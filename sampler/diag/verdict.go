package diag

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mixwell/internal/words"
)

// Level is how good a verdict is.
type Level int

// The levels.
const (
	Pending   Level = iota // more draws should settle it
	Failing                // something is wrong
	Converged              // the draws meet the standard
)

// Verdict is a cause and, unless all is well, a remedy.
type Verdict struct {
	Level Level
	Text  string
}

// Remedies are the changes open to the user, in the words of the program that made the draws.
type Remedies struct {
	Step      string  // what to do about a poor step size; empty if it is fine or unknown
	Divergent string  // how to take smaller steps
	Depth     string  // how to allow longer paths
	Path      string  // how to change the length of HMC's paths
	Modes     string  // how to cross between modes
	Drift     string  // what to do about chains that have not settled
	Burnin    string  // how to drop the start, if that is known to help greatly
	Wrong     string  // what to try when settled draws differ from the truth
	Missed    string  // how to reach a mode that scouts have found
	Brief     bool    // the step size is discussed elsewhere, so mention it only as a cause of failure
	Rate      float64 // draws a second in each chain; zero if none are coming
}

// OneChain ends the verdict that a single chain has converged.
const OneChain = " One chain cannot show a missed mode."

// settledLength is the length of chain below which disagreement is only to be expected.
const settledLength = 10 * FewDraws

// judge has one method for each cause. Each returns the zero Verdict if its cause is absent.
type judge struct {
	*Evidence
	remedies Remedies
	worst    *Summary // nil if no variable can be judged
}

// Judge says whether the chains have converged. It sees only the draws, so it cannot know of a mode that no chain found.
func Judge(e *Evidence, r Remedies) Verdict {
	e.AllowForChance()
	j := judge{Evidence: e, remedies: r}
	j.worst = j.culprit()
	// A cause comes before those that it can bring about.
	for _, cause := range []func() Verdict{
		j.tooFew, j.stuckChains, j.depthLimit, j.divergences, j.nothingToJudge, j.twins, j.returningPaths,
		j.longStay, j.disagreement, j.poorEnergy, j.shortfall, j.absentChains, j.earlyDisagreement, j.nonFinite,
	} {
		if verdict := cause(); verdict != (Verdict{}) {
			return verdict
		}
	}
	return j.converged()
}

func failing(cause, remedy, more string) Verdict {
	return Verdict{Failing, cause + ": " + remedy + "." + more}
}

// culprit picks the variable to name. One on which the chains plainly disagree comes before one
// that is only slow, and a parameter before the log density, which goes wrong with any of them.
func (j judge) culprit() *Summary {
	failsAsParameter := func(s *Summary) bool { return s.Trouble(j.Chains) > 1 && !strings.HasSuffix(s.Name, "__") }
	for _, eligible := range []func(*Summary) bool{
		func(s *Summary) bool { return j.farApart(s) && failsAsParameter(s) },
		j.farApart,
		failsAsParameter,
		func(*Summary) bool { return true },
	} {
		if i := j.worstOf(eligible); i >= 0 {
			return &j.Variables[i]
		}
	}
	return nil
}

// farApart reports whether the chains disagree on a variable by more than further draws would mend.
func (j judge) farApart(s *Summary) bool {
	return math.IsInf(s.Rhat, 1) || j.Length >= settledLength && s.Rhat > s.RhatLimit() && (s.Rhat > 1.1 || s.Apart)
}

func (j judge) inTrouble() bool { return j.worst != nil && j.worst.Trouble(j.Chains) > 1 }

func (j judge) tooFew() Verdict {
	if j.Length >= FewDraws {
		return Verdict{}
	}
	short := j.chainsWhere(func(chain int) bool { return j.Lengths != nil && j.Lengths[chain] < FewDraws })
	if len(short) > 0 && len(short) < j.Chains {
		return Verdict{Pending, "Too few draws to judge, in " + j.named(short...) + "." + j.inFiles(short...)}
	}
	return Verdict{Pending, "Too few draws to judge."}
}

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

func (j judge) nothingToJudge() Verdict {
	if j.worst != nil {
		return Verdict{}
	}
	return failing("No variable can be judged", "each is constant or has non-finite values", "")
}

func (j judge) twins() Verdict {
	if j.Twins == nil {
		return Verdict{}
	}
	return failing(capital(j.named(j.Twins...))+" have the same draws",
		"give each its own seed, or leave one out", j.inFiles(j.Twins...))
}

func (j judge) returningPaths() Verdict {
	if j.Returning == "" || !j.inTrouble() {
		return Verdict{}
	}
	return failing("HMC's paths return to their start in "+j.Returning+", or to its mirror image",
		cmp.Or(j.remedies.Path, "change their length"), "")
}

func (j judge) longStay() Verdict {
	s := slices.MaxFunc(j.Variables, func(a, b Summary) int { return cmp.Compare(a.Stay.Share, b.Stay.Share) })
	if s.Stay.Share == 0 {
		return Verdict{}
	}
	frozen := j.frozen(&s)
	if frozen == nil {
		frozen = []int{s.Stay.Chain}
	}
	cause := capital(j.named(frozen...)) + verb(frozen, " does", " do") + " not move in " + s.Name
	if s.Stay.Share < 1 {
		cause += " for " + words.Percent(s.Stay.Share) + " of its draws"
	}
	return failing(cause, cmp.Or(j.remedies.Step, frozenRemedy), j.inFiles(frozen...))
}

const frozenRemedy = "look at how it is updated, or try a smaller step"

// frozen returns the chains in which a variable has one value throughout.
func (j judge) frozen(s *Summary) []int {
	return j.chainsWhere(func(chain int) bool { return chain < len(s.Frozen) && s.Frozen[chain] })
}

func (j judge) disagreement() Verdict {
	s, r := j.worst, j.remedies
	if !j.farApart(s) {
		return Verdict{}
	}
	rhat := " (R-hat " + words.Rhat(s.Rhat) + ")"
	frozen := j.frozen(s)
	switch {
	case len(frozen) == j.Chains:
		return failing(s.Name+" never moves, and differs between the chains",
			"if it is a label, leave it out; if not, the sampler cannot move it", "")
	case frozen != nil:
		return failing(capital(j.named(frozen...))+verb(frozen, " does", " do")+" not move in "+s.Name+rhat,
			cmp.Or(r.Step, frozenRemedy), j.inFiles(frozen...))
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

// howShort says which figure of the worst variable falls short.
func (j judge) howShort() string {
	s := j.worst
	needed := s.ESSNeeded(j.Chains)
	if s.LeastESS() >= needed || j.farApart(s) {
		return fmt.Sprintf("R-hat of %s is %s, over %s", s.Name, words.RhatOver(s.Rhat, s.RhatLimit()), words.Number(s.RhatLimit(), 4))
	}
	text := fmt.Sprintf("ESS of %s is %s, under %s", s.Name, words.Whole(min(s.LeastESS(), needed-1)), words.Whole(needed))
	if s.ESSTail < s.ESSBulk {
		return "tail " + text
	}
	return text
}

func (j judge) shortfall() Verdict {
	if !j.inTrouble() {
		return Verdict{}
	}
	s, r := j.worst, j.remedies
	cause := j.howShort()
	if s.Apart && s.Outlier >= 0 && s.Rhat > s.RhatLimit() {
		apart := s.outliers()
		cause += ", and " + j.named(apart...) + verb(apart, " stands", " stand") + " apart"
	}
	if r.Burnin != "" {
		return Verdict{Pending, "Not converged: " + cause + "; the start is unlike the rest, so " + r.Burnin + "."}
	}
	// Both ESS and 1/(R-hat − 1) grow in proportion to the length.
	more := float64(j.Length) * max(j.Variables[j.Worst()].Trouble(j.Chains)-1, 0.05)
	wait := "about " + words.Roughly(more*float64(j.Chains)) + " more draws"
	if r.Rate > 0 {
		wait = "about " + words.Duration(more/r.Rate) + " more"
	}
	if r.Step != "" && !r.Brief {
		wait += ", or " + r.Step
	}
	return Verdict{Pending, fmt.Sprintf("Not converged: %s; needs %s.", cause, wait)}
}

func (j judge) absentChains() Verdict {
	if j.Absent == 0 {
		return Verdict{}
	}
	return Verdict{Pending, fmt.Sprintf("Not converged: no draws after warm-up in %d of the %d chains.", j.Absent, j.Absent+j.Chains)}
}

// earlyDisagreement looks at the draws of longer chains that R-hat leaves out.
func (j judge) earlyDisagreement() Verdict {
	for i := range j.Variables {
		if s := &j.Variables[i]; s.WholeRhat > max(s.RhatLimit(), s.wholeLimit) {
			return Verdict{Pending, fmt.Sprintf("Not converged: the ends of the chains agree, but over their whole lengths "+
				"R-hat of %s is %s; drop more of the start, or run for longer.", s.Name, words.Rhat(s.WholeRhat))}
		}
	}
	return Verdict{}
}

func (j judge) nonFinite() Verdict {
	var names []string
	for i := range j.Variables {
		if s := &j.Variables[i]; !s.Judged() && !s.Constant {
			names = append(names, s.Name)
		}
	}
	if names == nil {
		return Verdict{}
	}
	return Verdict{Failing, words.List(names) + " cannot be judged, for non-finite values; the rest have converged."}
}

func (j judge) converged() Verdict {
	rhat, ess, judged := 0.0, math.Inf(1), 0
	for i := range j.Variables {
		if s := &j.Variables[i]; s.Judged() {
			rhat, ess, judged = max(rhat, s.Rhat), min(ess, s.LeastESS()), judged+1
		}
	}
	count := "at least " + words.Whole(ess)
	if ess > 1e5 { // by then the last digits mean nothing
		count = "about " + words.Roughly(ess)
	}
	worst := words.Rhat(rhat)
	if rhat > MaxRhat {
		worst += " (within chance, for the worst of " + words.Plural(judged, "variable") + ")"
	}
	text := fmt.Sprintf("Converged: R-hat %s, %s effective draws.", worst, count)
	if j.Chains == 1 {
		text += OneChain
	}
	return Verdict{Converged, text}
}
