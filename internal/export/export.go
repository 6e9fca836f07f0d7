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
	chains, err := run.NewChains(plan)
	if err != nil {
		return nil, err
	}
	e := &exporter{
		plan:   plan,
		chains: chains,
		record: chains.NewRecord(capacityFor(plan), "lp__"),
		out:    bufio.NewWriterSize(w, bufferSize),
		header: header(plan),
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

	writing fault.Group

	// While a batch is being written, only that goroutine may use these.
	record   *draws.Record
	out      *bufio.Writer
	header   []byte // nil once it has been written
	writeErr error
}

func (e *exporter) writeAll(ctx context.Context, progress func(done float64)) error {
	end := e.plan.Warmup + e.plan.Draws
	batch := make([]chainRows, len(e.plan.Starts))
	spare := make([]chainRows, len(e.plan.Starts))
	for e.chains.Len() < end {
		earlier := e.chains.Len()
		drawErr := e.makeBatch(batch)
		e.writing.Wait()
		if err := cmp.Or(drawErr, e.writeErr, ctx.Err()); err != nil {
			if e.plan.Program() != nil && e.chains.Len() > earlier { // these draws are sound
				e.writeBatch(batch)
			}
			return cmp.Or(e.writeErr, err)
		}
		made := batch
		e.writing.Go(func() { e.writeBatch(made) })
		batch, spare = spare, batch
		progress(float64(e.chains.Len()) / float64(end))
	}
	e.writing.Wait()
	return e.writeErr
}

// makeBatch makes the next draws and, after warm-up, their text.
// No batch spans the end of warm-up.
func (e *exporter) makeBatch(batch []chainRows) error {
	kept := e.chains.Len() - e.plan.Warmup // negative in warm-up
	wanted := e.plan.Draws - kept
	if kept < 0 {
		wanted = -kept
	}
	// In a short run, fresh memory for large batches would take longer than the draws.
	const fewestBatches, smallBatch = 8, 128
	wanted = min(wanted, max(e.plan.Draws/fewestBatches, smallBatch))
	size := e.chains.BatchSize(wanted, batchTime, e.plan.Changes)
	return e.chains.Advance(size, e.plan.Changes, func(chain int) {
		rows := &batch[chain]
		rows.block = e.chains.TakeBlock(chain, rows.block)
		rows.clearText()
		if kept >= 0 {
			rows.format(chain+1, kept+1, e.plan.Algorithm)
		}
	})
}

func (e *exporter) writeBatch(batch []chainRows) {
	for chain := range batch {
		e.record.Add(chain, batch[chain].block)
	}
	lines := batch[0].lines()
	if lines == 0 {
		return
	}
	// The writer keeps its first error, and Flush returns that.
	_, _ = e.out.Write(e.header)
	e.header = nil
	for i := range lines {
		for chain := range batch {
			_, _ = e.out.Write(batch[chain].line(i))
		}
	}
	e.writeErr = e.out.Flush()
}
