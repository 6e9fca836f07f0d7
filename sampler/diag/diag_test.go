package diag_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"mixwell/sampler/diag"
)

func ar1(seed uint64, n int, phi, shift float64) []float64 {
	r, x, chain := rand.New(rand.NewPCG(seed, 1)), 0.0, make([]float64, n)
	for i := range chain {
		x = phi*x + math.Sqrt(1-phi*phi)*r.NormFloat64()
		chain[i] = x + shift
	}
	return chain
}

func summarise(chains ...[]float64) diag.Summary { return new(diag.Workspace).Summarise("x", chains) }

func judge(chains ...[]float64) diag.Verdict {
	e := &diag.Evidence{Variables: []diag.Summary{summarise(chains...)}, Chains: len(chains), Length: len(chains[0]), EBFMI: math.NaN()}
	return diag.Judge(e, diag.Remedies{Modes: "try tempering"})
}

// wave is a sticky series with ties that R can make too:
// outer(1:n, 1:k, function(i, c) round(sin(i*c/period) + ((i*i*37 + c*11) %% 101)/101 + c/10, 2))
func wave(n, k int, period float64) (chains [][]float64) {
	for c := 1; c <= k; c++ {
		var chain []float64
		for i := 1; i <= n; i++ {
			chain = append(chain, math.Round(100*(math.Sin(float64(i*c)/period)+float64((i*i*37+c*11)%101)/101+float64(c)/10))/100)
		}
		chains = append(chains, chain)
	}
	return chains
}

func TestAgainstPosterior(t *testing.T) {
	// rhat, ess_bulk, ess_tail and mcse_mean, from R's posterior package.
	for _, c := range []struct {
		n, k   int
		period float64
		want   [4]float64
	}{
		{1000, 4, 3, [4]float64{1.0152634913, 1978.6382225, 2936.7908458, 0.017625853287}},
		{501, 1, 7, [4]float64{0.99804378442, 47.036503198, 225.09806231, 0.11909862913}},
		{4001, 3, 400, [4]float64{1.0136154107, 43.568816841, 220.1847788, 0.11904043698}},
		{10, 2, 1, [4]float64{0.90608682786, 10, 10, 0.2231956305}},
		{25, 2, 0.3, [4]float64{1.0629210341, 80.699579394, 33.595594983, 0.09729098261}},
	} {
		s := summarise(wave(c.n, c.k, c.period)...)
		for i, got := range []float64{s.Rhat, s.ESSBulk, s.ESSTail, s.MCSE} {
			if !(math.Abs(got/c.want[i]-1) < 1e-8) {
				t.Errorf("%d chains of %d: figure %d is %.10g, want %.10g", c.k, c.n, i, got, c.want[i])
			}
		}
	}
}

func TestAutoregressiveChains(t *testing.T) {
	for _, phi := range []float64{0, 0.5, 0.99} {
		const n = 100_000
		chain, want := ar1(1, n, phi, 0), n*(1-phi)/(1+phi)
		if got := summarise(chain).ESSBulk; math.Abs(got/want-1) > 4*math.Sqrt(8/want) {
			t.Errorf("phi %g: ESS %.0f, want %.0f", phi, got, want)
		}
		if got := diag.Autocorrelation([][]float64{chain}, 3); got[0] != 1 || math.Abs(got[2]-phi*phi) > 5/math.Sqrt(n) {
			t.Errorf("phi %g: autocorrelation %v", phi, got)
		}
		if got := diag.EBFMI(chain); math.Abs(got/(2*(1-phi))-1) > 4*math.Sqrt(2/want) {
			t.Errorf("phi %g: E-BFMI %v", phi, got)
		}
	}
	if got := summarise(ar1(1, 1000, -0.9, 0)).ESSBulk; math.Abs(got-3000) > 1e-9 {
		t.Errorf("antithetic ESS %v, want the cap of 3000", got)
	}
}

func TestQuantilesOfMillions(t *testing.T) {
	chain := ar1(1, 2_200_001, 0, 0)
	s := summarise(chain)
	if slices.Sort(chain); s.Median != chain[1_100_000] || math.Abs(s.Q5-chain[110_000]) > 1e-12 || math.Abs(s.Rhat-1) > 1e-4 {
		t.Errorf("%+v", s)
	}
}

func TestAwkwardDraws(t *testing.T) {
	for n := range 11 {
		chain := ar1(2, n, 0, 0)
		if s := summarise(chain); s.ESSBulk < 0 || s.Notes[0] != "too few draws" || judge(chain).Text != "Too few draws to judge." {
			t.Errorf("%d draws: %+v", n, s)
		}
	}
	lastBit := slices.Repeat([]float64{1, math.Nextafter(1, 2)}, 50)
	for _, chain := range [][]float64{make([]float64, 2000), lastBit} {
		s := summarise(chain)
		e := diag.Evidence{Variables: []diag.Summary{s, summarise(ar1(1, 2000, 0, 0))}, Chains: 1, Length: 2000, EBFMI: math.NaN()}
		if !s.Constant || !math.IsNaN(s.Rhat) || !math.IsNaN(s.ESSBulk) || e.Worst() != 1 || diag.Judge(&e, diag.Remedies{}).Level != diag.Converged {
			t.Errorf("constant draws: %+v", s)
		}
	}
	if s := summarise([]float64{1, 2, math.NaN(), 4, 5}); s.Notes[0] != "1 non-finite value" || !math.IsNaN(s.Mean) {
		t.Errorf("with a NaN: %+v", s)
	}
	plain := summarise(ar1(3, 4001, 0.3, 0))
	for _, c := range [][2]float64{{1e9, 1}, {0, 1e-300}, {0, 1e300}} {
		chain := ar1(3, 4001, 0.3, 0)
		for i := range chain {
			chain[i] = c[0] + c[1]*chain[i]
		}
		if s := summarise(chain); !(math.Abs(s.SD/c[1]/plain.SD-1) < 1e-6 && math.Abs(s.MCSE/c[1]/plain.MCSE-1) < 1e-5) {
			t.Errorf("shifted and scaled by %v: %+v", c, s)
		}
	}
	if s := summarise(ar1(1, 300, 0, 0), ar1(2, 100, 0, 0)); s.Draws != 400 || !strings.Contains(s.Caveat, "last 100 draws") {
		t.Errorf("unequal chains: %+v", s)
	}
}

func TestVerdictsNameTheCause(t *testing.T) {
	good := func(seed uint64) []float64 { return ar1(seed, 1000, 0.2, 0) }
	ramp := good(9)
	for i := range ramp {
		ramp[i] += float64(i) / 100
	}
	narrow := good(8)
	floats.Scale(0.3, narrow)
	for want, chains := range map[string][][]float64{
		"Converged: ":                                      {good(1), good(2), good(3)},
		"Chain 3 is stuck apart":                           {good(1), good(2), ar1(3, 1000, 0.2, 5), good(4)},
		"The chains disagree on x":                         {good(1), ar1(3, 1000, 0.2, 5)},
		"Chains 1 and 2 are each stuck":                    {slices.Repeat([]float64{1}, 100), slices.Repeat([]float64{2}, 100)},
		"Chain 2 is stuck apart":                           {good(1), ar1(3, 1000, 0.2, 0.6), good(2), good(4)},
		"Chain 1 is stuck at one point":                    {slices.Repeat([]float64{1}, 1000), good(1)},
		"Chains 2 and 5 are stuck apart":                   {good(1), ar1(3, 1000, 0.2, 5), good(2), good(4), ar1(5, 1000, 0.2, 5), good(6)},
		"Chain 2 differs from the rest in the spread of x": {good(1), narrow, good(2), good(4)},
		"x is still drifting in chain 3":                   {good(1), good(2), ramp, good(4)},
		"One chain cannot show a missed mode":              {good(1)},
		"not move in x for 96%":                            {slices.Concat(ar1(1, 400, 0, 0), slices.Repeat([]float64{0.01}, 20_000), ar1(2, 400, 0, 0))},
		"Chain 2 does not move in x for 50%":               {good(1), slices.Concat(good(2)[:500], slices.Repeat([]float64{0.6}, 500)), good(3)},
		"over their whole lengths":                         {good(1)[:200], good(2), append(ar1(3, 700, 0.2, 20), good(4)[:300]...)},
		"x is still drifting":                              {ramp},
		", under 100; needs about":                         {ar1(1, 1000, 0.9, 0)},
	} {
		if v := judge(chains...); !strings.Contains(v.Text, want) || (v.Level == diag.Converged) != (want == "Converged: " || strings.HasPrefix(want, "One chain")) {
			t.Errorf("got %+v, want %q", v, want)
		}
	}
	for want, e := range map[string]diag.Evidence{"1 divergence,": {Divergent: 1, EBFMI: 1}, "E-BFMI is 0.20": {EBFMI: 0.2}, "1 of the 2 chains": {EBFMI: 1, Absent: 1}} {
		e.Variables, e.Chains, e.Length = []diag.Summary{summarise(good(1))}, 1, 1000
		if v := diag.Judge(&e, diag.Remedies{}); v.Level == diag.Converged || !strings.Contains(v.Text, want) {
			t.Errorf("got %+v, want %q", v, want)
		}
	}
}

func TestUnequalChainsAreDiagnosedByTheirEnds(t *testing.T) {
	short, long := ar1(1, 501, 0.2, 0), ar1(2, 2000, 0.2, 0)
	got, want := summarise(short, long), summarise(short, long[2000-501:])
	if got.Rhat != want.Rhat || got.ESSBulk != want.ESSBulk || got.ESSTail != want.ESSTail || got.Draws != 2501 {
		t.Errorf("got %+v, want the diagnostics of %+v", got, want)
	}
	if v := judge(short, long); v.Level != diag.Converged {
		t.Error(v)
	}
}

func TestSlowChainsAreNotCalledApart(t *testing.T) {
	for seed := range uint64(300) {
		length, phi := 200+10*int(seed), []float64{0.5, 0.9, 0.99}[seed%3]
		if s := summarise(ar1(2*seed, length, phi, 0), ar1(2*seed+1, length, phi, 0)); s.Apart && s.Rhat < 1.1 {
			t.Errorf("seed %d: %+v", seed, s)
		}
	}
}

func BenchmarkSummarise(b *testing.B) {
	chains := [][]float64{ar1(1, 250_000, 0.5, 0), ar1(2, 250_000, 0.5, 0), ar1(3, 250_000, 0.5, 0), ar1(4, 250_000, 0.5, 0)}
	var w diag.Workspace
	for b.Loop() {
		w.Summarise("x", chains)
	}
}
