package model_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/model"
	"mixwell/sampler/target"
)

var someData = model.Options{Data: table{"y": {1, 2, 3}}}

func priorOf(t *testing.T, text, name string) target.Prior {
	t.Helper()
	p := mustCompile(t, text, model.Options{Data: someData.Data, SkipProof: true})
	return p.Prior(slices.Index(p.Names, name))
}

func TestExactPriors(t *testing.T) {
	const rest = "\nparam b, c\nb ~ normal(0, 1)\nc ~ normal(0, 1)\ny ~ normal(a + b + c, 1)"
	normal := distuv.UnitNormal
	for prior, want := range map[string]func(float64) float64{
		"param a > 0\na ~ cauchy(0, 5)": func(x float64) float64 {
			return 2 / (math.Pi * 5 * (1 + x*x/25))
		},
		"param a\na ~ beta(2, 5)":            distuv.Beta{Alpha: 2, Beta: 5}.Prob,
		"param a\na ~ exponential(rate=0.5)": distuv.Exponential{Rate: 0.5}.Prob,
		"param a\na ~ lognormal(1, 0.4)":     distuv.LogNormal{Mu: 1, Sigma: 0.4}.Prob,
		"param a\na ~ uniform(-1, 3)":        distuv.Uniform{Min: -1, Max: 3}.Prob,
		"param a\na ~ student_t(3, 1, 2)":    distuv.StudentsT{Nu: 3, Mu: 1, Sigma: 2}.Prob,
		"param a < max(y)\na ~ normal(0, 1)": normal.Prob, // that bound is part of the likelihood
		"param a in (-1, 2)\na ~ normal(0, 1)": func(x float64) float64 {
			return normal.Prob(x) / (normal.CDF(2) - normal.CDF(-1))
		},
		"param a > 0\na ~ normal(-20, 1)": func(x float64) float64 {
			return normal.Prob(x+20) / normal.CDF(-20)
		},
	} {
		exact := priorOf(t, prior+rest, "a").Exact
		if exact == nil {
			t.Fatalf("%q has no exact prior", prior)
		}
		for _, x := range []float64{0.01, 0.3, 0.9} {
			if got := exact.Density(x); !(math.Abs(got/want(x)-1) < 1e-9) {
				t.Errorf("%q: the density at %v is %v, not %v", prior, x, got, want(x))
			}
		}
		mass := quad.Fixed(want, 0.1, 0.9, 100, nil, 0)
		if got := exact.CDF(0.9) - exact.CDF(0.1); !(math.Abs(got-mass) < 1e-9) {
			t.Errorf("%q: the mass from 0.1 to 0.9 is %v, not %v", prior, got, mass)
		}
		if held := exact.CDF(exact.Window.Hi) - exact.CDF(exact.Window.Lo); !(held > 0.9) {
			t.Errorf("%q: the window %v holds only %v", prior, exact.Window, held)
		}
	}
}

// expectCDF allows four standard errors of independent draws.
func expectCDF(t *testing.T, draws []float64, cdf func(float64) float64, at ...float64) {
	t.Helper()
	sorted := slices.Sorted(slices.Values(draws))
	count := float64(len(sorted))
	for _, x := range at {
		below, _ := slices.BinarySearch(sorted, x)
		got, want := float64(below)/count, cdf(x)
		if !(math.Abs(got-want) < 4*math.Sqrt(want*(1-want)/count)) {
			t.Errorf("%v of %v draws are below %v, not %v", got, count, x, want)
		}
	}
}

// Given tau, theta is normal with variance 25 + tau². And tau is 5 tan(u), for a uniform u.
func TestThePriorOfTheSchoolsTheta(t *testing.T) {
	const top = "param mu\nparam tau > 0\nmu ~ normal(0, 5)\ntau ~ cauchy(0, 5)\n"
	cdf := func(x float64) float64 {
		given := func(u float64) float64 { return distuv.UnitNormal.CDF(x * math.Cos(u) / 5) }
		return quad.Fixed(given, 0, math.Pi/2, 200, nil, 0) / (math.Pi / 2)
	}
	for _, form := range []string{
		"param theta[3]\ntheta ~ normal(mu, tau)",
		"param z[3]\nz ~ normal(0, 1)\ntheta = mu + tau * z\nreport theta",
	} {
		prior := priorOf(t, top+form+"\ny ~ normal(theta, 10)", "theta[2]")
		expectCDF(t, prior.Draws, cdf, -30, -5, 1, 10)
	}
}

func TestPriorsOfConstrainedAndReplicatedValues(t *testing.T) {
	const text = `param c[2] ordered
		param p[3] simplex
		param u in (0, 2)
		c ~ normal(0, 1)
		p ~ dirichlet([1, 2, 3])
		twice = 2 * u
		y ~ normal(c[2] + 0 * p[1] + 0 * u, 1)
		report twice`
	greater := func(x float64) float64 { return math.Pow(distuv.UnitNormal.CDF(x), 2) }
	expectCDF(t, priorOf(t, text, "c[2]").Draws, greater, -1, 0, 1)
	expectCDF(t, priorOf(t, text, "p[3]").Draws, distuv.Beta{Alpha: 3, Beta: 3}.CDF, 0.2, 0.6)
	expectCDF(t, priorOf(t, text, "twice").Draws, distuv.Uniform{Max: 4}.CDF, 1, 3)

	const predictive = "param m\nm ~ normal(0, 3)\ny ~ normal(m, 4)\nreport y_rep"
	expectCDF(t, priorOf(t, predictive, "y_rep[1]").Draws, distuv.Normal{Sigma: 5}.CDF, -5, 2)
}

func TestPriorsThatCannotBeShown(t *testing.T) {
	const text = `param flat, child, plain, parent, factored, grandchild
		param bounded in (0, 1)
		param c[2] ordered
		child ~ normal(flat, 1)
		plain ~ normal(0, 1)
		parent ~ normal(0, 1)
		factored ~ normal(parent, 1)
		logp += -factored^2
		grandchild ~ normal(factored, 1)
		c ~ normal([0, 5], 1)
		isPositive = child > 0
		doubled = 2 * plain
		y ~ normal(child + plain + grandchild + bounded + c[1], 1)
		report isPositive
		report doubled`
	p := mustCompile(t, text, someData)
	const indirect = "no plain prior to draw"
	for name, want := range map[string]string{
		"flat": "flat prior", "bounded": "flat prior",
		"child": "improper prior", "isPositive": "improper prior",
		"parent": indirect, "factored": indirect, "grandchild": indirect, "c[1]": indirect,
		"plain": "", "doubled": "",
	} {
		if got := p.Prior(slices.Index(p.Names, name)).Lack; got != want {
			t.Errorf("%s: %q, not %q", name, got, want)
		}
	}
	doubled := p.Prior(slices.Index(p.Names, "doubled"))
	expectCDF(t, doubled.Draws, distuv.Normal{Sigma: 2}.CDF, -2, 1)
}

func TestOnlyAPosteriorHasAPrior(t *testing.T) {
	const text = "param a, b, c\na ~ normal(0, 1)\nb ~ normal(0, 1)\nc ~ normal(0, 1)"
	withoutData := model.Options{Data: someData.Data, Prior: true}
	if mustCompile(t, text, model.Options{}).Prior != nil ||
		mustCompile(t, text+"\ny ~ normal(a, 1)", withoutData).Prior != nil {
		t.Error("a prior would be drawn behind itself")
	}
}

func TestThePriorOfAModelWithFewerRows(t *testing.T) {
	const text = "param z[3], m\nm ~ normal(0, 1)\nz ~ normal(m, 1)\ny ~ normal(z, 1)"
	p := mustCompile(t, text, model.Options{Data: someData.Data, Rows: 2})
	exact := p.Prior(slices.Index(p.Names, "m")).Exact
	if exact == nil || math.Abs(exact.CDF(0)-0.5) > 1e-12 {
		t.Errorf("m has the wrong prior, among %v", p.Names)
	}
}
