package model_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/model"
	"mixwell/sampler/target"
)

// knownPriors lists models with no data, each with the mean of one of its values.
var knownPriors = []struct {
	text, name string
	mean       float64
}{
	// A bound leaves the prior of the parameter above it as it was stated.
	{"param mu, x > 0; mu ~ normal(0, 1); x ~ normal(mu, 1)", "mu", 0},
	{"param mu, x[3] < 1; mu ~ normal(2, 1); x ~ student_t(5, mu, 1)", "mu", 2},
	{"param mu, x[2] in (0, 1); mu ~ normal(40, 1); x ~ normal(mu*[1, -1], 1)", "mu", 40},
	{"param k, x > 2; k ~ lognormal(0, 0.3); x ~ gamma(k, rate=1)", "k", math.Exp(0.045)},
	{"param k, x < 0.5; k ~ gamma(9, rate=3); x ~ beta(k, 2)", "k", 3},
	{
		"param mu, x[2] > [0, 2]; mu ~ normal(0, 1); x[1] ~ normal(mu, 1); x[2] ~ logistic(mu, 1)",
		"mu",
		0,
	},
	{"param mu, c[2] > 0 ordered; mu ~ normal(0, 1); c ~ normal(mu, 1)", "mu", 0},
	{"param x > 0; x ~ normal(0, 1)", "x", math.Sqrt(2 / math.Pi)},

	// The means of order statistics, and of a Dirichlet's shares.
	{"param c[3] ordered; c ~ normal(0, 1)", "c[3]", 1.5 / math.SqrtPi},
	{"param c[3] ordered; c ~ exponential(rate=1)", "c[2]", 1.0/3 + 1.0/2},
	{"param c[4] ordered in (0, 10); logp += 0*c", "c[2]", 4},
	{"param p[4] simplex; p ~ dirichlet([1, 2, 3, 4])", "p[2]", 0.2},
	{
		"param p[4] simplex, r[2] simplex; p ~ dirichlet([1, 2, 3, 4]); r ~ dirichlet(2)",
		"p[4]",
		0.4,
	},

	// Each element has the support of its own prior, and a line may depend on its own vector.
	{"param z[3]; z[[1, 3]] ~ exponential(rate=2); z[2] ~ uniform(-3, -1)", "z[3]", 0.5},
	{"param z[4]; z[2:4] ~ normal(z[1:3] + 1, 1); z[1] ~ normal(0, 1)", "z[4]", 3},
	{"param a, b; [a, b] ~ gamma([2, 5], rate=1)", "b", 5},

	// E log(1 - p) is digamma(b) - digamma(a + b), and much of the mass is within 1e-16 of 1.
	{"param p; p ~ beta(0.05, 0.05); d = log(1 - p); report d", "d", -20.497845 + 10.423755},
}

// drawsOf returns the draws of one value, at the unbounded coordinates that next gives.
func drawsOf(
	t *testing.T,
	p *target.Problem,
	name string,
	count int,
	next func() []float64,
) []float64 {
	t.Helper()
	density := newTarget(t, p)
	dim := len(p.Support)
	row := make([]float64, len(p.Names))
	var draws []float64
	for range count {
		q := next()
		density.Constrain(q, row[:dim])
		density.DeriveUnbounded(q, row[dim:])
		draws = append(draws, row[slices.Index(p.Names, name)])
	}
	return draws
}

func checkMean(t *testing.T, label string, draws []float64, want float64) {
	t.Helper()
	summary := new(diag.Workspace).Summarise(label, [][]float64{draws})
	if !agrees(summary.Mean, want, 4*summary.MCSE) || summary.ESSBulk < 300 {
		t.Errorf("%s: mean %v ± %v with ESS %v, want %v",
			label, summary.Mean, summary.MCSE, summary.ESSBulk, want)
	}
}

const standardFiller = "\nparam u[2]; u ~ normal(0, 1)"

func TestNUTSFindsKnownPriors(t *testing.T) {
	const warmup, draws = 500, 4000
	for _, prior := range knownPriors {
		p := mustCompile(t, prior.text+standardFiller, model.Options{})
		density := newTarget(t, p)
		q := slices.Repeat([]float64{0.1}, len(p.Support))
		checkUnboundedGradient(t, prior.text, p, q)
		config := sampler.Config{Algorithm: "nuts", Start: slices.Clone(q), Warmup: warmup, Seed: 1}
		density.Constrain(q, config.Start)
		chain, err := sampler.NewChain(density, config)
		if err != nil {
			t.Fatalf("%s: %v", prior.text, err)
		}
		all := drawsOf(t, p, prior.name, warmup+draws, func() []float64 {
			chain.Step(new(sampler.Transition))
			return chain.Q()
		})
		checkMean(t, prior.text, all[warmup:], prior.mean)
	}
}

func TestIndependentDrawsFromKnownPriors(t *testing.T) {
	const draws = 4000
	for _, prior := range knownPriors {
		// Data that are left out must change nothing.
		text := strings.ReplaceAll(
			prior.text,
			"logp += 0*c",
			"y ~ normal(sum(c), 1)",
		) + standardFiller
		p := mustCompile(t, text+"\ny ~ normal(u[1], 1)", model.Options{Data: data, Prior: true})
		drawer, ok := p.New().(sampler.Drawer)
		if !ok {
			t.Errorf("%s cannot be drawn from", prior.text)
			continue
		}
		random := rand.New(rand.NewPCG(1, 2))
		x, q := make([]float64, len(p.Support)), make([]float64, len(p.Support))
		checkMean(t, prior.text, drawsOf(t, p, prior.name, draws, func() []float64 {
			drawer.Draw(random, x, q)
			return q
		}), prior.mean)
	}
}

// Ordered vectors and simplexes are also sampled in their own variables, by a random walk.
func TestUnconstrainInvertsConstrain(t *testing.T) {
	p := mustCompile(t, generatedParameters, model.Options{})
	density := newTarget(t, p)
	random := rand.New(rand.NewPCG(1, 3))
	dim := len(p.Support)
	q, x, back := make([]float64, dim), make([]float64, dim), make([]float64, dim)
	for v := range q {
		q[v] = random.NormFloat64()
	}
	density.Constrain(q, x)
	density.Unconstrain(x, back)
	for v := range q {
		if !agrees(back[v], q[v], 1e-10) {
			t.Errorf("%s: %v came back as %v", p.Names[v], q[v], back[v])
		}
	}
	for name, outside := range map[string]float64{"c[1]": 100, "m[2]": 0.999} {
		broken := slices.Clone(x)
		broken[slices.Index(p.Names, name)] = outside
		if got := density.LogDensity(broken); !math.IsInf(got, -1) {
			t.Errorf("with %s = %v the log density is %v", name, outside, got)
		}
	}
}

func TestWhatBelongsToTheLikelihood(t *testing.T) {
	// At x = 3 and mu = 1, each model's log density differs from this by what is wanted.
	const stated = "; mu ~ normal(0, 1); x ~ normal(mu, 1)"
	x := []float64{3, 1, 0, 0}
	base := mustCompile(t, "param x, mu"+stated+standardFiller, withData).New().LogDensity(x)
	renormalised := -math.Log(math.Erfc(1/math.Sqrt2) / 2) // by the mass above 2
	cases := []struct {
		declaration, more string
		posterior, prior  float64
	}{
		{"param x > 2, mu", "", renormalised, renormalised},
		{"two = 2; param x > two, mu", "", renormalised, renormalised},
		{"param x > max(y), mu", "y ~ uniform(-1, x)", -4 * math.Log(4), 0},
		{"z = [1, 2]; param x > max(z), mu", "z ~ uniform(-1, x)", -2 * math.Log(4), 0},
		{"param x > max(g), mu", "", 0, renormalised},
		{"param x, mu", "logp += mu*g", 6, 0},
		{"param x, mu", "logp += uniform_lpdf(0, -1, x)", -math.Log(4), 0},
		{"param x, mu", "logp += -mu^2", -1, -1},
		{"param x, mu", "logp += uniform_lpdf(mu, 0, max(g))", -math.Ln2, -math.Ln2},
	}
	for _, c := range cases {
		text := c.declaration + stated + standardFiller + "\n" + c.more
		for isPrior, want := range map[bool]float64{false: c.posterior, true: c.prior} {
			p := mustCompile(t, text, model.Options{Data: data, Prior: isPrior})
			if got := p.New().LogDensity(x) - base; !agrees(got, want, 1e-12) {
				t.Errorf(
					"%s; %s with Prior %v: got %v, want %v",
					c.declaration,
					c.more,
					isPrior,
					got,
					want,
				)
			}
		}
	}
}

func TestPriorsThatCannotBeDrawnLineByLine(t *testing.T) {
	options := model.Options{Data: data, Prior: true}
	for _, text := range []string{
		"param a; a ~ normal(0, 1); logp += -a^2",
		"param a; a ~ normal(0, 1); a ~ normal(1, 1)",
		"param a, b; a ~ normal(b/2, 1); b ~ normal(a/2, 1)",
		"param c[2] ordered; c ~ normal([0, 1], 1)",
		"param a; a ~ normal(y, 1)",
	} {
		if _, ok := mustCompile(t, text+standardFiller, options).New().(sampler.Drawer); ok {
			t.Errorf("%s is taken for a chain of ~ lines", text)
		}
	}
	for _, text := range []string{
		"param a; y ~ normal(a, 1)",
		"param a, b; b ~ normal(a, 1); y ~ normal(b, 1)",
	} {
		_, err := compile(text, options)
		checkErrorEndsWith(
			t,
			err,
			"a has a flat prior, which cannot be drawn from: give it a ~ line",
		)
	}
}

func TestABoundThatLooksLikeCensoringGetsANote(t *testing.T) {
	const likelihood = "; z ~ normal(mu, 1); y ~ normal(mu, 1)" + standardFiller
	for text, wantsNote := range map[string]bool{
		"param mu, z > 4":                   true,
		"param mu, z > max(y)":              false,
		"param mu, z > 4; g ~ normal(z, 1)": false,
	} {
		note := mustCompile(t, text+likelihood, withData).Note
		if strings.Contains(note, "normal_lpdf(z, …)") != wantsNote {
			t.Errorf("%s: the note is %q", text, note)
		}
	}
}
