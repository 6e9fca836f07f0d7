package model_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler"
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
		"param a\nparam b > a":                 "param c[2] ordered",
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
	checkMistakes(t, messages, withData)
}

func TestMistakesWithShapesAndLabels(t *testing.T) {
	checkMistakes(t, map[string]string{
		// What the language leaves out.
		"for (i in 1:N) y[i] ~ normal(0, 1)":     "no blocks or loops",
		"for (i in 1:N) {":                       "no blocks or loops",
		"param a[2]; a ~ multi_normal(0, X)":     "no covariance matrices",
		"param a; y ~ normal(ode_rk45(a), 1)":    "no differential equations",
		"param a; t ~ neg_binomial_2(a, 1)":      "write neg_binomial(mean, dispersion)",
		"param a; logp += normal_lpdf(y | a, 1)": "write a comma",
		"param a; logp += normal_pdf(y, a, 1)":   "did you mean normal_lpdf",
		"param a; logp += gamma_lpdf(t, a, 1)":   "books disagree",
		"param a; y ~ normal(a, 1) T[0, ]":       "to truncate a prior",
		"param a[2, 2, 2]":                       "two dimensions",

		// Names.
		"param a; y ~ normal(a*t/T, 1)":              "the column t is already used",
		"param a; y ~ normal(a*T, 1)":                "T is not defined: declare it, or write t",
		"param a; y ~ normal(a*inf, 1)":              "could be the constant or the column inf",
		"param a; b = pi; pi = 3":                    "pi already has a meaning",
		"param a; y ~ normal(a, 1); logp += y_rep":   "can only be reported",
		"param a; y[1] ~ normal(a, 1); report y_rep": "put y alone on the left",

		// Shapes.
		"param b[3]; y ~ normal(X*b, 1)":                 "2 columns cannot multiply 3 rows",
		"param b[4]; y ~ normal(b*X, 1)":                 "the matrix comes first",
		"param b; y ~ normal(X + b, 1)":                  "unequal shapes, 4 and 4×2",
		"param b; y ~ normal(X[2] + b, 1)":               "takes two indices",
		"param b; y[2:5] ~ normal(b, 1)":                 "index 5 is out of range",
		"param b; y[3:2] ~ normal(b, 1)":                 "3:2 is empty",
		"param b; m = [[1, 2], [3, b]]":                  "columns(x1, x2)",
		"param b; m = columns(y, three)":                 "unequal lengths, 4 and 3",
		"param c ordered":                                "only a vector can be ordered",
		"param p[3] simplex > 0.1":                       "no bounds but 0 and 1",
		"param p[3]; p ~ dirichlet(1)":                   "declare it as in param p[3] simplex",
		"param c[3]; t ~ ordered_logistic(0, c)":         "param c[3] ordered",
		"param c[2] ordered; t ~ ordered_logistic(0, c)": "from 1 to 3, not 4 (row 4)",

		// Groups.
		"param a[2]; y ~ normal(a[site], 1)":            "3 groups, for a vector of 2",
		"param a[3]; y ~ normal(a[id], 1)":              "param a[levels(group)]",
		"param a[levels(site)]; y ~ normal(a[away], 1)": `no group "west" (row 2)`,
		"param a[levels(site)]; a ~ normal(three, 1)":   "as in a[group]",
		"param a; y ~ normal(a*three[site], 1)":         "not known which group",
		`param a; y ~ normal(a*(site == "nroth"), 1)`:   `did you mean "north"`,

		// The cause is named where it begins.
		"param a; y ~ normal(a, 1 + sqrt(y))": "28: the square root of a negative number in row 2",
		"param a; log(t - 1) ~ normal(a, 1)":  "a finite number, not -Inf (row 1)",

		// Limits.
		"param a[200, 200]": "limit of 20000",
		"param a[20000]; b = columns(a, a, a, a, a, a, a, a)\n" +
			"m = columns(" + strings.Repeat("b, ", 400) + "b)": "limit of 50000000",
	}, stored)
}

// A model that compiles may still have no density. The message must say where that begins.
func TestTheCauseOfZeroDensity(t *testing.T) {
	causes := map[string]string{
		"y ~ normal(a*log(t - 1), 1)": "column 14: this is -Inf in row 1, whatever the parameters",
		"y ~ normal(0, a*y)":          "the sd of normal is negative in row 2",
		"t ~ poisson(-exp(a))":        "the rate of poisson is negative",
		"1 ~ bernoulli(1 + exp(a))":   "the p of bernoulli is outside 0 to 1",
		"t ~ poisson(a*(t - 1))":      "this poisson has a density of 0 in row 1",
		"t ~ uniform(0, a + 2)":       "this uniform has a density of 0 in row 3",
	}
	for line, want := range causes {
		p := mustCompile(t, withFiller("param a", line), stored)
		err := newTarget(t, p).ExplainZero([]float64{0.5, 0, 0})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func checkMistakes(t *testing.T, messages map[string]string, options model.Options) {
	t.Helper()
	for text, want := range messages {
		_, err := compile(text, options)
		_, hasPosition := errors.AsType[*syntax.Error](err)
		if !hasPosition || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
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
	f.Add("param a[levels(site)], c[2] > 0 ordered, p[3] simplex, b[2, N] < max(y)\n" +
		"a ~ normal(uranium, c[1]); p ~ dirichlet(2); site ~ categorical(p)\n" +
		"b ~ laplace(a[1], 1)\n" +
		"y[2:] ~ student_t(3, (X * b[:, 1])[:N-1] + a['north'], 1); c ~ weibull(1, p[1])\n" +
		"t ~ poisson(exp(a[site])); m = cumsum([t_rep, 1]); report m")
	f.Add("param w in (0, 1), m\n" +
		"logp += log_mix(w, normal_lpdf(y, m, 1), gamma_lccdf(t, 2, rate=w)) * (away == 'west')\n" +
		"1 ~ ordered_logistic(m, columns(w, 1 + softmax(y)))")
	f.Fuzz(func(t *testing.T, text string) {
		for _, options := range []model.Options{
			withData, stored, {Data: stored.Data, Prior: true}, {Data: stored.Data, Rows: 2},
		} {
			// With three variables, no time is spent on a search for the true marginals.
			p, err := compile("param u[3]\nu ~ normal(0, 1)\n"+text, options)
			checkUsableOrRefused(t, p, err)
			p, err = model.Density("u1*u2*u3*"+text, options)
			checkUsableOrRefused(t, p, err)
		}
	})
}

// checkUsableOrRefused checks that a compilation gave either an error that points at the
// mistake, or a problem that can be evaluated.
func checkUsableOrRefused(t *testing.T, p *target.Problem, err error) {
	t.Helper()
	if err != nil {
		mistake, ok := errors.AsType[*syntax.Error](err)
		isOfData := errors.Is(err, model.ErrNoRows) || strings.HasSuffix(err.Error(), "is text")
		if !isOfData && (!ok || !strings.HasSuffix(mistake.Excerpt(), "^")) {
			t.Fatalf("an error with no position: %v", err)
		}
		return
	}
	density := newTarget(t, p)
	dim := len(p.Support)
	q := slices.Repeat([]float64{0.5}, dim)
	x, gradient := make([]float64, dim), make([]float64, dim)
	if drawer, ok := density.(sampler.Drawer); ok {
		drawer.Draw(rand.New(rand.NewPCG(1, 1)), x, q)
	}
	density.Evaluate(q, x, gradient)
	density.DeriveUnbounded(q, make([]float64, len(p.Names)-dim))
	density.Derive(x, make([]float64, len(p.Names)-dim))
	// Any answer will do for these, so long as they do not panic.
	_, _ = density.Explain(x), density.ExplainZero(x)
	value := density.LogDensityGradient(x, gradient)
	if !math.IsNaN(value) && value != density.LogDensity(x) {
		t.Fatal("the value depends on whether the gradient is wanted")
	}
}
