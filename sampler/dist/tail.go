package dist

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// side is a tail of a distribution. Its value is the sign of that tail's slope in x.
type side float64

const (
	below side = 1  // P(X ≤ x)
	above side = -1 // P(X > x)
)

// tailFormula is a formula for the log of either tail.
type tailFormula func(t *term, s side) float64

// of returns a maker of evaluators for this side.
func (s side) of(tail tailFormula) func() Evaluator {
	return eachTerm(func(t *term) float64 { return tail(t, s) })
}

// given returns the log of this tail, given that all the mass is in the named one.
func (s side) given(full side) float64 {
	if s == full {
		return 0
	}
	return -inf
}

// from returns the log of this tail, given the log of the named one.
func (s side) from(known side, logTail dual) dual {
	if s == known {
		return logTail
	}
	return logTail.complement()
}

// atEnd returns the log of this tail where x, on the log scale, is infinite or NaN.
// A NaN is the log of a negative x, which is below the support.
func (s side) atEnd(logX float64) float64 {
	if logX > 0 {
		return s.given(below)
	}
	return s.given(above)
}

// ofHazard returns the log of this tail where P(X > x) = exp(-hazard), and its slope in the log
// of the hazard.
func (s side) ofHazard(hazard, logHazard float64) (value, slope float64) {
	switch {
	case hazard == inf:
		return s.given(below), 0
	case s == above:
		return -hazard, -hazard
	case hazard < tiny:
		return logHazard, 1
	default:
		return Log1mExp(-hazard), hazard / math.Expm1(hazard)
	}
}

// maxIterations bounds every series and continued fraction. Where each is used, it needs under 200.
const maxIterations = 400

// continuedFraction returns first + a₁/(b₁ + a₂/(b₂ + …)), by Steed's method.
func continuedFraction(first dual, level func(m float64) (a, b dual)) dual {
	a, denominator := level(1)
	step := a.over(denominator)
	sum := first.plus(step)
	for m := 2.0; m < maxIterations && !step.isNegligible(sum.value); m++ {
		a, b := level(m)
		part := a.over(denominator)
		denominator = b.plus(part)
		step = step.times(part.over(denominator)).scaled(-1)
		sum = sum.plus(step)
	}
	return sum
}

// legendre holds the Gauss-Legendre rule on the interval from 0 to 1.
var legendre = func() (rule struct{ nodes, weights [32]float64 }) {
	quad.Legendre{}.FixedLocations(rule.nodes[:], rule.weights[:], 0, 1)
	return rule
}()

// logTailIntegral returns the log of the integral of exp(-slope·t - bend(t)) over t > 0, where
// bend(t) is close to curvature·t²/2. It serves for large shapes, at which a series would need
// about √shape terms but the density is nearly normal.
func logTailIntegral(slope dual, curvature float64, bend func(t float64) dual) dual {
	const fall = 50 // the integral stops where the exponent is about -fall
	root := math.Hypot(slope.value, math.Sqrt(2*fall)*math.Sqrt(curvature))
	span := fall / (slope.value/2 + root/2)
	var sum dual
	for i, node := range legendre.nodes {
		t := span * node
		height := slope.scaled(-t).minus(bend(t)).exp()
		sum = sum.plus(height.scaled(legendre.weights[i]))
	}
	return sum.log().shifted(math.Log(span))
}

// logRising returns log Γ(from + rise) - log Γ(from), with relative accuracy for a small rise.
func logRising(from, rise dual) dual {
	// Climb to where Stirling's series holds, by Γ(k + 1) = k·Γ(k).
	// The product of the factors 1 + rise/from is kept as its excess over 1.
	sum := rise.over(from).log1p().scaled(-1)
	var excess dual
	for from = from.shifted(1); from.value < stirlingFrom; from = from.shifted(1) {
		excess = excess.plus(excess.shifted(1).times(rise.over(from)))
	}
	sum = sum.minus(excess.log1p())

	// With to = from + rise, Stirling's formula gives
	// (from - ½)·log(to/from) + rise·(log(to) - 1), in which the first term is close to rise.
	to := from.plus(rise)
	ratio := rise.over(from)
	logRatio := ratio.log1p()
	shortfall, _ := deviance(1, ratio.value, logRatio.value)
	remainder := ratio.chain(shortfall, ratio.value/(1+ratio.value)) // ratio - log(1 + ratio)
	sum = sum.plus(rise.times(to.log())).minus(from.times(remainder)).minus(logRatio.scaled(0.5))

	// Each term of the series changes by the factor (from/to)^power.
	inverse := constant(1).over(from)
	square := inverse.times(inverse)
	for i, coefficient := range stirlingSeries {
		exponent := logRatio.scaled(-float64(2*i + 1))
		change := math.Expm1(exponent.value)
		sum = sum.plus(exponent.chain(change, change+1).times(inverse).scaled(coefficient))
		inverse = inverse.times(square)
	}
	return sum
}
