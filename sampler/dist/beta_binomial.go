package dist

import (
	"math"
	"math/rand/v2"

	"mixwell/internal/numeric"
)

// BetaBinomial is the family of binomial counts whose p is beta. n need not be whole.
var BetaBinomial = &Family{
	Name:        "beta_binomial",
	Variate:     countArgument("x"),
	Params:      []Argument{countArgument("n"), positiveArgument("a"), positiveArgument("b")},
	Discrete:    true,
	Support:     upToTrials,
	LogDensity:  eachTerm(betaBinomialDensity),
	LogCDF:      below.of(betaBinomialTail),
	LogSurvival: above.of(betaBinomialTail),
	Draw:        eachDraw(betaBinomialDraw),
	Mean:        betaBinomialMean,
	Ceiling:     ceiling(betaBinomialCeiling).discrete,
}

// tameShapes returns logs of a and b that do not overflow, and what was cut from each.
//
// Once both are huge only their ratio matters, so they are lowered together. If one is still too
// large it dwarfs all else, and the log of a probability is then a straight line in its log.
func tameShapes(logA, logB float64) (tameA, tameB, cutA, cutB float64) {
	const bothHuge, dwarfing = 300, 600
	smaller := min(logA, logB)
	if smaller > bothHuge {
		logA = logA - smaller + bothHuge
		logB = logB - smaller + bothHuge
	}
	tameA, tameB = min(logA, dwarfing), min(logB, dwarfing)
	return tameA, tameB, logA - tameA, logB - tameB
}

// withTameShapes applies a formula of this family to shapes that do not overflow.
func withTameShapes(f formula, t *term) float64 {
	args, wanted := t.args, t.wanted
	var cutA, cutB float64
	t.args[2], t.args[3], cutA, cutB = tameShapes(args[2], args[3])
	t.wanted[2] = wanted[2] || cutA > 0
	t.wanted[3] = wanted[3] || cutB > 0
	value := f(t)
	t.args, t.wanted = args, wanted
	t.slopes[1] -= cutA // the line in log(a) has the slope x - n
	return min(value+numeric.Times(cutA, t.slopes[2])+numeric.Times(cutB, t.slopes[3]), 0)
}

func betaBinomialDensity(t *term) float64 {
	valid := isOutcome(t.args[0], t.args[1]) && numeric.IsFinite(t.args[2]) &&
		numeric.IsFinite(t.args[3])
	if !valid {
		return -inf
	}
	return withTameShapes(betaBinomialTerm, t)
}

// betaBinomialTerm is the log density. By Bayes's rule it is binomial·prior/posterior at any p.
// At the posterior mean none of the three cancels another.
func betaBinomialTerm(t *term) float64 {
	x, n, a, b := t.count(0), t.count(1), t.positive(2), t.positive(3)
	var failures positive
	failures.setValue(n.value - x.value)
	total := &t.shapeSum
	total.setSum(a, b)
	newA := t.sums[0].of(a, x)
	newB := t.sums[1].of(b, &failures)
	newTotal := t.sums[2].of(total, n)
	prior := betaKernel{a: a, b: b, total: total}
	posterior := betaKernel{a: newA, b: newB, total: newTotal}

	c := chanceOf(newA.log - newB.log)
	excess := numeric.Times(a.over(newTotal), failures.value) -
		numeric.Times(b.over(newTotal), x.value)
	logPrior, sideA, sideB := prior.at(c, excess)

	if t.wanted[1] {
		t.slopes[1] = digammaRise(failures.value+1, x.value) - digammaRise(newB.value, newA.value)
	}
	if t.wanted[2] || t.wanted[3] {
		totalFall := peakFall(total, newTotal, n.value)
		t.slopes[2] = sideA.logPower + peakFall(a, newA, x.value) - a.over(total)*totalFall
		t.slopes[3] = sideB.logPower + peakFall(b, newB, failures.value) - b.over(total)*totalFall
	}
	return binomialTerm(x.value, n.value, c) + (logPrior - posterior.peak())
}

func betaBinomialTail(t *term, s side) float64 {
	x, n := math.Floor(t.args[0]), t.args[1]
	valid := !math.IsNaN(x) && isTrials(n) && numeric.IsFinite(t.args[2]) &&
		numeric.IsFinite(t.args[3])
	switch {
	case !valid:
		return -inf
	case x < 0:
		return s.given(above)
	case x >= n:
		return s.given(below)
	}
	var known side
	logKnown := withTameShapes(func(t *term) float64 {
		var tail dual
		known, tail = smallerBetaBinomialTail(t, x)
		t.slopes = [...]float64{0, tail.dX, tail.dA, tail.dB}
		return tail.value
	}, t)
	tail := s.from(known, dual{value: logKnown, dX: t.slopes[1], dA: t.slopes[2], dB: t.slopes[3]})
	t.slopes = [...]float64{0, tail.dX, tail.dA, tail.dB}
	return tail.value
}

// smallerBetaBinomialTail returns the log of a tail that is not close to 1, and which tail that
// is. Here dX is the slope in n.
func smallerBetaBinomialTail(t *term, x float64) (side, dual) {
	const (
		longestSum = 3000
		nearlyAll  = -0.01 // the log of a tail above which its complement would lose digits
	)
	var lower dual
	if x < longestSum {
		lower = betaBinomialSum(t, 0, x)
	} else {
		lower = betaBinomialIntegral(t, x, below)
	}
	if lower.value < nearlyAll {
		return below, lower
	}
	n := t.args[1]
	if !isCount(n) || n-x > longestSum {
		return above, betaBinomialIntegral(t, x, above)
	}
	upper := betaBinomialSum(t, x+1, n)
	if t.wanted[1] { // a sum that ends at n has no slope in n
		upper.dX = betaBinomialIntegral(t, x, above).dX
	}
	return above, upper
}

// betaBinomialSum returns the log of the sum of the chances from first to last. It changes
// t.args[0]. Each chance is found from the one beside it. Rounding builds up on the way, so the
// sum begins at the end that matters more.
func betaBinomialSum(t *term, first, last float64) dual {
	chanceAt := func(k float64) dual {
		t.args[0] = k
		value := betaBinomialTerm(t)
		return dual{value: value, dX: t.slopes[1], dA: t.slopes[2], dB: t.slopes[3]}
	}
	next := chanceAt(first)
	if atLast := chanceAt(last); atLast.value > next.value {
		first, last, next = last, first, atLast
	}
	sum := next
	direction := math.Copysign(1, last-first)
	for k := first; k != last; k += direction {
		ratio := betaBinomialRatio(t, min(k, k+direction))
		next = next.plus(ratio.chain(direction*ratio.value, direction))
		share := chanceOf(next.value - sum.value)
		sum = sum.chain(LogSumExp(sum.value, next.value), share.q).plus(next.chain(0, share.p))
	}
	return sum
}

// betaBinomialRatio returns the log of the chance of k + 1 over that of k, which is
// (n - k)·(k + a) / ((k + 1)·(n - k - 1 + b)).
func betaBinomialRatio(t *term, k float64) dual {
	n, a, b := t.args[1], t.positive(2), t.positive(3)
	var successes, failures, withA, withB positive
	successes.setValue(k)
	failures.setValue(n - k - 1)
	withA.setSum(a, &successes)
	withB.setSum(b, &failures)
	return dual{
		value: Log((n-k)/(k+1)) + (withA.log - withB.log),
		dX:    1/(n-k) - withB.inverse,
		dA:    a.over(&withA),
		dB:    -b.over(&withB),
	}
}

// betaBinomialIntegral returns the log of a tail. X ≤ x when p is below a beta(x + 1, n - x)
// variable, here called the threshold.
func betaBinomialIntegral(t *term, x float64, s side) dual {
	a, b := t.positive(2), t.positive(3)
	successes, failures := positiveOf(x+1), positiveOf(t.args[1]-x)
	var total positive
	if betaSpread(a, b) < betaSpread(&successes, &failures) {
		total.setSum(a, b)
		p := betaKernel{a: a, b: b, total: &total}
		tail := overlap{outer: p, innerA: &successes, innerB: &failures, side: -s}.integral()
		slopes := tail.dShapes
		return dual{value: tail.value, dX: slopes[3] / failures.value, dA: slopes[0], dB: slopes[1]}
	}
	total.setSum(&successes, &failures)
	threshold := betaKernel{a: &successes, b: &failures, total: &total}
	tail := overlap{outer: threshold, innerA: a, innerB: b, side: s}.integral()
	slopes := tail.dShapes
	return dual{value: tail.value, dX: slopes[1] / failures.value, dA: slopes[2], dB: slopes[3]}
}

func betaBinomialDraw(random *rand.Rand, params []float64) float64 {
	return binomialDraw(random, []float64{params[0], logitBetaDraw(random, params[1], params[2])})
}

// betaBinomialCeiling uses the least shapes. The slope in log(a) is at most x, and that in log(b)
// is at most n - x. It knows of a ceiling below 0 only if n is fixed and whole.
func betaBinomialCeiling(args []Range) float64 {
	x, n, logA, logB := args[0].Lo, args[1].Lo, args[2], args[3]
	if !args[1].IsPoint() || !isCount(n) || logA.Lo == -inf || logB.Lo == -inf {
		return inf
	}
	highest := formula(betaBinomialDensity).at(x, n, logA.Lo, logB.Lo)
	return highest + numeric.Times(x, logA.width()) + numeric.Times(n-x, logB.width())
}
