package text

import (
	"fmt"

	"mixwell/internal/chainfile/format"
)

// counterEvidence is what shows how good an iteration a counting column would make.
type counterEvidence struct {
	steps      stepCounts
	hasHeading bool // its heading is one that counters have
}

// isBetterIteration reports whether c makes a better iteration than another counter. A heading
// counts for most. After that, the better one shows the starts of more chains.
func (c counterEvidence) isBetterIteration(other counterEvidence) bool {
	if c.hasHeading != other.hasHeading {
		return c.hasHeading
	}
	return c.steps.restarts > other.steps.restarts
}

// findCounters finds the columns that count something, and picks the iteration from among them.
func (inf *inference) findCounters() error {
	var iteration counterEvidence
	var others []candidate
	for _, c := range inf.unassigned() {
		if c.holdsWords() {
			continue
		}
		steps := countSteps(c.values, inf.chains)
		if !inf.isCounter(c, steps) && !isRunningTotal(c, steps) {
			others = append(others, c)
			continue
		}
		c.role = roleCounter
		if !inf.canOrderRows(c, steps) {
			continue
		}
		found := counterEvidence{steps: steps, hasHeading: inf.hasCounterHeading(c)}
		if inf.iteration == noColumn || found.isBetterIteration(iteration) {
			inf.iteration = c.index
			iteration = found
		}
	}
	inf.iterationRestarts = iteration.steps.restarts
	if iteration.steps.risesEvenly() {
		inf.iterationStep = iteration.steps.usualRise
	}
	return inf.findShuffledCounters(others, iteration.hasHeading)
}

// findShuffledCounters looks for counters whose values are out of order. Such a column usually
// means that the rows are out of order, so the table is refused.
func (inf *inference) findShuffledCounters(candidates []candidate, iterationHasHeading bool) error {
	for _, c := range candidates {
		if !inf.isShuffledCounter(c) {
			continue
		}
		// If a column that is called the iteration is in order, this one counts something else,
		// such as epochs.
		countsSomethingElse := iterationHasHeading && !inf.hasCounterHeading(c)
		if !countsSomethingElse && !inf.userSaysOneChain() {
			return fmt.Errorf("%s counts, but does not rise from row to row, so %w",
				inf.displayName(c.index), errOutOfOrder)
		}
		c.role = roleCounter
	}
	return nil
}

// userSaysOneChain reports whether the user gave --chain-column none.
func (inf *inference) userSaysOneChain() bool { return inf.in.ChainColumn == format.NoChainColumn }

// hasCounterHeading reports whether a column has a heading that the iteration often has.
func (inf *inference) hasCounterHeading(c candidate) bool {
	isLogIteration := inf.phyloLog != nil && c.index == inf.phyloLog.iterationColumn
	return isLogIteration || isCounterName(c.name)
}

// isRowNames reports whether a column is where pandas and R put the names of the rows: first, and
// with no heading.
func (inf *inference) isRowNames(c candidate) bool {
	return inf.hasHeader && c.unnamed && c.index == 0
}

// isCounter reports whether a column rises from nearly every row of a chain to the next. Fractions
// must also rise in equal steps. With the right heading, a column counts even if it is too short
// to show that, or goes back where a run was resumed.
func (inf *inference) isCounter(c candidate, steps stepCounts) bool {
	if !c.whole {
		return steps.isNearlyAll(steps.usualRiseCount)
	}
	if steps.isNearlyAll(steps.rises) {
		return true
	}
	expectedToCount := inf.hasCounterHeading(c) || inf.isRowNames(c)
	return expectedToCount && steps.mayBeIteration()
}

// canOrderRows reports whether a counter can serve as the iteration, which must rise in each chain.
func (inf *inference) canOrderRows(c candidate, steps stepCounts) bool {
	switch {
	case inf.userSaysOneChain() && inf.phyloLog == nil:
		return steps.alwaysRises()
	case inf.isRowNames(c): // joining or filtering tables can leave any numbers on their rows
		return steps.risesOrRestarts()
	case inf.hasCounterHeading(c):
		return steps.mayBeIteration()
	default:
		return !steps.hasTies()
	}
}

// isShuffledCounter reports whether a column has a counter's values in another order. That happens
// when a table has been shuffled or sorted, or has several rows for each draw.
func (inf *inference) isShuffledCounter(c candidate) bool {
	const minDistinctValues = 10 * minPatternRows
	if !c.whole {
		return false
	}
	if hasCounterValues(c.values) {
		return true
	}
	if !inf.hasCounterHeading(c) && !inf.isRowNames(c) {
		return false
	}
	// A random sample of the rows leaves gaps in the counter, but never repeats a value.
	values := inf.chains.inFirstChain(c.values)
	return len(values) >= minDistinctValues && allDistinct(values)
}

// isRunningTotal reports whether a column is a clock, or adds up events such as acceptances. Only
// its heading can tell such a column from a variable that is still climbing, which must be kept.
func isRunningTotal(c candidate, steps stepCounts) bool {
	fallsOnlyToRestart := steps.falls == steps.restarts
	seldomFalls := steps.rises > minPatternRows*steps.falls
	if !fallsOnlyToRestart || !seldomFalls {
		return false
	}
	return isClockName(c.name) || (c.whole && isRunningTotalName(c.name))
}
