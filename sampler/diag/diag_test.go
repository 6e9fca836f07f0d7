package diag_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler/diag"
)

// ar1 returns n draws of an AR(1) process with unit variance, lag-one correlation phi
// and the given mean.
func ar1(seed uint64, n int, phi, mean float64) []float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	chain := make([]float64, n)
	x := 0.0
	for i := range chain {
		x = phi*x + math.Sqrt(1-phi*phi)*random.NormFloat64()
		chain[i] = x + mean
	}
	return chain
}

// constant returns a chain of n draws that are all x.
func constant(x float64, n int) []float64 { return slices.Repeat([]float64{x}, n) }

func summariseAs(name string, chains ...[]float64) diag.Summary {
	return new(diag.Workspace).Summarise(name, chains)
}

func summarise(chains ...[]float64) diag.Summary { return summariseAs("x", chains...) }

// judge gives the verdict on the chains of one variable, which is called x.
func judge(chains ...[]float64) diag.Verdict {
	evidence := &diag.Evidence{
		Variables: []diag.Summary{summarise(chains...)},
		Chains:    len(chains),
		Length:    len(chains[0]),
		EBFMI:     math.NaN(),
	}
	return diag.Judge(evidence, diag.Remedies{Modes: "try tempering"})
}

// isNear reports whether got is within a relative tolerance of want. It is false for NaN.
func isNear(got, want, tolerance float64) bool { return math.Abs(got/want-1) < tolerance }

// waves returns k autocorrelated chains of n draws, with ties. R makes the same ones with:
//
//	outer(1:n, 1:k, function(i, c)
//		round(sin(i*c/period) + ((i*i*37 + c*11) %% 101)/101 + c/10, 2))
func waves(n, k int, period float64) [][]float64 {
	var chains [][]float64
	for c := 1; c <= k; c++ {
		var chain []float64
		for i := 1; i <= n; i++ {
			noise := float64((i*i*37+c*11)%101) / 101
			x := math.Sin(float64(i*c)/period) + noise + float64(c)/10
			chain = append(chain, math.Round(100*x)/100)
		}
		chains = append(chains, chain)
	}
	return chains
}

func TestAgainstPosterior(t *testing.T) {
	// The figures are rhat, ess_bulk, ess_tail and mcse_mean, from R's posterior package.
	cases := []struct {
		length, chains int
		period         float64
		want           [4]float64
	}{
		{1000, 4, 3, [4]float64{1.0152634913, 1978.6382225, 2936.7908458, 0.017625853287}},
		{501, 1, 7, [4]float64{0.99804378442, 47.036503198, 225.09806231, 0.11909862913}},
		{4001, 3, 400, [4]float64{1.0136154107, 43.568816841, 220.1847788, 0.11904043698}},
		{10, 2, 1, [4]float64{0.90608682786, 10, 10, 0.2231956305}},
		{25, 2, 0.3, [4]float64{1.0629210341, 80.699579394, 33.595594983, 0.09729098261}},
	}
	for _, c := range cases {
		s := summarise(waves(c.length, c.chains, c.period)...)
		for i, got := range []float64{s.Rhat, s.ESSBulk, s.ESSTail, s.MCSE} {
			if !isNear(got, c.want[i], 1e-8) {
				t.Errorf("%d chains of %d: figure %d is %.10g, want %.10g",
					c.chains, c.length, i, got, c.want[i])
			}
		}
	}
}

func TestAutoregressiveChains(t *testing.T) {
	const n = 100_000
	for _, phi := range []float64{0, 0.5, 0.99} {
		chain := ar1(1, n, phi, 0)
		trueESS := n * (1 - phi) / (1 + phi)
		if got := summarise(chain).ESSBulk; !isNear(got, trueESS, 4*math.Sqrt(8/trueESS)) {
			t.Errorf("phi %g: ESS %.0f, want %.0f", phi, got, trueESS)
		}
		byLag := diag.Autocorrelation([][]float64{chain}, 3)
		if byLag[0] != 1 || math.Abs(byLag[2]-phi*phi) > 5/math.Sqrt(n) {
			t.Errorf("phi %g: autocorrelation %v", phi, byLag)
		}
		if got := diag.EBFMI(chain); !isNear(got, 2*(1-phi), 4*math.Sqrt(2/trueESS)) {
			t.Errorf("phi %g: E-BFMI %v", phi, got)
		}
	}
	if got := summarise(ar1(1, 1000, -0.9, 0)).ESSBulk; math.Abs(got-3000) > 1e-9 {
		t.Errorf("antithetic ESS %v, want the cap of 3000", got)
	}
}

// This many draws make the radix sort use its long keys.
func TestQuantilesOfMillions(t *testing.T) {
	chain := ar1(1, 2_200_001, 0, 0)
	s := summarise(chain)
	slices.Sort(chain)
	median, q5 := chain[1_100_000], chain[110_000]
	if s.Median != median || math.Abs(s.Q5-q5) > 1e-12 || math.Abs(s.Rhat-1) > 1e-4 {
		t.Errorf("%+v", s)
	}
}

func TestTooFewDraws(t *testing.T) {
	for n := range 11 {
		chain := ar1(2, n, 0, 0)
		if s := summarise(chain); s.ESSBulk < 0 || s.Notes[0] != "too few draws" {
			t.Errorf("%d draws: %+v", n, s)
		}
		if text := judge(chain).Text; text != "Too few draws to judge." {
			t.Errorf("%d draws: %s", n, text)
		}
	}
}

func TestAConstantVariableIsNotHeldAgainstTheRun(t *testing.T) {
	differsInLastBit := slices.Repeat([]float64{1, math.Nextafter(1, 2)}, 50)
	for _, chain := range [][]float64{constant(0, 2000), differsInLastBit} {
		s := summarise(chain)
		if !s.Constant || !math.IsNaN(s.Rhat) || !math.IsNaN(s.ESSBulk) {
			t.Errorf("constant draws: %+v", s)
		}
		evidence := diag.Evidence{
			Variables: []diag.Summary{s, summarise(ar1(1, 2000, 0, 0))},
			Chains:    1,
			Length:    2000,
			EBFMI:     math.NaN(),
		}
		if worst := evidence.Worst(); worst != 1 {
			t.Errorf("the worst variable is %d, want 1", worst)
		}
		if verdict := diag.Judge(&evidence, diag.Remedies{}); verdict.Level != diag.Converged {
			t.Error(verdict.Text)
		}
	}
}

func TestANonFiniteDrawIsNoted(t *testing.T) {
	s := summarise([]float64{1, 2, math.NaN(), 4, 5})
	if s.Notes[0] != "1 non-finite value" || !math.IsNaN(s.Mean) {
		t.Errorf("with a NaN: %+v", s)
	}
}

func TestExtremeShiftsAndScales(t *testing.T) {
	plain := summarise(ar1(3, 4001, 0.3, 0))
	cases := []struct{ shift, scale float64 }{
		{shift: 1e9, scale: 1},
		{shift: 0, scale: 1e-300},
		{shift: 0, scale: 1e300},
	}
	for _, c := range cases {
		chain := ar1(3, 4001, 0.3, 0)
		for i := range chain {
			chain[i] = c.shift + c.scale*chain[i]
		}
		s := summarise(chain)
		if !isNear(s.SD/c.scale, plain.SD, 1e-6) || !isNear(s.MCSE/c.scale, plain.MCSE, 1e-5) {
			t.Errorf("%+v: %+v", c, s)
		}
	}
}

func TestUnequalChainsHaveACaveat(t *testing.T) {
	s := summarise(ar1(1, 300, 0, 0), ar1(2, 100, 0, 0))
	if s.Draws != 400 || !strings.Contains(s.Caveat, "last 100 draws") {
		t.Errorf("unequal chains: %+v", s)
	}
}

func TestUnequalChainsAreDiagnosedByTheirEnds(t *testing.T) {
	short := ar1(1, 501, 0.2, 0)
	long := ar1(2, 2000, 0.2, 0)
	got := summarise(short, long)
	want := summarise(short, long[2000-501:])
	sameESS := got.ESSBulk == want.ESSBulk && got.ESSTail == want.ESSTail
	if got.Rhat != want.Rhat || !sameESS || got.Draws != 2501 {
		t.Errorf("got %+v, want the diagnostics of %+v", got, want)
	}
	if verdict := judge(short, long); verdict.Level != diag.Converged {
		t.Error(verdict)
	}
}

func TestSlowChainsAreNotCalledApart(t *testing.T) {
	for seed := range uint64(300) {
		length := 200 + 10*int(seed)
		phi := []float64{0.5, 0.9, 0.99}[seed%3]
		s := summarise(ar1(2*seed, length, phi, 0), ar1(2*seed+1, length, phi, 0))
		if s.Apart && s.Rhat < 1.1 {
			t.Errorf("seed %d: %+v", seed, s)
		}
	}
}

func BenchmarkSummarise(b *testing.B) {
	var chains [][]float64
	for seed := uint64(1); seed <= 4; seed++ {
		chains = append(chains, ar1(seed, 250_000, 0.5, 0))
	}
	var w diag.Workspace
	for b.Loop() {
		w.Summarise("x", chains)
	}
}

func TestAStuckChainAwayFromTheRestSuggestsModes(t *testing.T) {
	moving := make([]float64, 1000)
	for i := range moving {
		moving[i] = math.Sin(float64(i * i))
	}
	backwards := slices.Clone(moving)
	slices.Reverse(backwards)
	mostlyStuck := slices.Concat(moving[:50], constant(6, 950))
	for _, stuck := range [][]float64{constant(6, 1000), mostlyStuck} {
		text := judge(moving, backwards, stuck).Text
		if !strings.Contains(text, "smaller step") || !strings.Contains(text, "tempering") {
			t.Error(text)
		}
	}
	if text := judge(mostlyStuck).Text; strings.Contains(text, "tempering") {
		t.Errorf("one chain: %s", text)
	}
}
