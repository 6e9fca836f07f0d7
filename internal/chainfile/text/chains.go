package text

import (
	"fmt"
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// findChains finds the columns that deal the rows into chains, by the surest signs first.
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
	if t.chainsAreOpen() {
		if err := t.findRegularChains(); err != nil {
			return err
		}
	}
	if t.in.Walkers > 1 {
		t.takeWalkers(t.in.Walkers)
	}
	if t.chainsAreOpen() {
		t.findIrregularChains()
	}
	if t.chainsKnown || t.walkers > 0 {
		return nil
	}
	return t.findRecurringBlocks()
}

// chainsAreOpen reports whether nothing has yet said what the chains are.
func (t *teller) chainsAreOpen() bool { return !t.chainsKnown && t.chains.count == 1 }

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
	return fmt.Errorf("%s %s: if it names the chains, add --chain-column %s; "+
		"if the table is one chain, add --chain-column none", s.name, doubt, words.Quoted(s.name))
}

// findNamedChains takes the columns whose headings speak of chains or runs, if their values agree.
func (t *teller) findNamedChains() error {
	var irregular []suspect
	for _, s := range t.open() {
		if !s.isLabels() || !namesChain(s.name) && !namesRun(s.name) {
			continue
		}
		if _, regular := rhythmOf(s.values); regular || blocksOf(s.values) != nil {
			t.takeNamedChains(s)
		} else if tallies(s.values, format.MaxChains) != nil {
			irregular = append(irregular, s)
		}
	}
	// Chains that run in parallel write their rows in no fixed order. So does a discrete variable.
	for _, s := range irregular {
		split := t.chains.split(s.values)
		enoughRows := t.finished && t.held.rows >= 2*fewestRows
		switch {
		case split.count == t.chains.count || t.ordersACounter(split, t.open()):
		case !t.chainsAreOpen():
			continue
		case enoughRows && !equallyOften(tallies(s.values, format.MaxChains)):
			return twoReadings(s, "varies like a discrete variable")
		}
		t.takeNamedChains(s)
	}
	return nil
}

// takeNamedChains leaves the search open after a column of runs, each of which may have several chains.
func (t *teller) takeNamedChains(s suspect) {
	t.takeAsChains(s)
	t.chainsKnown = t.chainsKnown || namesChain(s.name)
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

// findIrregularChains looks for labels in no fixed order. They are chains if they put a
// jumbled counter in order, share out the rows more equally than chance would, or nearly cycle.
func (t *teller) findIrregularChains() {
	open := t.open()
	jumbled := slices.IndexFunc(open, func(s suspect) bool {
		if !s.whole || !isGrid(s.values) {
			return false
		}
		moves := stepsOf(s.values, oneChain)
		return moves.rises+moves.restarts < moves.count
	})
	for _, s := range open {
		if !s.isLabels() {
			continue
		}
		orders := jumbled >= 0 && t.ordersACounter(t.chains.split(s.values), open[jumbled:][:1])
		if orders || jumbled < 0 && (sharesOutEqually(s.values, len(open)) || t.nearlyCycles(s)) {
			t.takeAsChains(s)
			return
		}
	}
}

// nearlyCycles reports whether labels take turns, but for a few rows that are missing or a chain that
// ends early. Each label is then nearly always followed by the one that followed it last time.
func (t *teller) nearlyCycles(s suspect) bool {
	const mostLabels = 64
	rows := len(s.values)
	next, breaks, repeats := map[float64]float64{}, 0, 0
	for i := 1; i < rows; i++ {
		from, to := s.values[i-1], s.values[i]
		if expected, seen := next[from]; seen && expected != to {
			breaks++
		}
		if from == to {
			repeats++
		}
		next[from] = to
		if len(next) > mostLabels || 20*breaks > rows || 2*repeats > rows {
			return false
		}
	}
	labels := len(next)
	mayFlip := s.whole && labels < 3 // as a sampler can flip a binary variable at nearly every draw
	mayCount := t.namedAsCounter(s) || rows < labels*max(4*labels, 2*fewestRows)
	return breaks > 0 && !mayFlip && !mayCount && !t.hasUnbrokenIteration()
}

// sharesOutEqually reports whether labels in no order have exactly as many rows each,
// where not one of so many discrete variables would be expected to.
func sharesOutEqually(values []float64, variables int) bool {
	const mostLabels, unlikely = 64, 1e-3
	first := 0
	for _, x := range values {
		if x == values[0] {
			first++
		}
	}
	if first < 2*fewestRows || len(values)%first != 0 || blocksOf(values) != nil {
		return false
	}
	counts := tallies(values, mostLabels)
	if _, regular := rhythmOf(values); regular || counts == nil || !equallyOften(counts) {
		return false
	}
	// This is the peak of the multinomial distribution, by Stirling's formula.
	labels := float64(len(counts))
	chance := math.Sqrt(labels) * math.Pow(2*math.Pi*float64(first), (1-labels)/2)
	return chance*float64(variables) < unlikely
}

// findUnequalChains looks at columns that come in blocks of different lengths. They
// are chains if the iteration starts again with each, and may be if they are long.
func (t *teller) findUnequalChains() error {
	if !t.chainsAreOpen() || t.hasUnbrokenIteration() {
		return nil
	}
	for _, s := range t.open() {
		lengths := blocksOf(s.values)
		if len(lengths) < 2 || !s.isWordsOrSerial() {
			continue
		}
		if t.restarts > 0 {
			within := stepsOf(t.values(t.iteration), t.chains.split(s.values))
			if t.restarts == len(lengths)-1 && within.restarts == 0 {
				t.takeAsChains(s)
				return nil
			}
			continue
		}
		// A sticky variable of two values often switches just once, and stays a variable.
		if slices.Min(lengths) >= 2*fewestRows && (s.labels != nil || len(lengths) > 2) {
			return twoReadings(s, "divides the rows into blocks of unequal length")
		}
	}
	return nil
}

// isWordsOrSerial reports whether labels are words, or numbers that count up by 1 as they first
// appear. A discrete variable that is stuck in each chain is seldom stuck on such values.
func (s suspect) isWordsOrSerial() bool {
	if s.labels != nil || !s.whole {
		return s.labels != nil
	}
	highest := s.values[0]
	for _, x := range s.values {
		if x < s.values[0] || x > highest+1 {
			return false
		}
		highest = max(highest, x)
	}
	return true
}
