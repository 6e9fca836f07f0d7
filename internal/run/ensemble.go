package run

import (
	"time"

	"mixwell/internal/fault"
	"mixwell/sampler"
)

// couple makes the chains the walkers of one ensemble.
func (c *Chains) couple() (err error) {
	var walkers []*sampler.Chain
	for _, w := range c.workers {
		walkers = append(walkers, w.chain)
	}
	c.ensemble, err = sampler.Couple(walkers)
	return err
}

// advanceTogether makes n draws of an ensemble, in which each half waits for the other at every
// draw. Every walker has its own random numbers, so the cores that are used change no draw.
func (c *Chains) advanceTogether(n int, whenDone func(chain int)) (err error) {
	defer fault.Catch(func(caught error) { err = caught })
	for i, w := range c.workers {
		w.beginBatch(n, c.batchOf(i, n))
	}
	forEach := inTurn
	if c.isWorthSharingOut() {
		forEach = fault.InParallel
	}
	for draw := range n {
		for _, half := range c.ensemble.Halves() {
			forEach(len(half), func(k int) {
				w := c.workers[half[k]]
				w.makeDraw(draw)
				w.shareProgram()
			})
		}
	}
	for _, w := range c.workers {
		w.endBatch(nil)
	}
	if whenDone != nil {
		fault.InParallel(len(c.workers), whenDone)
	}
	return nil
}

// isWorthSharingOut reports whether a draw of the ensemble takes long enough to repay waking
// other cores twice.
func (c *Chains) isWorthSharingOut() bool {
	const slowDraw = 200 * time.Microsecond
	return c.plan.Program() != nil || c.lastBatchTime > slowDraw*time.Duration(c.lastBatchSize)
}

func inTurn(n int, work func(i int)) {
	for i := range n {
		work(i)
	}
}

// shareProgram frees a walker's copy of the program, if there is one, for the next walker.
// So an ensemble needs only as many copies as there are cores.
func (w *worker) shareProgram() {
	if w.asker != nil {
		w.asker.Release()
	}
}
