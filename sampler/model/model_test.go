package model_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/model"
)

func TestFormulaValuesAndGradients(t *testing.T) {
	const a, b, c = 0.3, 1.7, -0.6
	values := map[string]float64{
		// Operators.
		"-b^2":      -b * b,
		"2^b^2":     math.Pow(2, b*b),
		"b**-a":     math.Pow(b, -a),
		"a - b - c": a - b - c,
		"a / b / c": a / b / c,
		"c^5":       math.Pow(c, 5),
		"pi * a":    math.Pi * a,

		// Comparisons and choices. The branch not taken has no value.
		"(a < b) + (a >= b) + (a != b)": 2,
		"if(c > 0, log(c), a*b)":        a * b,
		"if(c > 0, c*sqrt(c), a)":       a,

		// Functions.
		"exp(a)":                         math.Exp(a),
		"log(b)":                         math.Log(b),
		"log1p(a)":                       math.Log1p(a),
		"expm1(a)":                       math.Expm1(a),
		"log10(b)":                       math.Log10(b),
		"sqrt(b)":                        math.Sqrt(b),
		"abs(c)":                         -c,
		"min(a, b, c)":                   c,
		"max(a, c)":                      a,
		"floor(b)":                       1,
		"sin(a) + cos(b) + tan(c)":       math.Sin(a) + math.Cos(b) + math.Tan(c),
		"asin(a) - acos(c) + atan(b)":    math.Asin(a) - math.Acos(c) + math.Atan(b),
		"sinh(a) + cosh(b) + tanh(c)":    math.Sinh(a) + math.Cosh(b) + math.Tanh(c),
		"asinh(a) + acosh(b) + atanh(c)": math.Asinh(a) + math.Acosh(b) + math.Atanh(c),
		"atan2(a, c) + erf(a) + erfc(b)": math.Atan2(a, c) + math.Erf(a) + math.Erfc(b),
		"gamma(c) + lgamma(b)":           math.Gamma(c) + math.Log(math.Gamma(b)),
		"logit(a) + inv_logit(b)":        math.Log(a/(1-a)) + 1/(1+math.Exp(-b)),

		// Vectors.
		"sd(a*[1,2,3])":                a,
		"sum(a*[1,2]) + mean(b^[1,2])": 3*a + (b+b*b)/2,
		"logsumexp(a*[1,2]) + max(c*[1,2]) + min(c*[1,2]) + length([1,2])": math.Log(
			math.Exp(a)+math.Exp(2*a)) + 3*c + 2,

		// Sums that are worked out in logarithms.
		"logsumexp(1000*a, 1000*b)":        1000 * b,
		"log(exp(-2000*b) + exp(-900*b))":  -900 * b,
		"exp(a) - exp(b)/c^3 + gamma(c)*c": math.Exp(a) - math.Exp(b)/(c*c*c) + math.Gamma(c)*c,
	}
	x := []float64{a, b, c}
	for text, want := range values {
		checkAsLogDensity(t, text, x, want)
		checkAsDensity(t, text, x, want)
	}
}

// zeroInABC adds nothing to a formula, but declares a, b and c in that order.
// With three variables, no time is spent on a search for the true marginals.
const zeroInABC = "0*a*b*c"

func checkAsLogDensity(t *testing.T, text string, x []float64, want float64) {
	t.Helper()
	p, err := model.LogDensity(zeroInABC+" + ("+text+")", model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := p.New().LogDensity(x); math.Abs(got-want) > 1e-12*max(1, math.Abs(want)) {
		t.Errorf("%s = %v, want %v", text, got, want)
	}
	checkGradient(t, text, p, x)
}

// checkAsDensity checks a formula as a density, which is compiled to work in logarithms.
func checkAsDensity(t *testing.T, text string, x []float64, want float64) {
	t.Helper()
	p, err := model.Density("exp("+zeroInABC+") * ("+text+")", model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := p.New().LogDensity(x)
	wantNaN := want < 0
	if math.IsNaN(got) != wantNaN || math.Abs(got-math.Log(want)) > 1e-12 {
		t.Errorf("log(%s) = %v, want %v", text, got, math.Log(want))
		return
	}
	if want > 0 {
		checkGradient(t, "log of "+text, p, x)
	}
}

func TestModel(t *testing.T) {
	const text = `
		param a[max(g)], s, p, nu > 1   # one line may declare several
		mu = a[g] + p * k
		a ~ normal(0, 2); s ~ gamma(2, scale=3); p ~ beta(2, 3)
		exp(y) ~ lognormal(mu, s)
		y ~ student_t(nu, a[1] * a[g], if(k, s, 2 * s))
		k ~ bernoulli_logit(mu)
		logp += -a^2
		y ~ normal(mu, s); y ~ normal(p, g); p ~ normal(y, s * g)
		report mu`
	problem, err := compile(text, withData)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(problem.Names); got != "[a[1] a[2] s p nu mu[1] mu[2] mu[3] mu[4]]" {
		t.Errorf("names: %s", got)
	}
	if got := fmt.Sprint(problem.Support[2:]); got != "[0:+Inf 0:1 1:+Inf]" {
		t.Errorf("supports of s, p and nu: %s", got)
	}

	x := []float64{0.4, -0.7, 1.2, 0.3, 4}
	a, s, p, nu := x[:2], x[2], x[3], x[4]
	mu := make([]float64, 4)
	newTarget(t, problem).Derive(x, mu)

	want := distuv.Gamma{Alpha: 2, Beta: 1.0 / 3}.LogProb(s)
	want += distuv.Beta{Alpha: 2, Beta: 3}.LogProb(p)
	for _, element := range a {
		want += distuv.Normal{Sigma: 2}.LogProb(element) - element*element
	}
	for i, y := range data["y"] {
		g, k := data["g"][i], data["k"][i]
		aOfGroup := a[int(g)-1]
		want += distuv.LogNormal{Mu: aOfGroup + p*k, Sigma: s}.LogProb(math.Exp(y))
		want += distuv.StudentsT{Nu: nu, Mu: a[0] * aOfGroup, Sigma: (2 - k) * s}.LogProb(y)
		want += distuv.Bernoulli{P: 1 / (1 + math.Exp(-mu[i]))}.LogProb(k)
		want += distuv.Normal{Mu: mu[i], Sigma: s}.LogProb(y)
		want += distuv.Normal{Mu: p, Sigma: g}.LogProb(y)
		want += distuv.Normal{Mu: y, Sigma: s * g}.LogProb(p)
	}
	if got := problem.New().LogDensity(x); math.Abs(got-want) > 1e-11 {
		t.Errorf("log density %v, want %v", got, want)
	}
	checkGradient(t, "the model", problem, x)
}

func TestIndexingADerivedVectorLongerThanTheVariables(t *testing.T) {
	p, err := compile("param a\nm = a * [1, 2, 3]\ny ~ normal(m[3], 1)", withData)
	if err != nil {
		t.Fatal(err)
	}
	checkGradient(t, "the model", p, []float64{0.4})
}

func TestCluesTellACentredHierarchy(t *testing.T) {
	const shared = "param a[4], mu, tau > 0; mu ~ normal(0, 1); tau ~ normal(0, 1)\n"
	for lines, want := range map[string]bool{
		"a ~ normal(mu, tau); y ~ normal(a, 1)":          true,
		"a ~ normal(0, 1); y ~ normal(mu + tau*a, 1)":    false,
		"a ~ normal(mu, 1); y ~ student_t(3, a, tau)":    false,
		"a ~ student_t(3, mu, 2*tau); y ~ normal(a, mu)": true,
	} {
		if got := mustCompile(t, shared+lines, withData).Clues.HasFunnel; got != want {
			t.Errorf("%s: HasFunnel is %v", lines, got)
		}
	}
}
