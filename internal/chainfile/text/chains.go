package text

import (
	"fmt"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// findChains finds the columns that label the chains. It tries the surest evidence first: the
// user's or the writer's word, then headings, then regular patterns, and then irregular ones.
func (inf *inference) findChains() error {
	inf.takeGivenChains()
	if !inf.chainsKnown {
		if err := inf.findChainsByHeading(); err != nil {
			return err
		}
	}
	if !inf.chainsKnown && inf.isLogOfOneRun() {
		inf.chainsKnown = true
	}
	if inf.chainsUndecided() {
		if err := inf.findRegularChains(); err != nil {
			return err
		}
	}
	if inf.in.Walkers > 1 {
		inf.takeWalkers(inf.in.Walkers)
	}
	if inf.chainsUndecided() {
		inf.findIrregularChains()
	}
	if inf.chainsKnown || inf.walkers > 0 {
		return nil
	}
	return inf.findChainsInRecurringBlocks()
}

// chainsUndecided reports whether nothing has yet divided the rows or said they are one chain.
func (inf *inference) chainsUndecided() bool { return !inf.chainsKnown && inf.chains.count == 1 }

// takeAsChains makes a column a label of the chains, and divides the rows by it.
func (inf *inference) takeAsChains(c candidate) {
	c.role = roleChain
	inf.chains = inf.chains.splitBy(c.values)
}

// takeWalkers divides the rows among so many chains, which take turns.
func (inf *inference) takeWalkers(count int) {
	walkerByRow := make([]float64, inf.buffer.rowCount)
	for row := range walkerByRow {
		walkerByRow[row] = float64(row % count)
	}
	inf.walkers = count
	inf.chains = inf.chains.splitBy(walkerByRow)
}

// ambiguousChainsError refuses a table in which a column may or may not label the chains.
func ambiguousChainsError(c candidate, observation string) error {
	return fmt.Errorf("%s %s: if it names the chains, add --chain-column %s; "+
		"if the table is one chain, add --chain-column none",
		c.name, observation, words.Quoted(c.name))
}

// takeGivenChains divides the rows by the columns that the dialect or the user has named.
func (inf *inference) takeGivenChains() {
	for _, c := range inf.candidates {
		if c.role == roleChain {
			inf.takeAsChains(c)
			inf.chainsKnown = true
		}
	}
	if inf.in.ChainColumn != "" {
		inf.chainsKnown = true
	}
}

// findChainsByHeading takes the columns with headings such as chain or run, if their values could
// be such labels.
func (inf *inference) findChainsByHeading() error {
	var unordered []candidate
	for _, c := range inf.unassigned() {
		hasHeading := isChainName(c.name) || isRunName(c.name)
		if !hasHeading || !c.isDiscrete() {
			continue
		}
		if hasRegularPattern(c.values) || singleBlockLengths(c.values) != nil {
			inf.takeChainsWithHeading(c)
		} else if !hasMoreDistinctThan(c.values, format.MaxChains) {
			unordered = append(unordered, c)
		}
	}
	for _, c := range unordered {
		if err := inf.considerUnorderedLabels(c); err != nil {
			return err
		}
	}
	return nil
}

// considerUnorderedLabels decides on a column with a chain's heading and values in no fixed order.
// Chains that run in parallel write their rows like that, but a discrete variable looks the same.
func (inf *inference) considerUnorderedLabels(c candidate) error {
	split := inf.chains.splitBy(c.values)
	changesNothing := split.count == inf.chains.count
	if changesNothing || inf.ordersAnyCounter(split) {
		inf.takeChainsWithHeading(c)
		return nil
	}
	if !inf.chainsUndecided() {
		return nil
	}
	// Chains that have finished are usually of one length.
	canJudge := inf.finished && inf.buffer.rowCount >= 2*minPatternRows
	if canJudge && !allCountsEqual(countByValue(c.values, format.MaxChains)) {
		return ambiguousChainsError(c, "varies like a discrete variable")
	}
	inf.takeChainsWithHeading(c)
	return nil
}

// takeChainsWithHeading is takeAsChains for a column with a chain's or a run's heading. After a
// run's heading the search goes on, since each run may have several chains.
func (inf *inference) takeChainsWithHeading(c candidate) {
	inf.takeAsChains(c)
	if isChainName(c.name) {
		inf.chainsKnown = true
	}
}

// ordersAnyCounter reports whether ordersCounter holds for any column that has no role yet.
func (inf *inference) ordersAnyCounter(split partition) bool {
	return slices.ContainsFunc(inf.unassigned(), func(c candidate) bool {
		return inf.ordersCounter(split, c)
	})
}

// ordersCounter reports whether a column of whole numbers always rises within each chain of a new
// partition, although it does not within the chains that are known so far.
func (inf *inference) ordersCounter(split partition, counter candidate) bool {
	if !counter.whole {
		return false
	}
	steps := countSteps(counter.values, split)
	if !steps.alwaysRises() || steps.total < minPatternRows {
		return false
	}
	return !countSteps(counter.values, inf.chains).alwaysRises()
}
