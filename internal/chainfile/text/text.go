// Package text reads every chain file that is a table in text.
//
// The layout of a table says what role each column has, such as variable, chain label or counter.
// A file is read in these steps:
//
//  1. A dialect recognises the program that wrote the file, and fills in as much of the layout as
//     that program fixes (dialect.go).
//  2. A parser turns each line into a row of numbers (parser.go).
//  3. If the dialect left roles open, the rows are buffered (buffer.go), and the rest of the layout
//     is inferred from their values (infer.go).
//  4. A router sends each row to its chain (router.go).
//
// CODA files are not one row for each draw, and have steps of their own (coda.go). Tables that
// other formats have turned into numbers begin at step 3 (numbers.go).
package text

import (
	"bytes"
	"errors"
	"io"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
)

// Format implements format.Format.
type Format struct{}

// Recognises is always true: anything that no other format claims is tried as text.
func (Format) Recognises([]byte) bool { return true }

// NewReader implements format.Format.
func (Format) NewReader(in format.Input, out format.Output) format.Reader {
	return &reader{in: in, out: out}
}

// maxBufferedValues caps the buffer if memory is limited. The layout is inferred for the last time
// when the buffer is full.
const maxBufferedValues = 4 << 20

// reader implements format.Reader.
type reader struct {
	in            format.Input
	out           format.Output
	table         *rows.Reader
	dialectLayout *layout // what is known before any values are looked at
	parser        *parser
	buffer        *rowBuffer // nil once the layout is final
	inferredFrom  int        // the number of rows from which the layout was last inferred
	router        *router    // nil until there is a layout to route by
}

func (r *reader) ReadAll() error {
	var onGrowingLine func([]byte)
	if r.in.Growing {
		onGrowingLine = r.explainStanWarmup
	}
	table, err := rows.NewReader(r.in, onGrowingLine)
	if err != nil {
		return err
	}
	r.table = table

	index, err := findCODAIndex(r.in.Path, table)
	if err != nil {
		return err
	}
	if index == nil {
		return r.readTable()
	}
	if err := r.in.RefuseNames(); err != nil {
		return err
	}
	return r.readCODA(index)
}

// explainStanWarmup is given each line up to the first row. If a line shows that the file is
// Stan's, the wait is because Stan writes no rows during warm-up.
func (r *reader) explainStanWarmup(line []byte) {
	isHeader := bytes.HasPrefix(line, []byte(logDensityName))
	if isHeader || bytes.Contains(line, []byte("stan_version")) {
		r.out.ExplainWait("still in warm-up")
	}
}

// readTable reads a table that has one row for each draw.
func (r *reader) readTable() error {
	if err := r.prepare(); err != nil {
		return err
	}
	if err := r.readRows(); err != nil {
		return err
	}
	if r.parser.rowCount == 0 {
		return errors.New("it has a header but no draws")
	}
	return r.finish()
}

// finish routes any rows that are still in the buffer, at the end of the file.
func (r *reader) finish() error {
	if r.buffer != nil {
		if err := r.inferAndRoute(inputFinished); err != nil {
			return err
		}
	}
	return r.router.finish()
}

// prepare recognises the dialect and makes the parser.
func (r *reader) prepare() error {
	l, err := recogniseDialect(r.in, r.table)
	if err != nil {
		return err
	}
	if err := r.adopt(l); err != nil {
		return err
	}
	r.parser = newParser(l, r.table, r.out)
	return nil
}

// adopt applies the user's options to a dialect's layout. If that fixes every role, rows will go
// straight to a router. Otherwise they will go to a buffer.
func (r *reader) adopt(l *layout) error {
	if err := l.applyChainOptions(r.in.ChainOptions); err != nil {
		return err
	}
	l.markWanted(r.in)
	l.assignSlots(r.in.AllStatistics)
	r.dialectLayout = l
	if l.rolesKnown {
		return r.startRouting(l)
	}
	r.buffer = newRowBuffer(len(l.columnsRead()))
	return nil
}

func (r *reader) readRows() error {
	for {
		row, markers, parseErr := r.parser.next()
		// Markers may follow the last row, so they are taken even at the end of the file.
		if err := r.takeMarkers(markers); err != nil {
			return err
		}
		if errors.Is(parseErr, io.EOF) {
			return nil
		}
		if parseErr != nil {
			return parseErr
		}
		if err := r.takeRow(row, r.table.Line); err != nil {
			return err
		}
	}
}

func (r *reader) takeMarkers(markers []marker) error {
	if r.buffer == nil {
		return r.router.applyMarkers(markers)
	}
	for _, m := range markers {
		r.buffer.addMarker(m)
	}
	return nil
}

func (r *reader) takeRow(row []float64, line int) error {
	if r.buffer == nil {
		return r.router.route(row, line)
	}
	r.buffer.add(row, line)
	overLimit := r.in.LimitMemory && r.buffer.size() > maxBufferedValues
	// Even a very wide table needs some rows before its patterns show.
	if overLimit && r.buffer.rowCount >= 2*minPatternRows {
		return r.inferAndRoute(bufferFull)
	}
	return nil
}

func (r *reader) Flush(backlog format.Backlog) error {
	hasNewRows := r.buffer != nil && r.buffer.rowCount > r.inferredFrom
	if r.in.Growing && hasNewRows {
		if err := r.routeNewRows(backlog); err != nil {
			return err
		}
	}
	if r.router != nil {
		r.router.flush()
	}
	return nil
}

// routeNewRows passes on the buffered rows of a growing file. It infers the layout again first if
// all of the file has been read. A pipe arrives in small pieces, and inferring after each would
// take quadratic time, so there it waits until the buffer has grown by a quarter.
func (r *reader) routeNewRows(backlog format.Backlog) error {
	grownByAQuarter := 4*r.buffer.rowCount >= 5*r.inferredFrom
	if backlog == format.BacklogEmpty || (backlog == format.BacklogUnknown && grownByAQuarter) {
		return r.inferAndRoute(inputGrowing)
	}
	if r.router == nil {
		return nil
	}
	return r.buffer.routeAndKeep(r.router)
}

// inferenceStage says why the layout is being inferred.
type inferenceStage int

const (
	inputGrowing  inferenceStage = iota // more rows may come, and the layout may change with them
	bufferFull                          // more rows may come, but the layout is now final
	inputFinished                       // every row is in the buffer
)

// inferAndRoute infers the layout from the buffered rows, and routes those that have not been
// routed. If the layout has changed, it starts again and routes them all.
func (r *reader) inferAndRoute(stage inferenceStage) error {
	l, err := inferLayout(r.dialectLayout, r.buffer, r.in, stage == inputFinished)
	if err != nil {
		return err
	}
	r.inferredFrom = r.buffer.rowCount
	if r.router != nil && r.router.isEquivalent(l) {
		r.router.iterationStep = l.iterationStep
	} else if err := r.startRouting(l); err != nil {
		return err
	}
	if stage == inputGrowing {
		return r.buffer.routeAndKeep(r.router)
	}
	err = r.buffer.routeAndFree(r.router)
	r.buffer = nil
	return err
}

// startRouting declares the columns of a layout, and makes a new router for it.
func (r *reader) startRouting(l *layout) error {
	chosen, err := l.chooseColumns(r.in)
	if err != nil {
		return err
	}
	r.declare(l, chosen)
	r.router = newRouter(l, chosen, r.in.Name, r.out)
	return nil
}

func (r *reader) declare(l *layout, chosen chosenColumns) {
	r.out.Declare(l.describe(chosen))
	for _, note := range l.notes {
		r.out.Note(note)
	}
}
