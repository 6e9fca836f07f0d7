package model_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

var outcomeData = files{
	table: table{
		"y": {1, 1, 1, 1}, "x": {1, 2, 3, 6}, "n": {2, 4, 6, 8}, "died": {1, 0, 1, 1},
		"X": {1, 2, 3, 4, 10, 20, 30, 40},
	},
	texts:   map[string]string{"g": "b a b c"},
	columns: map[string]int{"X": 2},
}

func outcomesOf(t *testing.T, text string, rows int) []target.Outcome {
	t.Helper()
	const padding = "; param pad[2]; pad ~ normal(0, 1)" // so that no true curve is worked out
	options := model.Options{Data: outcomeData, Rows: rows}
	problem, err := model.Compile(&syntax.Source{Text: text + padding}, options)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if problem.Outcomes == nil {
		return nil
	}
	return problem.Outcomes()
}

func TestMeansAreThoseOfTheReplicates(t *testing.T) {
	const count = 10_000
	for _, line := range []string{
		"y ~ normal(m, 2)", "y ~ student_t(5, m, 2)", "y ~ laplace(m, 2)", "y ~ logistic(m, 2)",
		"y ~ lognormal(m, 0.5)", "y ~ exponential(scale=m)", "y ~ gamma(m, rate=3)",
		"y ~ inv_gamma(6, m)", "y ~ weibull(1.5, m)", "y/2 ~ beta(m, 2)", "y ~ uniform(0, m)",
		"y ~ bernoulli(m/10)", "y ~ bernoulli_logit(m)", "y ~ binomial(7, m/10)",
		"y ~ binomial_logit(n, m)", "y ~ beta_binomial(7, m, 2)", "y ~ poisson(m)",
		"y ~ poisson_log(m)", "y ~ neg_binomial(m, 2)", "y ~ ordered_logistic(m, [0, 1, 4])",
		"y ~ ordered_logistic(m, columns(-x, x))",
		"logp += log_mix(x/10, normal_lpdf(y, m, 1), gamma_lpdf(y, 30, rate=2))",
	} {
		predictive := outcomesOf(t, "param a; m = a*x; "+line, 0)[0].NewPredictive()
		predictive.Set([]float64{1.2})
		random := rand.New(rand.NewPCG(1, 2))
		replicates := make([]float64, count)
		for i := range replicates {
			replicates[i] = predictive.Draw(random, 1)
		}
		mean, sd := stat.MeanStdDev(replicates, nil)
		if agrees := math.Abs(mean-predictive.Mean(1)) < 4*sd/math.Sqrt(count); !agrees {
			t.Errorf("%s: the mean is %g, and that of the draws %g", line, predictive.Mean(1), mean)
		}
	}
}

func TestMeansAtOtherCases(t *testing.T) {
	for _, c := range []struct {
		text      string
		rows      int
		variables []float64
		cases     [][]float64
		want      []float64
	}{
		{ // mean(x) stays that of the data
			"param b; z = x - mean(x); y ~ normal(b*z^2 + z, 1)", 0,
			[]float64{2}, [][]float64{{0, 10}}, []float64{15, 105},
		},
		{
			"param a[levels(g)]; a ~ normal(0, 1); y ~ normal(a[g] + x*(g == \"a\"), 1)", 0,
			[]float64{10, 20, 30}, [][]float64{{3, 2}, {5, 7}}, []float64{30, 20},
		},
		{
			"param b[2]; y ~ normal(X * b + X[:, 1], 1)", 0,
			[]float64{2, 3}, [][]float64{{1, 0}, {0, 5}}, []float64{3, 15},
		},
		{ // the cuts are as many as the rows
			"param c[4] ordered; y ~ ordered_logistic(x, c)", 0,
			[]float64{-50, 0, 50, 60}, [][]float64{{0, 99}}, []float64{2.5, 5},
		},
		{
			"param b; y ~ binomial_logit(n, b*x)", 0,
			[]float64{1}, [][]float64{{0}, {9}}, []float64{0.5},
		},
		{
			"param b; y ~ gamma(3, scale=b*x)", 1,
			[]float64{2}, [][]float64{{4, 5}}, []float64{24, 30},
		},
	} {
		newPredictive, err := outcomesOf(t, c.text, c.rows)[0].AtCases(c.cases)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		predictive := newPredictive()
		predictive.Set(c.variables)
		var got []float64
		for row := range c.want {
			got = append(got, predictive.Mean(row))
		}
		if !floats.EqualApprox(got, c.want, 1e-9) {
			t.Errorf("%s: got %v, want %v", c.text, got, c.want)
		}
	}
}

func TestRowsWithEffectsOfTheirOwnHaveNoOtherCases(t *testing.T) {
	for _, mean := range []string{"z + x", "cumsum(z[1]*x)", "softmax(z)"} {
		o := outcomesOf(t, "param z[4]; z ~ normal(0, 1); y ~ normal("+mean+", 1)", 0)[0]
		if o.AtCases != nil || !o.HasOwnEffects {
			t.Errorf("%s is taken to depend only on data", mean)
		}
	}
}

func TestOnlyWholeDensitiesAreOutcomes(t *testing.T) {
	for term, isOutcome := range map[string]bool{
		"normal_lpdf(y, m, 1)":      true,
		"sum(normal_lpdf(y, m, 1))": true,
		"log_mix(0.5, normal_lpdf(y, m, 1), log_mix(0.5, wide, wide))": true,
		"if(died == 0, normal_lccdf(y, m, 1), normal_lpdf(y, m, 1))":   true,
		"died*normal_lpdf(y, m, 1) + (1-died)*normal_lccdf(y, m, 1)":   true,
		"died*normal_lpdf(y, m, 1) + (2-died)*normal_lccdf(y, m, 1)":   false,
		"x*normal_lpdf(y, m, 1) + (1-x)*normal_lccdf(y, m, 1)":         false,
		"normal_lpdf(m, y, 1)":                                     false,
		"2 * normal_lpdf(y, m, 1)":                                 false,
		"normal_lpdf(y, m, 1) - normal_lccdf(0, m, 1)":             false,
		"log_mix(0.5, normal_lpdf(y, m, 1), normal_lpdf(x, m, 1))": false,
		"log_mix(0.5, normal_lpdf(y, m, 1), poisson_lpmf(y, 1))":   false,
		"if(died, normal_lpdf(y, m, 1), normal_lccdf(y, m, 2))":    false,
		"if(died, normal_lpdf(y, m, 1), normal_lcdf(y, m, 1))":     false,
	} {
		got := outcomesOf(t, "param m; wide = cauchy_lpdf(y, 0, 1); logp += "+term, 0) != nil
		if got != isOutcome {
			t.Errorf("%s: is an outcome: %v", term, got)
		}
	}
	for _, swapped := range []string{
		"if(died, normal_lccdf(y, m, 1), normal_lpdf(y, m, 1))",
		"normal_lccdf(y, m, 1)*died + (died == 0)*normal_lpdf(y, m, 1)",
	} {
		o := outcomesOf(t, "param m; logp += "+swapped, 0)[0]
		if !o.Censored[0] || o.Censored[1] || o.Partial {
			t.Errorf("%s: censored: %v, partial: %v", swapped, o.Censored, o.Partial)
		}
	}
	const truncated = "param m; y ~ normal(m*x, 1); logp += -normal_lccdf(0, m*x, 1)"
	if !outcomesOf(t, truncated, 0)[0].Partial {
		t.Error("a truncation goes unremarked")
	}
}
