package text

import (
	"slices"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
)

// NumberTable describes a table that another format has already turned into numbers.
type NumberTable struct {
	Writer   string
	Headings []string // one for each column; empty for a column that has none
	// Chains is the number of chains, if the file's structure fixes it. Their rows then take turns.
	// If it is 0, the chains and counters are inferred from the values.
	Chains   int
	Ensemble bool // the chains are walkers, which depend on one another
}

// NumberReader gives the columns of a NumberTable their roles, and sends its rows to their chains,
// by the same rules as for a table in text.
type NumberReader struct {
	reader       reader
	columnOfSlot []int
	row          []float64 // the latest, with one slot for each column that is read
	rowCount     int
}

// NewNumberReader prepares for a table. It only looks at the first rows, which must still be added.
func NewNumberReader(
	in format.Input, out format.Output, table NumberTable, firstRows []float64,
) (*NumberReader, error) {
	l := numberLayout(table, firstRows)
	if err := l.refuseByHeader(); err != nil {
		return nil, err
	}
	r := &NumberReader{reader: reader{in: in, out: out}}
	if err := r.reader.adopt(l); err != nil {
		return nil, err
	}
	r.columnOfSlot = l.columnsRead()
	r.row = make([]float64, len(r.columnOfSlot))
	return r, nil
}

func numberLayout(table NumberTable, firstRows []float64) *layout {
	l := &layout{
		writer:      table.Writer,
		iteration:   noColumn,
		hasHeader:   table.Headings[0] != "",
		walkers:     table.Chains,
		chainsFixed: table.Chains > 0,
		isEnsemble:  table.Ensemble,
	}
	for i, heading := range table.Headings {
		c := newColumn(i, heading, false)
		// The elements of an array called chain are not chains that stand side by side.
		if _, isElement := varname.Vector(heading); isElement {
			_, chain := splitChainFromHeading(heading)
			c.knownVariable = chain != ""
		}
		for at := i; at < len(firstRows) && !c.fractional; at += len(table.Headings) {
			c.fractional = numeric.HasFraction(firstRows[at])
		}
		l.columns = append(l.columns, c)
	}
	l.numberRepeatedNames()
	l.findStanStatistics()
	return l
}

// Add takes the next rows. It keeps no reference to them.
func (r *NumberReader) Add(rows []float64) error {
	for values := range slices.Chunk(rows, len(r.reader.dialectLayout.columns)) {
		for slot, column := range r.columnOfSlot {
			r.row[slot] = values[column]
		}
		r.rowCount++
		if err := r.reader.takeRow(r.row, r.rowCount); err != nil {
			return err
		}
	}
	return nil
}

// Flush is as for a format.Reader.
func (r *NumberReader) Flush(backlog format.Backlog) error { return r.reader.Flush(backlog) }

// Finish says that there are no more rows, and gives the Output any draws that it has not had.
func (r *NumberReader) Finish() error { return r.reader.finish() }

// Chains returns the number of chains that have been given draws.
func (r *NumberReader) Chains() int {
	if r.reader.router == nil {
		return 0
	}
	return len(r.reader.router.chains)
}
