package text

import (
	"math"
	"slices"

	"mixwell/internal/chainfile/format"
)

// inference works out the rest of a table's layout from the values in its rows.
// docs/files.md has the rules as the user sees them.
type inference struct {
	*layout  // filled in step by step
	buffer   *rowBuffer
	in       format.Input
	finished bool // the buffer has every row that the file will have

	candidates []candidate
	// hasUnbrokenIteration is set if a column that is called the iteration rises through the whole
	// table. That suggests one chain. A column called row or draw would not, since those are often
	// numbered straight through all the chains.
	hasUnbrokenIteration bool

	chains partition // the chain of each row, as far as is known
	// chainsKnown is set if the user, the writer or a heading has said what the chains are.
	chainsKnown bool
	// mayBeLongForm is set if the chains take turns within each value of a counter. The variables
	// of a table in long form do that too.
	mayBeLongForm bool
	// iterationRestarts is how often the iteration starts again within what is so far one chain.
	iterationRestarts int
}

// candidate is a column that may label the chains or be a counter, with all its values.
type candidate struct {
	*column
	index  int
	values []float64
	whole  bool // the values are all whole numbers, and not the codes of words
}

// isDiscrete reports whether the values are words or whole numbers, as the labels of chains are.
func (c candidate) isDiscrete() bool { return c.whole || c.holdsWords() }

// inferLayout fills in the roles that a dialect has left open, in a copy of its layout. If the
// table can be read in two ways, the error names the flag that chooses between them.
func inferLayout(l *layout, buffer *rowBuffer, in format.Input, finished bool) (*layout, error) {
	inf := &inference{
		layout:   l.clone(),
		buffer:   buffer,
		in:       in,
		finished: finished,
		chains:   oneChain,
	}
	inf.tentative = !finished && buffer.rowCount < minPatternRows
	if err := inf.findRoles(); err != nil {
		return nil, err
	}
	if err := inf.refuseByValues(); err != nil {
		return nil, err
	}
	inf.confirmPhyloLog()
	return inf.layout, nil
}

// findRoles runs the steps of the inference. Each depends on what the earlier ones have found.
func (inf *inference) findRoles() error {
	inf.findEmptyColumns()
	inf.findStatistics()
	inf.findMaxDepth()
	if inf.chainsFixed {
		return nil
	}
	inf.findCandidates()
	if err := inf.findChains(); err != nil {
		return err
	}
	if err := inf.findCounters(); err != nil {
		return err
	}
	if err := inf.findUnequalChains(); err != nil {
		return err
	}
	inf.findSideBySideChains()
	return inf.findUnlabelledWalkers()
}

// columnValues returns a column's value in every row. The column must be one that is read.
func (inf *inference) columnValues(index int) []float64 {
	return inf.buffer.slotValues(inf.columns[index].slot, 0, inf.buffer.rowCount)
}

// unassigned returns the candidates that still have the role they began with: variable or text.
func (inf *inference) unassigned() []candidate {
	var unassigned []candidate
	for _, c := range inf.candidates {
		if c.role == roleVariable || c.role == roleText {
			unassigned = append(unassigned, c)
		}
	}
	return unassigned
}

func (inf *inference) findEmptyColumns() {
	for _, i := range inf.withRole(roleVariable) {
		if inf.columns[i].isRead() && inf.isEmpty(i) {
			inf.columns[i].role = roleEmpty
		}
	}
}

func (inf *inference) isEmpty(index int) bool {
	c := &inf.columns[index]
	if c.blankCells >= inf.buffer.rowCount {
		return true
	}
	// R's posterior package writes NA for the chain and the iteration of draws that have none.
	if c.knownVariable || !isChainOrCounterName(c.name) {
		return false
	}
	isNumber := func(x float64) bool { return !math.IsNaN(x) }
	return !slices.ContainsFunc(inf.columnValues(index), isNumber)
}

// findCandidates collects the columns that may label the chains or be counters, and notes whether
// one of them is an unbroken iteration.
func (inf *inference) findCandidates() {
	for _, i := range inf.withRole(roleVariable, roleText, roleChain) {
		col := &inf.columns[i]
		if !col.isRead() || col.knownVariable {
			continue
		}
		if col.role != roleChain && inf.startsLikeContinuousDraws(col) {
			continue
		}
		values := inf.columnValues(i)
		c := candidate{
			column: col,
			index:  i,
			values: values,
			whole:  !col.holdsWords() && allWhole(values),
		}
		inf.candidates = append(inf.candidates, c)
		if c.whole && isIterationName(c.name) && strictlyRises(values) {
			inf.hasUnbrokenIteration = true
		}
	}
}

// startsLikeContinuousDraws reports whether a column's first few values include fractions,
// sometimes fall and seldom repeat. This quickly rules out most columns as candidates.
func (inf *inference) startsLikeContinuousDraws(c *column) bool {
	const rowsChecked = 32
	start := inf.buffer.slotValues(c.slot, 0, min(inf.buffer.rowCount, rowsChecked))
	return !allWhole(start) &&
		countSteps(start, oneChain).falls > 0 &&
		hasMoreDistinctThan(start, rowsChecked/2)
}
