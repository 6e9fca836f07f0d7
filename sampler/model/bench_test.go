package model_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/target"
)

// BenchmarkTypedGamma compares the built-in gamma density with two ways of typing it.
func BenchmarkTypedGamma(b *testing.B) {
	b.Run("builtin", func(b *testing.B) {
		p, _, err := target.Parse(target.Default)
		if err != nil {
			b.Fatal(err)
		}
		benchmarkRandomWalk(b, p)
	})
	formulas := []struct{ name, text string }{
		{name: "typed", text: "x * exp(-x/2)"},
		{name: "original", text: "1/(gamma(2)*2**2) * x**(2-1) * exp(-x/2)"},
	}
	for _, formula := range formulas {
		b.Run(formula.name, func(b *testing.B) {
			p, err := model.Density(formula.text, positive)
			if err != nil {
				b.Fatal(err)
			}
			benchmarkRandomWalk(b, p)
		})
	}
}

func benchmarkRandomWalk(b *testing.B, p *target.Problem) {
	const (
		steps         = 10_000
		valuesPerDraw = 2
	)
	chain, err := sampler.NewChain(p.New(), sampler.Config{Start: []float64{2}, StepSize: 2})
	if err != nil {
		b.Fatal(err)
	}
	values := make([]float64, valuesPerDraw*steps)
	transitions := make([]sampler.Transition, steps)
	for b.Loop() {
		if err := chain.Run(values, valuesPerDraw, transitions); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)*steps/b.Elapsed().Seconds(), "steps/s")
}

func BenchmarkRegressionGradient(b *testing.B) {
	for _, rows := range []int{100, 10_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			column := floats.Span(make([]float64, rows), 0, 1)
			options := model.Options{Data: table{"x": column, "y": column}}
			// A normal likelihood would take the same time for any number of rows.
			p, err := compile("param a, b, s > 0\ny ~ student_t(4, a + b*x, s)", options)
			if err != nil {
				b.Fatal(err)
			}
			density := newTarget(b, p)
			x := []float64{0, 1, 1}
			gradient := make([]float64, len(x))
			for b.Loop() {
				density.LogDensityGradient(x, gradient)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}

// BenchmarkGradient times one gradient in unbounded coordinates, for several kinds of likelihood.
func BenchmarkGradient(b *testing.B) {
	const rows, groups = 2000, 50
	likelihoods := []struct{ name, text string }{
		{"linear", "y ~ normal(X * b, s)"},
		{"multilevel", "param a[50]; a ~ normal(0, s); y ~ normal(a[g] + b[1]*x, 1)"},
		{"robust", "y ~ student_t(4, X * b, s)"},
		{"logistic", "k ~ bernoulli(inv_logit(X * b))"},
		{"probit", "k ~ bernoulli(Phi(X * b))"},
		{"guessing", "k ~ bernoulli(0.2 + 0.8*inv_logit(X * b))"},
		{"poisson", "g ~ poisson(exp(X * b))"},
		{"neg_binomial", "g ~ neg_binomial(exp(X * b), s)"},
		{"ordinal", "param c[2] ordered; k + 1 ~ ordered_logistic(X * b, c)"},
		{"mixture", "logp += log_mix(0.3, normal_lpdf(y, b[1], s), normal_lpdf(y, b[2], s))"},
		{
			"censored",
			"logp += if(k, weibull_lpdf(g, s, exp(X * b)), weibull_lccdf(g, s, exp(X * b)))",
		},
	}
	random := rand.New(rand.NewPCG(1, 1))
	columns := table{}
	for range rows {
		columns["x"] = append(columns["x"], random.NormFloat64())
		columns["y"] = append(columns["y"], random.NormFloat64())
		columns["k"] = append(columns["k"], float64(random.IntN(2)))
		columns["g"] = append(columns["g"], float64(1+random.IntN(groups)))
	}
	const shared = "param b[3], s > 0; b ~ normal(0, 1); s ~ normal(0, 1); X = columns(1, x, x^2)\n"
	for _, likelihood := range likelihoods {
		b.Run(likelihood.name, func(b *testing.B) {
			p := mustCompile(b, shared+likelihood.text, model.Options{Data: columns})
			density := newTarget(b, p)
			dim := len(p.Support)
			q := floats.Span(make([]float64, dim), 0.1, 0.5)
			x, gradient := make([]float64, dim), make([]float64, dim)
			for b.Loop() {
				q[0] = random.Float64() // so that nothing is left over from the last gradient
				density.Evaluate(q, x, gradient)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
