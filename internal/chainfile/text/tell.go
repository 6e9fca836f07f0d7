package text

import (
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
)

// teller works out a table's layout from the values in its rows.
type teller struct {
	*layout
	held     *held
	in       format.Input
	finished bool
	// suspects are the columns that could be chains or counters, with their values.
	suspects          []suspect
	iterationSuspects []suspect // those whose heading is an iteration's
	chains            partition
	// chainsKnown is set if the user, the writer or a heading has said what the chains are.
	chainsKnown bool
	// longFormPossible is set if the chains take turns under a counter, as the variables of a long table do.
	longFormPossible bool
	restarts         int // times that the iteration begins again within the rows of one label
}

type suspect struct {
	*column
	index  int
	values []float64
	whole  bool // they are whole numbers
}

// isLabels reports whether the values could name chains: they are words or whole numbers.
func (s suspect) isLabels() bool { return s.whole || s.labels != nil }

// tell fills in the roles that a dialect leaves open. Where two readings remain,
// its error names the flag that chooses between them.
func tell(dialect *layout, rows *held, in format.Input, finished bool) (*layout, error) {
	t := &teller{layout: dialect.clone(), held: rows, in: in, finished: finished, chains: oneChain}
	t.tentative = !finished && rows.rows < fewestRows
	for _, step := range []func() error{
		t.setAsideEmptyColumns,
		t.findStatistics,
		t.findDepthLimit,
		t.findSuspects,
		t.findChains,
		t.findCounters,
		t.findUnequalChains,
		t.findSideBySide,
		t.findWalkers,
		t.refuseTransposed,
		t.refuseLongForm,
		t.refuseWeights,
		t.refuseOrphans,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	t.applyLogger()
	return t.layout, nil
}

func (t *teller) values(column int) []float64 {
	return t.held.values(t.columns[column].slot, 0, t.held.rows)
}

// open returns the suspects that have no role yet but that of a variable, or of text.
func (t *teller) open() []suspect {
	return slices.DeleteFunc(slices.Clone(t.suspects), func(s suspect) bool {
		return s.role != asVariable && s.role != asText
	})
}

func (t *teller) setAsideEmptyColumns() error {
	for _, i := range t.having(asVariable) {
		c := &t.columns[i]
		if c.slot == none {
			continue
		}
		// R's posterior package writes NA for the chain and iteration of draws that have none.
		bookkeeping := !c.vouched && namesBookkeeping(c.name)
		isNumber := func(x float64) bool { return !math.IsNaN(x) }
		if c.blanks >= t.held.rows || bookkeeping && !slices.ContainsFunc(t.values(i), isNumber) {
			c.role = asEmpty
		}
	}
	return nil
}

// findSuspects rules out most columns of draws by their first few rows, which is quick.
func (t *teller) findSuspects() error {
	const glance = 32
	for _, i := range t.having(asVariable, asText, asChain) {
		c := &t.columns[i]
		if c.slot == none || c.vouched {
			continue
		}
		start := t.held.values(c.slot, 0, min(t.held.rows, glance))
		moves := stepsOf(start, oneChain)
		if c.role == asChain || allWhole(start) || moves.falls == 0 || tallies(start, glance/2) != nil {
			values := t.values(i)
			s := suspect{c, i, values, c.labels == nil && allWhole(values)}
			t.suspects = append(t.suspects, s)
			if s.whole && namesIteration(s.name) {
				t.iterationSuspects = append(t.iterationSuspects, s)
			}
		}
	}
	return nil
}
