// Package text is the format of every chain file that is a table in text.
//
// A file passes through three steps:
//
//  1. A dialect says what the writer is known to mean by its columns (dialect.go).
//  2. Where that leaves roles open, the rows are held, and their values tell
//     which columns are chains and counters (tell.go).
//  3. A dealer puts each row in its chain (deal.go).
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

// mostHeld is how many values are held where memory is bounded. Their reading then stands.
const mostHeld = 4 << 20

type reader struct {
	in      format.Input
	out     format.Output
	table   *rows.Reader
	dialect *layout // what the writer is known to mean
	parser  *parser
	held    *held   // nil once the reading is final
	told    int     // the rows that were held at the latest reading
	dealer  *dealer // nil before there is a reading
}

func (r *reader) ReadAll() (err error) {
	var onLine func([]byte)
	if r.in.Growing {
		onLine = r.explainWait
	}
	if r.table, err = rows.NewReader(r.in, onLine); err != nil {
		return err
	}
	index, err := findCODAIndex(r.in.Path, r.table)
	if err != nil {
		return err
	}
	if index != nil {
		return r.readCODA(index)
	}
	if r.dialect, err = recognise(r.in.Path, r.table); err != nil {
		return err
	}
	if err := r.begin(); err != nil {
		return err
	}
	if err := r.readRows(); err != nil {
		return err
	}
	if r.parser.rows == 0 {
		return errors.New("it has a header but no draws")
	}
	if r.held != nil {
		if err := r.review(finished); err != nil {
			return err
		}
	}
	return r.dealer.finish()
}

// explainWait is shown each line before the first row. Stan writes none during warm-up.
func (r *reader) explainWait(line []byte) {
	if bytes.HasPrefix(line, []byte("lp__")) || bytes.Contains(line, []byte("stan_version")) {
		r.out.Wait("still in warm-up")
	}
}

// begin starts dealing if the dialect settles every role, and otherwise starts holding rows.
func (r *reader) begin() error {
	if err := r.dialect.obey(r.in.Layout); err != nil {
		return err
	}
	r.dialect.markWanted(r.in)
	r.parser = newParser(r.dialect, r.table, r.out)
	if !r.dialect.settled {
		r.held = newHeld(len(r.parser.row))
		return nil
	}
	return r.declare(r.dialect)
}

func (r *reader) readRows() error {
	for {
		row, marks, err := r.parser.next()
		if err := r.takeMarks(marks); err != nil {
			return err
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.takeRow(row); err != nil {
			return err
		}
	}
}

func (r *reader) takeMarks(marks []mark) error {
	if r.held == nil {
		return r.dealer.mark(marks...)
	}
	for _, m := range marks {
		r.held.addMark(m)
	}
	return nil
}

func (r *reader) takeRow(row []float64) error {
	if r.held == nil {
		return r.dealer.deal(row, r.table.Line)
	}
	r.held.add(row, r.table.Line)
	if r.in.Bounded && r.held.size() > mostHeld && r.held.rows >= 2*fewestRows {
		return r.review(overflowing)
	}
	return nil
}

func (r *reader) Flush(backlog format.Backlog) error {
	if r.held != nil && r.in.Growing && r.held.rows > r.told {
		// A pipe is read in small pieces, so a reading for each would take quadratic time.
		grown := 4*r.held.rows >= 5*r.told
		var err error
		switch {
		case backlog == format.CaughtUp || backlog == format.Unknown && grown:
			err = r.review(growing)
		case r.dealer != nil:
			err = r.held.dealTo(r.dealer, false)
		}
		if err != nil {
			return err
		}
	}
	if r.dealer != nil {
		r.dealer.flush()
	}
	return nil
}

// stage is how complete the held rows are.
type stage int

const (
	growing     stage = iota // more may come, and will be held
	overflowing              // more may come, but no more can be held
	finished
)

// review tells the layout from the rows held. If that has changed, it deals them all afresh.
func (r *reader) review(now stage) error {
	l, err := tell(r.dialect, r.held, r.in, now == finished)
	if err != nil {
		return err
	}
	r.told = r.held.rows
	if r.dealer != nil && r.dealer.dealsLike(l) {
		r.dealer.step = l.step
	} else if err := r.declare(l); err != nil {
		return err
	}
	err = r.held.dealTo(r.dealer, now != growing)
	if now != growing {
		r.held = nil
	}
	return err
}

func (r *reader) declare(l *layout) error {
	variables, err := l.chooseVariables(r.in)
	if err != nil {
		return err
	}
	r.announce(l, variables)
	r.dealer = newDealer(l, variables, r.in.Name, r.out)
	return nil
}

func (r *reader) announce(l *layout, variables []variable) {
	r.out.Declare(l.describe(variables))
	for _, note := range l.notes {
		r.out.Note(note)
	}
}
