package dist

import "math"

// leastLogShape is the log of the least shape at which a tail is worked out. Below it, the log
// of a tail is a straight line in the log of the shape.
const leastLogShape = -700

// incompleteGamma returns the log of a tail, at y, of the gamma distribution with a rate of 1.
// Its slopes are dX in log(y), and dA in log(shape).
//
// It works out the smaller tail, or else one whose log has relative accuracy, so that the other
// follows from it without loss.
func incompleteGamma(shape *positive, y, logY float64, s side) dual {
	if y == inf || logY == -inf {
		return constant(s.atEnd(logY))
	}
	if shape.log < leastLogShape {
		least := positiveOfLog(leastLogShape)
		tail := incompleteGamma(&least, y, logY, above)
		return s.from(above, tail.shifted(shape.log-leastLogShape))
	}
	a := dual{value: shape.value, dA: shape.value}
	x := dual{value: y, dX: y}
	if a.value < 1 && y < a.value+1 {
		return s.from(below, smallShapeGamma(a, x, dual{value: logY, dX: 1}))
	}

	// The kernel is log(y^a · exp(-y) / Γ(a)), the log density of log(y).
	excess := a.minus(x)
	shortfall, logPower := deviance(a.value, -excess.value, logY-shape.log)
	kernel := dual{
		value: shape.peak() - shortfall,
		dX:    excess.value,
		dA:    logPower + shape.peakSlope(),
	}
	switch {
	case a.value >= largeShape:
		smaller := side(math.Copysign(1, excess.value))
		bend := func(t float64) dual {
			return x.times(constant(-float64(smaller) * t).expRemainder())
		}
		integral := logTailIntegral(excess.scaled(float64(smaller)), y, bend)
		return s.from(smaller, kernel.plus(integral))
	case y < a.value+1:
		// The lower tail is exp(kernel) · (1/a + y/(a·(a + 1)) + …).
		step := constant(1).over(a)
		sum := step
		for n := 1.0; n < maxIterations && !step.isNegligible(sum.value); n++ {
			step = step.times(x.over(a.shifted(n)))
			sum = sum.plus(step)
		}
		return s.from(below, kernel.plus(sum.log()))
	default:
		// The upper tail is exp(kernel) over Legendre's continued fraction.
		first := excess.scaled(-1).shifted(1)
		fraction := continuedFraction(first, func(m float64) (dual, dual) {
			return a.shifted(-m).scaled(m), first.shifted(2 * m)
		})
		return s.from(above, kernel.minus(fraction.log()))
	}
}

// smallShapeGamma returns the log of the lower tail, which is
//
//	y^a / Γ(1 + a) · (1 + a·Σ (-y)ⁿ / (n!·(a + n))), for n from 1 up.
//
// The log of each factor is in proportion to a, so none swamps the result when a is tiny.
func smallShapeGamma(a, y, logY dual) dual {
	power := constant(1)
	var sum dual
	for n := 1.0; n < maxIterations && !power.isNegligible(1); n++ {
		power = power.times(y).scaled(-1 / n)
		sum = sum.plus(power.over(a.shifted(n)))
	}
	return a.times(logY).minus(logRising(constant(1), a)).plus(a.times(sum).log1p())
}
