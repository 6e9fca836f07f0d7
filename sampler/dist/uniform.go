package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// Uniform is the uniform family.
var Uniform = &Family{
	Name:        "uniform",
	Variate:     realArgument("x"),
	Params:      []Argument{realArgument("lo"), realArgument("hi")},
	Support:     uniformSupport,
	LogDensity:  eachTerm(uniformDensity),
	LogCDF:      below.of(uniformTail),
	LogSurvival: above.of(uniformTail),
	Draw:        eachDraw(uniformDraw),
	Mean:        uniformMean,
	Ceiling:     ceiling(uniformCeiling).continuous,
}

// knownOr returns a parameter that was given to Support, or the fallback if it is not known.
func knownOr(param, fallback float64) float64 {
	if math.IsNaN(param) {
		return fallback
	}
	return param
}

func uniformSupport(params []float64) Range {
	return Range{Lo: knownOr(params[0], -inf), Hi: knownOr(params[1], inf)}
}

// uniformDensity is -log(hi - lo).
func uniformDensity(t *term) float64 {
	x, lo, hi := t.args[0], t.args[1], t.args[2]
	valid := lo <= x && x <= hi && lo < hi
	if !valid {
		return -inf
	}
	width := &t.width
	if width.value != hi-lo {
		width.set(hi-lo, exactLog(hi-lo))
	}
	t.slopes[1] = width.inverse
	t.slopes[2] = -width.inverse
	return -width.log
}

func uniformTail(t *term, s side) float64 {
	x, lo, hi := t.args[0], t.args[1], t.args[2]
	width := hi - lo
	switch {
	case width <= 0 || !numeric.IsFinite(width):
		return -inf
	case x <= lo:
		return s.given(above)
	case x >= hi:
		return s.given(below)
	}
	// The tail runs from x to its own end. These are the places of the ends among the arguments.
	inside, outside := x-lo, hi-x
	ownEnd, otherEnd := 1, 2
	if s == above {
		inside, outside = outside, inside
		ownEnd, otherEnd = otherEnd, ownEnd
	}
	t.slopes[0] = float64(s) / inside
	t.slopes[ownEnd] = -float64(s) * (outside / width) / inside
	t.slopes[otherEnd] = -float64(s) / width
	if outside < inside {
		return math.Log1p(-outside / width)
	}
	return exactLog(inside) - exactLog(width)
}

func uniformDraw(random *rand.Rand, params []float64) float64 {
	lo, hi := params[0], params[1]
	if hi <= lo || !numeric.IsFinite(hi-lo) {
		return math.NaN()
	}
	return lo + (hi-lo)*openUniform(random)
}

// uniformCeiling puts the ends as close together as they can be, with x between them.
func uniformCeiling(args []Range) float64 {
	x, lo, hi := args[0], args[1], args[2]
	if x.Hi < lo.Lo || x.Lo > hi.Hi {
		return -inf
	}
	lowestHi := max(hi.Lo, x.Lo)
	highestLo := min(lo.Hi, x.Hi)
	return -exactLog(max(lowestHi-highestLo, 0))
}
