package model_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"mixwell/sampler/model"
)

// logNormalTail is log P(Z > z) for a large z, from the series of Abramowitz and Stegun 26.2.12.
func logNormalTail(z float64) float64 {
	w := 1 / (z * z)
	series := 1 - w*(1-3*w*(1-5*w*(1-7*w)))
	return -z*z/2 - math.Log(z*math.Sqrt(2*math.Pi)) + math.Log(series)
}

// tails lists ways to spell a probability that nears 1 as a grows, each with the log of its
// complement for a large a.
var tails = []struct {
	spellings     []string
	logComplement func(a float64) float64
	// underflows is set if the complement is right only so long as a float64 can hold it.
	underflows bool
}{
	{
		spellings: []string{
			"exp(-log1p(exp(-a)))",
			"exp(-log(1 + exp(-a)))",
			"softmax([a, 0])[1]",
			"(exp(v)/sum(exp(v)))[1]",
			"exp(v - logsumexp(v))[1]",
		},
		logComplement: func(a float64) float64 { return -a },
		underflows:    true,
	},
	{
		spellings: []string{
			"inv_logit(a)",
			"1/(1 + exp(-a))",
			"(1 + exp(-a))^-1",
			"exp(a)/(1 + exp(a))",
			"exp(a)/(exp(a) + 1)",
			"exp(2*a)/(exp(a) + exp(2*a))",
			"1 - inv_logit(-a)",
			"exp(a - log1p(exp(a)))",
			"exp(a - logsumexp(0, a))",
			"max(inv_logit(a), 0.01)",
			"min(inv_logit(a), 1)",
			"1 - 1/(1 + exp(a))",
			"(1 + tanh(a/2))/2",
			"0.5 + 0.5*tanh(a/2)",
			"1 - exp(-a)",
			"-expm1(-a)",
			"exp(-exp(-a))",
			"exp(logistic_lcdf(a, 0, 1))",
			"if(a > 0, inv_logit(a), 0.5)",
			"inv_logit(a*[2, 1])[2]",
			"[0.5, inv_logit(a)][2]",
			"2.718281828459045^a/(1 + 2.718281828459045^a)",
		},
		logComplement: func(a float64) float64 { return -a },
	},
	{
		spellings: []string{
			"inv_logit(a)^2",
			"inv_logit(a)*inv_logit(a + 0*u[1])",
			"sqrt(inv_logit(a))^4",
			"1 - 2*inv_logit(-a)",
			"tanh(a/2)",
			"(1 - exp(-a))*(1 - exp(-a))",
			"(1 - inv_logit(-a))^2",
		},
		logComplement: func(a float64) float64 { return math.Ln2 - a },
	},
	{
		spellings: []string{
			"0.2 + 0.8*inv_logit(a)",
			"0.2 + (1 - 0.2)/(1 + exp(-a))",
			"0.8*inv_logit(a) + 0.2*inv_logit(3*a)",
			"inv_logit(a)^0.8",
			"(guess + (1 - guess)*inv_logit(a))[1]",
			"1 - 0.8*(1 - inv_logit(a))",
		},
		logComplement: func(a float64) float64 { return math.Log(0.8) - a },
	},
	{
		spellings:     []string{"1 - (1 - inv_logit(a))^3", "1 - exp(-a)^3"},
		logComplement: func(a float64) float64 { return -3 * a },
	},
	{
		spellings: []string{
			"Phi(a)",
			"1 - Phi(-a)",
			"0.5*erfc(-a/sqrt(2))",
			"1 - erfc(a/sqrt(2))/2",
			"0.5*(1 + erf(a/sqrt(2)))",
			"0.5 + erf(a/sqrt(2))/2",
			"exp(normal_lcdf(a, 0, 1))",
			"1 - exp(normal_lccdf(a, 0, 1))",
			"-expm1(normal_lccdf(a, 0, 1))",
			"1 - (Phi(2*a) - Phi(a))",
		},
		logComplement: logNormalTail,
	},
}

// uses lists ways for the log of 1 - p to come into a density.
var uses = []string{
	"0 ~ bernoulli(p)",
	"0 ~ binomial(1, p)",
	"1 ~ bernoulli(1 - p)",
	"0 ~ bernoulli_logit(logit(p))",
	"2 ~ categorical([p, 1 - p])",
	"logp += log(1 - p)",
	"logp += log1p(-p)",
	"logp += log(abs(p - 1))",
	"logp += log(2 - 2*p) - log(2)",
	"logp += log10(1 - p) * log(10)",
	"logp += log_mix(p, -inf, 0)",
}

// withFiller declares two more variables, so that no time is spent on a search for the true
// marginals. They come last, and add nothing to the density where they are zero.
func withFiller(declarations, rest string) string {
	return declarations + "\nparam u[2]\nlogp += -u^2\n" + rest
}

func TestAProbabilityKeepsItsComplement(t *testing.T) {
	central := &fd.Settings{Formula: fd.Central, Step: 1e-4}
	for _, tail := range tails {
		for _, spelling := range tail.spellings {
			for _, use := range uses {
				const declarations = "param a; v = [a, 0]; guess = [0.2, 0.5]"
				text := withFiller(declarations, "p = "+spelling+"\n"+use)
				p := mustCompile(t, text, model.Options{})
				for _, a := range []float64{45, 600, 1000} {
					if tail.underflows && math.Exp(-a) == 0 {
						continue
					}
					want := tail.logComplement(a)
					wantSlope := fd.Derivative(tail.logComplement, a, central)
					gradient := make([]float64, 3)
					got := newTarget(t, p).LogDensityGradient([]float64{a, 0, 0}, gradient)
					if !agrees(got, want, 1e-9*-want) ||
						!agrees(gradient[0], wantSlope, 1e-6*-wantSlope) {
						t.Errorf("p = %s; %s at a = %v: %v with slope %v, want %v and %v",
							spelling, use, a, got, gradient[0], want, wantSlope)
						break
					}
				}
			}
		}
	}
}

// A parameter's distance from its bound is known from its unbounded coordinate, even when the
// parameter itself has been rounded to the bound.
func TestAParameterKeepsItsDistanceFromItsBound(t *testing.T) {
	const q = 100.0
	cases := []struct {
		declaration, logDistance string
		q                        []float64
		want                     float64
	}{
		{"param p in (0, 1)", "log(1 - p)", []float64{q}, -q},
		{"param p; p ~ uniform(0, 1)", "log1p(-p)", []float64{q}, -q},
		{"param p in (0, 1)", "log(-log(p))", []float64{q}, -q},
		{"param p in (0, 1)", "log(p*(1 - p))", []float64{20 * q}, -20 * q},
		{"param p in (0, 1)", "log(p - p^2)", []float64{q}, -q},
		{"param p in (0, 1)", "log(1 - p^5) - log(5)", []float64{q}, -q},
		{"param p in (0, 100)", "log(1 - p/100)", []float64{q}, -q},
		{"param r in (-1, 1)", "log(1 - r^2) - log(4)", []float64{q}, -q},
		{"param r in (-1, 1)", "log(1 + r) - log(2)", []float64{-q}, -q},
		{"param x in (0.1, 0.3)", "log((0.3 - x)/0.2)", []float64{q}, -q},
		{"param x > 14", "log(x - 14)", []float64{-q}, -q},
		{"param x < 3", "log(3 - x)", []float64{q}, -q},
		{"param x > 0", "log(x)", []float64{-20 * q}, -20 * q},
		{"param x > 0", "log(1/sqrt(x))", []float64{20 * q}, -10 * q},
		{"param p[2] in (0, 1)", "log(1 - p[2]) + 0*p[1]", []float64{0, q}, -q},
		{"param p[2] in (0, 1)", "log(1 - p[1]*p[2]) - log(2)", []float64{q, q}, -q},
		{"param p[2] in (0, 1)", "log(1 - p[1]) + 0*p[2]", []float64{q, 0}, -q},
		{"param p[2] simplex", "log(1 - p[1])", []float64{q}, -q},
		{"param p[2] simplex", "log(p[2])", []float64{20 * q}, -20 * q},
	}
	for _, c := range cases {
		text := withFiller(c.declaration, "d = "+c.logDistance+"; report d; logp += d")
		p := mustCompile(t, text, model.Options{})
		coordinates := slices.Concat(c.q, []float64{0, 0})
		if strings.Contains(c.declaration, "simplex") {
			coordinates = append([]float64{0, 0}, c.q...)
		}
		derived := make([]float64, len(p.Names)-len(p.Support))
		newTarget(t, p).DeriveUnbounded(coordinates, derived)
		if got := derived[len(derived)-1]; !agrees(got, c.want, 1e-9) {
			t.Errorf("%s: %s is %v, want %v", c.declaration, c.logDistance, got, c.want)
		}
		checkUnboundedGradient(t, text, p, coordinates)
	}
}

// Each curve is flat in its parameters at x = 0, though some part of it has an infinite slope.
func TestAnInfiniteSlopeTimesAConstantZero(t *testing.T) {
	curves := []string{
		"(k*x)^a",
		"sqrt(k*x) * a",
		"(x/k)^a",
		"k * x^a",
		"exp(a*log(k*x))",
		"1/(1 + (k/x)^a)",
		"x^a/(k^a + x^a)",
		"sqrt(a*x + k*x^2)",
		"sqrt(1 - exp(-k*x))^a",
		"a*x*log(k*x)",
		"x*log(k*x)*a",
		"inv_logit(a*(log(x) - log(k)))",
		"sqrt(columns(x, x^2) * [a, k])",
		"sqrt(cumsum(k*x))^a",
		"if(x > 0, log(k*x)*a, 0)",
		"asin(1 - a*x/(k + 9))",
		"(k*x[1])^a + 0*x",
	}
	for _, curve := range curves {
		for _, likelihood := range []string{"y ~ normal(%s, 1)", "g ~ poisson(1 + abs(%s))"} {
			lines := "x = [0, 0, 1, 4]\n" + fmt.Sprintf(likelihood, curve)
			text := withFiller("param a in (0, 1), k > 0", lines)
			p := mustCompile(t, text, withData)
			checkGradient(t, curve, p, []float64{0.4, 1.7, 0, 0})
			checkUnboundedGradient(t, curve, p, []float64{0.4, 1.7, 0, 0})
		}
	}
	// Here the value that is zero goes into a density as its logarithm.
	for _, line := range []string{
		"k01 ~ poisson(k*x^a)", "k01 ~ bernoulli(1 - exp(-(k*x)^a))", "k01 ~ neg_binomial(k*x, a)",
	} {
		text := withFiller("param a in (0, 1), k > 0", "x = [0, 1, 4]; k01 = [0, 1, 1]\n"+line)
		p := mustCompile(t, text, model.Options{})
		checkGradient(t, line, p, []float64{0.4, 1.7, 0, 0})
		checkUnboundedGradient(t, line, p, []float64{0.4, 1.7, 0, 0})
	}
}

// The two sides of each difference are equal to within rounding, and the first is never the less.
func TestRoundingMakesNoDifferenceNegative(t *testing.T) {
	for _, difference := range []string{"2*inv_logit(s) - 1", "1 - erfc(s)", "1 - 2*Phi(-s)"} {
		p := mustCompile(t, withFiller("param s > 0", "logp += log("+difference+")"), withData)
		for s := 1e-20; s < 1e-14; s *= 1.1 {
			if got := p.New().LogDensity([]float64{s, 0, 0}); math.IsNaN(got) {
				t.Fatalf("log(%s) is NaN at s = %v", difference, s)
			}
		}
	}
}

func TestScoutsClimbASumWithAConstantTerm(t *testing.T) {
	p := mustCompile(t, "param l; l ~ normal(0, 1); 1 ~ poisson(log(1 + exp(l)))", withData)
	if modes := p.Modes(); len(modes) == 0 || !agrees(modes[0].X[0], 0.16, 0.02) {
		t.Errorf("got the modes %+v", modes)
	}
}
