package model_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

type table map[string][]float64

func (t table) Names() []string                       { return slices.Sorted(maps.Keys(t)) }
func (t table) Has(name string) bool                  { return t[name] != nil }
func (t table) Column(name string) ([]float64, error) { return t[name], nil }

var data = model.Options{Data: table{"y": {1.5, -0.5, 2, 0.25}, "g": {1, 2, 2, 1}, "k": {0, 1, 1, 0}, "short": {1, 2}}}

func compile(text string, options model.Options) (*target.Problem, error) {
	return model.Compile(&syntax.Source{Text: text}, options)
}

func bounded(lo, hi float64) model.Options {
	return model.Options{Bounds: []model.Bound{{Interval: sampler.Interval{Lo: lo, Hi: hi}}}}
}

func checkGradient(t *testing.T, text string, p *target.Problem, x []float64) {
	t.Helper()
	density, gradient := p.New().(sampler.Differentiable), make([]float64, len(x))
	value := density.LogDensityGradient(x, gradient)
	want := fd.Gradient(nil, density.LogDensity, x, &fd.Settings{Formula: fd.Central})
	if value != density.LogDensity(x) || !floats.EqualApprox(gradient, want, 1e-6) {
		t.Errorf("%s: value %v with gradient %v, want %v", text, value, gradient, want)
	}
	if testing.AllocsPerRun(5, func() { density.LogDensityGradient(x, gradient) }) > 0 {
		t.Errorf("%s allocates", text)
	}
}

// Three variables spare each formula the search for its truth.
func TestFormulaValuesAndGradients(t *testing.T) {
	const a, b, c = 0.3, 1.7, -0.6
	for text, want := range map[string]float64{
		"-b^2": -b * b, "2^b^2": math.Pow(2, b*b), "b**-a": math.Pow(b, -a), "a - b - c": a - b - c, "a / b / c": a / b / c, "c^5": math.Pow(c, 5),
		"(a < b) + (a >= b) + (a != b)": 2, "if(c > 0, log(c), a*b)": a * b, "if(c > 0, c*sqrt(c), a)": a, "pi * a": math.Pi * a,
		"exp(a)": math.Exp(a), "log(b)": math.Log(b), "log1p(a)": math.Log1p(a), "expm1(a)": math.Expm1(a), "log10(b)": math.Log10(b),
		"sqrt(b)": math.Sqrt(b), "abs(c)": -c, "min(a, b, c)": c, "max(a, c)": a, "floor(b)": 1, "sd(a*[1,2,3])": a,
		"sin(a) + cos(b) + tan(c)":                                         math.Sin(a) + math.Cos(b) + math.Tan(c),
		"asin(a) - acos(c) + atan(b)":                                      math.Asin(a) - math.Acos(c) + math.Atan(b),
		"sinh(a) + cosh(b) + tanh(c)":                                      math.Sinh(a) + math.Cosh(b) + math.Tanh(c),
		"asinh(a) + acosh(b) + atanh(c)":                                   math.Asinh(a) + math.Acosh(b) + math.Atanh(c),
		"atan2(a, c) + erf(a) + erfc(b)":                                   math.Atan2(a, c) + math.Erf(a) + math.Erfc(b),
		"gamma(c) + lgamma(b)":                                             math.Gamma(c) + math.Log(math.Gamma(b)),
		"logit(a) + inv_logit(b)":                                          math.Log(a/(1-a)) + 1/(1+math.Exp(-b)),
		"logsumexp(1000*a, 1000*b)":                                        1000 * b,
		"log(exp(-2000*b) + exp(-900*b))":                                  -900 * b,
		"sum(a*[1,2]) + mean(b^[1,2])":                                     3*a + (b+b*b)/2,
		"logsumexp(a*[1,2]) + max(c*[1,2]) + min(c*[1,2]) + length([1,2])": math.Log(math.Exp(a)+math.Exp(2*a)) + 3*c + 2,
		"exp(a) - exp(b)/c^3 + gamma(c)*c":                                 math.Exp(a) - math.Exp(b)/(c*c*c) + math.Gamma(c)*c,
	} {
		x := []float64{a, b, c}
		p, err := model.LogDensity("0*a*b*c + ("+text+")", model.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := p.New().LogDensity(x); math.Abs(got-want) > 1e-12*max(1, math.Abs(want)) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
		checkGradient(t, text, p, x)

		// As a density, the same formula goes through logarithms.
		if p, err = model.Density("exp(0*a*b*c) * ("+text+")", model.Options{}); err != nil {
			t.Fatal(err)
		}
		if got := p.New().LogDensity(x); math.IsNaN(got) != (want < 0) || math.Abs(got-math.Log(want)) > 1e-12 {
			t.Errorf("log(%s) = %v, want %v", text, got, math.Log(want))
		} else if want > 0 {
			checkGradient(t, "log of "+text, p, x)
		}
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
	p, err := compile(text, data)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(p.Names, p.Support[2:]); got != "[a[1] a[2] s p nu mu[1] mu[2] mu[3] mu[4]] [0:+Inf 0:1 1:+Inf]" {
		t.Errorf("names and supports: %s", got)
	}
	x, mu := []float64{0.4, -0.7, 1.2, 0.3, 4}, make([]float64, 4)
	p.New().(target.Deriver).Derive(x, mu)
	want := distuv.Gamma{Alpha: 2, Beta: 1.0 / 3}.LogProb(x[2]) + distuv.Beta{Alpha: 2, Beta: 3}.LogProb(x[3])
	for _, a := range x[:2] {
		want += distuv.Normal{Sigma: 2}.LogProb(a) - a*a
	}
	columns := data.Data.(table)
	for i, y := range columns["y"] {
		a, k := x[int(columns["g"][i])-1], columns["k"][i]
		want += distuv.LogNormal{Mu: a + x[3]*k, Sigma: x[2]}.LogProb(math.Exp(y)) +
			distuv.StudentsT{Nu: x[4], Mu: x[0] * a, Sigma: (2 - k) * x[2]}.LogProb(y) +
			distuv.Normal{Mu: mu[i], Sigma: x[2]}.LogProb(y) + distuv.Normal{Mu: x[3], Sigma: columns["g"][i]}.LogProb(y) +
			distuv.Normal{Mu: y, Sigma: x[2] * columns["g"][i]}.LogProb(x[3]) +
			distuv.Bernoulli{P: 1 / (1 + math.Exp(-mu[i]))}.LogProb(k)
	}
	if got := p.New().LogDensity(x); math.Abs(got-want) > 1e-11 {
		t.Errorf("log density %v, want %v", got, want)
	}
	checkGradient(t, "the model", p, x)
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"param a\nlogp += 2a":                          "line 2, column 10: an operator is missing: to multiply, write 2*a",
		"param a\nlogp += epx(a)":                      `line 2, column 9: unknown function "epx"`,
		"param a\nlogp += (a + 1\na ~ normal(0, 1)":    "line 2, column 9: unbalanced bracket",
		"param a\nlogp += a)":                          "line 2, column 10: unbalanced bracket",
		"param a\ny ~ normal(a + short, 1)":            "unequal vector lengths, 4 and 2",
		"param a[1]\ny ~ normal(a[g], 1)":              "line 2, column 14: index 2 (row 2) is out of range",
		"param a\nparam b\na ~ normal(0, 1)":           "line 2, column 7: the parameter b is unused",
		"param a[3]\ny ~ normal(a[g], 1)":              "a[3] is unused",
		"param a\na ~ gamma(2, 2)":                     "line 2, column 14: books disagree",
		"param a\na ~ normal(0)":                       "sd is missing",
		"param a\na ~ normal(0, -1)":                   "must be above zero",
		"param a\na ~ nromal(0, 1)":                    "did you mean normal",
		"param a > 0\ny ~ poisson(a)":                  "not -0.5 (row 2)",
		"param a > 0\nlog(a) ~ normal(0, 1)":           "Jacobian",
		"param a\na ~ poisson(3)":                      "a parameter is continuous",
		"param p in (0, 1)\ng ~ binomial(1, p)":        "not -1 (row 2)",
		"param a\nparam b > a":                         "gap > 0",
		"param mu\ny ~ normal(m, 1)":                   "unknown name m",
		"param a < 0\na ~ exponential(rate=1)":         "no room",
		"param a[1e9]":                                 "limit",
		"real a":                                       "unknown statement real",
		"# nothing":                                    "no parameters",
		"param a\nlogp += " + strings.Repeat("(", 300): "nesting",
	} {
		_, err := compile(text, data)
		if _, placed := errors.AsType[*syntax.Error](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	p, _ := model.Density("x * exp(-x/2)", model.Options{})
	if err := p.New().(sampler.Explainer).Explain([]float64{-1}); err == nil || !strings.Contains(err.Error(), "negative at x = -1: keep the chain away with --bounds, or use --log-density") {
		t.Errorf("a negative density gave %v", err)
	}
}

func TestNumericalTruth(t *testing.T) {
	inf, nan, line := math.Inf(1), math.NaN(), model.Options{}
	for _, c := range []struct {
		text     string
		options  model.Options
		mean, sd float64 // of the last variable
	}{
		{"1/(gamma(2)*2**2) * x**(2-1) * exp(-x/2)", bounded(0, inf), 4, math.Sqrt(8)},
		{"x^600 * (1-x)^1400", bounded(0, 1), 601.0 / 2002, math.Sqrt(601*1401/2003.0) / 2002},
		{"exp(-(x-500)^2/2)", line, 500, 1},
		{"exp(-(x-1e9)^2/2)", line, 1e9, 1},
		{"exp(-(x/1e-20)^2/2)", line, 0, 1e-20},
		{"exp(-(x/1e20)^2/2)", line, 0, 1e20},
		{"exp(-x^2/2) + exp(-(x-60)^2/2)", line, 30, math.Sqrt(901)},
		{"exp(-x^2/2) + 3*exp(-(x-3000)^2/2)", line, 2250, math.Sqrt(1687501)},
		{"exp(-x^2/2) + 10*exp(-(2*x-274)^2/0.08)", line, 68.5, math.Sqrt(68.5*68.5 + 0.505)},
		{"exp(-(x^2+y^2)/2) + exp(-((x-300)^2+(y+700)^2)/2)", line, -350, math.Sqrt(350*350 + 1)},
		{"(x > 2) * (x < 5)", line, 3.5, math.Sqrt(0.75)},
		{"1/sqrt(x*(1-x))", bounded(0, 1), 0.5, math.Sqrt(0.125)},
		{"1", bounded(-1, 1), 0, math.Sqrt(1.0 / 3)},
		{"1/(1+x^2)", line, nan, nan},
		{"1/(1+x^2/2)^1.5", line, 0, nan},
		{"exp(-(1-x)^2/20 - 5*(y-x^2)^2)", line, 11, math.Sqrt(240.1)},
		{"exp(-(x-100)^2/2 - (y-x)^2/2e-4)", line, 100, math.Sqrt(1.0001)},
		{"exp(-(sqrt(x^2+y^2)-3)^2/0.18)", line, 0, math.Sqrt((9 + 3*0.09) / 2)},
		{"exp(-x^2/2) + 1e4*(abs(x*x - 30) < 1e-3)", line, 0, 4.2656}, // two slivers of mass 1.826 at ±√30
		{"exp(-x^2/2-y^2/2) + exp(-((x+y-600)^2+(x-y-140)^2)/4)", line, 115, math.Sqrt(115*115 + 1)},
		{"x + y < 1", bounded(0, 1), 1.0 / 3, math.Sqrt(1.0 / 18)},
	} {
		p, err := model.Density(c.text, c.options)
		if err != nil || p.Truth == nil || p.Truth[0].Searched {
			t.Errorf("%s: %v, %+v", c.text, err, p)
			continue
		}
		got, tolerance := p.Truth[len(p.Truth)-1], 2e-3*c.sd
		if math.IsNaN(c.sd) {
			tolerance = 2e-3
		}
		if math.Abs(got.Mean-c.mean) > tolerance || math.Abs(got.SD-c.sd) > tolerance || math.IsNaN(got.Mean) != math.IsNaN(c.mean) || math.IsNaN(got.SD) != math.IsNaN(c.sd) {
			t.Errorf("%s: mean %v and sd %v, want %v and %v", c.text, got.Mean, got.SD, c.mean, c.sd)
		}
	}
	for text, options := range map[string]model.Options{
		"1": line, "exp(x)": line, "1/x": bounded(0, 1), "1/(1-x)": bounded(0, 1), "1/(1+x)": bounded(0, inf), "exp(x^2)": line,
		"exp(-x^2) + 0*y": line, "exp(-(x-y)^2)": line, "exp(-x^2)/x^2": line, "1 + sin(x)": line,
		"exp(-x^2)/abs(x^2-2)": line, "exp(-x^2/2-y^2/2)/abs(x-y)": line,
	} {
		if p, err := model.Density(text, options); err != nil || !p.Improper || p.Truth != nil {
			t.Errorf("%s is not reported as improper: %v, %+v", text, err, p)
		}
	}
	for _, text := range []string{"x^-0.999 * exp(-x)", "(1+x)^-1.001"} {
		if p, err := model.Density(text, bounded(0, inf)); err != nil || p.Improper {
			t.Errorf("%s is proper: %v, %+v", text, err, p)
		}
	}
}

func TestACurveThatCannotBeBoundedSaysSo(t *testing.T) {
	// Its mass is finite, but no box around the pole has a ceiling.
	p, err := model.Density("exp(-x^2)/sqrt(abs(x-1))", model.Options{})
	if err != nil || p.Truth == nil || !p.Truth[0].Searched || !strings.Contains(p.Note, "comes from a search") {
		t.Errorf("%v, %+v", err, p)
	}
}

func TestAMomentThatIsNotFoundMayStillExist(t *testing.T) {
	for text, exists := range map[string]bool{"1/(1+x)^2": false, "exp(-log(x)^2/32)/x": true} {
		p, err := model.Density(text, bounded(0, math.Inf(1)))
		if err != nil || !math.IsNaN(p.Truth[0].Mean) || p.Truth[0].MomentsUnfound != exists {
			t.Errorf("%s: %v, %+v", text, err, p.Truth[0])
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("param a[2] > 0, b, c\nm = a[g] * [1,2,3,4]\ny ~ normal(m + b, exp(c)); logp += log(exp(b) - 1)\nreport m")
	f.Add("if(a < b, gamma(a)**2, -c) / sqrt(1e3 + max(a, y))")
	f.Fuzz(func(t *testing.T, text string) {
		asModel, modelErr := compile("param u[3]\nu ~ normal(0, 1)\n"+text, data)
		asFormula, formulaErr := model.Density("u1*u2*u3*"+text, data)
		for p, err := range map[*target.Problem]error{asModel: modelErr, asFormula: formulaErr} {
			if mistake, ok := errors.AsType[*syntax.Error](err); ok && strings.HasSuffix(mistake.Excerpt(), "^") {
				continue
			} else if err != nil {
				t.Fatalf("an error with no place: %v", err)
			}
			density, x := p.New().(sampler.Differentiable), slices.Repeat([]float64{0.5}, len(p.Support))
			if value := density.LogDensityGradient(x, slices.Clone(x)); math.IsNaN(value) {
				_ = density.(sampler.Explainer).Explain(x)
			} else if value != density.LogDensity(x) {
				t.Fatal("the value depends on whether the gradient is wanted")
			}
		}
	})
}

func BenchmarkTypedGamma(b *testing.B) {
	builtin, _, _ := target.Parse(target.Default)
	typed, _ := model.Density("x * exp(-x/2)", bounded(0, math.Inf(1)))
	original, _ := model.Density("1/(gamma(2)*2**2) * x**(2-1) * exp(-x/2)", bounded(0, math.Inf(1)))
	for i, p := range []*target.Problem{builtin, typed, original} {
		b.Run([]string{"builtin", "typed", "original"}[i], func(b *testing.B) {
			const steps = 10_000
			chain, _ := sampler.NewChain(p.New(), sampler.Config{Start: []float64{2}, StepSize: 2})
			values, moves := make([]float64, 2*steps), make([]sampler.Transition, steps)
			for b.Loop() {
				_ = chain.Run(values, 2, moves)
			}
			b.ReportMetric(float64(b.N)*steps/b.Elapsed().Seconds(), "steps/s")
		})
	}
}

func BenchmarkRegressionGradient(b *testing.B) {
	for _, rows := range []int{100, 10_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			column := floats.Span(make([]float64, rows), 0, 1)
			p, _ := compile("param a, b, s > 0\ny ~ normal(a + b*x, s)", model.Options{Data: table{"x": column, "y": column}})
			density, x, gradient := p.New().(sampler.Differentiable), []float64{0, 1, 1}, make([]float64, 3)
			for b.Loop() {
				density.LogDensityGradient(x, gradient)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
