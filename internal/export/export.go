// Package export writes the draws of a run as CSV.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/run"
	"mixwell/sampler"
)

// summaryCapacity is as many draws as can be summarised in about a second.
var summaryCapacity = draws.Capacity{Values: 16 << 20, Draws: 1 << 20}

// capacityFor returns no limit for a run that fits, whose record then keeps no running summaries.
func capacityFor(plan *run.Plan) draws.Capacity {
	rows := float64(plan.Warmup+plan.Draws) * float64(len(plan.Starts))
	values := rows * float64(len(plan.Problem.Names)+1)
	if rows <= float64(summaryCapacity.Draws) && values <= float64(summaryCapacity.Values) {
		return draws.Capacity{}
	}
	return summaryCapacity
}

const bufferSize = 1 << 16

// batchTime is longer than a live run's, since only an interrupt waits for it.
const batchTime = 50 * time.Millisecond

// Write makes the run and writes its draws as CSV, with the chains' rows interleaved.
// After each batch it reports the share done. It returns a record of the draws, which after
// an error is nil or has those that were written.
func Write(
	ctx context.Context, w io.Writer, plan *run.Plan, progress func(done float64),
) (*draws.Record, error) {
	return WriteParts(ctx, Parts{Draws: w}, plan, progress)
}

// Parts says where each part of a run is written. A part with no writer is left out.
type Parts struct {
	Draws io.Writer
	// Warmup has the same columns as Draws, but its iterations count up to zero.
	Warmup io.Writer
	// Length ends the run early, after so many draws in each chain with warm-up included.
	// Zero is the plan's own length.
	Length int
}

// WriteParts is Write for any parts of a run.
func WriteParts(
	ctx context.Context, parts Parts, plan *run.Plan, progress func(done float64),
) (*draws.Record, error) {
	chains, err := run.NewChains(plan)
	if err != nil {
		return nil, err
	}
	e := &exporter{
		plan:   plan,
		chains: chains,
		end:    cmp.Or(parts.Length, plan.Warmup+plan.Draws),
		record: chains.NewRecord(capacityFor(plan), run.LogDensityName),
		warmup: newTable(parts.Warmup, plan),
		draws:  newTable(parts.Draws, plan),
	}
	if err := errors.Join(e.writeAll(ctx, progress), chains.Close()); err != nil {
		return e.record, err
	}
	for i := range plan.Starts {
		if math.IsInf(chains.Chain(i).LogDensity(), -1) {
			return nil, sampler.ErrZeroDensity
		}
	}
	return e.record, nil
}

// exporter makes each batch of draws while the one before is being written.
type exporter struct {
	plan   *run.Plan
	chains *run.Chains
	end    int // the length of each chain, warm-up included

	writing fault.Group

	// While a batch is being written, only that goroutine may use these.
	record        *draws.Record
	warmup, draws *table // nil if that part is left out
	writeErr      error
}

// table is one CSV that is being written.
type table struct {
	out    *bufio.Writer
	header []byte // nil once it has been written
}

func newTable(w io.Writer, plan *run.Plan) *table {
	if w == nil {
		return nil
	}
	return &table{out: bufio.NewWriterSize(w, bufferSize), header: header(plan)}
}

// nextTable returns the table that the next draws belong in, or nil.
func (e *exporter) nextTable() *table {
	if e.chains.Len() < e.plan.Warmup {
		return e.warmup
	}
	return e.draws
}

func (e *exporter) writeAll(ctx context.Context, progress func(done float64)) error {
	batch := make([]chainRows, len(e.plan.Starts))
	spare := make([]chainRows, len(e.plan.Starts))
	for e.chains.Len() < e.end {
		earlier := e.chains.Len()
		to := e.nextTable()
		drawErr := e.makeBatch(batch, to != nil)
		e.writing.Wait()
		if err := cmp.Or(drawErr, e.writeErr, ctx.Err()); err != nil {
			if e.plan.Program() != nil && e.chains.Len() > earlier { // these draws are sound
				e.writeBatch(batch, to)
			}
			return cmp.Or(e.writeErr, err)
		}
		made := batch
		e.writing.Go(func() { e.writeBatch(made, to) })
		batch, spare = spare, batch
		progress(float64(e.chains.Len()) / float64(e.end))
	}
	e.writing.Wait()
	return e.writeErr
}

// makeBatch makes the next draws and, if it is wanted, their text.
// No batch spans the end of warm-up.
func (e *exporter) makeBatch(batch []chainRows, withText bool) error {
	kept := e.chains.Len() - e.plan.Warmup // negative in warm-up
	wanted := e.end - e.chains.Len()
	if kept < 0 {
		wanted = min(wanted, -kept)
	}
	// In a short run, fresh memory for large batches would take longer than the draws.
	const fewestBatches, smallBatch = 8, 128
	wanted = min(wanted, max(e.plan.Draws/fewestBatches, smallBatch))
	size := e.chains.BatchSize(wanted, batchTime, e.plan.Changes)
	return e.chains.Advance(size, e.plan.Changes, func(chain int) {
		rows := &batch[chain]
		rows.block = e.chains.TakeBlock(chain, rows.block)
		rows.clearText()
		if withText {
			rows.format(chain+1, kept+1, e.plan.Algorithm)
		}
	})
}

func (e *exporter) writeBatch(batch []chainRows, to *table) {
	for chain := range batch {
		e.record.Add(chain, batch[chain].block)
	}
	if to == nil {
		return
	}
	// The writer keeps its first error, and Flush returns that.
	_, _ = to.out.Write(to.header)
	to.header = nil
	for i := range batch[0].lines() {
		for chain := range batch {
			_, _ = to.out.Write(batch[chain].line(i))
		}
	}
	e.writeErr = to.out.Flush()
}
