package model_test

import (
	"maps"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// table implements model.Data.
type table map[string][]float64

func (t table) Names() []string                       { return slices.Sorted(maps.Keys(t)) }
func (t table) Has(name string) bool                  { return t[name] != nil }
func (t table) Column(name string) ([]float64, error) { return t[name], nil }

var (
	data = table{
		"y":     {1.5, -0.5, 2, 0.25},
		"g":     {1, 2, 2, 1},
		"k":     {0, 1, 1, 0},
		"short": {1, 2},
	}
	withData = model.Options{Data: data}
)

func withBounds(lo, hi float64) model.Options {
	return model.Options{Bounds: []model.Bound{{Interval: sampler.Interval{Lo: lo, Hi: hi}}}}
}

func compile(text string, options model.Options) (*target.Problem, error) {
	return model.Compile(&syntax.Source{Text: text}, options)
}

// fullTarget is all that the target of a compiled problem can do.
type fullTarget interface {
	sampler.Differentiable
	sampler.Explainer
	target.Deriver
}

func newTarget(tb testing.TB, p *target.Problem) fullTarget {
	tb.Helper()
	full, ok := p.New().(fullTarget)
	if !ok {
		tb.Fatalf("the target of %q lacks a method", p.Title)
	}
	return full
}

// checkGradient compares the gradient at x with finite differences.
// It also checks that working it out allocates nothing.
func checkGradient(t *testing.T, label string, p *target.Problem, x []float64) {
	t.Helper()
	density := newTarget(t, p)
	gradient := make([]float64, len(x))
	value := density.LogDensityGradient(x, gradient)
	want := fd.Gradient(nil, density.LogDensity, x, &fd.Settings{Formula: fd.Central})
	if value != density.LogDensity(x) || !floats.EqualApprox(gradient, want, 1e-6) {
		t.Errorf("%s: value %v with gradient %v, want %v", label, value, gradient, want)
	}
	if testing.AllocsPerRun(5, func() { density.LogDensityGradient(x, gradient) }) > 0 {
		t.Errorf("%s allocates", label)
	}
}
