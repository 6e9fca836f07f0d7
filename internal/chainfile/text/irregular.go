package text

import (
	"math"
	"slices"
)

// This file finds chains whose labels have neither a telling heading nor a regular pattern.

// maxIrregularLabels is the most chains that are recognised by how their labels are spread.
const maxIrregularLabels = 64

// findIrregularChains looks for labels in no fixed order. If the table has a counter that is out of
// order, labels are chains if they put it in order. Otherwise they are chains if they share out the
// rows more equally than chance would, or if they nearly cycle.
func (inf *inference) findIrregularChains() {
	candidates := inf.unassigned()
	counter := slices.IndexFunc(candidates, isCounterOutOfOrder)
	labelsChains := func(c candidate) bool {
		if counter >= 0 {
			return inf.ordersCounter(inf.chains.splitBy(c.values), candidates[counter])
		}
		return isTooEvenForChance(c.values, len(candidates)) || inf.nearlyCycles(c)
	}
	for _, c := range candidates {
		if c.isDiscrete() && labelsChains(c) {
			inf.takeAsChains(c)
			return
		}
	}
}

// isCounterOutOfOrder reports whether a column has a counter's values, but not in the order that
// one chain after another would give.
func isCounterOutOfOrder(c candidate) bool {
	if !c.whole || !hasCounterValues(c.values) {
		return false
	}
	return !countSteps(c.values, oneChain).risesOrRestarts()
}

// nearlyCycles reports whether labels take turns, except that a few rows are missing or a chain
// ends early. Each label is then nearly always followed by the one that followed it last time.
func (inf *inference) nearlyCycles(c candidate) bool {
	const (
		minRowsPerBreak   = 20
		minRowsPerRepeat  = 2
		minRoundsPerLabel = 4
	)
	rowCount := len(c.values)
	successor := map[float64]float64{}
	breaks := 0  // the times that a label had another successor than the time before
	repeats := 0 // the times that a label followed itself
	for row := 1; row < rowCount; row++ {
		previous, label := c.values[row-1], c.values[row]
		if expected, seen := successor[previous]; seen && expected != label {
			breaks++
		}
		if label == previous {
			repeats++
		}
		successor[previous] = label
		tooIrregular := minRowsPerBreak*breaks > rowCount || minRowsPerRepeat*repeats > rowCount
		if tooIrregular || len(successor) > maxIrregularLabels {
			return false
		}
	}
	if breaks == 0 { // an exact cycle is for findRegularChains to judge
		return false
	}
	labels := len(successor)
	// A sampler can flip a binary variable at nearly every draw.
	mayBeBinaryVariable := c.whole && labels < 3
	// A long cycle that comes round only a few times may be the iteration of a few short chains.
	minRounds := max(minRoundsPerLabel*labels, 2*minPatternRows)
	mayBeCounter := inf.hasCounterHeading(c) || rowCount < labels*minRounds
	return !mayBeBinaryVariable && !mayBeCounter && !inf.hasUnbrokenIteration
}

// isTooEvenForChance reports whether labels in no order have exactly as many rows each, and it is
// unlikely that any of so many discrete variables would do that by chance.
func isTooEvenForChance(values []float64, variables int) bool {
	const significance = 1e-3
	rowsEach := 0 // counted for the first label, which is quick
	for _, x := range values {
		if x == values[0] {
			rowsEach++
		}
	}
	if rowsEach < 2*minPatternRows || len(values)%rowsEach != 0 {
		return false
	}
	if singleBlockLengths(values) != nil || hasRegularPattern(values) {
		return false
	}
	counts := countByValue(values, maxIrregularLabels)
	if counts == nil || !allCountsEqual(counts) {
		return false
	}
	// The chance that k equally likely labels get n rows each is the peak of the multinomial
	// distribution. By Stirling's formula, it is about √k (2πn)^((1-k)/2).
	k, n := float64(len(counts)), float64(rowsEach)
	chance := math.Sqrt(k) * math.Pow(2*math.Pi*n, (1-k)/2)
	return chance*float64(variables) < significance
}

// findUnequalChains looks at labels that come in single blocks of different lengths. They are
// chains if the iteration starts again with each block. If it never starts again, long blocks may
// or may not be chains, so the table is refused.
func (inf *inference) findUnequalChains() error {
	if !inf.chainsUndecided() || inf.hasUnbrokenIteration {
		return nil
	}
	for _, c := range inf.unassigned() {
		lengths := singleBlockLengths(c.values)
		if len(lengths) < 2 || !c.isWordsOrSerialNumbers() {
			continue
		}
		if inf.iterationRestarts > 0 {
			if inf.iterationRestartsWithBlocks(c, len(lengths)) {
				inf.takeAsChains(c)
				return nil
			}
			continue
		}
		// A binary variable that mixes slowly often switches just once. It stays a variable.
		mayBeBinaryVariable := !c.holdsWords() && len(lengths) == 2
		if slices.Min(lengths) >= 2*minPatternRows && !mayBeBinaryVariable {
			return ambiguousChainsError(c, "divides the rows into blocks of unequal length")
		}
	}
	return nil
}

// iterationRestartsWithBlocks reports whether the iteration starts again between each two of a
// column's blocks, and nowhere else.
func (inf *inference) iterationRestartsWithBlocks(c candidate, blocks int) bool {
	withinBlocks := countSteps(inf.columnValues(inf.iteration), inf.chains.splitBy(c.values))
	return inf.iterationRestarts == blocks-1 && withinBlocks.restarts == 0
}

// isWordsOrSerialNumbers reports whether labels are words, or whole numbers that count up by 1 as
// they first appear. A discrete variable that is stuck in each chain seldom has such values.
func (c candidate) isWordsOrSerialNumbers() bool {
	if c.holdsWords() {
		return true
	}
	if !c.whole {
		return false
	}
	first := c.values[0]
	highest := first
	for _, x := range c.values {
		if x < first || x > highest+1 {
			return false
		}
		highest = max(highest, x)
	}
	return true
}
