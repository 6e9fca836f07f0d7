package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

func recordOfChains(chains ...[]float64) *draws.Record {
	record := draws.New([]string{"x"}, 1, len(chains), draws.Capacity{})
	for i, chain := range chains {
		record.Add(i, draws.Block{Values: chain})
	}
	return record
}

func sampleOf(chains ...[]float64) *estimate.Sample {
	return estimate.SampleOf(recordOfChains(chains...), 0)
}

func generate(n int, next func(i int) float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = next(i)
	}
	return values
}

// correlatedNormals is an AR(1) chain whose draws are each standard normal.
func correlatedNormals(random *rand.Rand, n int, correlation float64) []float64 {
	x := random.NormFloat64()
	return generate(n, func(int) float64 {
		x = correlation*x + math.Sqrt(1-correlation*correlation)*random.NormFloat64()
		return x
	})
}

// The figures are ArviZ 0.23's: hdi, and the mean and mcse of the indicator.
func TestASampleAgreesWithArviZ(t *testing.T) {
	var chains [][]float64
	for c := range 3 {
		chains = append(chains, generate(201, func(i int) float64 {
			at := float64(i + 201*c)
			return math.Sin(at*at) + math.Exp(math.Sin(at/3))
		}))
	}
	sample := sampleOf(chains...)
	hdi := estimate.Credible{Mass: 0.8, Highest: true}.Of(sample.Sorted)
	for name, pair := range map[string][2]float64{
		"share": {sample.ShareAbove(2), 0.250414593698},
		"MCSE":  {sample.MCSEAbove(2), 0.0292891685789},
		"low":   {hdi.Lo, -0.567468553971},
		"high":  {hdi.Hi, 2.28222981107},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-9) {
			t.Errorf("%s: %v, not %v", name, pair[0], pair[1])
		}
	}
}

func TestTheMCSEOfAShareIsItsSpreadOverSeeds(t *testing.T) {
	const seeds, threshold = 300, 0.8
	var shares, mcses []float64
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 1))
		chain := func() []float64 { return correlatedNormals(random, 1000, 0.9) }
		sample := sampleOf(chain(), chain())
		shares = append(shares, sample.ShareAbove(threshold))
		mcses = append(mcses, sample.MCSEAbove(threshold))
	}
	mean, spread := stat.MeanStdDev(shares, nil)
	truth := distuv.UnitNormal.Survival(threshold)
	if math.Abs(mean-truth) > 4*spread/math.Sqrt(seeds) {
		t.Errorf("the mean share is %v, not %v", mean, truth)
	}
	// The sd of n values has a relative standard error of 1/√(2n).
	if ratio := stat.Mean(mcses, nil) / spread; !(math.Abs(ratio-1) < 4/math.Sqrt(2*seeds)) {
		t.Errorf("the MCSE is %v times the spread", ratio)
	}
}

func TestWalkersThatMoveTogetherHaveALargerMCSE(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	common := correlatedNormals(random, 400, 0.9)
	var chains [][]float64
	for range 16 {
		chains = append(chains, generate(400, func(i int) float64 {
			return common[i] + random.NormFloat64()
		}))
	}
	record := recordOfChains(chains...)
	record.Walkers = true
	asWalkers := estimate.SampleOf(record, 0).MCSEAbove(0)
	if asChains := sampleOf(chains...).MCSEAbove(0); !(asWalkers > 2*asChains) {
		t.Errorf("the MCSE is %v for walkers, and %v for chains", asWalkers, asChains)
	}
}

func TestAThresholdIsStrictAndSkipsNonFiniteDraws(t *testing.T) {
	sample := sampleOf([]float64{1, 2, math.NaN(), 2, 3, math.Inf(1)}, []float64{math.NaN()})
	share, mcse := sample.ShareAbove(2), sample.MCSEAbove(2)
	if share != 0.25 || !math.IsNaN(mcse) {
		t.Errorf("%v ± %v", share, mcse)
	}
}

func TestGapsInIntervals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	twoModes := func(apart, share float64) func(int) float64 {
		return func(int) float64 {
			if random.Float64() < share {
				return apart + random.NormFloat64()
			}
			return random.NormFloat64()
		}
	}
	lognormal := func(int) float64 { return math.Exp(3 * random.NormFloat64()) }
	cauchy := func(int) float64 { return random.NormFloat64() / random.NormFloat64() }
	for name, c := range map[string]struct {
		draw   func(int) float64
		mass   float64
		hasGap bool
	}{
		"two modes":          {draw: twoModes(8, 0.5), mass: 0.9, hasGap: true},
		"a light, far mode":  {draw: twoModes(30, 0.15), mass: 0.95, hasGap: true},
		"within one of them": {draw: twoModes(8, 0.3), mass: 0.5},
		"a shallow dip":      {draw: twoModes(3, 0.5), mass: 0.9},
		"lognormal":          {draw: lognormal, mass: 0.9},
		"Cauchy":             {draw: cauchy, mass: 0.99},
	} {
		sample := sampleOf(generate(4000, c.draw))
		hdi := estimate.Credible{Mass: c.mass, Highest: true}.Of(sample.Sorted)
		if sample.HasGapIn(hdi) != c.hasGap {
			t.Errorf("%s: wrong about a gap in %v", name, hdi)
		}
	}
}

// The ends are from SciPy: quantiles, and the root at which the two ends are equally high.
func TestTrueIntervals(t *testing.T) {
	marginalOf := func(cdf func(float64) float64) *target.Marginal {
		return &target.Marginal{CDF: cdf}
	}
	gamma := marginalOf(distuv.Gamma{Alpha: 2, Beta: 0.5}.CDF)
	exponential := marginalOf(distuv.Exponential{Rate: 1}.CDF)
	for _, c := range []struct {
		truth   *target.Marginal
		highest bool
		want    sampler.Interval
	}{
		{truth: gamma, want: sampler.Interval{Lo: 0.71072, Hi: 9.48773}},
		{truth: gamma, highest: true, want: sampler.Interval{Lo: 0.16763, Hi: 7.86429}},
		{truth: exponential, highest: true, want: sampler.Interval{Hi: math.Ln10}},
	} {
		got := estimate.Credible{Mass: 0.9, Highest: c.highest}.OfTruth(c.truth)
		if math.Abs(got.Lo-c.want.Lo)+math.Abs(got.Hi-c.want.Hi) > 1e-3 {
			t.Errorf("%v, not %v", got, c.want)
		}
	}
}

func TestAPriorFromDraws(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	halfCauchy := func(int) float64 { return math.Abs(random.NormFloat64() / random.NormFloat64()) }
	prior := target.Prior{Draws: generate(40_000, halfCauchy)}
	prior.Support = sampler.Interval{Hi: math.Inf(1)}
	fitted := estimate.PriorBackdrop(prior, false).Fitted
	for _, x := range []float64{0.1, 1, 3} {
		want := 2 / (math.Pi * (1 + x*x))
		// A Gaussian kernel's estimate has this variance. Twice four errors allow for its bias.
		variance := want / (2 * math.SqrtPi * fitted.Bandwidth * float64(len(prior.Draws)))
		if got := fitted.At(x); math.Abs(got-want) > 8*math.Sqrt(variance) {
			t.Errorf("the density at %v is %v, not %v", x, got, want)
		}
	}

	for i := range 1000 {
		prior.Draws[i] = math.Inf(1)
	}
	if backdrop := estimate.PriorBackdrop(prior, false); backdrop.IsKnown() || backdrop.Note == "" {
		t.Errorf("a prior that overflows is shown: %+v", backdrop)
	}
}
