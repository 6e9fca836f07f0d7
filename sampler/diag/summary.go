package diag

import "math"

// FewDraws is the length of chain below which the diagnostics mean little.
const FewDraws = 20

// noChain stands in place of a chain's index when there is no such chain.
const noChain = -1

// Summary is the estimates and diagnostics of one variable.
type Summary struct {
	Name                   string
	Draws                  int // over all chains
	Mean, SD               float64
	Q5, Median, Q95        float64
	HDILow, HDIHigh        float64 // NaN unless the Workspace has an HDIMass
	MCSE, ESSBulk, ESSTail float64
	Rhat                   float64
	Notes                  []string // why a figure is undefined
	Caveat                 string   // which draws the figures come from, if not from all of them

	Constant  bool   // every draw has the same value, apart from rounding
	Binary    bool   // every draw is 0 or 1, and both occur
	NonFinite int    // the number of draws that are NaN or infinite
	Frozen    []bool // for each chain, whether it holds one value throughout, beyond chance

	// Stay is the longest stretch in which a chain of a continuous variable keeps one value.
	// It is zero unless that stretch is long enough to matter. For a discrete variable, it can
	// only be a whole chain that never leaves a value which the others often do.
	Stay Stay

	// These fields say why R-hat is over 1.01, if it is.
	Outlier  int   // the chain that stands apart from the rest, or -1
	Fellows  []int // any other chains that stand apart together with Outlier
	Drifting bool  // the two halves of a chain differ from each other
	Drifter  int   // the chain that does most of the drifting, or -1
	Apart    bool  // each chain mixes well but they differ, which more draws will not mend
	InSpread bool  // the chains differ more in their spreads than in their centres

	// SharedMovement is above 1 if the chains are walkers whose centre or spread changes over the
	// run by more than chance allows.
	SharedMovement float64

	// WholeRhat is set only for chains of unequal length, of which Rhat compares just the ends.
	// It is the R-hat of the whole chains, each thinned to the length of the shortest.
	WholeRhat float64

	ofWalkers      bool      // the chains are those of an ensemble
	hasStray       bool      // of many chains, a few are far from the rest, whatever R-hat is
	half           halfChain // describes the half chains that gave Rhat
	wholeHalf      halfChain // describes those that gave WholeRhat
	rhatLimit      float64   // for Rhat; zero stands for MaxRhat
	wholeRhatLimit float64   // for WholeRhat; zero stands for MaxRhat
	essNoise       float64   // the share by which chance may lower the least ESS of many variables
}

// UndefinedSummary returns a summary in which no figure is known yet.
func UndefinedSummary(name string) Summary {
	nan := math.NaN()
	return Summary{
		Name: name,
		Mean: nan, SD: nan,
		Q5: nan, Median: nan, Q95: nan,
		HDILow: nan, HDIHigh: nan,
		MCSE: nan, ESSBulk: nan, ESSTail: nan, Rhat: nan,
		Outlier: noChain, Drifter: noChain,
	}
}

func (s *Summary) addNote(note string) { s.Notes = append(s.Notes, note) }

func (s *Summary) frozenIn(chain int) bool { return chain < len(s.Frozen) && s.Frozen[chain] }

// LeastESS returns the smaller of the bulk and tail ESS, or the bulk ESS if there is no tail ESS.
func (s *Summary) LeastESS() float64 {
	if math.IsNaN(s.ESSTail) {
		return s.ESSBulk
	}
	return min(s.ESSBulk, s.ESSTail)
}

// EscapesJudgement reports whether the variable should have an R-hat and an ESS, and yet has not.
// A constant needs none. Nor does an event so rare that the draws which they use do not have it.
func (s *Summary) EscapesJudgement() bool { return !s.Judged() && !s.Constant && !s.Binary }

// Judged reports whether the variable has an R-hat and an ESS to judge it by.
func (s *Summary) Judged() bool { return !math.IsNaN(s.Rhat) && !math.IsNaN(s.ESSBulk) }
