package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/internal/numeric"
	"mixwell/sampler/dist"
)

func TestDensitiesAtEdges(t *testing.T) {
	nan := math.NaN()
	cases := []struct {
		family *dist.Family
		at     point
		want   float64
	}{
		{dist.Normal, point{0, nan, 0}, nan},
		{dist.Normal, point{0, 0, -inf}, -inf},
		{dist.StudentT, point{0, 1, nan, 0}, nan},
		{dist.StudentT, point{2, inf, 0, 0}, -2 - math.Log(2*math.Pi)/2},
		{dist.LogNormal, point{-inf, 0, 0}, -inf},
		{dist.Exponential, point{0, 2}, 2},
		{dist.Exponential, point{-1, 2}, -inf},
		{dist.Gamma, point{-inf, 0, 2}, 2},
		{dist.Gamma, point{-inf, 1, 2}, -inf},
		{dist.Gamma, point{-inf, -1, 2}, inf},
		{dist.InvGamma, point{-inf, -1, 2}, -inf},
		{dist.Weibull, point{-inf, 0, 2}, -2},
		{dist.Weibull, point{3, -64, math.Exp(64)}, -64 - 3 - 1 - 1/math.E},
		{dist.Beta, point{-inf, 0, 2}, 2},
		{dist.Beta, point{inf, 6, 6}, -inf},
		{dist.Uniform, point{3, 0, 2}, -inf},
		{dist.Bernoulli, point{1, inf}, 0},
		{dist.Bernoulli, point{0, inf}, -inf},
		{dist.Bernoulli, point{2, 0}, -inf},
		{dist.Binomial, point{5, 5, inf}, 0},
		{dist.Binomial, point{0, 0, 1}, 0},
		{dist.Binomial, point{6, 5, 0}, -inf},
		{dist.Poisson, point{0, -inf}, 0},
		{dist.Poisson, point{1, -inf}, -inf},
		{dist.Poisson, point{1.5, 0}, -inf},
		{dist.NegBinomial, point{0, -inf, 1}, 0},
		{dist.NegBinomial, point{2, -inf, 1}, -inf},
		{dist.NegBinomial, point{1, 0, inf}, -1},
		{dist.BetaBinomial, point{1, 2, 1000, 1000}, -math.Ln2},
		{dist.BetaBinomial, point{3e11, 1e12 - 1, 0, 0}, -math.Log(1e12)},
		{dist.Categorical, point{2, -inf, 3, -inf}, 0},
		{dist.Categorical, point{4, 0, 0, 0}, -inf},
		{dist.OrderedLogistic, point{4, 2, 0, 1, 2}, -math.Ln2},
		{dist.OrderedLogistic, point{1, 0, 0, 2, 1}, -inf},
		{dist.Dirichlet, point{-inf, -inf, 0, 0, 0, 0}, math.Ln2},
		{dist.Dirichlet, point{0, 0, 0, 0, 0, 0}, -inf},
	}
	for _, c := range cases {
		got, slopes := functionsOf(c.family)[0].gradient(c.at)
		if !isNear(got, c.want, 1e-13) ||
			numeric.IsFinite(got) && slices.ContainsFunc(slopes, math.IsNaN) {
			t.Errorf("%s at %v is %v, with slopes %v; want %v",
				c.family.Name, c.at, got, slopes, c.want)
		}
	}
}

func TestNaNOnALinkScaleIsImpossible(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		for k, argument := range layoutOf(family) {
			if argument.Link == dist.IdentityLink {
				continue
			}
			at := randomPoint(family, random, 1).with(k, math.NaN())
			if got := functionsOf(family)[0].value(at); got != -inf {
				t.Errorf("the density at %v is %v", at, got)
			}
			draw := draws(family, random, at, 1)[0]
			if argument != family.Variate && !math.IsNaN(draw) {
				t.Errorf("a draw for %v is %v", at, draw)
			}
		}
	})
}

func TestTailsBeyondTheSupport(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		at := randomPoint(family, random, 1)
		ends := []float64{-inf, inf}
		if family.Discrete {
			ends[0] = -1
		}
		for full, f := range functionsOf(family)[1:] {
			for end, x := range ends {
				want := 0.0
				if end == full {
					want = -inf
				}
				got, slopes := f.gradient(at.with(0, x))
				if got != want || !slices.Equal(slopes, make(point, len(at))) {
					t.Errorf("%s at %v is %v, with slopes %v", f.name, x, got, slopes)
				}
			}
		}
	})
}

func TestSupportsHoldTheDraws(t *testing.T) {
	forEachFamily(t, func(t *testing.T, family *dist.Family, random *rand.Rand) {
		at := randomPoint(family, random, 1)
		var known, unknown []float64
		for k, param := range family.Params {
			known = append(known, param.Link.Invert(split(family, at)[k+1][0]))
			unknown = append(unknown, math.NaN())
			if param.Vector {
				known[k] = width
			}
		}
		for _, linked := range draws(family, random, at, 1) {
			x := family.Variate.Link.Invert(linked)
			if family.Support(known).Nearest(x) != x || family.Support(unknown).Nearest(x) != x {
				t.Errorf("%v is outside the support for %v", x, known)
			}
		}
	})
}

// With a = b = 1, every count is as likely as any other.
func TestBetaBinomialTailsForAHugeN(t *testing.T) {
	const n = 1e12
	survival := functionsOf(dist.BetaBinomial)[2]
	for _, x := range []float64{0, 600, 3e11, n - 1} {
		want, _ := dist.LogLogisticCDF(math.Log((n - x) / (x + 1)))
		if got := survival.value(point{x, n, 0, 0}); !isNear(got, want, -1e-11*want) {
			t.Errorf("the log survival at %v is %v, want %v", x, got, want)
		}
	}
}

func TestCurvesAgainstFamilies(t *testing.T) {
	gamma := dist.NewFixedGamma(2.5, 0.7)
	cases := []struct {
		family *dist.Family
		params []float64
		curve  dist.Curve
	}{
		{dist.Gamma, []float64{2.5, 0.7}, gamma.Curve},
		{dist.Beta, []float64{2.5, 0.7}, dist.BetaCurve(2.5, 0.7)},
		{dist.Exponential, []float64{0.7}, dist.ExponentialCurve(0.7)},
		{dist.LogNormal, []float64{-0.4, 2}, dist.LogNormalCurve(-0.4, 2)},
		{dist.StudentT, []float64{3.5, -0.4, 2}, dist.StudentTCurve(3.5, -0.4, 2)},
		{dist.Uniform, []float64{-0.4, 2}, dist.UniformCurve(-0.4, 2)},
	}
	for _, c := range cases {
		for _, x := range []float64{-1, 0, 0.3, 1.3} {
			at := append(point{x}, c.params...)
			for k, argument := range argumentsOf(c.family) {
				at[k] = argument.Link.Apply(at[k])
			}
			got, _ := c.curve(x)
			if want := functionsOf(c.family)[0].value(at); !isNear(got, want, 1e-13) {
				t.Errorf("the curve of %s at %v is %v, want %v", c.family.Name, x, got, want)
			}
		}
	}
}
