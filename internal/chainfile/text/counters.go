package text

import (
	"fmt"

	"mixwell/internal/chainfile/format"
)

// findCounters finds the columns that count, and among them the iteration.
func (t *teller) findCounters() error {
	var best steps
	bestNamed := false
	for _, s := range t.open() {
		if s.labels != nil {
			continue
		}
		moves := stepsOf(s.values, t.chains)
		named := t.namedAsCounter(s)
		switch {
		case t.counts(s, moves):
			s.role = asCounter
			// The one that shows where chains begin is the most use.
			better := t.iteration == none || named && !bestNamed || named == bestNamed && moves.restarts > best.restarts
			if better && t.mayOrderRows(s, moves) {
				t.iteration, best, bestNamed = s.index, moves, named
			}
		case t.isJumbledCounter(s):
			if t.in.ChainColumn != format.NoChainColumn {
				return fmt.Errorf("%s counts, but does not rise from row to row, so %w", t.heading(s.index), errOutOfOrder)
			}
			s.role = asCounter
		case isRunningTotal(s, moves):
			s.role = asCounter
		}
	}
	t.restarts = best.restarts
	if 5*best.usualCount >= 4*best.rises {
		t.step = best.usual
	}
	return nil
}

// namedAsCounter reports whether a column has a heading that the iteration often has.
func (t *teller) namedAsCounter(s suspect) bool {
	return namesCounter(s.name) || t.logger != nil && s.index == t.logger.column
}

// isIndex reports whether a column is where pandas and R put the names of rows.
func (t *teller) isIndex(s suspect) bool { return t.headed && s.unnamed && s.index == 0 }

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
	mostlyRises := 2*moves.rises > moves.count && moves.falls <= max(moves.rises/4, 1)
	return moves.count == 0 || mostlyRises
}

// mayOrderRows reports whether a counter can serve as the iteration, which must rise in each chain.
func (t *teller) mayOrderRows(s suspect, moves steps) bool {
	switch {
	case t.in.ChainColumn == format.NoChainColumn && t.logger == nil:
		return moves.rises == moves.count
	case t.isIndex(s): // joining tables can leave any names on their rows
		return moves.rises+moves.restarts == moves.count
	}
	hasTies := moves.rises+moves.falls < moves.count
	return t.namedAsCounter(s) || !hasTies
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

// isRunningTotal reports whether a column adds up events, such as acceptances, or is a clock.
func isRunningTotal(s suspect, moves steps) bool {
	if moves.falls > moves.restarts || moves.rises < 2*fewestRows {
		return false
	}
	if namesClock(s.name) {
		return moves.rises > 10*moves.falls
	}
	return s.whole && moves.ones == moves.rises && moves.rises > 10*moves.falls && 20*moves.rises >= moves.count
}
