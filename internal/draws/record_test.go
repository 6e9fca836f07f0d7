package draws_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
)

// agrees checks a record against the full list of its draws. No selection may be longer than most.
func agrees(t *testing.T, r *draws.Record, all []float64, most int) {
	t.Helper()
	c := &r.Chains[0]
	if c.Len != len(all) {
		t.Fatalf("%d draws, want %d", c.Len, len(all))
	}
	for _, s := range []draws.Selection{r.Thinned(draws.AfterWarmup, 1), r.Thinned(draws.AfterWarmup, 3), r.Latest(draws.AfterWarmup)} {
		for k, values := range s.Values(1, nil) {
			if len(values) != s.Len() || len(values) > most {
				t.Fatalf("%d values selected, of %d", len(values), s.Len())
			}
			for i, x := range values {
				if x != all[s.From[k]+i*s.Stride] {
					t.Fatalf("selected draw %d is wrong", i)
				}
			}
		}
	}
	buckets, span := r.Band(0, 1)
	for i, x := range all {
		if b := buckets[i/span]; x < b.Lo || x > b.Hi {
			t.Fatalf("draw %d is lost from the band", i)
		}
	}
	if m, _, known := r.Moments(1); known && len(all) > c.Warmup+1 {
		if mean, sd := stat.MeanStdDev(all[c.Warmup:], nil); math.Abs(m.Mean-mean) > 1e-4 || math.Abs(m.SD()/sd-1) > 1e-5 || r.Stream(1).Count() != r.Draws() {
			t.Fatalf("mean %v and sd %v, want %v and %v", m.Mean, m.SD(), mean, sd)
		}
	}
}

func TestRecordAgreesWithTheFullList(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		r, all := draws.New([]string{"a", "b"}, 3, 1, draws.Capacity{Values: 1 << 20, Draws: 8000}), []float64(nil)
		r.SetWarmup(0, 100)
		var clone *draws.Record
		var cloned []float64
		for round := range 40 {
			var block draws.Block
			for range random.IntN([]int{5, 300, 9000}[round%3]) {
				all = append(all, 1e9+random.NormFloat64())
				block.Values = append(block.Values, 0, all[len(all)-1], 0)
			}
			r.Add(0, block)
			switch random.IntN(10) {
			case 0:
				clone, cloned = r.Clone(), slices.Clone(all)
			case 1:
				r.MarkChange()
			case 2:
				r.EndWarmup()
			case 3:
				if n := len(all) - random.IntN(len(all)/4+1); seed%2 == 0 {
					r.Truncate(0, n)
					all = all[:n]
				}
			case 4:
				if clone != nil { // carry on from the clone, and leave the original as the one that must not change
					r, all, clone, cloned = clone, cloned, r, all
				}
			}
			if agrees(t, r, all, 12_000); clone != nil {
				agrees(t, clone, cloned, 12_000)
			}
		}
	}
}

func TestWeightedRowsAgreeWithTheirRepeats(t *testing.T) {
	for _, capacity := range []draws.Capacity{{}, {Values: 1, Draws: 1}} {
		random := rand.New(rand.NewPCG(1, 0))
		r, all := draws.New([]string{"a", "b"}, 2, 1, capacity), []float64(nil)
		r.SetWarmup(0, 100)
		for round := range 9 {
			var block draws.Block
			for range 400 {
				x, weight := random.NormFloat64(), random.IntN([]int{3, 20, 2500}[round%3])
				block.Values, block.Weights = append(block.Values, 0, x), append(block.Weights, weight)
				all = append(all, slices.Repeat([]float64{x}, weight)...)
			}
			clone, cloned := r.Clone(), all[:r.Len()]
			r.Add(0, block)
			if round == 4 {
				all = all[:len(all)-777]
				r.Truncate(0, len(all))
			}
			agrees(t, r, all, 1<<20)
			agrees(t, clone, cloned, 1<<20)
			if last := len(all) - 1; round != 4 && r.Chains[0].Row(last)[1] != all[last] {
				t.Fatalf("the last draw is wrong in round %d", round)
			}
		}
		m, known := r.WeightedMoments(1)
		mean, sd := stat.MeanStdDev(all[100:], nil)
		if known != (capacity == draws.Capacity{}) || known && math.Abs(m.Mean-mean)+math.Abs(m.SD()-sd) > 1e-9 {
			t.Errorf("mean %v and sd %v, want %v and %v", m.Mean, m.SD(), mean, sd)
		}
	}
}

func TestWeightsCostMemoryByTheRow(t *testing.T) {
	const rows = 5000
	block := draws.Block{Values: make([]float64, rows), Weights: slices.Repeat([]int{100_000}, rows)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := draws.New([]string{"a"}, 1, 1, draws.Capacity{})
	r.Add(0, block)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 100*rows || r.Draws() != 500_000_000 {
		t.Errorf("%d draws take %d bytes", r.Draws(), bytes)
	}
}
