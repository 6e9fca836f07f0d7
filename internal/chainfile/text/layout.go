package text

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// role is what a column is for.
type role int

const (
	roleVariable  role = iota
	roleChain          // says which chain a row is in
	roleCounter        // the iteration, a row number, a clock or a running total
	roleWeight         // the number of draws that a row stands for
	roleStatistic      // the sampler's own record of a draw, such as its tree depth
	roleText           // words that do not name chains
	roleSkipped        // numbers that are not draws from the posterior
	roleEmpty
)

const (
	noColumn = -1 // the index of a column that the table lacks
	noSlot   = -1 // the slot of a column whose cells are not read
)

// column is one column of a table.
type column struct {
	name           string
	role           role
	unnamed        bool    // it has no heading, so its name is made up
	fractional     bool    // its first rows have numbers that are not whole
	knownVariable  bool    // the writer says that it is a variable, so no other role is inferred
	wanted         bool    // the user wants it, if it turns out to be a variable or a statistic
	optional       bool    // it is read only as a statistic that the user may come to look at
	startsWithText bool    // its first rows have no numbers
	scale          float64 // multiplies a number in the file to give the variable's value
	// labels gives each word in a column of text a number. It is nil for a column of numbers.
	labels     *labelCodes
	slot       int // its index in a parsed row, or noSlot
	blankCells int // the number that have been read so far
}

func (c *column) isRead() bool { return c.slot != noSlot }

func (c *column) holdsWords() bool { return c.labels != nil }

// layout says what a table's columns mean, and which rows belong to which chain.
type layout struct {
	writer  string // the program that wrote the table, or unknownWriter
	columns []column
	burnin  format.Burnin // the default
	warmup  string        // says in words which rows the writer marks as warm-up
	origin  string        // as in format.Columns
	notes   []string      // for the user

	hasHeader             bool
	separatedByWhitespace bool
	rolesKnown            bool // the writer fixes every role, so nothing need be inferred
	tentative             bool // there are too few rows to be sure of the roles
	isEnsemble            bool // the writer says that the chains depend on one another
	// phyloLog is set if the header looks like a phylogenetics log. The values must confirm that.
	phyloLog *phyloLog

	walkers int // this many chains take turns, row by row; 0 if none do
	// chainsFixed is set if the chains are an axis of an array, so no column is a label or counter.
	chainsFixed bool
	// sideBySide is set if each chain has columns of its own. It holds column indices, first by
	// variable and then by chain.
	sideBySide    [][]int
	iteration     int     // the counter column that orders each chain's rows, or noColumn
	iterationStep float64 // the usual step of the iteration; 0 if it has none
	// mayResume is set if the writer can resume a run from a checkpoint. It then writes some
	// iterations again, and the later rows replace the earlier ones.
	mayResume bool
	// mayHavePadding is set if a row whose variables are all missing is padding, and not a draw.
	mayHavePadding bool
	statistics     statisticColumns

	// raggedFrom is set if rows may differ in length. It is the first column whose cell may be out
	// of place in such a row. It is 0 if all rows must be of one length.
	raggedFrom int
	// raggedIsOneVector is set if the columns from raggedFrom on are the elements of one vector.
	// Their cells are then in place, however long the row is.
	raggedIsOneVector bool
	// markerOf returns what a comment among the rows means. It may be nil.
	markerOf func(comment string) markerKind
}

// newLayout takes each column for a variable, unless it holds text or has a name ending in __.
func newLayout(writer string, table *rows.Reader, headings []string) *layout {
	l := &layout{
		writer:                writer,
		iteration:             noColumn,
		hasHeader:             table.Header != nil,
		separatedByWhitespace: table.SeparatedByWhitespace(),
	}
	// A column with this many fractions holds draws, and any words in it are bad cells.
	const enoughFractions = 3
	fractions := table.CountFractions(enoughFractions)
	for i, heading := range headings {
		holdsText, fractional := false, false
		if i < len(fractions) {
			holdsText = table.Filled[i] && !table.Numeric[i] && fractions[i] < enoughFractions
			fractional = !holdsText && fractions[i] > 0
		}
		c := newColumn(i, heading, holdsText)
		c.fractional = fractional
		l.columns = append(l.columns, c)
	}
	l.numberRepeatedNames()
	l.findStanStatistics()
	return l
}

func newColumn(index int, heading string, holdsText bool) column {
	c := column{name: words.Plain(heading), role: roleVariable, scale: 1, startsWithText: holdsText}
	if isPlaceholderHeading(heading) {
		c.unnamed = true
		c.name = fmt.Sprintf("V%d", index+1)
	}
	switch {
	case strings.EqualFold(heading, logDensityName):
		c.name = logDensityName
	case strings.HasSuffix(heading, "__") && !isChainOrCounterName(heading):
		c.role = roleStatistic
	case holdsText && !isDivergenceName(heading): // divergences may be written as yes and no
		c.role = roleText
		c.labels = newLabelCodes()
	}
	return c
}

// numberRepeatedNames makes the names unique: a second column called rate becomes rate#2.
func (l *layout) numberRepeatedNames() {
	// Names are compared in Unicode's normal form, since the two spellings of é look alike.
	taken := map[string]bool{}
	for _, c := range l.columns {
		taken[norm.NFC.String(c.name)] = true
	}
	uses := map[string]int{}
	var renamed []string
	for i, c := range l.columns {
		name := norm.NFC.String(c.name)
		uses[name]++
		if uses[name] == 1 {
			continue
		}
		for taken[fmt.Sprintf("%s#%d", name, uses[name])] {
			uses[name]++
		}
		l.columns[i].name = fmt.Sprintf("%s#%d", name, uses[name])
		renamed = append(renamed, l.columns[i].name)
	}
	if renamed != nil {
		l.addNote("A heading that comes again is numbered: " + words.List(renamed) + ".")
	}
}

func (l *layout) addNote(note string) { l.notes = append(l.notes, note) }

func (l *layout) clone() *layout {
	clone := *l
	clone.columns = slices.Clone(l.columns)
	clone.notes = slices.Clone(l.notes)
	return &clone
}

// isEquivalent reports whether another layout of the same table would give the same draws, and the
// same description of its columns.
func (l *layout) isEquivalent(other *layout) bool {
	sameRole := func(a, b column) bool { return a.role == b.role }
	return slices.EqualFunc(l.columns, other.columns, sameRole) &&
		l.writer == other.writer &&
		l.tentative == other.tentative &&
		l.walkers == other.walkers &&
		l.iteration == other.iteration &&
		l.statistics == other.statistics
}

// find tries the names in order, in any letter case, and returns the index of the first column
// that it finds, or noColumn.
func (l *layout) find(names ...string) int {
	for _, name := range names {
		hasName := func(c column) bool { return strings.EqualFold(c.name, name) }
		if i := slices.IndexFunc(l.columns, hasName); i >= 0 {
			return i
		}
	}
	return noColumn
}

// hasColumn reports whether a column has one of the names, in any letter case.
func (l *layout) hasColumn(names ...string) bool { return l.find(names...) != noColumn }

// withRole returns the indices of the columns that have one of the roles.
func (l *layout) withRole(roles ...role) []int {
	var indices []int
	for i, c := range l.columns {
		if slices.Contains(roles, c.role) {
			indices = append(indices, i)
		}
	}
	return indices
}

// columnsRead returns the index of the column in each slot of a row.
func (l *layout) columnsRead() []int {
	var indices []int
	for i := range l.columns {
		if l.columns[i].isRead() {
			indices = append(indices, i)
		}
	}
	return indices
}

func (l *layout) columnNames(indices []int) []string {
	return suggest.Names(indices, func(i int) string { return l.columns[i].name })
}

// hasNamedIteration reports whether there is an iteration column, and it has a heading.
func (l *layout) hasNamedIteration() bool {
	return l.iteration != noColumn && !l.columns[l.iteration].unnamed
}

// valueAt returns what a parsed row has in a column, or NaN if the column is absent or not read.
func (l *layout) valueAt(row []float64, column int) float64 {
	if column == noColumn || !l.columns[column].isRead() {
		return math.NaN()
	}
	return row[l.columns[column].slot]
}

// errorAt wraps an error with the line and column of a cell.
func (l *layout) errorAt(line, column int, err error) error {
	if l.columns[column].unnamed {
		return fmt.Errorf("line %d, column %d: %w", line, column+1, err)
	}
	return fmt.Errorf("line %d, column %d (%s): %w", line, column+1, l.columns[column].name, err)
}
