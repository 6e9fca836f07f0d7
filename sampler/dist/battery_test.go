package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// spreads are given to randomPoint. The last covers 260 orders of magnitude.
var spreads = []float64{1, 3, 8, 30, 300}

// differenceQuotient estimates the slope in number k of a point, with a bound on its own error.
func differenceQuotient(f function, at point, k int, step float64) (slope, slack float64) {
	lo, hi := at[k]-step, at[k]+step
	below, middle, above := f.value(at.with(k, lo)), f.value(at), f.value(at.with(k, hi))
	left := (middle - below) / (at[k] - lo)
	right := (above - middle) / (hi - at[k])
	slope = (left + right) / 2

	// The values are only as good as the rounded arguments let them be.
	noise := 1e-12 * (1 + math.Abs(middle))
	_, slopes := f.gradient(at)
	for i, other := range slopes {
		noise += 1e-14 * math.Abs(other) * math.Abs(at[i])
	}
	return slope, math.Abs(right-left) + noise/step + 1e-6*math.Abs(slope)
}

// isResolved reports whether a float64 can tell the draws for a point's parameters apart.
func isResolved(family *dist.Family, random *rand.Rand, at point) bool {
	x := draws(family, random, at, 1)[0]
	if family.Discrete {
		return max(x, at[0]) < 1e14
	}
	return math.Abs(x-at[0]) > 1e-6*max(math.Abs(x), float64(family.Variate.Link))
}

func TestSlopesAgainstFiniteDifferences(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		functions := functionsOf(family)
		sharp := 0
		for i := range 100 {
			at := randomPoint(family, random, spreads[i%len(spreads)])
			if !isResolved(family, random, at) {
				continue
			}
			for _, f := range functions {
				sharp += checkSlopes(t, f, at)
			}
		}
		if sharp < 50 {
			t.Errorf("only %d differences were sharp enough to test anything", sharp)
		}
	})
}

// checkSlopes returns how many of the slopes it could check to three digits.
func checkSlopes(t *testing.T, f function, at point) (sharp int) {
	_, slopes := f.gradient(at)
	for k, argument := range layoutOf(f.family) {
		if k == 0 && f.family.Discrete {
			continue
		}
		step := 1e-6 * math.Abs(at[k])
		if argument.Link != dist.IdentityLink {
			step = max(step, 1e-6)
		}
		// A step can be too long for a narrow distribution. A shorter one then disagrees with it.
		coarse, _ := differenceQuotient(f, at, k, 4*step)
		want, slack := differenceQuotient(f, at, k, step)
		slack += 20 * math.Abs(want-coarse)
		if numeric.IsFinite(slack) && !isNear(slopes[k], want, slack) {
			t.Errorf("%s at %v: slope %d is %v, want %v ± %.1g",
				f.name, at, k, slopes[k], want, slack)
		}
		if slack < 1e-3*math.Abs(want) {
			sharp++
		}
	}
	return sharp
}

// logJacobian returns the log of the slope of a value in its link.
func logJacobian(link dist.Link, linked float64) float64 {
	switch link {
	case dist.LogLink:
		return linked
	case dist.LogitLink:
		logP, _ := dist.LogLogisticCDF(linked)
		logQ, _ := dist.LogLogisticCDF(-linked)
		return logP + logQ
	default:
		return 0
	}
}

func TestTailsAgainstDensity(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		if family.Variate.Vector {
			return
		}
		functions := functionsOf(family)
		for i := range 300 {
			at := randomPoint(family, random, spreads[i%len(spreads)])
			if !isResolved(family, random, at) || !numeric.IsFinite(at[0]) {
				continue
			}
			logCDF, slopes := functions[1].gradient(at)
			cdf, survival := math.Exp(logCDF), math.Exp(functions[2].value(at))
			if !isNear(cdf+survival, 1, 1e-12) {
				t.Errorf("at %v the tails are %v and %v", at, cdf, survival)
			}

			logDensity := functions[0].value(at)
			got := cdf * slopes[0]
			want := math.Exp(logDensity + logJacobian(family.Variate.Link, at[0]))
			tolerance := want * (1e-7 + 1e-14*math.Abs(logDensity))
			if family.Discrete {
				got = cdf - math.Exp(functions[1].value(at.with(0, at[0]-1)))
				tolerance += 1e-12 + 1e-13*math.Sqrt(at[0])
			}
			if math.Abs(logDensity) < 1e12 && !isNear(got, want, tolerance) {
				t.Errorf("at %v the CDF rises by %v, but the density is %v", at, got, want)
			}
		}
	})
}

// TestWildArguments mixes sizes that have nothing to do with each other. Whatever they are, a tail
// is a chance, and a finite result has slopes that are numbers.
func TestWildArguments(t *testing.T) {
	sizes := []float64{0, 1e-300, 1e-9, 0.5, 1, 3, 40, 650, 705, 745, 1000, 1e5, 1e15, 1e200, inf}
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		functions := functionsOf(family)
		layout := layoutOf(family)
		for range 600 {
			at := make(point, len(layout))
			for k, argument := range layout {
				choices := sizes
				if k > 0 && argument.Domain != dist.Positive && argument.Link == dist.IdentityLink {
					choices = sizes[:len(sizes)-1]
				}
				at[k] = math.Copysign(choices[random.IntN(len(choices))], random.NormFloat64())
			}
			if family.Discrete {
				at[0] = math.Floor(at[0])
			}
			draws(family, random, at, 1)
			for _, f := range functions {
				value, slopes := f.gradient(at)
				badSlope := numeric.IsFinite(value) && slices.ContainsFunc(slopes, math.IsNaN)
				if badSlope || math.IsNaN(value) || f.name != "density" && value > 0 {
					t.Errorf("%s at %v is %v, with slopes %v", f.name, at, value, slopes)
				}
			}
		}
	})
}
