package text

import (
	"errors"
	"fmt"
	"math"

	"mixwell/internal/words"
)

var errOutOfOrder = errors.New("the table is not one row for each draw, in order: " +
	"sort it, name its chains with --chain-column or --walkers, or reshape it if it is in long form")

// iterations is the iteration of each of a chain's rows.
type iterations []stretch

// stretch is consecutive rows whose iterations rise in equal steps.
type stretch struct {
	row         int // the first
	first, last float64
	step        float64
}

func (s iterations) first() float64 { return s[0].first }

func (s iterations) last() float64 { return s[len(s)-1].last }

// add notes the next row's iteration. Unless exact, only the first and the latest are remembered.
func (s *iterations) add(row int, iteration float64, exact bool) {
	if n := len(*s); n > 0 {
		latest := &(*s)[n-1]
		if !exact || latest.first == latest.last || iteration-latest.last == latest.step {
			latest.step, latest.last = iteration-latest.last, iteration
			return
		}
	}
	*s = append(*s, stretch{row: row, first: iteration, last: iteration, step: 1})
}

// rewind forgets the rows from an iteration on, and returns how many are left.
func (s *iterations) rewind(iteration float64) int {
	for n := len(*s); n > 0; n-- {
		if latest := &(*s)[n-1]; latest.first < iteration {
			before := math.Ceil((min(iteration, latest.last+latest.step) - latest.first) / latest.step)
			latest.last = latest.first + (before-1)*latest.step
			return latest.row + int(before)
		}
		*s = (*s)[:n-1]
	}
	return 0
}

// place checks a row's iteration against the chain's. If it has come before, the run
// was resumed, and the rows from it on are dropped.
func (d *dealer) place(c *chain, iteration float64, line int) error {
	if math.IsNaN(iteration) || math.IsInf(iteration, 0) {
		return d.errorIn(line, d.iteration, errors.New("the iteration is missing"))
	}
	if len(c.iterations) > 0 {
		latest := c.iterations[len(c.iterations)-1]
		switch {
		case d.broken != nil && iteration > latest.last+latest.step:
			return d.broken
		case iteration > latest.last:
			d.noteGap(latest.last, iteration, line)
		case !d.resumes:
			back := fmt.Errorf("%s comes after %s, so %w", words.Exact(iteration), words.Exact(latest.last), errOutOfOrder)
			return d.errorIn(line, d.iteration, back)
		default:
			d.out.Note("The run was resumed: where iterations repeat, the later rows stand.")
			d.flush()
			c.length = c.iterations.rewind(iteration)
			d.out.Truncate(c.Chain, c.length)
		}
	}
	if d.broken != nil {
		d.broken = nil
		d.out.Note("A half-written line, where the run was resumed, is left out.")
	}
	c.iterations.add(c.length, iteration, d.resumes)
	return nil
}

// noteGap tells of iterations that are missing between two rows.
func (d *dealer) noteGap(before, after float64, line int) {
	const mostNoted = 3
	if d.step == 0 || after-before < 1.5*d.step || d.gaps > mostNoted {
		return
	}
	d.gaps++
	if d.gaps > mostNoted {
		d.out.Note(d.file + " has more such gaps.")
		return
	}
	missing := spell(before + d.step)
	if last := after - d.step; last > before+1.5*d.step {
		missing += " to " + spell(last)
	}
	name := d.columns[d.iteration].name
	if d.columns[d.iteration].unnamed {
		name = "iteration"
	}
	d.out.Note(fmt.Sprintf("%s lacks %s %s, before line %d.", d.file, name, missing, line))
}

func spell(iteration float64) string {
	if isWhole(iteration) {
		return words.Whole(iteration)
	}
	return words.Number(iteration, 10)
}
