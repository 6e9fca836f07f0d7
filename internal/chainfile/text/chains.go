package text

import (
	"fmt"
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// findChains finds the columns that deal the rows into chains.
func (t *teller) findChains() error {
	for _, s := range t.suspects {
		if s.role == asChain { // by the writer's rule, or the user's
			t.takeAsChains(s)
			t.chainsKnown = true
		}
	}
	t.chainsKnown = t.chainsKnown || t.in.ChainColumn != ""
	if !t.chainsKnown {
		if err := t.findNamedChains(); err != nil {
			return err
		}
	}
	t.chainsKnown = t.chainsKnown || t.isOneLoggedRun()
	if !t.chainsKnown && t.chains.count == 1 {
		if err := t.findRegularChains(); err != nil {
			return err
		}
	}
	if t.in.Walkers > 1 {
		t.takeWalkers(t.in.Walkers)
	}
	if !t.chainsKnown && t.chains.count == 1 {
		t.findChainsByCounter()
	}
	return nil
}

func (t *teller) takeAsChains(s suspect) {
	s.role, t.chains = asChain, t.chains.split(s.values)
}

func (t *teller) takeWalkers(count int) {
	turns := make([]float64, t.held.rows)
	for i := range turns {
		turns[i] = float64(i % count)
	}
	t.walkers, t.chains = count, t.chains.split(turns)
}

// twoReadings is the refusal of a column that may or may not be the chains.
func twoReadings(s suspect, doubt string) error {
	return fmt.Errorf("%s %s: if it names the chains, add --chain-column %s; if the table is one chain, add --chain-column none",
		s.name, doubt, words.Quoted(s.name))
}

// findNamedChains takes the columns whose headings speak of chains or runs, if their values agree.
func (t *teller) findNamedChains() error {
	var irregular []suspect
	for _, s := range t.open() {
		if !s.isLabels() || !namesChain(s.name) && !namesRun(s.name) {
			continue
		}
		if _, regular := rhythmOf(s.values); regular || blocksOf(s.values) != nil {
			t.takeAsChains(s)
			t.chainsKnown = t.chainsKnown || namesChain(s.name)
		} else if tallies(s.values, format.MaxChains) != nil {
			irregular = append(irregular, s)
		}
	}
	// Chains that run in parallel write their rows in no fixed order. So does a discrete variable.
	for _, s := range irregular {
		split := t.chains.split(s.values)
		switch {
		case split.count == t.chains.count || t.ordersACounter(split, t.open()):
		case t.chainsKnown || !namesChain(s.name):
			continue
		case t.finished && t.held.rows >= 2*fewestRows && !equallyOften(tallies(s.values, math.MaxInt)):
			return twoReadings(s, "varies like a discrete variable")
		}
		t.takeAsChains(s)
		t.chainsKnown = t.chainsKnown || namesChain(s.name)
	}
	return nil
}

// ordersACounter reports whether one of the columns rises in each of some chains, but not without them.
func (t *teller) ordersACounter(chains partition, columns []suspect) bool {
	return slices.ContainsFunc(columns, func(s suspect) bool {
		if !s.whole {
			return false
		}
		with := stepsOf(s.values, chains)
		if with.rises < with.count || with.count < fewestRows {
			return false
		}
		without := stepsOf(s.values, t.chains)
		return without.rises < without.count
	})
}

// findChainsByCounter looks for the labels that put a jumbled counter in order.
func (t *teller) findChainsByCounter() {
	open := t.open()
	jumbled := slices.IndexFunc(open, func(s suspect) bool {
		if !s.whole || !isGrid(s.values) {
			return false
		}
		moves := stepsOf(s.values, oneChain)
		return moves.rises+moves.restarts < moves.count
	})
	if jumbled < 0 {
		return
	}
	for _, s := range open {
		if s.isLabels() && t.ordersACounter(t.chains.split(s.values), open[jumbled:][:1]) {
			t.takeAsChains(s)
			return
		}
	}
}

// arrangement is one way to read a column's rhythm.
type arrangement struct {
	interleaved bool     // chains take turns; otherwise one follows another
	size        int      // the number of chains that take turns, or else the length of each
	labels      *suspect // the column that names the chains; nil if the rhythm is a counter's
}

func (a arrangement) length(rows int) int {
	if a.interleaved {
		return rows / a.size
	}
	return a.size
}

// arrangements returns the ways to read a column that cycles, or comes in equal blocks.
// If it rises there are two: 1 2 3 1 2 3 may be three chains, or the iterations of two.
func (t *teller) arrangements(s suspect) []arrangement {
	r, regular := rhythmOf(s.values)
	if !regular || !r.isCycle() && !r.isBlocks() {
		return nil
	}
	size := r.run
	if r.isCycle() {
		size = r.period
	}
	ways := []arrangement{{interleaved: r.isCycle(), size: size, labels: &s}}
	if s.labels == nil && slices.IsSorted(s.values[:min(r.run*r.period, len(s.values))]) {
		ways = append(ways, arrangement{interleaved: !r.isCycle(), size: size})
	}
	ways = slices.DeleteFunc(ways, func(a arrangement) bool { return a.length(t.held.rows) < fewestRows })
	if len(ways) == 2 && t.namedAsCounter(s) {
		return ways[1:]
	}
	return ways
}

// findRegularChains reads the rhythm of the columns, whatever their headings.
func (t *teller) findRegularChains() error {
	var ways []arrangement
	for _, s := range t.open() {
		own := t.arrangements(s)
		if len(own) == 1 && own[0].labels == nil { // a counter has settled it
			ways = slices.Concat(own, t.labelled(own[0]))
			break
		}
		ways = append(ways, own...)
	}
	if len(ways) == 0 {
		return nil
	}
	best := t.likeliest(ways)
	if labelled := t.labelled(best); labelled != nil {
		s := *labelled[0].labels
		if !s.isLabels() {
			return twoReadings(s, "deals the rows out like a chain's number, but may be a variable that is stuck")
		}
		t.takeAsChains(s)
	} else if best.interleaved && t.in.Walkers == 0 {
		t.takeWalkers(best.size)
	}
	return nil // chains that follow one another are split where their counter starts again
}

// labelled returns the same arrangement, once for each column that could name its chains.
func (t *teller) labelled(a arrangement) (ways []arrangement) {
	for _, s := range t.open() {
		for _, way := range t.arrangements(s) {
			if way.labels != nil && way.interleaved == a.interleaved && way.size == a.size {
				ways = append(ways, way)
			}
		}
	}
	// Words and whole numbers come first.
	isFractional := func(way arrangement) bool { return !way.labels.isLabels() }
	if labels := slices.DeleteFunc(slices.Clone(ways), isFractional); len(labels) > 0 {
		return labels
	}
	return ways
}

// likeliest picks the arrangement in which a draw is most like the next of its chain.
// Where that is too close to call, chains are taken to be longer than they are many.
func (t *teller) likeliest(ways []arrangement) arrangement {
	slices.SortStableFunc(ways, func(a, b arrangement) int {
		return b.length(t.held.rows) - a.length(t.held.rows)
	})
	if len(ways) == 1 {
		return ways[0]
	}
	sample := t.rankedSample(1 << 18)
	best := ways[0]
	for _, way := range ways[1:] {
		if len(sample) > 0 && jump(sample, way) < jump(sample, best)*(1-beyondChance/math.Sqrt(float64(len(sample[0])))) {
			best = way
		}
	}
	return best
}

// jump returns the mean squared distance from a draw to the next of its chain.
func jump(sample [][]float64, a arrangement) float64 {
	lag := 1
	if a.interleaved {
		lag = a.size
	}
	sum, count := 0.0, 0.0
	for _, values := range sample {
		for i := lag; i < len(values); i++ {
			step := values[i] - values[i-lag]
			sum, count = sum+step*step, count+1
		}
	}
	return sum / count
}

// findUnequalChains looks at columns that come in blocks of different lengths. They
// are chains if the iteration starts again with each, and may be if they are long.
func (t *teller) findUnequalChains() error {
	if t.chainsKnown || t.chains.count > 1 {
		return nil
	}
	for _, s := range t.open() {
		lengths := blocksOf(s.values)
		if !s.isLabels() || len(lengths) < 2 {
			continue
		}
		if t.restarts > 0 {
			split := t.chains.split(s.values)
			if t.restarts == len(lengths)-1 && stepsOf(t.values(t.iteration), split).restarts == 0 {
				t.takeAsChains(s)
				return nil
			}
			continue
		}
		// A sticky variable of two values often switches just once, and stays a variable.
		countsUp := len(lengths) > 2 && stepsOf(s.values, oneChain).ones == len(lengths)-1
		if slices.Min(lengths) >= 2*fewestRows && (s.labels != nil || countsUp) {
			return twoReadings(s, "divides the rows into blocks of unequal length")
		}
	}
	return nil
}
