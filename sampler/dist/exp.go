package dist

import "math"

// expTable cuts each doubling into so many steps.
const (
	expTableBits = 11
	expTableSize = 1 << expTableBits

	expStep = math.Ln2 / expTableSize
	// The step is split in two, so that a whole number times the first part is exact.
	expStepHigh = 0x1.62e42fep-1 / expTableSize
	expStepLow  = expStep - expStepHigh

	// Adding this rounds a number to a whole one, which is then in the low bits of the sum.
	roundingShift = 0x1.8p52
	// Shifting a number of steps by this much puts the whole doublings in a float's exponent.
	stepsToExponent = fractionBits - expTableBits

	// largestTabledExp is the greatest |x| for which exp(x) is surely a normal number.
	largestTabledExp = 700
)

// expTable holds the bits of 2^(i/expTableSize), less what i itself adds in tabledExp.
var expTable = func() (table [expTableSize]uint64) {
	for i := range table {
		power := math.Exp2(float64(i) / expTableSize)
		table[i] = math.Float64bits(power) - uint64(i)<<stepsToExponent
	}
	return table
}()

// tabledExp returns exp(x), for |x| up to largestTabledExp. It is kept small enough to be inlined.
//
// It writes x as a whole number of steps and a small rest. The table gives the exponential of the
// steps, and four terms of the series give that of the rest.
func tabledExp(x float64) float64 {
	steps := x*(1/expStep) + roundingShift
	bits := math.Float64bits(steps)
	steps -= roundingShift
	x = x - steps*expStepHigh - steps*expStepLow
	power := math.Float64frombits(expTable[bits%expTableSize] + bits<<stepsToExponent)
	return power + power*(x+x*x*(0.5+x*(1.0/6)))
}

// isTabled reports whether tabledExp can take x. It is false for NaN.
func isTabled(x float64) bool { return x*x <= largestTabledExp*largestTabledExp }

// Exp is the exponential for use in log densities, with a relative error below 4e-16. It is kept
// beside math.Exp because whole commands are more than a fifth faster with it;
// docs/performance.md has the measurement.
func Exp(x float64) float64 {
	if isTabled(x) {
		return tabledExp(x)
	}
	return math.Exp(x)
}
