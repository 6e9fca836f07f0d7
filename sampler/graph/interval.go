package graph

import (
	"math"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// This file is interval arithmetic. Each operation takes an interval for each argument, and
// returns an interval that holds all its values there. A point at which the operation has no
// value is left out, since a chain rejects it or stops. Rounding is ignored, since the bounds
// are needed only roughly.

type interval = dist.Range

var (
	infinity  = math.Inf(1)
	wholeLine = interval{Lo: -infinity, Hi: infinity}
	// emptyInterval is the result of an operation that has no value for any of the arguments.
	emptyInterval = interval{Lo: infinity, Hi: -infinity}
)

func pointInterval(x float64) interval { return interval{Lo: x, Hi: x} }

func isEmpty(a interval) bool { return a.Lo > a.Hi }

func containsZero(a interval) bool { return a.Lo <= 0 && 0 <= a.Hi }

// withoutNegativeZero turns -0 into 0, and leaves any other number as it is.
func withoutNegativeZero(x float64) float64 { return x + 0 }

// spanning returns the least interval that holds the values. It ignores any that are NaN.
func spanning(values ...float64) interval {
	span := emptyInterval
	for _, x := range values {
		if x < span.Lo {
			span.Lo = x
		}
		if x > span.Hi {
			span.Hi = x
		}
	}
	return span
}

// union returns the least interval that holds both a and b.
func union(a, b interval) interval { return interval{Lo: min(a.Lo, b.Lo), Hi: max(a.Hi, b.Hi)} }

func intervalSum(a, b interval) interval {
	if isEmpty(a) || isEmpty(b) {
		return emptyInterval
	}
	lo := a.Lo + b.Lo
	hi := a.Hi + b.Hi
	if math.IsNaN(lo) || math.IsNaN(hi) { // opposite infinities were added
		return spanning(lo, hi, a.Lo+b.Hi, a.Hi+b.Lo)
	}
	return interval{Lo: lo, Hi: hi}
}

func intervalProduct(a, b interval) interval {
	product := emptyInterval
	if !isEmpty(a) && !isEmpty(b) {
		product = spanning(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi)
	}
	if containsZero(a) || containsZero(b) {
		// Zero times an infinite end is NaN, so spanning may have left zero out.
		product = union(product, pointInterval(0))
	}
	return product
}

// intervalSquare is narrower than intervalProduct(a, a), since a square is never negative.
func intervalSquare(a interval) interval {
	nearestZero := a.Nearest(0)
	return spanning(a.Lo*a.Lo, a.Hi*a.Hi, nearestZero*nearestZero)
}

// rangeRule returns an interval that holds all the values of f while its arguments lie in a and
// b. For a function of one argument, it ignores b.
type rangeRule func(f *Function, a, b interval) interval

// rangeOver returns an interval that holds all the function's values while its arguments lie in
// a and b.
func (f *Function) rangeOver(a, b interval) interval {
	switch {
	case isEmpty(a) || isEmpty(b):
		return emptyInterval
	case f.rangeRule == nil:
		return monotoneRange(f, a, b)
	}
	return f.rangeRule(f, a, b)
}

// monotoneRange is the rule for a function that only rises or only falls in each argument.
// Its extremes are then at the ends of the intervals.
func monotoneRange(f *Function, a, b interval) interval {
	if f.Arity() == 1 {
		return spanning(f.unary(a.Lo), f.unary(a.Hi))
	}
	return spanning(
		f.binary(a.Lo, b.Lo), f.binary(a.Lo, b.Hi),
		f.binary(a.Hi, b.Lo), f.binary(a.Hi, b.Hi),
	)
}

// monotoneOn returns the rule for a monotone function whose first argument must be from lo to hi.
func monotoneOn(lo, hi float64) rangeRule {
	return func(f *Function, a, b interval) interval {
		inDomain := interval{Lo: max(a.Lo, lo), Hi: min(a.Hi, hi)}
		if isEmpty(inDomain) {
			return emptyInterval
		}
		return monotoneRange(f, inDomain, b)
	}
}

// lowestAt returns the rule for a function that falls as far as a point, and then rises.
func lowestAt(bottom float64) rangeRule {
	return func(f *Function, a, _ interval) interval {
		return spanning(f.unary(a.Lo), f.unary(a.Hi), f.unary(a.Nearest(bottom)))
	}
}

func productRange(_ *Function, a, b interval) interval { return intervalProduct(a, b) }

func quotientRange(_ *Function, a, b interval) interval {
	if b.Lo < 0 && b.Hi >= 0 {
		return wholeLine
	}
	reciprocal := spanning(1/withoutNegativeZero(b.Lo), 1/withoutNegativeZero(b.Hi))
	return intervalProduct(a, reciprocal)
}

// gammaRange is the rule for the gamma function and its logarithm, which have poles at zero and
// at the negative whole numbers.
func gammaRange(f *Function, a, b interval) interval {
	if a.Lo < 0 {
		return wholeLine
	}
	return lowestAt(dist.GammaMinimum)(f, a, b)
}

// mayContainPhase reports whether an interval may hold phase + k·period, for some whole k.
// It is true wherever that cannot be ruled out, as when an end is infinite or NaN.
func mayContainPhase(a interval, phase, period float64) bool {
	const largestPrecise = 1e12 // beyond this, rounding blurs where in a period a number lies
	short := a.Hi-a.Lo < period
	precise := math.Abs(a.Lo) <= largestPrecise
	firstK := math.Ceil((a.Lo - phase) / period)
	endsBeforeFirstK := firstK > (a.Hi-phase)/period
	ruledOut := short && precise && endsBeforeFirstK
	return !ruledOut
}

// waveWithCrestAt returns the rule for the sine or the cosine, given a point at which it is 1.
func waveWithCrestAt(crest float64) rangeRule {
	const period = 2 * math.Pi
	return func(f *Function, a, b interval) interval {
		values := monotoneRange(f, a, b)
		if mayContainPhase(a, crest, period) {
			values.Hi = 1
		}
		if mayContainPhase(a, crest+period/2, period) {
			values.Lo = -1
		}
		return values
	}
}

// tanRange is the rule for the tangent, which rises between its poles.
func tanRange(f *Function, a, b interval) interval {
	if mayContainPhase(a, math.Pi/2, math.Pi) {
		return wholeLine
	}
	return monotoneRange(f, a, b)
}

// atan2Range is the rule for atan2, which jumps on the negative x axis.
func atan2Range(f *Function, y, x interval) interval {
	if containsZero(y) && x.Lo <= 0 {
		return interval{Lo: -math.Pi, Hi: math.Pi}
	}
	return monotoneRange(f, y, x)
}

func powerRange(f *Function, base, exponent interval) interval {
	ofPositiveBases := monotoneOn(0, infinity)(f, base, exponent)
	switch {
	case base.Lo >= 0:
		return ofPositiveBases
	case !exponent.IsPoint():
		return wholeLine
	case !numeric.IsWhole(exponent.Lo): // a negative base then has no value
		return ofPositiveBases
	}
	negativeZero := math.Copysign(0, -1)
	ofNegativeBases := monotoneOn(-infinity, negativeZero)(f, base, exponent)
	return union(ofPositiveBases, ofNegativeBases)
}

// equalityRange is the rule for == and !=.
func equalityRange(f *Function, a, b interval) interval {
	mayBeEqual := a.Lo <= b.Hi && b.Lo <= a.Hi
	mayVary := !a.IsPoint() || !b.IsPoint()
	if mayBeEqual && mayVary {
		return interval{Lo: 0, Hi: 1}
	}
	return monotoneRange(f, a, b)
}
