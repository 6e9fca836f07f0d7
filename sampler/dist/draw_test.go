package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

// checkDraws compares draws with a CDF, at their deciles and near their ends. By the inequality
// of Dvoretzky, Kiefer and Wolfowitz, right draws fail less than once in a million times.
func checkDraws(t *testing.T, at point, xs []float64, cdf func(float64) float64) {
	t.Helper()
	const falseAlarms = 1e-6
	count := float64(len(xs))
	tolerance := math.Sqrt(math.Log(2/falseAlarms) / (2 * count))
	slices.Sort(xs)
	for _, share := range []float64{0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98} {
		x := xs[int(share*count)]
		atMost, _ := slices.BinarySearch(xs, math.Nextafter(x, inf))
		got := float64(atMost) / count
		if !numeric.IsFinite(x) || !isNear(got, cdf(x), tolerance) {
			t.Errorf("for %v, %v of the draws are at most %v, want %v", at[1:], got, x, cdf(x))
			return
		}
	}
}

func cdfOf(family *dist.Family, at point) func(float64) float64 {
	logCDF := functionsOf(family)[1]
	return func(x float64) float64 { return math.Exp(logCDF.value(at.with(0, x))) }
}

// hardDraws holds parameters for which a plain method would underflow, cancel or be slow.
var hardDraws = map[*dist.Family][]point{
	dist.StudentT:     {{0, inf, 0, 0}, {0, -3, 0, 0}},
	dist.Gamma:        {{0, -7, 0}, {0, -690, 0}, {0, 35, 0}},
	dist.Beta:         {{0, -3, -3}, {0, -600, -601}, {0, 35, 34}},
	dist.Binomial:     {{0, 60, -0.2}, {0, 1e12, 0.3}, {0, 1e15, -33}},
	dist.Poisson:      {{0, 3.1}, {0, 28}},
	dist.NegBinomial:  {{0, 28, 1}, {0, 2, inf}},
	dist.BetaBinomial: {{0, 1e12, 1, 0}, {0, 1e6, 35, 35}, {0, 9, -1000, -1001}},
}

func TestDrawsAgainstCDF(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		if family.Variate.Vector {
			return
		}
		points := []point{randomPoint(family, random, 1), randomPoint(family, random, 3)}
		for _, at := range append(points, hardDraws[family]...) {
			checkDraws(t, at, draws(family, random, at, 20_000), cdfOf(family, at))
		}
	})
}

// TestDirichletDraws uses that each element of a Dirichlet is beta.
func TestDirichletDraws(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []float64{-7, 0, 30} {
		at := point{0, 0, 0, size, size + 1, size - 1}
		logits := make([]float64, 20_000)
		for i := range logits {
			x := draws(dist.Dirichlet, random, at, 1)
			logits[i] = x[0] - dist.LogSumExp(x[1], x[2])
			if !isNear(math.Exp(x[0])+math.Exp(x[1])+math.Exp(x[2]), 1, 1e-14) {
				t.Fatalf("the logs %v are not of shares", x)
			}
		}
		checkDraws(t, at, logits, cdfOf(dist.Beta, point{0, at[3], dist.LogSumExp(at[4], at[5])}))
	}
}

func TestDrawWithinAgainstCDF(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		if family.Discrete || family.Variate.Vector {
			return
		}
		at := randomPoint(family, random, 1)
		plain := draws(family, random, at, 100)
		slices.Sort(plain)
		checkWithin(t, family, random, at, dist.Range{Lo: -inf, Hi: plain[10]}, 1)
		checkWithin(t, family, random, at, dist.Range{Lo: plain[80], Hi: plain[90]}, 2)
	})
	random := rand.New(rand.NewPCG(1, 1))
	checkWithin(t, dist.Normal, random, point{0, 0, 0}, dist.Range{Lo: 45, Hi: inf}, 2)
	checkWithin(t, dist.Normal, random, point{0, 0, 0}, dist.Range{Lo: -45.02, Hi: -45}, 1)
	checkWithin(t, dist.Gamma, random, point{0, 1, 0}, dist.Range{Lo: 8, Hi: inf}, 2)
	outside := dist.Uniform.DrawWithin(random, []float64{0, 1}, dist.Range{Lo: 2, Hi: 3})
	if !math.IsNaN(outside) {
		t.Errorf("a range with no mass gave %v", outside)
	}
}

// checkWithin works out the cut CDF from the given function of the family, which is a tail.
func checkWithin(
	t *testing.T, family *dist.Family, random *rand.Rand, at point, within dist.Range, which int,
) {
	t.Helper()
	xs := make([]float64, 1500)
	for i := range xs {
		xs[i] = family.DrawWithin(random, at[1:], within)
		if within.Nearest(xs[i]) != xs[i] {
			t.Fatalf("for %v, the draw %v is outside %v", at[1:], xs[i], within)
		}
	}
	logTail := functionsOf(family)[which]
	tail := func(x float64) float64 {
		return math.Exp(logTail.value(at.with(0, x)) - logTail.value(at.with(0, xs[0])))
	}
	checkDraws(t, at, xs, func(x float64) float64 {
		return (tail(x) - tail(within.Lo)) / (tail(within.Hi) - tail(within.Lo))
	})
}
