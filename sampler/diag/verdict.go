package diag

import (
	"fmt"
	"math"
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
