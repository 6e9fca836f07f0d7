package dist

import "math"

// incompleteBeta returns the log of a tail of the beta distribution, at the x that has the given
// logit. Its slopes are dX in the logit, dA in log(a), and dB in log(b).
func incompleteBeta(a, b *positive, logit float64, s side) dual {
	if math.IsInf(logit, 0) {
		return constant(s.atEnd(logit))
	}
	if min(a.log, b.log) < leastLogShape {
		return vanishingShapeBeta(a, b, logit, s)
	}
	// The methods are for the lower tail, with x on its side of the middle. The upper tail is the
	// lower tail of 1 - x, with the shapes swapped.
	c := chanceOf(logit)
	offset := 1.0
	if min(a.value, b.value) >= largeShape {
		offset = 0
	}
	if (b.value+offset)*c.p <= (a.value+offset)*c.q {
		return s.from(below, lowerBeta(a, b, c))
	}
	tail := lowerBeta(b, a, c.complement())
	return s.from(above, dual{value: tail.value, dX: -tail.dX, dA: tail.dB, dB: tail.dA})
}

// vanishingShapeBeta is incompleteBeta where a shape is too small for a float64.
func vanishingShapeBeta(a, b *positive, logit float64, s side) dual {
	const dwarfing = 40 // beside a number, one whose log is this much less is lost in rounding
	if max(a.log, b.log) < leastLogShape+dwarfing {
		// All the mass is at the two ends, in the ratio of the shapes.
		c := chanceOf(float64(s) * (b.log - a.log))
		return dual{value: c.logP, dA: -float64(s) * c.q, dB: float64(s) * c.q}
	}
	least := positiveOfLog(leastLogShape)
	if a.log < b.log {
		return s.from(above, incompleteBeta(&least, b, logit, above).shifted(a.log-least.log))
	}
	return s.from(below, incompleteBeta(a, &least, logit, below).shifted(b.log-least.log))
}

// lowerBeta returns the log of the lower tail, for an x that is at most about the mean.
func lowerBeta(shapeA, shapeB *positive, c chance) dual {
	a := dual{value: shapeA.value, dA: shapeA.value}
	b := dual{value: shapeB.value, dB: shapeB.value}
	p := dual{value: c.p, dX: c.p * c.q}
	q := dual{value: c.q, dX: -c.p * c.q}
	if a.value < 1 {
		return smallShapeBeta(a, b, p, dual{value: c.logP, dX: c.q})
	}

	var shapeSum positive
	shapeSum.setSum(shapeA, shapeB)
	k := betaKernel{a: shapeA, b: shapeB, total: &shapeSum}
	total := a.plus(b)
	excess := a.times(q).minus(b.times(p))
	value, sideA, sideB := k.at(c, excess.value)
	kernel := dual{
		value: value,
		dX:    excess.value,
		dA:    sideA.logPower + k.fallA(),
		dB:    sideB.logPower + k.fallB(),
	}

	if min(a.value, b.value) >= largeShape {
		// At t below the logit, the kernel is less by excess·t + total·log(q·e^(pt) + p·e^(-qt)).
		bend := func(t float64) dual {
			rising := q.times(p.scaled(t).expRemainder())
			falling := p.times(q.scaled(-t).expRemainder())
			return total.times(rising.plus(falling).log1p())
		}
		return kernel.plus(logTailIntegral(excess, total.value*c.p*c.q, bend))
	}

	// The tail is exp(kernel) over a continued fraction. In this form of it, from DiDonato and
	// Morris (1992, "Significant digit computation of the incomplete beta function ratios"),
	// nothing cancels when a is huge and x is close to 1.
	first := a.over(a.shifted(1)).times(excess.shifted(1))
	fraction := continuedFraction(first, func(m float64) (numerator, denominator dual) {
		base := a.shifted(2*m - 1)
		shared := b.shifted(-m).times(p).scaled(m)
		numerator = a.shifted(m - 1).over(base).times(shared)
		numerator = numerator.times(total.shifted(m - 1).times(p).over(base))
		rest := excess.plus(q.scaled(m)).shifted(m + 1)
		denominator = a.shifted(m).over(base.shifted(2)).times(rest)
		return numerator, denominator.plus(shared.over(base)).shifted(m)
	})
	return kernel.minus(fraction.log())
}

// smallShapeBeta returns the log of the lower tail, which is
//
//	x^a / (a·B(a, b)) · (1 + a·Σ (1 - b)(2 - b)…(n - b)·xⁿ / (n!·(a + n))), for n from 1 up.
//
// The log of each factor is in proportion to a, so none swamps the result when a is tiny.
func smallShapeBeta(a, b, x, logX dual) dual {
	power := constant(1)
	var sum dual
	for n := 1.0; n < maxIterations && !power.isNegligible(1); n++ {
		power = power.times(b.shifted(-n).times(x)).scaled(-1 / n)
		sum = sum.plus(power.over(a.shifted(n)))
	}
	logNorm := logRising(b, a).minus(logRising(constant(1), a))
	return a.times(logX).plus(logNorm).plus(a.times(sum).log1p())
}
