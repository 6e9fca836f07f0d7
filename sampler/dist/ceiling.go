package dist

import "math"

// A ceiling is an upper bound on a log density, while x and the parameters lie in given ranges.
// Most families find theirs by evaluating the density where it is highest. Where that place has
// no closed form they add a margin, which shrinks to nothing with the ranges.

// ceiling works out a Ceiling, and may give NaN if it knows of none.
type ceiling func(args []Range) float64

// continuous is the Ceiling of a continuous family.
func (c ceiling) continuous(args []Range) float64 {
	for _, arg := range args {
		if math.IsNaN(arg.Lo) || math.IsNaN(arg.Hi) {
			return inf
		}
	}
	return lowest(c(args), inf)
}

// discrete is the Ceiling of a discrete family, in which no chance is above 1.
// It calls c only if x is one point, as it is for data.
func (c ceiling) discrete(args []Range) float64 {
	if !args[0].IsPoint() {
		return 0
	}
	return min(c.continuous(args), 0)
}

// lowest returns the lower of two ceilings, either of which may be NaN.
func lowest(a, b float64) float64 { return min(knownOr(a, inf), knownOr(b, inf)) }

// width returns Hi - Lo, which is 0 for a point even if that is infinite.
func (r Range) width() float64 {
	if r.IsPoint() {
		return 0
	}
	return r.Hi - r.Lo
}

// plus returns the range of the sum of a value in r and a value in other.
func (r Range) plus(other Range) Range { return Range{Lo: r.Lo + other.Lo, Hi: r.Hi + other.Hi} }

// negated returns the range of minus a value in r.
func (r Range) negated() Range { return Range{Lo: -r.Hi, Hi: -r.Lo} }

// nearestPair returns a value in each of two ranges, as close together as they can be.
func nearestPair(a, b Range) (inA, inB float64) {
	inA = a.Nearest(b.Nearest(0))
	return inA, b.Nearest(inA)
}
