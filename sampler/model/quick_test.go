package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/model"
)

// The families are checked against published values in package dist. These tests check that the
// quick form of a model agrees with that careful one.

const quickParameters = `param a, b[3], s > 0, r > 0, p in (0, 1)
param u[5], v[4], w[5] > 0, c[2] ordered
logp += 0*(a + s + r + p + sum(b) + sum(u) + sum(v) + sum(w) + sum(c))
X = columns(x, x^2, k)
`

// predictors lists ways to write a real number for each row.
var predictors = []string{
	"a", "a + b[1]*x", "a + X*b", "(X*b - a)/s", "u[g]", "u[g] + v[h]", "u[sorted] + b[2]*k",
	"(a + s*u)[g] + X*b", "u[g] + w[g]*x + b[1]*k", "w[g] * (u[g] - v[h])", "a*k + log(t)",
	"a + a*x + 2*a*x + b[1]*(x - x)", "if(k, a + x, X*b)", "a*exp(-r*h)", "cumsum(a*x)/9", "x",
}

// likelihoods lists ways to use such a number, which stands in place of ETA.
var likelihoods = []string{
	"y ~ normal(ETA, s)", "y ~ normal(ETA, t)", "y ~ normal(ETA, w[g])", "y ~ normal(a, exp(ETA))",
	"t ~ lognormal(ETA, s)", "y ~ student_t(r, ETA, s)", "y ~ student_t(w[g], ETA, t)",
	"y ~ cauchy(ETA, s)", "y ~ laplace(ETA, s)", "y ~ logistic(ETA, w[g])",
	"t ~ exponential(scale=exp(ETA))", "t ~ weibull(s, exp(ETA))", "t ~ inv_gamma(s, exp(ETA))",
	"t ~ gamma(s, rate=s/exp(ETA))", "t/(1 + t) ~ beta(s*inv_logit(ETA), r)",
	"k ~ bernoulli_logit(ETA)", "k ~ bernoulli(Phi(ETA))", "k ~ bernoulli(1 - exp(-exp(ETA)))",
	"k ~ bernoulli(p + (1 - p)*inv_logit(ETA))", "k ~ bernoulli(p^h * inv_logit(ETA))",
	"g - 1 ~ binomial_logit(h + 3, ETA)", "g - 1 ~ binomial(4, Phi(ETA))",
	"g - 1 ~ poisson_log(ETA)", "g - 1 ~ poisson(t*exp(ETA))", "g - 1 ~ neg_binomial(exp(ETA), s)",
	"g - 1 ~ beta_binomial(4, exp(ETA), s)", "min(g, 3) ~ ordered_logistic(ETA, c)",
	"k + 1 ~ ordered_logistic(ETA, c[1])", "g ~ categorical(w); y ~ normal(ETA, 1)",
	"logp += log_mix(p, normal_lpdf(y, ETA, s), normal_lpdf(y, b[1], r))",
	"logp += logsumexp(normal_lpdf(y, ETA, s), cauchy_lpdf(y, a, r), gamma_lpdf(t, s, rate=r))",
	"logp += if(g == 1, log_mix(p, 0, poisson_log_lpdf(0, ETA)), poisson_log_lpdf(g - 1, ETA))",
	"logp += log_mix(p, log(k), neg_binomial_lpdf(g, exp(ETA), s))",
	"logp += log_mix(p, sum(normal_lpdf(y, ETA, s)), sum(normal_lpdf(y, a, r)))",
	"logp += if(k, weibull_lpdf(t, s, exp(ETA)), weibull_lccdf(t, s, exp(ETA)))",
	"logp += k*lognormal_lpdf(t, ETA, s) + (1 - k)*lognormal_lccdf(t, ETA, s)",
	"logp += if(k, normal_lcdf(y, ETA, s), exponential_lccdf(t, rate=r))",
	"logp += t*normal_lpdf(y, ETA, s) + p*student_t_lcdf(y, 3, ETA, r)",
	"logp += y*normal_lpdf(y, ETA, s)",
	"logp += -sum((y - (ETA))^2)/(2*s^2) - length(y)*log(s)", "logp += -((y - (ETA))/s)^2/2",
	"logp += k*(ETA) - log1p(exp(ETA))", "logp += log(t + (ETA)^2) + log(abs(y - (ETA)))",
	"min(g, 3) ~ categorical(softmax(columns(0, ETA + 0*y, a*x)))",
	"y*1e200 ~ normal((ETA)*1e200, 1e200)", "y ~ student_t(1e308, ETA, s)",
	"1 + 3*k ~ ordered_logistic(ETA, [a, a + s, a + s + r])",
	"k + 1 ~ categorical(columns(t, exp(ETA)))", "y ~ normal(ETA - p^t, s)",
	"logp += normal_lpdf(outer(y + ETA, v), a, s)",
}

func randomRows(rows int) model.Options {
	random := rand.New(rand.NewPCG(14, 1))
	columns := table{}
	add := func(name string, value float64) { columns[name] = append(columns[name], value) }
	for row := range rows {
		add("x", random.Float64())
		add("y", random.NormFloat64())
		add("t", random.ExpFloat64())
		add("k", float64(random.IntN(2)))
		add("g", float64(1+random.IntN(5)))
		add("h", float64(1+random.IntN(4)))
		add("sorted", float64(1+5*row/rows))
	}
	return model.Options{Data: columns}
}

// evaluation is a log density, followed by its gradient.
type evaluation []float64

// evaluateBothWays evaluates a target at q, and at the variables that q stands for.
func evaluateBothWays(density fullTarget, q []float64) (ofCoordinates, ofVariables evaluation) {
	x := make([]float64, len(q))
	ofCoordinates, ofVariables = make(evaluation, 1+len(q)), make(evaluation, 1+len(q))
	ofCoordinates[0], _ = density.Evaluate(q, x, ofCoordinates[1:])
	ofVariables[0] = density.LogDensityGradient(x, ofVariables[1:])
	return ofCoordinates, ofVariables
}

// matches allows an error in proportion to the largest of the numbers.
func (e evaluation) matches(want evaluation, tolerance float64) bool {
	size := floats.Norm(want, math.Inf(1))
	return floats.Same(e, want) || floats.Distance(e, want, math.Inf(1)) <= tolerance*(1+size)
}

func TestQuickFormsAgreeWithWrittenOnes(t *testing.T) {
	options := randomRows(120)
	random := rand.New(rand.NewPCG(14, 2))
	for _, likelihood := range likelihoods {
		for _, predictor := range predictors {
			line := strings.ReplaceAll(likelihood, "ETA", predictor)
			problem := mustCompile(t, quickParameters+line, options)
			quick, written := newTarget(t, problem), newTarget(t, problem)
			model.UseOnlyWrittenForm(written)
			q := make([]float64, len(problem.Support))
			for _, spread := range []float64{0.5, 4, 30, 300} {
				for v := range q {
					q[v] = spread * (2*random.Float64() - 1)
				}
				got, gotOfVariables := evaluateBothWays(quick, q)
				want, wantOfVariables := evaluateBothWays(written, q)
				tolerance := 1e-9
				if spread > 10 {
					// Slopes in the variables themselves then cancel, even as written.
					gotOfVariables, wantOfVariables = gotOfVariables[:1], wantOfVariables[:1]
					tolerance = 1e-6
				}
				if !got.matches(want, tolerance) ||
					!gotOfVariables.matches(wantOfVariables, tolerance) {
					t.Errorf("%s at spread %v:\ngot  %.9g\n     %.9g\nwant %.9g\n     %.9g",
						line, spread, got, gotOfVariables, want, wantOfVariables)
				}
				if spread < 1 && model.HasUsedWrittenForm(quick) {
					t.Errorf("%s: the quick form fails at an ordinary point", line)
				}
			}
		}
	}
}

// Infinite degrees of freedom meet a term that has underflowed, and their product is not zero.
func TestQuickFormGivesWayAtAnUnderflow(t *testing.T) {
	const text = "param logDF[2], mu, s > 0\n[1, 3] ~ student_t(exp(logDF), mu, s)"
	density := newTarget(t, mustCompile(t, text, model.Options{}))
	got := density.LogDensity([]float64{1e5, 1e5, 0, 1})
	if want := -5 - math.Log(2*math.Pi); math.Abs(got-want) > 1e-12 {
		t.Errorf("the log density is %v, want the normal one, %v", got, want)
	}
}

func TestQuickFormNeedsTheCutsOfAnEmptyCategoryInOrder(t *testing.T) {
	const text = "param a, b, c\n[1, 2, 4, 4] ~ ordered_logistic(0, [a, b, c])"
	density := newTarget(t, mustCompile(t, text, model.Options{}))
	if got := density.LogDensity([]float64{-1, 2, 1}); !math.IsInf(got, -1) {
		t.Errorf("the log density is %v, want -Inf", got)
	}
}

func TestCrossedGroupsAreCompressed(t *testing.T) {
	const people, items = 60, 12
	columns := table{}
	for row := range people * items {
		columns["person"] = append(columns["person"], float64(1+row/items))
		columns["item"] = append(columns["item"], float64(1+row%items))
		columns["y"] = append(columns["y"], math.Sin(float64(row)))
	}
	const text = "param u[60], v[12], s > 0\ny ~ normal(u[person] + s*v[item], s)"
	problem := mustCompile(t, text, model.Options{Data: columns})
	quick, written := newTarget(t, problem), newTarget(t, problem)
	model.UseOnlyWrittenForm(written)
	q := floats.Span(make([]float64, len(problem.Support)), -1, 1)
	got, _ := evaluateBothWays(quick, q)
	want, _ := evaluateBothWays(written, q)
	if !got.matches(want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
	if cost := model.QuickCost(quick); cost > 2*people*items {
		t.Errorf("the quick form works on %d elements", cost)
	}
}

func TestSufficientStatisticsDoNotGrowWithTheRows(t *testing.T) {
	for _, line := range []string{
		"y ~ normal(a, s)", "y ~ normal(a + X*b, s)", "y ~ normal(u[g] + w[g]*x + v[h], t)",
		"y ~ normal(u[g], w[g])", "t ~ lognormal(X*b, s)", "logp += -(y - a - b[1]*x)^2/s",
		"t ~ gamma(s, rate=r)", "t ~ exponential(rate=w[g])", "t/(1 + t) ~ beta(s, r)",
		"k ~ bernoulli(p)", "k ~ bernoulli_logit(u[g] + v[h])", "k ~ binomial(h, p)",
		"g ~ poisson(t*w[h])", "g ~ neg_binomial(r, s)", "g ~ categorical(w)",
		"min(g, 3) ~ ordered_logistic(v[h], c)",
	} {
		cost := func(rows int) int {
			return model.QuickCost(mustCompile(t, quickParameters+line, randomRows(rows)).New())
		}
		if few, many := cost(1000), cost(3000); many != few {
			t.Errorf("%s works on %d elements for 1,000 rows, and %d for 3,000", line, few, many)
		}
	}
}

// Sums of squares and products would lose every digit of these residuals.
func TestCompressedSquaresKeepSmallResiduals(t *testing.T) {
	const rows, intercept, slope, residual = 2000, 1e9, 3, 0.125
	columns := table{}
	for row := range rows {
		x := 1e6 + float64(row/2)
		sign := float64(1 - 2*(row%2))
		columns["x"] = append(columns["x"], x)
		columns["y"] = append(columns["y"], intercept+slope*x+sign*residual)
	}
	text := "param a, b, s > 0\ny ~ normal(a + b*x, s)"
	density := newTarget(t, mustCompile(t, text, model.Options{Data: columns}))
	got := density.LogDensity([]float64{intercept, slope, residual})
	want := -rows * (0.5 + math.Log(residual*math.Sqrt(2*math.Pi)))
	if math.Abs(got-want) > 1e-3 || model.HasUsedWrittenForm(density) {
		t.Errorf("the log density is %v, want %v from the quick form", got, want)
	}
}

// Multiplied out, each of these would double in size at every line.
func TestQuickFormsOfSharedValuesStaySmall(t *testing.T) {
	const lines = 200
	for _, recurrence := range []struct{ start, step string }{
		{start: "a + sum(normal_lpdf(y, a, 1))", step: "PREVIOUS/2 + (PREVIOUS + s)/3"},
		{start: "b", step: "p*PREVIOUS + r*PREVIOUS + PREVIOUS[[2, 1, 3]]"},
		{start: "b", step: "logsumexp(PREVIOUS/2, p*PREVIOUS)"},
	} {
		text := quickParameters + "z0 = " + recurrence.start
		for i := range lines {
			step := strings.ReplaceAll(recurrence.step, "PREVIOUS", fmt.Sprint("z", i))
			text += fmt.Sprintf("\nz%d = %s", i+1, step)
		}
		text += fmt.Sprintf("\nlogp += z%d", lines)
		cost := model.QuickCost(mustCompile(t, text, randomRows(10)).New())
		if cost > 100*lines {
			t.Errorf("%s: the quick form works on %d elements", recurrence.step, cost)
		}
	}
}
