package text

import (
	"fmt"
	"math"
	"slices"

	"mixwell/internal/words"
)

// arrangement is one way to read a column that cycles, or comes in equal blocks.
type arrangement struct {
	interleaved bool // chains take turns; otherwise one follows another
	size        int  // the number of chains that take turns, or else the length of each
	column      suspect
	labelled    bool // the column names the chains; otherwise it counts their draws
}

func (a arrangement) length(rows int) int {
	if a.interleaved {
		return rows / a.size
	}
	return a.size
}

func (a arrangement) dealsLike(other arrangement) bool {
	return a.interleaved == other.interleaved && a.size == other.size
}

// findRegularChains reads the rhythm of the columns, whatever their headings.
func (t *teller) findRegularChains() error {
	var ways []arrangement
	for _, s := range t.open() {
		ways = append(ways, t.arrangements(s)...)
	}
	if len(ways) == 0 {
		return nil
	}
	best, err := t.likeliest(ways)
	if err != nil {
		return err
	}
	ways = slices.DeleteFunc(ways, func(way arrangement) bool { return !way.dealsLike(best) })
	counted := slices.ContainsFunc(ways, func(way arrangement) bool { return !way.labelled })
	if best.interleaved && t.isOneChain(best) {
		for _, way := range ways {
			way.column.role = asCounter
		}
		return nil
	}
	if err := t.takeLabels(ways, counted || t.held.joined()); err != nil {
		return err
	}
	// Chains that follow one another need no labels: they are split where their counter starts again.
	if t.chains.count == 1 && counted && best.interleaved && t.in.Walkers == 0 {
		t.takeWalkers(best.size)
	}
	return nil
}

// findRecurringBlocks looks for labels that come round again in equal blocks, as in 1 1 2 2 1 1 2 2.
// They are chains that write their rows in batches, or the chains within each of several runs.
func (t *teller) findRecurringBlocks() error {
	for _, s := range t.open() {
		r, regular := rhythmOf(s.values)
		if !regular || !r.recurs || r.run == 1 || !s.isLabels() || t.namedAsCounter(s) || namesClock(s.name) {
			continue
		}
		mayCount := s.whole && r.period >= fewestRows
		// If a counter rises through a whole round, the blocks are stages of one chain, such as its warm-up.
		marksStages := t.restartsAfter(r.run * r.period)
		// Where something else shows that each block is a chain, this may be a variable that is stuck in each.
		marked := t.held.joined() || r.run >= fewestRows && t.restartsAfter(r.run)
		mayBeStuck := marked && s.whole && (t.chains.count == 1 || !s.isWordsOrSerial())
		if mayCount || marksStages || mayBeStuck {
			continue
		}
		chains := t.chains.split(s.values).count
		if chains == t.chains.count || chains*fewestRows > t.held.rows {
			continue
		}
		if t.hasUnbrokenIteration() {
			return twoReadings(s, "comes round again in equal blocks")
		}
		t.takeAsChains(s)
	}
	return nil
}

// restartsAfter reports whether a counter rises through so many rows, and later starts again.
func (t *teller) restartsAfter(rows int) bool {
	return slices.ContainsFunc(t.open(), func(s suspect) bool {
		return s.whole && strictlyRises(s.values[:rows]) && !strictlyRises(s.values)
	})
}

// arrangements returns the ways to read a column. If it rises there are
// two: 1 2 3 1 2 3 may be three chains, or the iterations of two.
func (t *teller) arrangements(s suspect) []arrangement {
	const mostBlocks = 16
	r, regular := rhythmOf(s.values)
	if !regular || !r.isCycle() && !r.isBlocks() || namesClock(s.name) {
		return nil
	}
	unbroken := t.hasUnbrokenIteration()
	if unbroken && r.isBlocks() && r.period > mostBlocks { // it is a coarser clock for the one chain
		return nil
	}
	size := r.run
	if r.isCycle() {
		size = r.period
	}
	ways := []arrangement{{interleaved: r.isCycle(), size: size, column: s, labelled: true}}
	if s.labels == nil && !unbroken && slices.IsSorted(s.values[:min(r.run*r.period, len(s.values))]) {
		ways = append(ways, arrangement{interleaved: !r.isCycle(), size: size, column: s})
	}
	ways = slices.DeleteFunc(ways, func(a arrangement) bool {
		forbidden := a.interleaved && t.in.Walkers > 0 && t.in.Walkers != a.size
		return forbidden || a.length(t.held.rows) < fewestRows
	})
	if len(ways) == 2 && t.namedAsCounter(s) {
		return ways[1:]
	}
	return ways
}

// likeliest picks the arrangement that the user or a counter's heading vouches for. Failing that,
// it picks the one in which a draw is most like the next of its chain, or else one with far longer chains.
func (t *teller) likeliest(ways []arrangement) (arrangement, error) {
	const farLonger = 4
	vouched := slices.IndexFunc(ways, func(a arrangement) bool {
		return a.interleaved && a.size == t.in.Walkers || !a.labelled && t.namedAsCounter(a.column)
	})
	if vouched >= 0 {
		return ways[vouched], nil
	}
	rows := t.held.rows
	slices.SortStableFunc(ways, func(a, b arrangement) int { return b.length(rows) - a.length(rows) })
	best := ways[0]
	// The rival is the same rhythm read the other way, with chains and draws swapped.
	k := slices.IndexFunc(ways, func(a arrangement) bool { return a.size == best.size && !a.dealsLike(best) })
	if k < 0 {
		return best, nil
	}
	rival, sample := ways[k], t.rankedSample(mostCompared)
	switch {
	case isSmoother(sample, rival, best):
		return rival, nil
	case isSmoother(sample, best, rival) || best.length(rows) >= farLonger*rival.length(rows):
		return best, nil
	case !t.finished: // the longer side is the one that grows
		return best, nil
	}
	return best, fmt.Errorf("%s may name the chains or count their draws: if it names them, add --chain-column %s; "+
		"if %d chains take turns, add --walkers %d; if one follows another, add --walkers 1",
		best.column.name, words.Quoted(best.column.name), best.size, best.size)
}

// isOneChain reports whether the rows follow on from each other more closely than those of chains
// that take turns would. The cycle then labels something else, such as the block that was updated.
func (t *teller) isOneChain(turns arrangement) bool {
	return t.hasUnbrokenIteration() && isSmoother(t.rankedSample(mostCompared), arrangement{}, turns)
}

// takeLabels picks the column that names the chains, from some that deal the rows alike.
// If the chains are marked by other means, a column that may be a stuck variable stays a variable.
func (t *teller) takeLabels(ways []arrangement, marked bool) error {
	ways = slices.DeleteFunc(slices.Clone(ways), func(way arrangement) bool { return !way.labelled })
	first := func(holds func(suspect) bool) int {
		return slices.IndexFunc(ways, func(way arrangement) bool { return holds(way.column) })
	}
	k := first(suspect.isWordsOrSerial)
	if k < 0 && !marked {
		k = first(suspect.isLabels)
	}
	switch {
	case k < 0 && (marked || len(ways) == 0):
		return nil
	case k < 0:
		return twoReadings(ways[0].column, "deals the rows out like a chain's number, but may be a variable that is stuck")
	case ways[k].column.whole && 2*ways[k].size >= t.held.rows && t.hasUnbrokenIteration():
		if t.finished {
			return twoReadings(ways[k].column, "changes once, exactly halfway")
		}
		return nil
	}
	t.takeAsChains(ways[k].column)
	t.longFormPossible = ways[k].interleaved && marked
	return nil
}

// mostCompared is the rows in which arrangements are compared.
const mostCompared = 1 << 18

// isSmoother reports whether a draw is more like the next of its chain in one arrangement than in another.
func isSmoother(sample [][]float64, a, than arrangement) bool {
	if len(sample) == 0 {
		return false
	}
	margin := beyondChance / math.Sqrt(float64(len(sample[0])))
	return meanSquaredJump(sample, a) < meanSquaredJump(sample, than)*(1-margin)
}

func meanSquaredJump(sample [][]float64, a arrangement) float64 {
	lag := 1
	if a.interleaved {
		lag = a.size
	}
	sum, count := 0.0, 0.0
	for _, values := range sample {
		for i := lag; i < len(values); i++ {
			jump := values[i] - values[i-lag]
			sum, count = sum+jump*jump, count+1
		}
	}
	return sum / count
}
