package dist

import "math"

// positive is a positive number, with what formulas often need of it. The log is always right,
// even where the value has underflowed or overflowed.
type positive struct {
	log, value float64
	inverse    float64 // at most math.MaxFloat64, so that zero times it is zero

	// These are worked out when they are first asked for.
	savedPeak, savedPeakSlope float64
	hasPeak, hasPeakSlope     bool
}

func newPositive(value, log float64) positive {
	inverse := 1 / value
	if inverse > math.MaxFloat64 {
		inverse = math.MaxFloat64
	}
	return positive{log: log, value: value, inverse: inverse}
}

func positiveOf(value float64) positive { return newPositive(value, Log(value)) }

func positiveOfLog(log float64) positive { return newPositive(math.Exp(log), log) }

// holdsLog reports whether p has been set to the number with the given log.
func (p *positive) holdsLog(log float64) bool { return p.log == log && p.value != 0 }

// setSum makes p the sum of a and b. It keeps what it has worked out if it already is.
func (p *positive) setSum(a, b *positive) {
	sum := a.value + b.value
	switch {
	case sum < tiny || sum > huge:
		*p = newPositive(sum, LogSumExp(a.log, b.log))
	case sum != p.value:
		*p = positiveOf(sum)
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
