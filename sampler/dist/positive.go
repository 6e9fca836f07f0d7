package dist

import "math"

// positive is a positive number, with what formulas often need of it. The log is always right,
// even where the value has underflowed or overflowed.
type positive struct {
	log, value float64
	inverse    float64 // never 0 or infinite, so that no product with it is NaN

	// These are worked out when they are first asked for.
	savedPeak, savedPeakSlope float64
	hasPeak, hasPeakSlope     bool
}

// set fills p in place, which in a loop is several times quicker than copying a new one into it.
func (p *positive) set(value, log float64) {
	p.value, p.log = value, log
	p.inverse = 1 / value
	if p.inverse > math.MaxFloat64 {
		p.inverse = math.MaxFloat64
	} else if p.inverse == 0 {
		p.inverse = math.SmallestNonzeroFloat64
	}
	p.hasPeak, p.hasPeakSlope = false, false
}

func (p *positive) setLog(log float64) { p.set(Exp(log), log) }

func (p *positive) setValue(value float64) { p.set(value, Log(value)) }

func newPositive(value, log float64) (p positive) {
	p.set(value, log)
	return p
}

func positiveOf(value float64) positive { return newPositive(value, Log(value)) }

func positiveOfLog(log float64) positive { return newPositive(Exp(log), log) }

// holdsLog reports whether p has been set to the number with the given log.
func (p *positive) holdsLog(log float64) bool { return p.log == log && p.value != 0 }

// setSum makes p the sum of a and b. It keeps what it has worked out if it already is.
func (p *positive) setSum(a, b *positive) {
	sum := a.value + b.value
	switch {
	case sum < tiny || sum > huge:
		p.set(sum, LogSumExp(a.log, b.log))
	case sum != p.value:
		p.setValue(sum)
	}
}

// isModerate reports whether the value and the inverse have all their digits.
func (p *positive) isModerate() bool { return math.Abs(p.log) < logHuge }

// isShape reports whether p can be the shape of a gamma or a beta distribution.
func (p *positive) isShape() bool { return p.log > -inf && p.value < math.MaxFloat64/4 }

// over returns p/q.
func (p *positive) over(q *positive) float64 {
	if p.isModerate() && q.isModerate() {
		return p.value * q.inverse
	}
	return math.Exp(p.log - q.log)
}

// times returns p·q.
func (p *positive) times(q *positive) float64 {
	if p.isModerate() && q.isModerate() {
		return p.value * q.value
	}
	return math.Exp(p.log + q.log)
}

func (p *positive) peak() float64 {
	if !p.hasPeak {
		p.savedPeak = peakOf(p.value, p.log)
		p.hasPeak = true
	}
	return p.savedPeak
}

func (p *positive) peakSlope() float64 {
	if !p.hasPeakSlope {
		p.savedPeakSlope = peakSlopeOf(p.value, p.log)
		p.hasPeakSlope = true
	}
	return p.savedPeakSlope
}
