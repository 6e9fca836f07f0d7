package diag

import "slices"

// Evidence is all that a verdict rests on. Any list by chain may be nil.
type Evidence struct {
	Variables []Summary
	Walkers   bool     // the chains are those of an ensemble, and were summarised as such
	Chains    int      // the number of chains that have draws to judge
	Length    int      // the number of draws in the shortest of them
	Lengths   []int    // by chain
	Labels    []string // by chain; if nil, the chains are numbered from 1
	Files     []string // by chain, if the chains were read from several files
	Absent    int      // the number of further chains, which have no draws to judge
	Twins     []int    // two chains that have identical draws, or nil

	Divergent   int       // the number of draws whose path diverged
	Saturated   int       // the number of draws whose path hit the depth limit
	DivergentBy []int     // by chain
	SaturatedBy []int     // by chain
	EBFMI       float64   // the least of any chain; NaN without energies
	EBFMIBy     []float64 // by chain
	// Gathering is where the divergences are. It is nil if they are not together, or if that is
	// unknown.
	Gathering *Gathering
	// Returning names a variable in which HMC's paths end where they began, if there is one.
	Returning string

	limitsAdjusted bool // AllowForChance has been called
}

// Worst returns the index of the variable that is furthest from the standard of convergence,
// or -1 if none can be judged.
func (e *Evidence) Worst() int { return e.worstAmong(anyVariable) }

func anyVariable(*Summary) bool { return true }

// worstAmong is Worst for the eligible variables only.
func (e *Evidence) worstAmong(eligible func(*Summary) bool) int {
	worst := -1
	mostTrouble := 0.0
	for i := range e.Variables {
		s := &e.Variables[i]
		trouble := s.Trouble(e.Chains)
		if trouble > mostTrouble && eligible(s) {
			worst, mostTrouble = i, trouble
		}
	}
	return worst
}

// judgedCount returns the number of variables that have an R-hat and an ESS.
func (e *Evidence) judgedCount() int {
	count := 0
	for i := range e.Variables {
		if e.Variables[i].Judged() {
			count++
		}
	}
	return count
}

// chainsWhere returns the chains that meet a condition, or nil if none does.
func (e *Evidence) chainsWhere(condition func(chain int) bool) []int {
	var chains []int
	for chain := range e.Chains {
		if condition(chain) {
			chains = append(chains, chain)
		}
	}
	return chains
}

// someButNotAll reports whether the list has at least one chain and leaves out at least one.
// Only then is it worth naming them.
func (e *Evidence) someButNotAll(chains []int) bool {
	return len(chains) > 0 && len(chains) < e.Chains
}

// isStuck reports whether a chain holds one value in every variable.
func (e *Evidence) isStuck(chain int) bool {
	moves := func(s Summary) bool { return !s.frozenIn(chain) }
	return len(e.Variables) > 0 && !slices.ContainsFunc(e.Variables, moves)
}
