// Package numpy reads NumPy's .npy and .npz files.
//
// A version of a file is read in these steps:
//
//  1. The header of each array is read and checked (file.go, array.go).
//  2. The shapes show which arrays are the draws (group.go), and the values settle what the shapes
//     leave open (axes.go). The result is a run (run.go).
//  3. The arrays are read as rows of numbers, a block at a time (table.go).
//  4. Package text gives the columns their roles, as it does for any table.
//
// If the next version of the file continues the run, only its new draws are read.
package numpy

import (
	"errors"
	"io"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/text"
)

// Format implements format.Format.
type Format struct{}

// Recognises implements format.Format.
func (Format) Recognises(start []byte) bool { return isArray(start) || isZip(start) }

// NewReader implements format.Format.
func (Format) NewReader(in format.Input, out format.Output) format.Reader {
	return &reader{in: in, out: &steadyOutput{Output: out}}
}

// unfinishedError is a fault that a file may have only because it is still being written.
type unfinishedError struct{ error }

func (e unfinishedError) Unwrap() error { return e.error }

// reader implements format.Reader.
type reader struct {
	in      format.Input
	out     *steadyOutput
	numbers *text.NumberReader // nil until there are draws
	taken   takenDraws         // what numbers has been given
}

func (r *reader) ReadAll() error {
	var latestErr error
	for content, err := range r.in.Versions {
		if err != nil {
			return err
		}
		latestErr = r.readVersion(content)
		if latestErr == nil {
			continue
		}
		_, isUnfinished := errors.AsType[unfinishedError](latestErr)
		if !isUnfinished && !errors.Is(latestErr, format.ErrChanged) {
			return latestErr
		}
		r.out.ExplainWait(strings.TrimPrefix(latestErr.Error(), "it ")) // it follows the name
	}
	return latestErr // no later version has put it right
}

// Flush has nothing to do, since the draws of each version are passed on as it is read.
func (*reader) Flush(format.Backlog) error { return nil }

func (r *reader) readVersion(content *io.SectionReader) error {
	f, err := openFile(content)
	if err != nil {
		return err
	}
	defer f.close()
	run, err := findRun(f, r.in)
	if err != nil {
		return err
	}
	filled, err := run.countFilledDraws()
	if err != nil {
		return err
	}
	hasRoomLeft := filled < run.draws
	run.draws = filled
	if err := r.takeRun(run); err != nil {
		return err
	}

	if hasRoomLeft {
		r.out.Note("The draws at the end that are all 0 or NaN are left out, as not yet filled in.")
	}
	if !run.hasChainAxis() && len(run.arrays) > 1 && r.numbers.Chains() == 1 {
		r.out.Note("If several chains were joined, save each array as (chain, draw, ...), " +
			"so that R-hat can compare them.")
	}
	return nil
}

// takeRun passes on a run's new draws or, if it does not continue the last one, all of them.
func (r *reader) takeRun(run *run) error {
	continues, err := r.taken.areStartOf(run)
	if err != nil {
		return err
	}
	if !continues {
		if err := r.begin(run); err != nil {
			return err
		}
	}
	if err := r.takeNewDraws(run); err != nil {
		return err
	}
	if r.numbers.Chains() < r.out.chains {
		// The same columns now label fewer chains, and only a new declaration removes any.
		r.out.forgetColumns()
		r.taken = takenDraws{}
		return r.takeRun(run)
	}
	return nil
}

// begin prepares to take a run from its first draw.
func (r *reader) begin(run *run) error {
	firstRows, err := run.read(run.blockFrom(0))
	if err != nil {
		return err
	}
	r.numbers, err = text.NewNumberReader(r.in, r.out, run.meaning, firstRows)
	r.out.description = run.description
	r.taken = takenDraws{meaning: run.meaning, description: run.description}
	return err
}

func (r *reader) takeNewDraws(run *run) error {
	for r.taken.count() < run.draws {
		block := run.blockFrom(r.taken.count())
		rows, err := run.read(block)
		if err != nil {
			return err
		}
		if err := r.numbers.Add(rows); err != nil {
			return err
		}
		r.taken.add(block, rows)
	}
	if r.in.Growing && !r.in.IsStream {
		return r.numbers.Flush(format.BacklogEmpty)
	}
	return r.numbers.Finish()
}
