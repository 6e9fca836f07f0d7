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

func generate(n int, next func(r *rand.Rand) float64) []float64 {
	r, draws := rand.New(rand.NewPCG(7, 7)), make([]float64, n)
	for i := range draws {
		draws[i] = next(r)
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

func cauchy(r *rand.Rand) float64 { return r.NormFloat64() / r.NormFloat64() }

func twoModes(r *rand.Rand) float64 { return r.NormFloat64() + 60*float64(r.IntN(2)) }

func TestScottIsTheDirectSum(t *testing.T) {
	for name, next := range map[string]func(*rand.Rand) float64{"exponential": (*rand.Rand).ExpFloat64, "cauchy": cauchy, "two modes": twoModes} {
		for _, n := range []int{2, 100, 30_000} {
			draws := generate(n, next)
			var stream kde.Stream
			for _, x := range draws {
				stream.Add(x)
			}
			streamed, _ := stream.Estimate(kde.Options{Bandwidth: kde.Scott})
			h := stat.StdDev(draws, nil) * math.Pow(float64(n), -0.2)
			grid := floats.Span(make([]float64, 41), -5*h, 15*h)
			want := make([]float64, len(grid))
			for i, at := range grid {
				for _, x := range draws {
					want[i] += distuv.Normal{Mu: x, Sigma: h}.Prob(at) / float64(n)
				}
			}
			for _, e := range []*kde.Estimate{fit(t, draws, kde.Options{Bandwidth: kde.Scott}), streamed} {
				if gap := floats.Distance(e.On(grid), want, math.Inf(1)) / floats.Max(want); !(gap < 1e-3) {
					t.Errorf("%s, %d draws: off by %.2g of the peak", name, n, gap)
				}
			}
		}
	}
}

// The limits are the best peer's median error on such chains. bench/ compares them on the very same ones.
func TestAutoOnMetropolisChains(t *testing.T) {
	for _, c := range []struct {
		target              string
		step, lo, hi, limit float64
	}{{"gamma", 2, 0, 20, 0.062}, {"exponential", 2, 0, 8, 0.098}, {"cauchy", 4, -10, 10, 0.087}, {"bimodal(gap=6)", 5, -6, 6, 0.143}} {
		p, _, _ := target.Parse(c.target)
		grid, errs := floats.Span(make([]float64, 200), c.lo, c.hi), make([]float64, 61)
		for seed := range errs {
			chain, _ := sampler.NewChain(p.New(), sampler.Config{Start: []float64{2}, StepSize: c.step, Seed: uint64(seed)})
			var move sampler.Transition
			draws := generate(5000, func(*rand.Rand) float64 { chain.Step(&move); return chain.X()[0] })
			for i, height := range fit(t, draws, kde.Options{Bounds: kde.Bounds(p.Support[0])}).On(grid) {
				errs[seed] += math.Abs(height-p.Truth[0].Density(grid[i])) * (grid[1] - grid[0])
			}
		}
		slices.Sort(errs)
		if median, noise := errs[30], (errs[45]-errs[15])/math.Sqrt(61); median > c.limit+3*noise {
			t.Errorf("%s: median error %.3f ± %.3f, over %g", c.target, median, noise, c.limit)
		}
	}
}

func TestAwkwardDraws(t *testing.T) {
	peak := distuv.UnitNormal.Prob(0)
	normal := (*rand.Rand).NormFloat64
	for name, c := range map[string]struct {
		draws    []float64
		at, want []float64
	}{
		"two modes":  {generate(20_000, twoModes), []float64{0, 30, 60}, []float64{peak / 2, 0, peak / 2}},
		"cauchy":     {generate(20_000, cauchy), []float64{0, 3}, []float64{1 / math.Pi, 0.1 / math.Pi}},
		"outlier":    {append(generate(20_000, normal), 1e6), []float64{-100, 0, 100}, []float64{0, peak, 0}},
		"far away":   {generate(20_000, func(r *rand.Rand) float64 { return 1e9 + normal(r) }), []float64{1e9}, []float64{peak}},
		"rounded":    {generate(20_000, func(r *rand.Rand) float64 { return math.Round(5*normal(r)) / 5 }), []float64{0, 0.1}, []float64{peak, peak}},
		"late jump":  {append(generate(20_000, normal), generate(20_000, func(r *rand.Rand) float64 { return 500 + normal(r) })...), []float64{0, 500}, []float64{peak / 2, peak / 2}},
		"late mode":  {append(generate(25_000, func(r *rand.Rand) float64 { return 5000 + 1000*normal(r) }), generate(75_000, normal)...), []float64{0}, []float64{0.75 * peak}},
		"wild start": {append(generate(5000, func(r *rand.Rand) float64 { return 1e6 * normal(r) }), generate(395_000, normal)...), []float64{0}, []float64{0.9875 * peak}},
		"with gaps":  {append(generate(20_000, normal), math.NaN(), math.Inf(1)), []float64{0}, []float64{peak}},
	} {
		if got := fit(t, c.draws, kde.Options{}).On(c.at); !(floats.Distance(got, c.want, math.Inf(1)) < 0.02) {
			t.Errorf("%s: heights %.3f, want %.3f", name, got, c.want)
		}
	}

	sticky := fit(t, append(slices.Repeat([]float64{1.3}, 80), slices.Repeat([]float64{2.7}, 20)...), kde.Options{Discrete: true})
	if !(sticky.Bandwidth > 0.1) || sticky.Atoms != nil {
		t.Errorf("two tied values: bandwidth %v, atoms %v", sticky.Bandwidth, sticky.Atoms)
	}
	for want, draws := range map[string][]float64{
		"[{0 1}]":               make([]float64, 2000),
		"[{1 1}]":               {1, math.Nextafter(1, 2), 1},
		"[{0 0.001} {1 0.999}]": append(slices.Repeat([]float64{1}, 999), 0),
	} {
		if got := fmt.Sprint(fit(t, draws, kde.Options{Discrete: true}).Atoms); got != want {
			t.Errorf("atoms %s, want %s", got, want)
		}
	}
	if _, err := kde.Fit([]float64{1}, kde.Options{}); !errors.Is(err, kde.ErrTooFew) {
		t.Errorf("one draw gave %v", err)
	}
}

func TestAStreamResolvesAModeThatComesLate(t *testing.T) {
	var stream kde.Stream
	stream.AddChain(math.NaN(), generate(5000, func(r *rand.Rand) float64 { return 1e6 * r.NormFloat64() }))
	stream.AddChain(math.NaN(), generate(495_000, (*rand.Rand).NormFloat64))
	if e, _ := stream.Estimate(kde.Options{}); math.Abs(e.At(0)-0.99*distuv.UnitNormal.Prob(0)) > 0.02 {
		t.Errorf("the peak is %v", e.At(0))
	}
}

func TestABroadPartBesideASpikeIsSmooth(t *testing.T) {
	draws := generate(4000, func(r *rand.Rand) float64 { return r.NormFloat64() * []float64{0.01, 5}[r.IntN(2)] })
	grid := floats.Span(make([]float64, 200), 1, 6)
	for i, height := range fit(t, draws, kde.Options{}).On(grid) {
		// A kernel takes in about 1.8·√4000 draws, so its noise is near 10%.
		if want := (distuv.Normal{Sigma: 5}).Prob(grid[i]) / 2; math.Abs(height/want-1) > 4*0.1 {
			t.Fatalf("at %.2f the height is %.4f, want %.4f", grid[i], height, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []kde.Options{
		{Bandwidth: kde.Fixed(0)}, {Bandwidth: kde.Fixed(math.NaN())}, {Bounds: kde.Bounds{Lo: 1}}, {Bounds: kde.Bounds{Hi: math.NaN()}}, {Bounds: kde.Bounds{Hi: 2.5}},
	} {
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
	if size := after.TotalAlloc - before.TotalAlloc; size > 200_000 || clone.Count() != 1_000_000 {
		t.Errorf("a stream of %d draws takes %d bytes", clone.Count(), size)
	}
}

func BenchmarkFit(b *testing.B) {
	draws, grid := generate(1_000_000, (*rand.Rand).NormFloat64), floats.Span(make([]float64, 1024), -5, 5)
	for _, rule := range []kde.Bandwidth{kde.Auto, kde.Scott} {
		b.Run(rule.String(), func(b *testing.B) {
			for b.Loop() {
				e, _ := kde.Fit(draws, kde.Options{Bandwidth: rule})
				e.On(grid)
			}
		})
	}
}
