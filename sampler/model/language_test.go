package model_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/sampler/model"
)

// valueOf returns the names and the elements of an expression, where a is 1, 2, 3 and so on.
func valueOf(
	t *testing.T,
	declaration, expression string,
	options model.Options,
) (string, []float64) {
	t.Helper()
	lines := "y ~ normal(sum(a), 1)\nv = " + expression + "\nreport v"
	p := mustCompile(t, withFiller(declaration, lines), options)
	dim := len(p.Support)
	values := make([]float64, len(p.Names)-dim)
	newTarget(t, p).Derive(floats.Span(make([]float64, dim), 1, float64(dim)), values)
	return strings.Join(slices.Concat(p.Names[:dim-2], p.Names[dim:]), " "), values
}

func TestVectorsMatricesAndGroups(t *testing.T) {
	const bySite = "param a[levels(site)]"
	cases := []struct {
		declaration, expression string
		want                    []float64
		names                   string
	}{
		{"param a[3]", "[0, a[2:], -a[1]]", []float64{0, 2, 3, -1}, ""},
		{"param a[N]", "a[2:N-1] + a[:2]", []float64{3, 5}, ""},
		{"param a[3]", "cumsum(a)", []float64{1, 3, 6}, ""},
		{"param a[2]", "X * a", []float64{21, 42, 63, 84}, ""},
		{"param a[3]", "columns(1, 2*X) * a", []float64{65, 129, 193, 257}, ""},
		{"param a", "[X[2, 2], X[, 1], X[3, :]] * a", []float64{20, 1, 2, 3, 4, 3, 30}, ""},
		{
			"param a[2, 2]",
			"a[[1, 2, 2], [2, 1, 2]]",
			[]float64{3, 2, 4},
			"a[1,1] a[2,1] a[1,2] a[2,2]",
		},
		{"param a", "X[2:3, :] * a", []float64{2, 3, 20, 30}, "v[1,1] v[2,1] v[1,2] v[2,2]"},

		{"param a[2]", "(X * columns(a, 1))[2, :]", []float64{42, 22}, ""},
		{"param a[4]", "(X .* a + t ./ a)[3, :]", []float64{10, 91}, ""},
		{"param a[2]", "transpose(outer(a, three))", []float64{1, 2, 3, 2, 4, 6}, "v[3,1] v[1,2]"},
		{"param a[2]", "softmax(columns(a, a))", []float64{0.5, 0.5, 0.5, 0.5}, ""},
		{"param a[2, 3]", "cumsum(a)", []float64{1, 2, 4, 6, 9, 12}, ""},

		{bySite, "2*a[1] + uranium + a", []float64{13, 24, 35}, ""},
		{bySite, "a[site]", []float64{3, 2, 1, 3}, "a[north] a[Site9] a[site10] v[1]"},
		{bySite, "a + uranium", []float64{11, 22, 33}, "v[north] v[Site9] v[site10]"},
		{bySite, "a[site] * uranium[site]", []float64{90, 40, 10, 90}, ""},
		{bySite, `a["Site9"] * (site != "north")`, []float64{2, 2, 0, 2}, ""},
		{"param a[3]", "a[site]", []float64{3, 2, 1, 3}, "a[north] a[Site9] a[site10]"},
		{"param a[levels(site, away)]", "a[site] - a[away]", []float64{2, -2, -3, 1}, "a[west]"},
		{"param a[levels(id)]", "[a[id], a[101]]", []float64{3, 2, 3, 1, 2}, "a[7] a[101] a[205]"},
		{"param a[levels(school)]", "a + t", []float64{5, 4, 6, 5}, "a[A] a[B] a[C] a[D]"},
		{"param a[levels(site), 2]", "a[site, 2]", []float64{6, 5, 4, 6}, "a[north,2]"},

		// A name that a model defines comes before any new word, constant or column.
		{
			"param a; pi = 3; levels = 4; ordered = 5; t = 6",
			"pi + levels + ordered + t",
			[]float64{18},
			"",
		},
		{"param a; y_rep = 2", "y_rep", []float64{2}, ""},
	}
	for _, c := range cases {
		names, got := valueOf(t, c.declaration, c.expression, stored)
		if !floats.EqualApprox(got, c.want, 1e-14) || !strings.Contains(names, c.names) {
			t.Errorf("%s; %s: got %v of %s, want %v of %s",
				c.declaration, c.expression, got, names, c.want, c.names)
		}
	}
}

func TestRowsCutOnlyTheObservations(t *testing.T) {
	options := stored
	options.Rows = 2
	cases := map[string][]float64{
		"t[2:N]":          {2},
		"X * [1, a]":      {11, 22},
		"mean(t) + three": {2.5, 3.5, 4.5},
		"levels(site)":    {2},
		"[5, 6, 7, 8]":    {5, 6},
	}
	for expression, want := range cases {
		if _, got := valueOf(t, "param a", expression, options); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", expression, got, want)
		}
	}
	options.Rows = 1
	_, got := valueOf(t, "param a[levels(site)]", "a + uranium", options)
	if !slices.Equal(got, []float64{31}) {
		t.Errorf("one group with its row of a table of groups: got %v", got)
	}
	_, err := compile("param a; y ~ normal(a, N)", options)
	if err == nil || !strings.Contains(err.Error(), "N may be the number of rows") {
		t.Errorf("got %v, want a refusal to guess what N is", err)
	}
}

func TestMixturesAndCensoring(t *testing.T) {
	const w, shape = 0.3, 1.7
	lines := `
		logp += log_mix(w, normal_lpdf(y, 0, 1), laplace_lpdf(y, 1, shape))
		logp += if(k, weibull_lpdf(g, shape, 2), weibull_lccdf(g, shape, 2))
		logp += gamma_lcdf(y, shape, scale=w) * (y > 0) + lognormal_lccdf(y, 0, shape)
		logp += poisson_lpdf(k - 1, w) == -inf`
	p := mustCompile(t, withFiller("param w in (0, 1), shape > 0", lines), withData)
	want := 0.0
	for i, y := range data["y"] {
		laplace := distuv.Laplace{Mu: 1, Scale: shape}
		want += math.Log(w*distuv.UnitNormal.Prob(y) + (1-w)*laplace.Prob(y))
		weibull := distuv.Weibull{K: shape, Lambda: 2}
		if data["k"][i] == 1 {
			want += weibull.LogProb(data["g"][i])
		} else {
			want += weibull.LogSurvival(data["g"][i]) + 1
		}
		if y > 0 {
			want += math.Log(distuv.Gamma{Alpha: shape, Beta: 1 / w}.CDF(y))
			want += math.Log(distuv.LogNormal{Sigma: shape}.Survival(y))
		}
	}
	x := []float64{w, shape, 0, 0}
	if got := p.New().LogDensity(x); !agrees(got, want, 1e-10) {
		t.Errorf("log density %v, want %v", got, want)
	}
	checkGradient(t, "the model", p, x)
}

func TestReplicatedData(t *testing.T) {
	const text = "param a, b, s > 0\ny ~ normal(a + b*g, s)\nk ~ bernoulli(0.5)\nreport y_rep"
	const draws = 4000
	p := mustCompile(t, text, withData)
	x := []float64{1, 10, 2}
	if len(p.Observations) != 2 || !slices.Equal(p.Observations[0].Values, data["y"]) {
		t.Fatalf("observations: %+v", p.Observations)
	}
	density := newTarget(t, p)
	draw := uint64(0)
	reported := func(x []float64) []float64 {
		values := make([]float64, 8)
		draw++
		density.SeedDerived(1, 0, draw)
		density.Derive(x, values)
		return values
	}
	ofProblem := p.Observations[0].NewReplicator(rand.New(rand.NewPCG(1, 1)))
	for _, replicate := range []func([]float64) []float64{reported, ofProblem} {
		var second, third []float64
		for range draws {
			values := replicate(x)
			second, third = append(second, values[1]), append(third, values[2])
		}
		tolerance := 4 / math.Sqrt(draws)
		mean, sd := stat.MeanStdDev(second, nil)
		correlation := stat.Correlation(second, third, nil)
		if !agrees(mean, 21, 2*tolerance) || !agrees(sd, 2, 2*tolerance) ||
			!agrees(correlation, 0, tolerance) {
			t.Errorf("mean %v, sd %v and correlation %v; want 21, 2 and 0", mean, sd, correlation)
		}
	}
	draw = 6
	first := reported(x)
	reported(x)
	draw = 6
	withAnother := strings.Replace(text, "y_rep", "k_rep, y_rep", 1)
	density = newTarget(t, mustCompile(t, withAnother, withData))
	if again := reported(x); !slices.Equal(first[:4], again[4:]) {
		t.Errorf("one draw was replicated as %v, and then as %v", first, again)
	}
}
