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

// Verdict says whether the chains have converged. If they have not, it gives a cause and a remedy.
type Verdict struct {
	Level Level
	Text  string
}

// Limited adds words that say which draws were judged, as in "Converged so far: …".
func (v Verdict) Limited(which string) Verdict {
	for _, opening := range []string{"Converged", "Not converged"} {
		if reason, opens := strings.CutPrefix(v.Text, opening+":"); opens {
			v.Text = opening + which + ":" + reason
		}
	}
	return v
}

// Remedies are the changes open to the user, in the words of the program that made the draws.
type Remedies struct {
	Step      string  // what to do about a poor step size; empty if it is fine or unknown
	Divergent string  // how to take smaller steps
	Depth     string  // how to allow longer paths
	Energy    string  // what to do about a low E-BFMI
	Path      string  // how to change the length of HMC's paths
	Modes     string  // how to cross between modes
	Drift     string  // what to do about chains that have not settled
	Burnin    string  // how to drop the start, if that is known to help greatly
	Wrong     string  // what to try when settled draws differ from the truth
	Broken    string  // why no draws could be trusted, if the sampler is known to be wrong
	Missed    string  // how to reach a mode that scouts have found
	Unseen    string  // ends the verdict on several converged chains, if they may miss a mode
	Brief     bool    // Step is shown elsewhere, so give it only in a failing verdict
	Rate      float64 // draws a second in each chain; zero if none are coming
}

// OneChain is the last sentence of the verdict on a single chain that has converged.
const OneChain = " One chain cannot show a missed mode."

// settledLength is the length of chain below which disagreement is only to be expected.
const settledLength = 10 * FewDraws

// judge has one check for each cause of failure.
// A check returns the zero Verdict if it does not find its cause.
type judge struct {
	*Evidence
	remedies Remedies
	worst    *Summary // the variable that the verdict names; nil if none can be judged
}

// Judge says whether the chains have converged.
// It sees only the draws, so it cannot know of a mode that no chain found.
func Judge(e *Evidence, r Remedies) Verdict {
	e.AllowForChance()
	j := judge{Evidence: e, remedies: r}
	j.worst = j.variableToName()

	// Where one problem can lead to another, the first is checked first.
	checks := []func() Verdict{
		j.checkLength,
		j.checkStuckChains,
		j.checkDepthLimit,
		j.checkDivergences,
		j.checkAnyJudged,
		j.checkIdenticalChains,
		j.checkReturningPaths,
		j.checkLongStay,
		j.checkSharedMovement,
		j.checkDisagreement,
		j.checkEBFMI,
		j.checkRhatAndESS,
		j.checkAbsentChains,
		j.checkWholeRhat,
		j.checkNonFinite,
	}
	for _, check := range checks {
		if verdict := check(); verdict != (Verdict{}) {
			return verdict
		}
	}
	return j.converged()
}

// failing returns the verdict "cause: remedy.", followed by any further sentences.
func failing(cause, remedy, further string) Verdict {
	return Verdict{Level: Failing, Text: cause + ": " + remedy + "." + further}
}

// notConverged returns a pending verdict that gives the reason.
func notConverged(reason string) Verdict {
	return Verdict{Level: Pending, Text: "Not converged: " + reason + "."}
}

// variableToName picks the variable that the verdict is about. It prefers one on which the chains
// plainly disagree to one that is only slow. It also prefers a parameter to a sampler's own column
// such as lp__, because the log density goes wrong whenever any parameter does.
func (j judge) variableToName() *Summary {
	isFailingParameter := func(s *Summary) bool {
		return s.Fails(j.Chains) && !strings.HasSuffix(s.Name, "__")
	}
	preferences := []func(*Summary) bool{
		func(s *Summary) bool { return j.chainsDisagreeOn(s) && isFailingParameter(s) },
		j.chainsDisagreeOn,
		isFailingParameter,
		anyVariable,
	}
	for _, eligible := range preferences {
		if i := j.worstAmong(eligible); i >= 0 {
			return &j.Variables[i]
		}
	}
	return nil
}

// chainsDisagreeOn reports whether the chains differ by more than further draws would mend.
func (j judge) chainsDisagreeOn(s *Summary) bool {
	const plainlyHighRhat = 1.1
	if j.Walkers {
		return j.Length >= settledLength && s.walkersStandApart()
	}
	if math.IsInf(s.Rhat, 1) || s.hasStray {
		return true
	}
	isPlain := s.Rhat > plainlyHighRhat || s.Apart
	return j.Length >= settledLength && s.hasHighRhat() && isPlain
}

// worstFails reports whether the variable that the verdict names fails on R-hat or ESS.
func (j judge) worstFails() bool { return j.worst != nil && j.worst.Fails(j.Chains) }

func (j judge) checkLength() Verdict {
	if j.Length >= FewDraws {
		return Verdict{}
	}
	short := j.chainsWhere(func(chain int) bool {
		return j.Lengths != nil && j.Lengths[chain] < FewDraws
	})
	text := "Too few draws to judge."
	if j.someButNotAll(short) {
		text = fmt.Sprintf("Too few draws to judge, in %s.", j.chainNames(short...))
		text += j.filesSentence(short...)
	}
	return Verdict{Level: Pending, Text: text}
}

func (j judge) checkAnyJudged() Verdict {
	if j.worst != nil {
		return Verdict{}
	}
	return failing("No variable can be judged", "each is constant or has non-finite values", "")
}

func (j judge) checkIdenticalChains() Verdict {
	if j.Twins == nil {
		return Verdict{}
	}
	cause := capitalise(j.chainNames(j.Twins...)) + " have the same draws"
	return failing(cause, "give each its own seed, or leave one out", j.filesSentence(j.Twins...))
}

// failingFigure says which figure of the worst variable fails, and what it should be.
func (j judge) failingFigure() string {
	s := j.worst
	if s.hasStray && !s.hasHighRhat() {
		return "the chains disagree on " + s.Name
	}
	needed := s.ESSNeeded(j.Chains)
	if s.LeastESS() >= needed || j.chainsDisagreeOn(s) {
		limit := s.RhatLimit()
		return fmt.Sprintf("R-hat of %s is %s, over %s",
			s.Name, words.RhatOver(s.Rhat, limit), words.Number(limit, 4))
	}
	figure := "ESS"
	if s.ESSTail < s.ESSBulk {
		figure = "tail ESS"
	}
	shown := min(s.LeastESS(), needed-1) // so that it does not round up to the ESS needed
	return fmt.Sprintf("%s of %s is %s, under %s",
		figure, s.Name, words.Whole(shown), words.Whole(needed))
}

func (j judge) checkRhatAndESS() Verdict {
	if !j.worstFails() {
		return Verdict{}
	}
	s := j.worst
	cause := j.failingFigure()
	if s.Apart && s.Outlier != noChain && s.hasHighRhat() && !j.Walkers {
		outliers := s.outliers()
		verb := singularOrPlural(outliers, "stands", "stand")
		cause += fmt.Sprintf(", and %s %s apart", j.chainNames(outliers...), verb)
	}
	if j.remedies.Burnin != "" {
		return notConverged(cause + "; the start is unlike the rest, so " + j.remedies.Burnin)
	}
	remedy := "needs about " + j.furtherSampling()
	if j.remedies.Step != "" && !j.remedies.Brief {
		remedy += ", or " + j.remedies.Step
	}
	return notConverged(cause + "; " + remedy)
}

// furtherSampling says how much more is needed: as a time if draws are coming, or else in draws.
func (j judge) furtherSampling() string {
	const minGrowth = 0.05
	// Both ESS and 1/(R-hat − 1) grow in proportion to the length.
	growth := max(j.Variables[j.Worst()].Trouble(j.Chains)-1, minGrowth)
	drawsPerChain := float64(j.Length) * growth
	if j.remedies.Rate > 0 {
		return words.Duration(drawsPerChain/j.remedies.Rate) + " more"
	}
	return words.Roughly(drawsPerChain*float64(j.Chains)) + " more draws"
}

func (j judge) checkAbsentChains() Verdict {
	if j.Absent == 0 {
		return Verdict{}
	}
	const text = "no draws after warm-up in %d of the %d %ss"
	all := j.Absent + j.Chains
	return notConverged(fmt.Sprintf(text, j.Absent, all, j.noun()))
}

// checkWholeRhat covers the early draws of longer chains, which Rhat leaves out.
func (j judge) checkWholeRhat() Verdict {
	const reason = "the ends of the %ss agree, but over their whole lengths " +
		"R-hat of %s is %s; drop more of the start, or run for longer"
	for i := range j.Variables {
		s := &j.Variables[i]
		if s.WholeRhat > max(s.RhatLimit(), s.wholeRhatLimit) {
			return notConverged(fmt.Sprintf(reason, j.noun(), s.Name, words.Rhat(s.WholeRhat)))
		}
	}
	return Verdict{}
}

func (j judge) checkNonFinite() Verdict {
	var names []string
	for i := range j.Variables {
		if s := &j.Variables[i]; s.EscapesJudgement() {
			names = append(names, s.Name)
		}
	}
	if names == nil {
		return Verdict{}
	}
	text := words.List(names) + " cannot be judged, for non-finite values; the rest have converged."
	return Verdict{Level: Failing, Text: text}
}

// converged is the verdict when no check has found anything.
func (j judge) converged() Verdict {
	worstRhat := 0.0
	leastESS := math.Inf(1)
	for i := range j.Variables {
		if s := &j.Variables[i]; s.Judged() {
			worstRhat = max(worstRhat, s.Rhat)
			leastESS = min(leastESS, s.LeastESS())
		}
	}

	rhat := words.Rhat(worstRhat)
	if worstRhat > MaxRhat && !j.Walkers {
		variables := words.Plural(j.judgedCount(), "variable")
		rhat += " (within chance, for the worst of " + variables + ")"
	}
	const largeESS = 1e5 // beyond this, the last digits mean nothing
	ess := "at least " + words.Whole(leastESS)
	if leastESS > largeESS {
		ess = "about " + words.Roughly(leastESS)
	}
	if j.Walkers {
		rhat += " across walkers"
	}
	text := fmt.Sprintf("Converged: R-hat %s, %s effective draws.", rhat, ess)
	if j.Chains == 1 {
		text += OneChain
	} else if j.remedies.Unseen != "" {
		text += " " + j.remedies.Unseen
	}
	return Verdict{Level: Converged, Text: text}
}
