package model_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

func TestMistakes(t *testing.T) {
	messages := map[string]string{
		// Syntax.
		"param a\nlogp += 2a": "line 2, column 10: an operator is missing: to multiply, write 2*a",
		"param a\nlogp += a)": "line 2, column 10: unbalanced bracket",
		"real a":              "unknown statement real",

		"param a\nlogp += (a + 1\na ~ normal(0, 1)":    "line 2, column 9: unbalanced bracket",
		"param a\nlogp += " + strings.Repeat("(", 300): "nesting",

		// Expressions.
		"param a\nlogp += epx(a)":           `line 2, column 9: unknown function "epx"`,
		"param mu\ny ~ normal(m, 1)":        "unknown name m",
		"param a\ny ~ normal(a + short, 1)": "unequal vector lengths, 4 and 2",
		"param a[1]\ny ~ normal(a[g], 1)":   "line 2, column 14: index 2 (row 2) is out of range",

		// Parameters.
		"param a\nparam b\na ~ normal(0, 1)":   "line 2, column 7: the parameter b is unused",
		"param a[3]\ny ~ normal(a[g], 1)":      "a[3] is unused",
		"param a\nparam b > a":                 "gap > 0",
		"param a < 0\na ~ exponential(rate=1)": "no room",
		"param a[1e9]":                         "limit",
		"# nothing":                            "no parameters",

		// Distributions.
		"param a\na ~ gamma(2, 2)":              "line 2, column 14: books disagree",
		"param a\na ~ normal(0)":                "sd is missing",
		"param a\na ~ normal(0, -1)":            "must be above zero",
		"param a\na ~ nromal(0, 1)":             "did you mean normal",
		"param a > 0\ny ~ poisson(a)":           "not -0.5 (row 2)",
		"param a > 0\nlog(a) ~ normal(0, 1)":    "Jacobian",
		"param a\na ~ poisson(3)":               "a parameter is continuous",
		"param p in (0, 1)\ng ~ binomial(1, p)": "from 0 to 1, not 2 (row 2)",
	}
	for text, want := range messages {
		_, err := compile(text, withData)
		_, hasPosition := errors.AsType[*syntax.Error](err)
		if !hasPosition || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func checkErrorEndsWith(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want an error that ends with %q", err, want)
	}
}

func TestMessagesUseTheCallersHints(t *testing.T) {
	flags := model.Hints{
		Bounds:     "--bounds",
		LogDensity: "--log-density",
		Data:       "--data",
		Target:     "--target",
	}
	defaults := model.Hints{
		Bounds:     "Options.Bounds",
		LogDensity: "model.LogDensity",
		Data:       "Options.Data",
		Target:     "built-in target with target.Parse",
	}
	for given, want := range map[model.Hints]model.Hints{flags: flags, {}: defaults} {
		options := model.Options{Hints: given}

		_, err := compile("param a\nlogp += a * height", options)
		checkErrorEndsWith(t, err, "or give it as a column of "+want.Data)

		_, err = model.Density("normal(x, 1)", options)
		checkErrorEndsWith(t, err, "use it after ~ in a model, or as a "+want.Target)

		p, err := model.Density("x * exp(-x/2)", options)
		if err != nil {
			t.Fatal(err)
		}
		checkErrorEndsWith(t, newTarget(t, p).Explain([]float64{-1}),
			"negative at x = -1: keep the chain away with "+want.Bounds+
				", or use "+want.LogDensity+" if the formula is a logarithm")
	}
}

// Constant takes no Options and has no parameters, so its messages must suggest neither.
func TestUnknownNameInAConstant(t *testing.T) {
	_, err := model.Constant("2*tau")
	checkErrorEndsWith(t, err, "unknown name tau: a constant can use no names but pi and inf")
}

func FuzzCompile(f *testing.F) {
	f.Add("param a[2] > 0, b, c\n" +
		"m = a[g] * [1,2,3,4]\n" +
		"y ~ normal(m + b, exp(c)); logp += log(exp(b) - 1)\n" +
		"report m")
	f.Add("if(a < b, gamma(a)**2, -c) / sqrt(1e3 + max(a, y))")
	f.Fuzz(func(t *testing.T, text string) {
		// With three variables, no time is spent on a search for the true marginals.
		p, err := compile("param u[3]\nu ~ normal(0, 1)\n"+text, withData)
		checkUsableOrRefused(t, p, err)
		p, err = model.Density("u1*u2*u3*"+text, withData)
		checkUsableOrRefused(t, p, err)
	})
}

// checkUsableOrRefused checks that a compilation gave either an error that points at the
// mistake, or a problem that can be evaluated.
func checkUsableOrRefused(t *testing.T, p *target.Problem, err error) {
	t.Helper()
	if err != nil {
		mistake, ok := errors.AsType[*syntax.Error](err)
		if !ok || !strings.HasSuffix(mistake.Excerpt(), "^") {
			t.Fatalf("an error with no position: %v", err)
		}
		return
	}
	density := newTarget(t, p)
	x := slices.Repeat([]float64{0.5}, len(p.Support))
	value := density.LogDensityGradient(x, make([]float64, len(x)))
	if math.IsNaN(value) {
		_ = density.Explain(x) // any answer will do, so long as it does not panic
		return
	}
	if value != density.LogDensity(x) {
		t.Fatal("the value depends on whether the gradient is wanted")
	}
}
