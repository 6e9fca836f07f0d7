package kde_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

func ExampleFit() {
	r := rand.New(rand.NewPCG(1, 2))
	draws := make([]float64, 100_000)
	for i := range draws {
		draws[i] = r.ExpFloat64()
	}
	estimate, err := kde.Fit(draws, kde.Options{Bounds: kde.Bounds{Lo: 0, Hi: math.Inf(1)}})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f\n", estimate.On([]float64{-1, 0, 1}))
	// Output: [0.0 1.0 0.4]
}

// distribution makes one random draw.
type distribution func(*rand.Rand) float64

func normal(mean, sd float64) distribution {
	return func(r *rand.Rand) float64 { return mean + sd*r.NormFloat64() }
}

func unitNormal(r *rand.Rand) float64 { return r.NormFloat64() }

func cauchy(r *rand.Rand) float64 { return r.NormFloat64() / r.NormFloat64() }

func twoModes(r *rand.Rand) float64 { return r.NormFloat64() + 60*float64(r.IntN(2)) }

// generate returns n independent draws, always from the same seed.
func generate(n int, draw distribution) []float64 {
	random := rand.New(rand.NewPCG(7, 7))
	draws := make([]float64, n)
	for i := range draws {
		draws[i] = draw(random)
	}
	return draws
}

func fit(t *testing.T, draws []float64, options kde.Options) *kde.Estimate {
	t.Helper()
	e, err := kde.Fit(draws, options)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// allWithin reports whether each value differs from the one wanted by less than the tolerance.
// It is false if any is NaN.
func allWithin(got, want []float64, tolerance float64) bool {
	isWithin := func(a, b float64) bool { return math.Abs(a-b) < tolerance }
	return slices.EqualFunc(got, want, isWithin)
}

// directSum computes the textbook estimate on a grid, with one kernel for each draw.
func directSum(draws []float64, bandwidth float64, grid []float64) []float64 {
	heights := make([]float64, len(grid))
	for i, at := range grid {
		for _, x := range draws {
			heights[i] += distuv.Normal{Mu: x, Sigma: bandwidth}.Prob(at) / float64(len(draws))
		}
	}
	return heights
}

func TestScottIsTheDirectSum(t *testing.T) {
	scott := kde.Options{Bandwidth: kde.Scott}
	distributions := map[string]distribution{
		"exponential": (*rand.Rand).ExpFloat64,
		"cauchy":      cauchy,
		"two modes":   twoModes,
		"far away":    normal(-1e6, 0.01),
	}
	for name, draw := range distributions {
		for _, n := range []int{2, 100, 40_003} {
			draws := generate(n, draw)
			var stream kde.Stream
			for _, x := range draws {
				stream.Add(x)
			}
			streamed, err := stream.Estimate(scott)
			if err != nil {
				t.Fatal(err)
			}

			bandwidth := stat.StdDev(draws, nil) * math.Pow(float64(n), -0.2)
			grid := floats.Span(make([]float64, 41), -5*bandwidth, 15*bandwidth)
			floats.AddConst(draws[0], grid)
			want := directSum(draws, bandwidth, grid)
			for _, e := range []*kde.Estimate{fit(t, draws, scott), streamed} {
				if got := e.On(grid); !allWithin(got, want, 1e-3*floats.Max(want)) {
					t.Errorf("%s, %d draws: heights %.4g, want %.4g", name, n, got, want)
				}
			}
		}
	}
}

// metropolisDraws returns 5,000 draws of a chain that starts at 2.
func metropolisDraws(t *testing.T, p *target.Problem, step float64, seed uint64) []float64 {
	t.Helper()
	config := sampler.Config{Start: []float64{2}, StepSize: step, Seed: seed}
	chain, err := sampler.NewChain(p.New(), config)
	if err != nil {
		t.Fatal(err)
	}
	draws := make([]float64, 5000)
	var transition sampler.Transition
	for i := range draws {
		chain.Step(&transition)
		draws[i] = chain.X()[0]
	}
	return draws
}

// l1Error integrates the absolute error of an estimate over an even grid.
func l1Error(e *kde.Estimate, truth *target.Marginal, grid []float64) float64 {
	total := 0.0
	for i, height := range e.On(grid) {
		total += math.Abs(height-truth.Density(grid[i])) * (grid[1] - grid[0])
	}
	return total
}

// Each limit is the median error of the best other estimator on such chains.
// The comparison on identical chains is in bench/.
func TestAutoOnMetropolisChains(t *testing.T) {
	const seeds = 61
	cases := []struct {
		target              string
		step, lo, hi, limit float64
	}{
		{target: "gamma", step: 2, lo: 0, hi: 20, limit: 0.062},
		{target: "exponential", step: 2, lo: 0, hi: 8, limit: 0.098},
		{target: "cauchy", step: 4, lo: -10, hi: 10, limit: 0.087},
		{target: "bimodal(gap=6)", step: 5, lo: -6, hi: 6, limit: 0.143},
	}
	for _, c := range cases {
		problem, _, err := target.Parse(c.target)
		if err != nil {
			t.Fatal(err)
		}
		options := kde.Options{Bounds: kde.Bounds(problem.Support[0])}
		grid := floats.Span(make([]float64, 200), c.lo, c.hi)
		var l1 []float64
		for seed := range uint64(seeds) {
			e := fit(t, metropolisDraws(t, problem, c.step, seed), options)
			l1 = append(l1, l1Error(e, problem.Truth[0], grid))
		}
		slices.Sort(l1)
		median := l1[seeds/2]
		noise := (l1[3*seeds/4] - l1[seeds/4]) / math.Sqrt(seeds)
		if median > c.limit+3*noise {
			t.Errorf("%s: median error %.3f ± %.3f, over %g", c.target, median, noise, c.limit)
		}
	}
}

func TestAwkwardDraws(t *testing.T) {
	peak := distuv.UnitNormal.Prob(0)
	rounded := func(r *rand.Rand) float64 { return math.Round(5*r.NormFloat64()) / 5 }
	cases := map[string]struct {
		draws    []float64
		at, want []float64
	}{
		"two modes": {
			draws: generate(20_000, twoModes),
			at:    []float64{0, 30, 60},
			want:  []float64{peak / 2, 0, peak / 2},
		},
		"cauchy": {
			draws: generate(20_000, cauchy),
			at:    []float64{0, 3},
			want:  []float64{1 / math.Pi, 0.1 / math.Pi},
		},
		"outlier": {
			draws: append(generate(20_000, unitNormal), 1e6),
			at:    []float64{-100, 0, 100},
			want:  []float64{0, peak, 0},
		},
		"far away": {
			draws: generate(20_000, normal(1e9, 1)),
			at:    []float64{1e9},
			want:  []float64{peak},
		},
		"rounded": {
			draws: generate(20_000, rounded),
			at:    []float64{0, 0.1},
			want:  []float64{peak, peak},
		},
		"late jump": {
			draws: append(generate(20_000, unitNormal), generate(20_000, normal(500, 1))...),
			at:    []float64{0, 500},
			want:  []float64{peak / 2, peak / 2},
		},
		"late mode": {
			draws: append(generate(25_000, normal(5000, 1000)), generate(75_000, unitNormal)...),
			at:    []float64{0},
			want:  []float64{0.75 * peak},
		},
		"wild start": {
			draws: append(generate(5000, normal(0, 1e6)), generate(395_000, unitNormal)...),
			at:    []float64{0},
			want:  []float64{0.9875 * peak},
		},
		"non-finite draws": {
			draws: append(generate(20_000, unitNormal), math.NaN(), math.Inf(1)),
			at:    []float64{0},
			want:  []float64{peak},
		},
	}
	for name, c := range cases {
		if got := fit(t, c.draws, kde.Options{}).On(c.at); !allWithin(got, c.want, 0.02) {
			t.Errorf("%s: heights %.3f, want %.3f", name, got, c.want)
		}
	}
}

func TestRepeatedFractionsAreSmoothed(t *testing.T) {
	draws := append(slices.Repeat([]float64{1.3}, 80), slices.Repeat([]float64{2.7}, 20)...)
	e := fit(t, draws, kde.Options{Discrete: true})
	isSmoothed := e.Bandwidth > 0.1 && e.Atoms == nil
	if !isSmoothed {
		t.Errorf("two tied values: bandwidth %v, atoms %v", e.Bandwidth, e.Atoms)
	}
}

func TestConstantAndDiscreteDrawsGiveAtoms(t *testing.T) {
	cases := map[string][]float64{
		"[{0 1}]":               make([]float64, 2000),
		"[{1 1}]":               {1, math.Nextafter(1, 2), 1},
		"[{0 0.001} {1 0.999}]": append(slices.Repeat([]float64{1}, 999), 0),
	}
	for want, draws := range cases {
		if got := fmt.Sprint(fit(t, draws, kde.Options{Discrete: true}).Atoms); got != want {
			t.Errorf("atoms %s, want %s", got, want)
		}
	}
}

func TestOneDrawIsTooFew(t *testing.T) {
	if _, err := kde.Fit([]float64{1}, kde.Options{}); !errors.Is(err, kde.ErrTooFew) {
		t.Errorf("one draw gave %v", err)
	}
}

func TestAStreamResolvesAModeThatComesLate(t *testing.T) {
	var stream kde.Stream
	stream.AddChain(math.NaN(), generate(5000, normal(0, 1e6)))
	stream.AddChain(math.NaN(), generate(495_000, unitNormal))
	e, err := stream.Estimate(kde.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if peak := e.At(0); math.Abs(peak-0.99*distuv.UnitNormal.Prob(0)) > 0.02 {
		t.Errorf("the peak is %v", peak)
	}
}

func TestABroadPartBesideASpikeIsSmooth(t *testing.T) {
	// A kernel takes in about 1.8·√4000 draws, so its noise is near 10%.
	const noise = 0.1
	sds := []float64{0.01, 5}
	draws := generate(4000, func(r *rand.Rand) float64 { return r.NormFloat64() * sds[r.IntN(2)] })
	grid := floats.Span(make([]float64, 200), 1, 6)
	for i, height := range fit(t, draws, kde.Options{}).On(grid) {
		want := distuv.Normal{Sigma: 5}.Prob(grid[i]) / 2
		if math.Abs(height/want-1) > 4*noise {
			t.Fatalf("at %.2f the height is %.4f, want %.4f", grid[i], height, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	cases := []kde.Options{
		{Bandwidth: kde.Fixed(0)},
		{Bandwidth: kde.Fixed(math.NaN())},
		{Bounds: kde.Bounds{Lo: 1}},
		{Bounds: kde.Bounds{Hi: math.NaN()}},
		{Bounds: kde.Bounds{Hi: 2.5}},
	}
	for _, options := range cases {
		if _, err := kde.Fit([]float64{1, 2, 3}, options); err == nil {
			t.Errorf("%+v is accepted", options)
		}
	}
}

func TestStreamMemoryIsFixed(t *testing.T) {
	var stream kde.Stream
	stream.AddChain(math.NaN(), generate(1_000_000, cauchy))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	clone := stream.Clone()
	runtime.ReadMemStats(&after)
	bytes := after.TotalAlloc - before.TotalAlloc
	if bytes > 200_000 || clone.Count() != 1_000_000 {
		t.Errorf("a stream of %d draws takes %d bytes", clone.Count(), bytes)
	}
}

func benchmarkFit(b *testing.B, draws []float64, rule kde.Bandwidth) {
	grid := floats.Span(make([]float64, 1024), -5, 5)
	for b.Loop() {
		e, err := kde.Fit(draws, kde.Options{Bandwidth: rule})
		if err != nil {
			b.Fatal(err)
		}
		e.On(grid)
	}
}

var benchmarkRules = []kde.Bandwidth{kde.Auto, kde.Silverman, kde.Fixed(0.05)}

func BenchmarkFit(b *testing.B) {
	draws := generate(1_000_000, unitNormal)
	for _, rule := range benchmarkRules {
		b.Run(rule.String(), func(b *testing.B) { benchmarkFit(b, draws, rule) })
	}
}

func BenchmarkShapes(b *testing.B) {
	for name, draw := range map[string]distribution{
		"exponential": (*rand.Rand).ExpFloat64,
		"lognormal":   func(r *rand.Rand) float64 { return math.Exp(2 * r.NormFloat64()) },
		"cauchy":      cauchy,
		"two-modes":   twoModes,
	} {
		for _, n := range []int{4000, 1_000_000} {
			draws := generate(n, draw)
			for _, rule := range benchmarkRules {
				b.Run(fmt.Sprint(name, "/", n, "/", rule), func(b *testing.B) {
					benchmarkFit(b, draws, rule)
				})
			}
		}
	}
}
