package diag

import (
	"slices"
	"strconv"

	"mixwell/internal/words"
)

// Evidence is all that a verdict rests on. Any list by chain may be nil.
type Evidence struct {
	Variables      []Summary
	Chains, Length int      // Length is the draws in the shortest chain
	Lengths        []int    // by chain
	Labels         []string // by chain; nil numbers them from 1
	Files          []string // by chain, if they were read from several
	Absent         int      // further chains, which have no draws to judge
	Twins          []int    // two chains with the very same draws, or nil

	Divergent, Saturated     int     // draws; Saturated ones hit the limit on a path's depth
	DivergentBy, SaturatedBy []int   // the same by chain
	EBFMI                    float64 // the least of any chain; NaN without energies
	EBFMIBy                  []float64
	// Returning names a variable in which HMC's paths end where they began, if there is one.
	Returning string

	allowed bool // the limits allow for chance
}

// Worst returns the index of the variable in most trouble, or -1 if none can be judged.
func (e *Evidence) Worst() int { return e.worstOf(func(*Summary) bool { return true }) }

func (e *Evidence) worstOf(eligible func(*Summary) bool) int {
	worst, most := -1, 0.0
	for i := range e.Variables {
		s := &e.Variables[i]
		if trouble := s.Trouble(e.Chains); trouble > most && eligible(s) {
			worst, most = i, trouble
		}
	}
	return worst
}

// chainsWhere returns the chains of which something holds.
func (e *Evidence) chainsWhere(holds func(chain int) bool) (chains []int) {
	for chain := range e.Chains {
		if holds(chain) {
			chains = append(chains, chain)
		}
	}
	return chains
}

// stuck returns the chains that hold one value in every variable.
func (e *Evidence) stuck() []int {
	return e.chainsWhere(func(chain int) bool {
		moves := func(s Summary) bool { return !s.frozenIn(chain) }
		return len(e.Variables) > 0 && !slices.ContainsFunc(e.Variables, moves)
	})
}

func (e *Evidence) label(chain int) string {
	if e.Labels == nil {
		return strconv.Itoa(chain + 1)
	}
	return e.Labels[chain]
}

// named gives "chain 2", or "chains 1 and 3".
func (e *Evidence) named(chains ...int) string {
	labels := make([]string, len(chains))
	for i, chain := range chains {
		labels[i] = e.label(chain)
	}
	if len(chains) == 1 {
		return "chain " + labels[0]
	}
	return "chains " + words.List(labels)
}

// inFiles is a sentence that says which files a few chains are in, or is empty.
func (e *Evidence) inFiles(chains ...int) string {
	const most = 2
	var files []string
	for _, chain := range chains {
		if chain < len(e.Files) && e.Files[chain] != "" {
			files = append(files, e.Files[chain])
		}
	}
	if len(files) == 0 || len(files) > most {
		return ""
	}
	return " " + capital(e.named(chains...)) + " " + verb(chains, "is", "are") + " in " + words.List(files) + "."
}

func verb(chains []int, one, several string) string {
	if len(chains) == 1 {
		return one
	}
	return several
}

// capital is for sentences that start with a word of ours, never with a variable's name.
func capital(text string) string { return string(text[0]-'a'+'A') + text[1:] }
