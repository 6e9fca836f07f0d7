package model_test

import (
	"fmt"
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
			p, err := compile("param a, b, s > 0\ny ~ normal(a + b*x, s)", options)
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
