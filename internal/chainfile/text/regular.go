package text

import (
	"fmt"
	"slices"

	"mixwell/internal/words"
)

// This file finds chains from columns that have a regular pattern, whatever their headings.

// arrangement is one way in which the chains may lie in a table, as suggested by one column. The
// column 1 2 3 1 2 3 suggests two of them. It may label three chains that take turns, or count the
// draws of two chains of length three that come one after the other.
type arrangement struct {
	interleaved bool // the chains take turns; otherwise one follows another
	size        int  // if interleaved, the number of chains; otherwise the length of each
	column      candidate
	isLabel     bool // the column labels the chains; otherwise it counts their draws
}

func (a arrangement) chainLength(rowCount int) int {
	if a.interleaved {
		return rowCount / a.size
	}
	return a.size
}

// lag is the number of rows from one draw to the next draw of the same chain.
func (a arrangement) lag() int {
	if a.interleaved {
		return a.size
	}
	return 1
}

// hasSameChains reports whether two arrangements put every row in the same chain.
func (a arrangement) hasSameChains(other arrangement) bool {
	return a.interleaved == other.interleaved && a.size == other.size
}

// findRegularChains finds the chains from the columns that cycle or come in equal single blocks.
func (inf *inference) findRegularChains() error {
	var possible []arrangement
	for _, c := range inf.unassigned() {
		possible = append(possible, inf.arrangementsOf(c)...)
	}
	if len(possible) == 0 {
		return nil
	}
	best, isConfirmed := inf.confirmedArrangement(possible)
	if !isConfirmed {
		inf.sortLongestChainsFirst(possible)
		var err error
		best, err = inf.likeliestArrangement(possible)
		if err != nil {
			return err
		}
	}
	agreeing := slices.DeleteFunc(possible, func(a arrangement) bool {
		return !a.hasSameChains(best)
	})
	return inf.takeArrangement(best, agreeing)
}

// takeArrangement divides the rows as best does. The agreeing arrangements are those of every
// column that gives the same chains, including best's own.
func (inf *inference) takeArrangement(best arrangement, agreeing []arrangement) error {
	if best.interleaved && inf.isOneChainDespiteCycle(best) {
		for _, a := range agreeing {
			a.column.role = roleCounter
		}
		return nil
	}
	var labelled []arrangement
	hasCounter := false
	for _, a := range agreeing {
		if a.isLabel {
			labelled = append(labelled, a)
		} else {
			hasCounter = true
		}
	}
	shownOtherwise := hasCounter || inf.buffer.hasRepeatedHeader()
	if err := inf.takeLabelColumn(labelled, shownOtherwise); err != nil {
		return err
	}
	// If there are no labels, chains that take turns are walkers. Chains that follow one another
	// need nothing more, since the router starts a new one wherever the counter starts again.
	hasNoLabels := inf.chains.count == 1
	if hasNoLabels && hasCounter && best.interleaved && inf.in.Walkers == 0 {
		inf.takeWalkers(best.size)
	}
	return nil
}

// arrangementsOf returns the arrangements that a column suggests. The one in which the column is
// the label comes first. If its values rise, there is another in which it is the counter.
func (inf *inference) arrangementsOf(c candidate) []arrangement {
	const maxBlocksUnderOneIteration = 16
	pattern, found := findRegularPattern(c.values)
	if !found || pattern.isRecurringBlocks() || isClockName(c.name) {
		return nil
	}
	hasManyBlocks := pattern.isSingleBlocks() && pattern.labels > maxBlocksUnderOneIteration
	if inf.hasUnbrokenIteration && hasManyBlocks {
		return nil // it counts the stages of one chain, such as epochs
	}

	size := pattern.blockLength
	if pattern.isCycle() {
		size = pattern.labels
	}
	asLabel := arrangement{interleaved: pattern.isCycle(), size: size, column: c, isLabel: true}
	asCounter := arrangement{interleaved: !pattern.isCycle(), size: size, column: c}

	firstRound := c.values[:min(pattern.roundLength(), len(c.values))]
	rises := !c.holdsWords() && slices.IsSorted(firstRound)
	mayCount := rises && !inf.hasUnbrokenIteration && inf.isPlausible(asCounter)
	if mayCount && inf.hasCounterHeading(c) {
		return []arrangement{asCounter}
	}
	var arrangements []arrangement
	if inf.isPlausible(asLabel) {
		arrangements = append(arrangements, asLabel)
	}
	if mayCount {
		arrangements = append(arrangements, asCounter)
	}
	return arrangements
}

// isPlausible reports whether an arrangement has long enough chains, and agrees with --walkers.
func (inf *inference) isPlausible(a arrangement) bool {
	contradictsUser := a.interleaved && inf.in.Walkers > 0 && inf.in.Walkers != a.size
	return !contradictsUser && a.chainLength(inf.buffer.rowCount) >= minPatternRows
}

// confirmedArrangement returns the first one that --walkers or a counter's heading confirms.
func (inf *inference) confirmedArrangement(possible []arrangement) (arrangement, bool) {
	for _, a := range possible {
		byUser := a.interleaved && a.size == inf.in.Walkers
		byHeading := !a.isLabel && inf.hasCounterHeading(a.column)
		if byUser || byHeading {
			return a, true
		}
	}
	return arrangement{}, false
}

func (inf *inference) sortLongestChainsFirst(arrangements []arrangement) {
	rowCount := inf.buffer.rowCount
	slices.SortStableFunc(arrangements, func(a, b arrangement) int {
		return b.chainLength(rowCount) - a.chainLength(rowCount)
	})
}

// likeliestArrangement chooses between the first arrangement, which has the longest chains, and
// its transpose, in which the chains and the draws change places. It prefers the one in which each
// draw is more like the next. If that does not decide, the first must have far longer chains.
func (inf *inference) likeliestArrangement(sorted []arrangement) (arrangement, error) {
	const farLongerFactor = 4
	longest := sorted[0]
	k := slices.IndexFunc(sorted, func(a arrangement) bool {
		return a.size == longest.size && a.interleaved != longest.interleaved
	})
	if k < 0 {
		return longest, nil
	}
	transpose := sorted[k]

	sample := inf.rankedSample(maxComparedRows)
	rowCount := inf.buffer.rowCount
	isFarLonger := longest.chainLength(rowCount) >= farLongerFactor*transpose.chainLength(rowCount)
	switch {
	case isSmootherAtLag(sample, transpose.lag(), longest.lag()):
		return transpose, nil
	case isFarLonger || isSmootherAtLag(sample, longest.lag(), transpose.lag()):
		return longest, nil
	case !inf.finished: // in a growing file, the longer dimension is taken to be the growing one
		return longest, nil
	}
	name := longest.column.name
	return arrangement{}, fmt.Errorf("%s may name the chains or count their draws: "+
		"if it names them, add --chain-column %s; "+
		"if %d chains take turns, add --walkers %d; "+
		"if one follows another, add --walkers 1",
		name, words.Quoted(name), longest.size, longest.size)
}

// isOneChainDespiteCycle reports whether each row is more like the very next row than like the next
// of its supposed chain. The cycle then labels something else, such as which block of variables
// was updated.
func (inf *inference) isOneChainDespiteCycle(interleaved arrangement) bool {
	if !inf.hasUnbrokenIteration {
		return false
	}
	return isSmootherAtLag(inf.rankedSample(maxComparedRows), 1, interleaved.lag())
}

// takeLabelColumn picks the column that labels the chains, from arrangements that all give the same
// chains. Any of the columns could instead be a variable that is stuck in each chain. So if a
// counter or a repeated header shows the chains anyway, only an unmistakable label is taken.
func (inf *inference) takeLabelColumn(labelled []arrangement, shownOtherwise bool) error {
	if len(labelled) == 0 {
		return nil
	}
	k := slices.IndexFunc(labelled, func(a arrangement) bool {
		return a.column.isWordsOrSerialNumbers()
	})
	if k < 0 && shownOtherwise {
		return nil
	}
	if k < 0 {
		k = slices.IndexFunc(labelled, func(a arrangement) bool { return a.column.isDiscrete() })
	}
	if k < 0 {
		return ambiguousChainsError(labelled[0].column,
			"deals the rows out like a chain's number, but may be a variable that is stuck")
	}

	chosen := labelled[k]
	changesHalfway := chosen.column.whole && 2*chosen.size >= inf.buffer.rowCount
	if changesHalfway && inf.hasUnbrokenIteration {
		if inf.finished {
			return ambiguousChainsError(chosen.column, "changes once, exactly halfway")
		}
		return nil
	}
	inf.takeAsChains(chosen.column)
	inf.mayBeLongForm = chosen.interleaved && shownOtherwise
	return nil
}

// findChainsInRecurringBlocks looks for labels such as 1 1 2 2 1 1 2 2. They are chains that write
// their rows in batches, or else the chains within each of several runs.
func (inf *inference) findChainsInRecurringBlocks() error {
	for _, c := range inf.unassigned() {
		pattern, found := findRegularPattern(c.values)
		if !found || !pattern.isRecurringBlocks() || !inf.recurringBlocksMayBeChains(c, pattern) {
			continue
		}
		chains := inf.chains.splitBy(c.values).count
		changesNothing := chains == inf.chains.count
		tooShort := chains*minPatternRows > inf.buffer.rowCount
		if changesNothing || tooShort {
			continue
		}
		if inf.hasUnbrokenIteration {
			return ambiguousChainsError(c, "comes round again in equal blocks")
		}
		inf.takeAsChains(c)
	}
	return nil
}

// recurringBlocksMayBeChains rules out the other things that come in recurring blocks.
func (inf *inference) recurringBlocksMayBeChains(c candidate, pattern regularPattern) bool {
	if !c.isDiscrete() || inf.hasCounterHeading(c) || isClockName(c.name) {
		return false
	}
	mayBeCounter := c.whole && pattern.labels >= minPatternRows
	if mayBeCounter {
		return false
	}
	// If a counter rises through a whole round, the blocks are the stages of one chain, such as
	// its warm-up and its sampling.
	if inf.counterRisesThrough(pattern.roundLength()) {
		return false
	}
	// If something else shows that each block is a chain, this may be a variable that is stuck in
	// each of them.
	shownOtherwise := inf.buffer.hasRepeatedHeader() ||
		(pattern.blockLength >= minPatternRows && inf.counterRisesThrough(pattern.blockLength))
	if !shownOtherwise || !c.whole {
		return true
	}
	// Serial numbers within runs that are already known are still labels.
	return inf.chains.count != 1 && c.isWordsOrSerialNumbers()
}

// counterRisesThrough reports whether some column of whole numbers rises through the first so many
// rows, and stops rising later on.
func (inf *inference) counterRisesThrough(rowCount int) bool {
	return slices.ContainsFunc(inf.unassigned(), func(c candidate) bool {
		return c.whole && strictlyRises(c.values[:rowCount]) && !strictlyRises(c.values)
	})
}

// maxComparedRows limits the rows in which two arrangements are compared.
const maxComparedRows = 1 << 18

// isSmootherAtLag reports whether rows that are lag apart are more alike than rows that are
// otherLag apart, by more than chance would explain. The sample has the values of some variables.
func isSmootherAtLag(sample [][]float64, lag, otherLag int) bool {
	if len(sample) == 0 {
		return false
	}
	margin := chanceThreshold(len(sample[0]))
	return meanSquaredJump(sample, lag) < meanSquaredJump(sample, otherLag)*(1-margin)
}

// meanSquaredJump returns the mean squared difference between values that are lag rows apart.
func meanSquaredJump(sample [][]float64, lag int) float64 {
	var sum, count float64
	for _, values := range sample {
		for i := lag; i < len(values); i++ {
			jump := values[i] - values[i-lag]
			sum += jump * jump
			count++
		}
	}
	return sum / count
}
