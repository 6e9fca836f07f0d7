package diag

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"mixwell/internal/words"
)

// The standard of convergence, besides having no divergences.
const (
	MaxRhat     = 1.01
	ESSPerChain = 100
	MinEBFMI    = 0.3
)

// Level is how good a verdict is.
type Level int

// The levels.
const (
	Pending   Level = iota // more draws should settle it
	Failing                // something is wrong
	Converged              // the draws meet the standard
)

// Verdict is one sentence: a cause and, unless all is well, a remedy.
type Verdict struct {
	Level Level
	Text  string
}

// Evidence is all that a verdict rests on.
type Evidence struct {
	Variables            []Summary
	Chains, Length       int      // Length is the draws in the shortest chain
	Labels               []string // of the chains; nil numbers them from 1
	Absent               int      // further chains, which have no draws to judge
	Twins                []int    // two chains with the very same draws, or nil
	Divergent, Saturated int
	EBFMI                float64 // the least of any chain; NaN without energies
}

// Remedies are the changes open to the user, in the words of the program that made the draws.
type Remedies struct {
	Step      string  // what to do about a poor step size; empty if it is fine or unknown
	Divergent string  // how to take smaller steps
	Depth     string  // how to allow longer paths
	Modes     string  // how to cross between modes
	Drift     string  // what to do about chains that have not settled
	Wrong     string  // what to try when settled draws differ from the truth
	Brief     bool    // the step size is discussed elsewhere, so mention it only as a cause of failure
	Rate      float64 // draws a second in each chain; zero if none are coming
}

// Worst returns the index of the variable in most trouble, or -1 if none can be judged.
func (e *Evidence) Worst() int {
	worst, most := -1, 0.0
	for i := range e.Variables {
		if trouble := e.Variables[i].Trouble(e.Chains); trouble > most {
			worst, most = i, trouble
		}
	}
	return worst
}

// Judge says whether the chains have converged. It sees only the draws, so it cannot know of a mode that no chain found.
func Judge(e *Evidence, r Remedies) Verdict {
	failing := func(cause, remedy string) Verdict { return Verdict{Failing, cause + ": " + remedy + "."} }
	const settledLength = 10 * FewDraws // below this, disagreement is only to be expected
	if e.Length < FewDraws {
		return Verdict{Pending, "Too few draws to judge."}
	}
	worst, stuck := e.Worst(), e.stuck()
	if stuck >= 0 {
		cause := "Chain "
		if e.Divergent > 0 {
			cause, r.Step = words.Plural(e.Divergent, "divergence")+", and chain ", ""
		}
		return failing(cause+e.label(stuck)+" is stuck at one point", cmp.Or(r.Step, "try a smaller step or another start"))
	}
	if e.Divergent > 0 {
		if worst >= 0 && e.Variables[worst].Drifting && e.Variables[worst].Rhat > 1.5 && r.Drift != "" {
			return failing(words.Plural(e.Divergent, "divergence")+", and "+e.Variables[worst].Name+" is still drifting", r.Drift)
		}
		return failing(words.Plural(e.Divergent, "divergence")+", so part of the density may be missed", r.Divergent)
	}
	if worst < 0 {
		return failing("No variable can be judged", "each is constant or has non-finite values")
	}
	if e.Twins != nil {
		return failing("Chains "+e.label(e.Twins[0])+" and "+e.label(e.Twins[1])+" have the same draws", "give each its own seed, or leave one out")
	}
	s := &e.Variables[worst]
	rhat := "R-hat " + words.Rhat(s.Rhat)
	if e.Saturated*10 > e.Length*e.Chains && s.Trouble(e.Chains) > 1 {
		r.Step = "paths are cut short, so " + r.Depth
	}
	switch far := (s.Rhat > 1.1 || s.Apart) && e.Length >= settledLength || math.IsInf(s.Rhat, 1); {
	case far && s.Drifting:
		return failing(fmt.Sprintf("%s is still drifting (%s)", s.Name, rhat), cmp.Or(r.Step, r.Drift, "run for longer, and drop more of the start"))
	case far && s.Outlier >= 0:
		return failing(fmt.Sprintf("Chain %s is stuck apart from the rest in %s (%s)", e.label(s.Outlier), s.Name, rhat), cmp.Or(r.Step, r.Modes))
	case far && e.Chains > 1:
		return failing(fmt.Sprintf("The chains disagree on %s (%s)", s.Name, rhat), cmp.Or(r.Step, r.Modes))
	case e.EBFMI < MinEBFMI && e.Length >= settledLength:
		return failing(fmt.Sprintf("E-BFMI is %.2f, under %g, so the tails are poorly explored", e.EBFMI, MinEBFMI), "reparameterise the model")
	case s.Trouble(e.Chains) > 1:
		return e.pending(s, r)
	case e.Absent > 0:
		return Verdict{Pending, fmt.Sprintf("Not converged: no draws after warm-up in %d of the %d chains.", e.Absent, e.Absent+e.Chains)}
	case e.EBFMI < MinEBFMI:
		return Verdict{Pending, fmt.Sprintf("Not converged: E-BFMI is %.2f, under %g.", e.EBFMI, MinEBFMI)}
	}
	return e.converged()
}

func (e *Evidence) pending(s *Summary, r Remedies) Verdict {
	needed := ESSPerChain * e.Chains
	cause := fmt.Sprintf("ESS of %s is %s, under %s", s.Name, words.Whole(min(s.LeastESS(), float64(needed-1))), words.Count(needed))
	if s.ESSTail < s.ESSBulk {
		cause = "tail " + cause
	}
	if s.LeastESS() >= float64(needed) {
		cause = fmt.Sprintf("R-hat of %s is %s, over %g", s.Name, words.Rhat(s.Rhat), MaxRhat)
	}
	// Both ESS and 1/(R-hat − 1) grow in proportion to the length.
	more := float64(e.Length) * max(s.Trouble(e.Chains)-1, 0.05)
	wait := "about " + words.Roughly(more*float64(e.Chains)) + " more draws"
	if r.Rate > 0 {
		wait = "about " + words.Duration(more/r.Rate) + " more"
	}
	if r.Step != "" && !r.Brief {
		wait += ", or " + r.Step
	}
	return Verdict{Pending, fmt.Sprintf("Not converged: %s; needs %s.", cause, wait)}
}

func (e *Evidence) converged() Verdict {
	rhat, ess, unjudged := 0.0, math.Inf(1), []string(nil)
	for i := range e.Variables {
		if s := &e.Variables[i]; s.WholeRhat > MaxRhat {
			return Verdict{Pending, fmt.Sprintf("Not converged: the ends of the chains agree, but over their whole lengths R-hat of %s is %s; drop more of the start, or run for longer.", s.Name, words.Rhat(s.WholeRhat))}
		} else if s.Judged() {
			rhat, ess = max(rhat, s.Rhat), min(ess, s.LeastESS())
		} else if !s.Constant {
			unjudged = append(unjudged, s.Name)
		}
	}
	if len(unjudged) > 0 {
		return Verdict{Failing, words.List(unjudged) + " cannot be judged, for non-finite values; the rest have converged."}
	}
	count := "at least " + words.Whole(ess)
	if ess > 1e5 { // by then the last digits mean nothing
		count = "about " + words.Roughly(ess)
	}
	return Verdict{Converged, fmt.Sprintf("Converged: R-hat %s, %s effective draws.", words.Rhat(rhat), count)}
}

// stuck returns a chain that holds one value in every variable, or -1.
func (e *Evidence) stuck() int {
	for chain := range e.Chains {
		moves := slices.ContainsFunc(e.Variables, func(s Summary) bool { return chain >= len(s.Frozen) || !s.Frozen[chain] })
		if !moves && len(e.Variables) > 0 {
			return chain
		}
	}
	return -1
}

func (e *Evidence) label(chain int) string {
	if e.Labels == nil {
		return strconv.Itoa(chain + 1)
	}
	return e.Labels[chain]
}
