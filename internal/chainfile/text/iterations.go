package text

import (
	"errors"
	"fmt"
	"math"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
)

var errOutOfOrder = errors.New("the table is not one row for each draw, in order: " +
	"sort it, name its chains with --chain-column or --walkers, " +
	"or reshape it if it is in long form")

// iterationHistory records the iteration of each of a chain's rows, in little memory.
type iterationHistory []iterationRange

// iterationRange stands for consecutive rows whose iterations rise in equal steps.
type iterationRange struct {
	firstRow    int // its index in the chain
	first, last float64
	step        float64
}

func (h iterationHistory) first() float64 { return h[0].first }

func (h iterationHistory) last() float64 { return h[len(h)-1].last }

// add records the iteration of the chain's next row. Unless the history may be rewound, only the
// first and the last iterations matter, so it keeps to one range.
func (h *iterationHistory) add(row int, iteration float64, mayRewind bool) {
	if len(*h) > 0 {
		latest := &(*h)[len(*h)-1]
		step := iteration - latest.last
		hasOneRow := latest.first == latest.last
		if !mayRewind || hasOneRow || step == latest.step {
			latest.step = step
			latest.last = iteration
			return
		}
	}
	*h = append(*h, iterationRange{firstRow: row, first: iteration, last: iteration, step: 1})
}

// rewind forgets the rows from an iteration on, and returns the number of rows that are left.
func (h *iterationHistory) rewind(iteration float64) int {
	for len(*h) > 0 {
		latest := &(*h)[len(*h)-1]
		if latest.first >= iteration {
			*h = (*h)[:len(*h)-1]
			continue
		}
		end := min(iteration, latest.last+latest.step)
		rowsKept := math.Ceil((end - latest.first) / latest.step)
		latest.last = latest.first + (rowsKept-1)*latest.step
		return latest.firstRow + int(rowsKept)
	}
	return 0
}

// recordIteration checks the iteration of a chain's next row, and adds it to the chain's history.
func (r *router) recordIteration(c *chain, iteration float64, line int) error {
	if !numeric.IsFinite(iteration) {
		return r.errorAt(line, r.iteration, errors.New("the iteration is missing"))
	}
	if len(c.iterations) > 0 {
		if err := r.checkOrder(c, iteration, line); err != nil {
			return err
		}
	}
	if r.brokenLineErr != nil {
		r.brokenLineErr = nil
		r.out.Note("A half-written line, where the run was resumed, is left out.")
	}
	c.iterations.add(c.length, iteration, r.mayResume)
	return nil
}

// checkOrder compares an iteration with the chain's latest. If it is no later, then either the run
// was resumed, and the chain is rewound to that iteration, or the rows are out of order.
func (r *router) checkOrder(c *chain, iteration float64, line int) error {
	latest := c.iterations[len(c.iterations)-1]
	switch {
	case r.brokenLineErr != nil && iteration > latest.last+latest.step:
		// A resumed run would have written the broken line's iteration again.
		return r.brokenLineErr
	case iteration > latest.last:
		r.noteAnyGap(latest.last, iteration, line)
		return nil
	case r.mayResume:
		r.rewind(c, iteration)
		return nil
	default:
		err := fmt.Errorf("%s comes after %s, so %w",
			words.Exact(iteration), words.Exact(latest.last), errOutOfOrder)
		return r.errorAt(line, r.iteration, err)
	}
}

// rewind drops a chain's draws from an iteration on.
func (r *router) rewind(c *chain, iteration float64) {
	r.out.Note("The run was resumed: where iterations repeat, the later rows stand.")
	r.flush()
	c.length = c.iterations.rewind(iteration)
	r.out.Truncate(c.Chain, c.length)
}

// noteAnyGap tells the user if iterations are missing between those of two consecutive rows.
func (r *router) noteAnyGap(before, after float64, line int) {
	const (
		maxGapsNoted = 3
		gapInSteps   = 1.5 // more than one step, with room for rounding
	)
	step := r.iterationStep
	if step == 0 || after-before < gapInSteps*step || r.gapsNoted > maxGapsNoted {
		return
	}
	r.gapsNoted++
	if r.gapsNoted > maxGapsNoted {
		r.out.Note(r.fileName + " has more such gaps.")
		return
	}
	missing := formatIteration(before + step)
	lastMissing := after - step
	if lastMissing > before+gapInSteps*step {
		missing += " to " + formatIteration(lastMissing)
	}
	name := "iteration"
	if r.hasNamedIteration() {
		name = r.columns[r.iteration].name
	}
	r.out.Note(fmt.Sprintf("%s lacks %s %s, before line %d.", r.fileName, name, missing, line))
}

func formatIteration(iteration float64) string {
	const significantDigits = 10
	if isWhole(iteration) {
		return words.Whole(iteration)
	}
	return words.Number(iteration, significantDigits)
}
