package run

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/internal/program"
	"mixwell/internal/tape"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// BatchTime is how long one batch of a live run should take, so that a key never waits for long.
const BatchTime = 10 * time.Millisecond

// LiveCapacity bounds the memory of a live run, and the time that its diagnostics take.
var LiveCapacity = draws.Capacity{Values: 2 << 20, Draws: 1 << 16}

// mostProposed is the most variables for which rejected proposals are recorded.
const mostProposed = 16

// mostDetailed is how many chains give an account of their latest draw, if they have few variables.
const mostDetailed = 8

// Chains is the chains of a run. They advance together, a batch of draws at a time.
type Chains struct {
	plan     *Plan
	workers  []*worker
	ensemble *sampler.Ensemble // nil unless the chains are walkers
	length   int
	width    int   // of a row: the named values, then the log density
	watched  bool  // they also record what only a screen needs
	dropErr  error // why the latest drop left the first chain where it was

	lastBatchSize int
	lastBatchTime time.Duration
}

// worker is one chain, with its latest batch.
type worker struct {
	density      sampler.Target
	chain        *sampler.Chain
	deriver      target.Deriver // nil if nothing is derived
	seed, stream uint64         // of the chain
	block        draws.Block
	batch        batchShape
	detail       *sampler.Detail // of the latest draw, if it was watched
	err          error

	asker *program.Density // the density, if a program computes it
	head  *tape.Head       // nil unless that program's answers are recorded
	sound int              // the draws of the batch that were finished before that program failed
}

// batchShape describes the batch that a worker is making.
type batchShape struct {
	earlier int // the draws before it
	width   int // of a row
	shown   int // how many of its last draws have their proposals recorded
	// isDetailed is set if its last draw is recorded in full.
	isDetailed bool
}

// NewChains returns a plan's chains at their starts. The caller must close them.
func NewChains(p *Plan) (*Chains, error) {
	const watched = false
	return newChains(p, watched)
}

// NewWatchedChains is NewChains for a screen, which needs their Details.
func NewWatchedChains(p *Plan) (*Chains, error) {
	const watched = true
	return newChains(p, watched)
}

func newChains(p *Plan, watched bool) (*Chains, error) {
	c := &Chains{plan: p, width: len(p.Problem.Names) + 1, watched: watched}
	for i := range p.Starts {
		w := &worker{density: p.Problem.New(), seed: p.Config.Seed, stream: uint64(i)}
		c.workers = append(c.workers, w)
		w.useTape(p, i, watched)
		chain, err := p.newChain(w.density, i)
		if err != nil {
			return nil, errors.Join(err, c.Close())
		}
		w.chain = chain
		if deriver, ok := w.density.(target.Deriver); ok && len(p.Problem.Names) > p.Dim() {
			w.deriver = deriver
		}
		if p.Algorithm.Ensemble {
			w.shareProgram()
		}
	}
	if !p.Algorithm.Ensemble {
		return c, nil
	}
	if err := c.couple(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Close releases the chains' targets. A batch that is still being made may then fail.
func (c *Chains) Close() error {
	var errs []error
	for _, w := range c.workers {
		errs = append(errs, sampler.Close(w.density))
	}
	return errors.Join(errs...)
}

// Len returns the draws made in each chain, warm-up included.
func (c *Chains) Len() int { return c.length }

// Chain returns one of the chains, to read its state.
func (c *Chains) Chain(i int) *sampler.Chain { return c.workers[i].chain }

// Details returns the latest transition of each of the first few chains, if they are watched.
// It is empty before there is one.
func (c *Chains) Details() []*sampler.Detail {
	var details []*sampler.Detail
	for _, w := range c.workers {
		if w.detail == nil {
			break
		}
		details = append(details, w.detail)
	}
	return details
}

// batchOf describes a chain's next batch, of n draws.
func (c *Chains) batchOf(chain, n int) batchShape {
	batch := batchShape{earlier: c.length, width: c.width}
	hasFewVariables := c.plan.Dim() <= mostProposed
	switch {
	case !c.watched:
	case chain == 0 && hasFewVariables:
		batch.shown = min(n, draws.Shown)
		batch.isDetailed = true
	case chain == 0:
		batch.isDetailed = true
	default:
		batch.isDetailed = chain < mostDetailed && hasFewVariables && c.ensemble == nil
	}
	return batch
}

// TakeBlock returns a chain's latest batch. The next is written over spare, which may be empty.
func (c *Chains) TakeBlock(chain int, spare draws.Block) draws.Block {
	w := c.workers[chain]
	block := w.block
	w.block = spare
	return block
}

// NewRecord returns an empty record for the run.
// The log density is one of its variables only if a name is given for it.
func (c *Chains) NewRecord(capacity draws.Capacity, logDensityName ...string) *draws.Record {
	names := c.plan.Problem.Names
	record := c.newRecord(slices.Concat(names, logDensityName), nil, capacity)
	if logDensityName != nil {
		record.LogDensities = append(make([]bool, len(names)), true)
	}
	return record
}

func (c *Chains) newRecord(names, statistics []string, capacity draws.Capacity) *draws.Record {
	record := draws.NewWithStatistics(names, statistics, c.width, len(c.workers), capacity)
	record.Energetic = c.plan.Algorithm.Gradient
	record.Walkers = c.plan.Algorithm.Ensemble
	for i := range c.workers {
		record.SetWarmup(i, c.plan.Warmup)
	}
	return record
}

// BatchSize returns how many draws to make next. That is at least one and at most those wanted,
// and no more than should fit the time limit, or memory, or come before the next change.
func (c *Chains) BatchSize(wanted int, timeLimit time.Duration, changes []Change) int {
	const mostValues, mostGrowth = 1 << 17, 4
	// Up to four chains share those values. More get up to four times as many between them.
	shares := max(min(len(c.workers), 4), len(c.workers)/4)
	n := min(wanted, mostValues/(c.width*shares))
	n = min(n, 1+mostGrowth*c.lastBatchSize)
	if c.lastBatchTime > 0 {
		n = min(n, int(float64(c.lastBatchSize)*float64(timeLimit)/float64(c.lastBatchTime)))
	}
	for _, change := range changes {
		if change.At > c.length {
			n = min(n, change.At-c.length)
		}
	}
	return max(n, 1)
}

// Advance makes the changes that are due, and then n draws in each chain, on all cores.
//
// If whenDone is not nil, it is called for each chain that has finished. Those calls are
// made by cores that would otherwise be waiting for the slowest chain.
//
// If a program fails, the batch is cut to the draws that every chain had finished, and Len counts
// only those. If there are none, whenDone is not called.
func (c *Chains) Advance(n int, changes []Change, whenDone func(chain int)) error {
	c.applyChanges(changes)
	began := time.Now()
	var err error
	made := n
	if c.plan.Program() != nil {
		made, err = c.advanceByProgram(n, whenDone)
	} else {
		err = c.advance(n, whenDone)
	}
	c.length += made
	c.lastBatchSize = n
	c.lastBatchTime = time.Since(began)
	for _, w := range c.workers {
		err = cmp.Or(err, w.err)
	}
	return err
}

func (c *Chains) advance(n int, whenDone func(chain int)) error {
	if c.ensemble != nil {
		return c.advanceTogether(n, whenDone)
	}
	c.advanceApart(n, whenDone)
	return nil
}

// advanceApart makes n draws in each of several independent chains.
func (c *Chains) advanceApart(n int, whenDone func(chain int)) {
	count := len(c.workers)
	finished := make(chan int, count)
	tasks := count
	if whenDone != nil {
		tasks *= 2
	}
	c.plan.InParallel(tasks, func(task int) {
		if task >= count {
			whenDone(<-finished)
			return
		}
		c.workers[task].makeBatch(n, c.batchOf(task, n))
		finished <- task
	})
}

func (c *Chains) applyChanges(changes []Change) {
	for _, change := range changes {
		switch {
		case change.At != c.length:
		case change.Drops():
			c.dropErr = drop(c.workers[0].chain, change.To)
		case change.SetsStepSize():
			for _, w := range c.workers {
				w.chain.SetStepSize(change.StepSize)
			}
		}
	}
}

// makeBatch makes n draws.
func (w *worker) makeBatch(n int, batch batchShape) {
	defer fault.Catch(func(err error) { w.err = err })
	w.beginBatch(n, batch)
	inBulk := n - batch.shown
	if batch.isDetailed {
		inBulk = min(inBulk, n-1)
	}
	// A value is derived while the chain is still at its draw, so those go one by one as well.
	// So do a program's draws, to know at which one it fails.
	if w.deriver != nil || w.asker != nil {
		inBulk = 0
	}
	err := w.chain.Run(w.block.Values, batch.width, w.block.Moves[:inBulk])
	for i := inBulk; i < n; i++ {
		w.makeDraw(i)
	}
	w.endBatch(err)
}

// beginBatch makes room for n draws.
func (w *worker) beginBatch(n int, batch batchShape) {
	b := &w.block
	b.Values = slices.Grow(b.Values[:0], n*batch.width)[:n*batch.width]
	b.Moves = slices.Grow(b.Moves[:0], n)[:n]
	b.Proposals = b.Proposals[:0]
	w.sound = 0
	w.batch = batch
}

// makeDraw makes draw i of the batch.
func (w *worker) makeDraw(i int) {
	b := &w.block
	width := w.batch.width
	left := len(b.Moves) - i // this one included
	if w.batch.isDetailed && left == 1 {
		w.detail = w.chain.Watch()
		b.Moves[i] = w.detail.Transition
	} else {
		w.chain.Step(&b.Moves[i])
	}

	row := b.Values[i*width:][:width]
	dim := copy(row, w.chain.X())
	row[width-1] = w.chain.LogDensity()
	if w.deriver != nil {
		w.derive(w.batch.earlier+i, row[dim:width-1])
	}
	if left <= w.batch.shown {
		b.Proposals = append(b.Proposals, w.chain.Proposal()...)
	}
	if w.asker != nil && w.asker.Err() == nil && w.chain.Err() == nil {
		w.sound = i + 1
	}
}

// endBatch notes the first cause of any failure. The error is one that the batch met, or nil.
func (w *worker) endBatch(err error) {
	w.err = cmp.Or(sampler.Breakdown(w.density), err, w.chain.Err())
}

// derive fills in the derived values of the chain's current draw, which has the given number.
func (w *worker) derive(draw int, derived []float64) {
	w.deriver.SeedDerived(w.seed, w.stream, uint64(draw))
	if q := w.chain.Q(); q != nil {
		w.deriver.DeriveUnbounded(q, derived)
	} else {
		w.deriver.Derive(w.chain.X(), derived)
	}
}
