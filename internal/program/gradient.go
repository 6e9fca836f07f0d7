package program

import (
	"fmt"
	"math"
	"slices"
	"time"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
)

// checkGradient compares the gradient with the change in the log density, for as many variables
// as there is time for. That takes one call for each variable that agrees.
//
// It looks at the start, and then at a point nearby. A start is often made of zeros and ones,
// where a missing term or factor makes no difference.
func (p *Program) checkGradient(first *process) error {
	const timeLimit = time.Second / 2
	for v, name := range p.Names {
		if !numeric.IsFinite(p.atStart[1+v]) {
			return fmt.Errorf("the program's gradient in %s is infinite at the start, %s",
				name, p.describe(p.Start))
		}
	}
	check := gradientCheck{
		process:  first,
		deadline: time.Now().Add(timeLimit),
		from:     answered{x: p.Start, answer: p.atStart},
	}
	if err := check.everyVariable(); err != nil || check.isLate() {
		return err
	}
	nearby := p.nearStart()
	answer, err := first.ask(nearby, nil, len(p.atStart))
	if err != nil || math.IsInf(answer[0], -1) {
		return err
	}
	check.from = answered{x: nearby, answer: answer}
	return check.everyVariable()
}

// nearStart returns a point inside the bounds that has no round numbers, and no two alike.
// It is nearer to zero than the start, since a program may need a positive value or one below 1.
func (s *Spec) nearStart() []float64 {
	x := slices.Clone(s.Start)
	for v, start := range s.Start {
		_, irregular := math.Modf(float64(v+1) * math.Phi)
		shift := (1 + irregular) / 10 * math.Copysign(min(scaleOf(start), 1), start)
		for !s.Support[v].Surrounds(start - shift) {
			shift /= -2
		}
		x[v] -= shift
	}
	return x
}

// scaleOf is the size that steps from a value are measured in.
func scaleOf(value float64) float64 {
	if value == 0 {
		return 1
	}
	return math.Abs(value)
}

// gradientCheck tests the gradient around one point.
type gradientCheck struct {
	process  *process
	deadline time.Time
	from     answered
}

// The lengths of steps, in units of scaleOf.
const (
	shortestStep = 1e-4
	longestStep  = 1e3
)

func (g *gradientCheck) isLate() bool { return time.Now().After(g.deadline) }

func (g *gradientCheck) everyVariable() error {
	for v := range g.from.x {
		if g.isLate() {
			return nil
		}
		if err := g.variable(v); err != nil {
			return err
		}
	}
	return nil
}

// variable returns an error only if short steps of several lengths, in both directions, all
// disagree with the gradient in the same way. Noise, a kink or a jump would not do that.
// Rounding would, so longer steps must then rule it out.
func (g *gradientCheck) variable(v int) error {
	var chords []chord
	for _, multiple := range []float64{1, -1, 4, -16} {
		latest, err := g.chord(v, multiple*shortestStep)
		chords = append(chords, latest)
		if err != nil || !latest.disagrees() || !latest.isLike(chords[0]) {
			return err
		}
	}
	rounding := mostRounding(g.from.answer[0], slices.ContainsFunc(chords, chord.isFlat))
	for _, direction := range []float64{1, -1} {
		isWrong, err := g.outgrows(rounding, v, direction)
		if err != nil {
			return err
		}
		if isWrong {
			return g.wrongGradient(v, chords[0])
		}
	}
	return nil
}

// mostRounding is the largest error in a log density that is not held against the gradient.
func mostRounding(logDensity float64, isFlat bool) float64 {
	if isFlat { // the program may print only whole numbers, or only four digits
		return max(2, 1e-3*math.Abs(logDensity))
	}
	return max(1e-3, 1e-6*math.Abs(logDensity)) // part of it may be in single precision
}

// outgrows lengthens a step for as long as it disagrees with the gradient.
// It reports whether the disagreement becomes more than rounding could explain.
func (g *gradientCheck) outgrows(rounding float64, v int, direction float64) (bool, error) {
	for length := 16 * shortestStep; length < longestStep; length *= 4 {
		c, err := g.chord(v, direction*length)
		if err != nil || !c.disagrees() {
			return false, err
		}
		if math.Abs(c.gap()*c.step) > rounding {
			return true, nil
		}
	}
	return false, nil
}

// chord takes a step in one variable. If that leaves the bounds, the chord's slope is NaN.
func (g *gradientCheck) chord(v int, length float64) (chord, error) {
	x := slices.Clone(g.from.x)
	x[v] += length * scaleOf(x[v])
	if !g.process.program.surrounds(x) {
		return chord{slope: math.NaN()}, nil
	}
	answer, err := g.process.ask(x, nil, len(g.from.answer))
	if err != nil {
		return chord{}, err
	}
	step := x[v] - g.from.x[v]
	return chord{
		step:    step,
		slope:   (answer[0] - g.from.answer[0]) / step,
		atStart: g.from.answer[1+v],
		atEnd:   answer[1+v],
	}, nil
}

func (g *gradientCheck) wrongGradient(v int, c chord) error {
	p := g.process.program
	return fmt.Errorf("the program's gradient is wrong in %s: near %s it gives %s, "+
		"but the log density has a slope of %s. "+
		"An answer is the log density and then any gradient: mend that, or leave it out",
		p.Names[v], p.describe(g.from.x), words.Number(c.atEnd, 3), words.Number(c.slope, 3))
}

// chord is the slope of the log density over a step, and the gradient at each end of that.
type chord struct{ step, slope, atStart, atEnd float64 }

func (c chord) isFlat() bool { return c.slope == 0 }

// gap is how far the mean of the two gradients is from the slope.
func (c chord) gap() float64 { return (c.atStart+c.atEnd)/2 - c.slope }

// disagrees reports whether the slope is well outside the two gradients.
func (c chord) disagrees() bool {
	margin := 0.05 * math.Abs(c.slope)
	below := c.slope+margin < min(c.atStart, c.atEnd)
	above := c.slope-margin > max(c.atStart, c.atEnd)
	return numeric.IsFinite(c.gap()) && (below || above)
}

// isLike reports whether two chords are out by the same amount or, as at a mode, by one factor.
func (c chord) isLike(other chord) bool {
	isClose := func(a, b float64) bool { return math.Abs(a-b) < 0.02*math.Abs(a) }
	return isClose(c.gap(), other.gap()) || isClose(c.atEnd/c.slope, other.atEnd/other.slope)
}
