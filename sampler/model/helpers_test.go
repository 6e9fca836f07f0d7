package model_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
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

// files implements model.DescribedData. A name in texts is a column of labels.
type files struct {
	table
	texts     map[string]string // with spaces between the cells
	columns   map[string]int    // of a matrix
	rowLabels map[string]string // of a column in a table of groups
}

// heading finds a name as a table does, in any letter case.
func (f files) heading(name string) string {
	for _, heading := range []string{name, strings.ToLower(name), strings.ToUpper(name)} {
		if f.table.Has(heading) || f.texts[heading] != "" {
			return heading
		}
	}
	return ""
}

func (f files) Has(name string) bool { return f.heading(name) != "" }

func (f files) Column(name string) ([]float64, error) {
	if f.texts[name] != "" {
		return nil, errors.New(name + " is text")
	}
	return f.table.Column(f.heading(name))
}

func (f files) Describe(name string) model.Description {
	about := model.Description{Heading: f.heading(name), Columns: f.columns[name]}
	if cells := f.texts[name]; cells != "" {
		about.Text = strings.Fields(cells)
	}
	if labels := f.rowLabels[name]; labels != "" {
		about.RowLabels = strings.Fields(labels)
	}
	return about
}

var stored = model.Options{Data: files{
	table: table{
		"y":       {1.5, -0.5, 2, 0.25},
		"t":       {1, 2, 3, 4},
		"id":      {205, 101, 205, 7},
		"N":       {4},
		"X":       {1, 2, 3, 4, 10, 20, 30, 40},
		"uranium": {30, 99, 10, 20},
		"three":   {1, 2, 3},
		"inf":     {1, 2, 3, 4},
	},
	texts: map[string]string{
		"site":   "site10 Site9 north site10",
		"away":   "north west west Site9",
		"school": "D B C A",
	},
	columns:   map[string]int{"X": 2},
	rowLabels: map[string]string{"uranium": "site10 unused north Site9"},
}}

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

func mustCompile(tb testing.TB, text string, options model.Options) *target.Problem {
	tb.Helper()
	p, err := compile(text, options)
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return p
}

// fullTarget is all that the target of a compiled problem can do.
type fullTarget interface {
	sampler.Differentiable
	sampler.Unbounded
	sampler.Explainer
	sampler.ZeroExplainer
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

// checkUnboundedGradient does the same at q, in unbounded coordinates.
func checkUnboundedGradient(t *testing.T, label string, p *target.Problem, q []float64) {
	t.Helper()
	density := newTarget(t, p)
	x := make([]float64, len(q))
	gradient := make([]float64, len(q))
	logDensityOfQ := func(q []float64) float64 {
		logDensity, logJacobian := density.Evaluate(q, x, gradient)
		return logDensity + logJacobian
	}
	want := fd.Gradient(nil, logDensityOfQ, q, &fd.Settings{Formula: fd.Central})
	value := logDensityOfQ(q)
	if !numeric.IsFinite(value) || !floats.EqualApprox(gradient, want, 1e-6) {
		t.Errorf("%s: value %v with unbounded gradient %v, want %v", label, value, gradient, want)
	}
	if testing.AllocsPerRun(5, func() { logDensityOfQ(q) }) > 0 {
		t.Errorf("%s allocates in unbounded coordinates", label)
	}
}
