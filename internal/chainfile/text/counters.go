package text

import (
	"fmt"
	"slices"

	"mixwell/internal/chainfile/format"
)

// findCounters finds the columns that count, and among them the iteration.
func (t *teller) findCounters() error {
	var best steps
	var others []suspect
	named := false // the iteration's heading says that it is one
	for _, s := range t.open() {
		if s.labels != nil {
			continue
		}
		moves := stepsOf(s.values, t.chains)
		if !t.counts(s, moves) && !isRunningTotal(s, moves) {
			others = append(others, s)
			continue
		}
		s.role = asCounter
		// A counter's heading makes the best iteration. Failing that, the one that shows most chains beginning does.
		hasHeading := t.namedAsCounter(s)
		better := hasHeading
		if hasHeading == named {
			better = moves.restarts > best.restarts
		}
		if (t.iteration == none || better) && t.mayOrderRows(s, moves) {
			t.iteration, best, named = s.index, moves, hasHeading
		}
	}
	t.restarts = best.restarts
	if 5*best.usualCount >= 4*best.rises {
		t.step = best.usual
	}
	for _, s := range others {
		if !t.isJumbledCounter(s) {
			continue
		}
		// Beside an iteration that is in order, it counts something else, such as epochs.
		excused := named && !t.namedAsCounter(s) || t.in.ChainColumn == format.NoChainColumn
		if !excused {
			return fmt.Errorf("%s counts, but does not rise from row to row, so %w", t.heading(s.index), errOutOfOrder)
		}
		s.role = asCounter
	}
	return nil
}

// namedAsCounter reports whether a column has a heading that the iteration often has.
func (t *teller) namedAsCounter(s suspect) bool {
	return namesCounter(s.name) || t.logger != nil && s.index == t.logger.column
}

// isIndex reports whether a column is where pandas and R put the names of rows.
func (t *teller) isIndex(s suspect) bool { return t.headed && s.unnamed && s.index == 0 }

// hasUnbrokenIteration reports whether a column called the iteration rises through the whole table.
// That suggests one chain, as a numbering of the rows or the draws would not.
func (t *teller) hasUnbrokenIteration() bool {
	return slices.ContainsFunc(t.iterationSuspects, func(s suspect) bool { return strictlyRises(s.values) })
}

// counts reports whether a column rises from nearly every row of a chain to the next. A heading
// can vouch for one that is too short to show that, or that goes back where a run was resumed.
func (t *teller) counts(s suspect, moves steps) bool {
	if !s.whole {
		return moves.nearlyAll(moves.usualCount)
	}
	if moves.nearlyAll(moves.rises) {
		return true
	}
	if !t.namedAsCounter(s) && !t.isIndex(s) {
		return false
	}
	return moves.count == 0 || moves.mostlyRises()
}

// mayOrderRows reports whether a counter can serve as the iteration, which must rise in each chain.
func (t *teller) mayOrderRows(s suspect, moves steps) bool {
	switch {
	case t.in.ChainColumn == format.NoChainColumn && t.logger == nil:
		return moves.rises == moves.count
	case t.isIndex(s): // joining tables can leave any names on their rows
		return moves.rises+moves.restarts == moves.count
	case t.namedAsCounter(s):
		return moves.count == 0 || moves.mostlyRises()
	}
	hasTies := moves.rises+moves.falls < moves.count
	return !hasTies
}

// isJumbledCounter reports whether a column has a counter's values in another order,
// as when a table has been shuffled or sorted, or has several rows for each draw.
func (t *teller) isJumbledCounter(s suspect) bool {
	if !s.whole {
		return false
	}
	if isGrid(s.values) {
		return true
	}
	if !t.namedAsCounter(s) && !t.isIndex(s) {
		return false
	}
	own := t.chains.firstChain(s.values)
	return len(own) >= 10*fewestRows && tallies(own, len(own)-1) == nil
}

// isRunningTotal reports whether a column is a clock, or adds up events such as acceptances. It
// takes a heading to tell that from a variable that is still climbing, which must not be lost.
func isRunningTotal(s suspect, moves steps) bool {
	neverFalls := moves.falls == moves.restarts && moves.rises > fewestRows*moves.falls
	return neverFalls && (namesClock(s.name) || s.whole && namesTotal(s.name))
}
