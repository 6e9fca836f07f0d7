package program

import (
	"fmt"
	"math"
	"slices"
	"time"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
)

// checkGradient compares the gradient at the start with the change in the log density, for as
// many variables as there is time for. That takes one call for each variable that agrees.
func (p *Program) checkGradient(first *process) error {
	const timeLimit = time.Second / 2
	began := time.Now()
	for v, name := range p.Names {
		if !numeric.IsFinite(p.atStart[1+v]) {
			return fmt.Errorf("the program's gradient in %s is infinite at the start, %s",
				name, p.describe(p.Start))
		}
		if time.Since(began) > timeLimit {
			continue
		}
		if err := p.checkSlope(first, v); err != nil {
			return err
		}
	}
	return nil
}

// checkSlope returns an error only if steps of several lengths, in both directions, all disagree
// with the gradient in the same way. Noise, rounding, a kink or a jump would not do that.
func (p *Program) checkSlope(first *process, v int) error {
	const relativeStep = 1e-4
	step := relativeStep
	if p.Start[v] != 0 {
		step *= math.Abs(p.Start[v])
	}
	var chords []chord
	for _, multiple := range []float64{1, -1, 4, -16} {
		x := slices.Clone(p.Start)
		x[v] += multiple * step
		if !p.surrounds(x) {
			return nil
		}
		answer, err := first.ask(x, nil, len(p.atStart))
		if err != nil {
			return err
		}
		latest := chord{
			slope:   (answer[0] - p.atStart[0]) / (x[v] - p.Start[v]),
			atStart: p.atStart[1+v],
			atEnd:   answer[1+v],
		}
		chords = append(chords, latest)
		if !latest.disagrees() || !latest.isLike(chords[0]) {
			return nil
		}
	}
	return fmt.Errorf("the program's gradient is wrong in %s: near the start it gives %s, "+
		"but the log density has a slope of %s. Mend it, or leave it out",
		p.Names[v], words.Number(chords[0].atEnd, 3), words.Number(chords[0].slope, 3))
}

// chord is the slope of the log density over a short step, and the gradient at each end of that.
type chord struct{ slope, atStart, atEnd float64 }

// disagrees reports whether the slope is well outside the two gradients. A slope of zero
// shows nothing, since the program may print too few digits for so short a step.
func (c chord) disagrees() bool {
	margin := 0.05 * math.Abs(c.slope)
	below := c.slope+margin < min(c.atStart, c.atEnd)
	above := c.slope-margin > max(c.atStart, c.atEnd)
	return c.slope != 0 && numeric.IsFinite(c.slope) && (below || above)
}

// isLike reports whether two chords have the same slope or, as at a mode, are out by one factor.
func (c chord) isLike(other chord) bool {
	isClose := func(a, b float64) bool { return math.Abs(a-b) < 0.02*math.Abs(a) }
	return isClose(c.slope, other.slope) || isClose(c.atEnd/c.slope, other.atEnd/other.slope)
}
