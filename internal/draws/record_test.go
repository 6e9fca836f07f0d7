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

// tested is the variable that these tests give values to. The others are always zero.
const tested = 1

// mirrored is a record of one chain, with a plain list of the same draws to check it against.
type mirrored struct {
	record *draws.Record
	all    []float64
}

// newMirrored returns an empty record of two variables, with a warm-up of 100 draws.
func newMirrored(width int, capacity draws.Capacity) *mirrored {
	record := draws.New([]string{"a", "b"}, width, 1, capacity)
	record.SetWarmup(0, 100)
	return &mirrored{record: record}
}

func (m *mirrored) clone() *mirrored {
	return &mirrored{record: m.record.Clone(), all: slices.Clone(m.all)}
}

func (m *mirrored) truncate(n int) {
	m.record.Truncate(0, n)
	m.all = m.all[:n]
}

// check compares the record with the list. No selection may have more than maxSelected draws.
func (m *mirrored) check(t *testing.T, maxSelected int) {
	t.Helper()
	if n := m.record.Chains[0].Len; n != len(m.all) {
		t.Fatalf("%d draws, want %d", n, len(m.all))
	}
	m.checkSelection(t, m.record.Thinned(draws.AfterWarmup, 1), maxSelected)
	m.checkSelection(t, m.record.Thinned(draws.AfterWarmup, 3), maxSelected)
	m.checkSelection(t, m.record.Latest(draws.AfterWarmup), maxSelected)
	m.checkBand(t)
	m.checkTotals(t)
}

func (m *mirrored) checkSelection(t *testing.T, s draws.Selection, maxSelected int) {
	t.Helper()
	for k, values := range s.Values(tested, nil) {
		if len(values) != s.Len() || len(values) > maxSelected {
			t.Fatalf("%d values selected, of %d", len(values), s.Len())
		}
		for i, x := range values {
			if x != m.all[s.From[k]+i*s.Stride] {
				t.Fatalf("selected draw %d is wrong", i)
			}
		}
	}
}

func (m *mirrored) checkBand(t *testing.T) {
	t.Helper()
	buckets, span := m.record.Band(0, tested)
	for i, x := range m.all {
		if b := buckets[i/span]; x < b.Lo || x > b.Hi {
			t.Fatalf("draw %d is lost from the band", i)
		}
	}
}

func TestBucketsHaveTheMomentsOfTheirDraws(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	record := draws.New([]string{"x"}, 1, 1, draws.Capacity{Values: 1000, Draws: 1000})
	var all []float64
	for range 100 {
		block := make([]float64, 1+random.IntN(200))
		for i := range block {
			block[i] = 1e9 + random.NormFloat64()
		}
		all = append(all, block...)
		record.Add(0, draws.Block{Values: block})
	}
	buckets, span := record.Band(0, 0)
	for i, bucket := range buckets {
		mean, variance := stat.PopMeanVariance(all[i*span:min((i+1)*span, len(all))], nil)
		got := bucket.Squares / bucket.Count
		if math.Abs(bucket.Mean-mean) > 1e-5 || math.Abs(got-variance) > 1e-5 {
			t.Fatalf("bucket %d is %+v, not of mean %v and variance %v", i, bucket, mean, variance)
		}
	}
}

func TestTheOverviewLosesNoDivergenceHoweverOld(t *testing.T) {
	const length, lone = 1_000_000, 12_345
	record := draws.New([]string{"x"}, 1, 1, draws.Capacity{Values: 1000, Draws: 1000})
	record.Energetic = true
	moves := make([]draws.Move, length)
	moves[lone].Divergent = true
	for i := length / 2; i < length; i += 7 {
		moves[i].Divergent = true
	}
	record.Add(0, draws.Block{Values: make([]float64, length), Moves: moves})

	overview := record.Chains[0].DivergenceOverview()
	if len(overview) > 1024 || overview[0] != lone || overview[1] != length/2 {
		t.Fatalf("there are %d, starting with %v", len(overview), overview[:2])
	}
	for i, draw := range append(overview[2:], length) {
		if gap := draw - overview[i+1]; gap > length/500 {
			t.Fatalf("nothing stands for the divergences in the %d draws before %d", gap, draw)
		}
	}
}

// checkTotals checks the moments and the density stream, if the record has them.
func (m *mirrored) checkTotals(t *testing.T) {
	t.Helper()
	warmup := m.record.Chains[0].Warmup
	moments, _, known := m.record.Moments(tested)
	if !known || len(m.all) < warmup+2 {
		return
	}
	mean, sd := stat.MeanStdDev(m.all[warmup:], nil)
	if math.Abs(moments.Mean-mean) > 1e-4 || math.Abs(moments.SD()/sd-1) > 1e-5 {
		t.Fatalf("mean %v and sd %v, want %v and %v", moments.Mean, moments.SD(), mean, sd)
	}
	if n := m.record.Stream(tested).Count(); n != m.record.Draws() {
		t.Fatalf("the stream has %d draws, want %d", n, m.record.Draws())
	}
}

// addRandom adds a block of n rows of width 3. The draws are far from zero, to test precision.
func (m *mirrored) addRandom(random *rand.Rand, n int) {
	var block draws.Block
	for range n {
		x := 1e9 + random.NormFloat64()
		block.Values = append(block.Values, 0, x, 0)
		m.all = append(m.all, x)
	}
	m.record.Add(0, block)
}

// addRandomWeighted adds a block of 400 rows of width 2, with weights below weightLimit.
func (m *mirrored) addRandomWeighted(random *rand.Rand, weightLimit int) {
	var block draws.Block
	for range 400 {
		x := random.NormFloat64()
		weight := random.IntN(weightLimit)
		block.Values = append(block.Values, 0, x)
		block.Weights = append(block.Weights, weight)
		m.all = append(m.all, slices.Repeat([]float64{x}, weight)...)
	}
	m.record.Add(0, block)
}

func TestRecordAgreesWithTheFullList(t *testing.T) {
	const maxSelected = 12_000
	blockLimits := []int{5, 300, 9000}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		active := newMirrored(3, draws.Capacity{Values: 1 << 20, Draws: 8000})
		var idle *mirrored // it shares memory with the active one, and must not change
		for round := range 40 {
			active.addRandom(random, random.IntN(blockLimits[round%3]))
			switch random.IntN(10) {
			case 0:
				idle = active.clone()
			case 1:
				active.record.MarkChange()
			case 2:
				active.record.EndWarmup()
			case 3:
				dropped := random.IntN(len(active.all)/4 + 1)
				if seed%2 == 0 { // truncating invalidates the totals, so half the seeds never do
					active.truncate(len(active.all) - dropped)
				}
			case 4:
				if idle != nil {
					active, idle = idle, active
				}
			}
			active.check(t, maxSelected)
			if idle != nil {
				idle.check(t, maxSelected)
			}
		}
	}
}

func TestWeightedRowsAgreeWithTheirRepeats(t *testing.T) {
	const maxSelected = 1 << 20
	weightLimits := []int{3, 20, 2500}
	for _, capacity := range []draws.Capacity{{}, {Values: 1, Draws: 1}} {
		random := rand.New(rand.NewPCG(1, 0))
		m := newMirrored(2, capacity)
		for round := range 9 {
			earlier := m.clone()
			m.addRandomWeighted(random, weightLimits[round%3])
			last := len(m.all) - 1
			if m.record.Chains[0].Row(last)[tested] != m.all[last] {
				t.Fatalf("the last draw is wrong in round %d", round)
			}
			if round == 4 {
				m.truncate(len(m.all) - 777)
			}
			m.check(t, maxSelected)
			earlier.check(t, maxSelected)
		}

		moments, known := m.record.WeightedMoments(tested)
		if keepsAll := capacity == (draws.Capacity{}); known != keepsAll {
			t.Errorf("with capacity %+v, known is %v", capacity, known)
		}
		mean, sd := stat.MeanStdDev(m.all[100:], nil)
		if known && math.Abs(moments.Mean-mean)+math.Abs(moments.SD()-sd) > 1e-9 {
			t.Errorf("mean %v and sd %v, want %v and %v", moments.Mean, moments.SD(), mean, sd)
		}
	}
}

func TestWeightsCostMemoryByTheRow(t *testing.T) {
	const rows, weight = 5000, 100_000
	block := draws.Block{Values: make([]float64, rows), Weights: slices.Repeat([]int{weight}, rows)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := draws.New([]string{"a"}, 1, 1, draws.Capacity{})
	r.Add(0, block)
	runtime.ReadMemStats(&after)
	bytes := after.TotalAlloc - before.TotalAlloc
	if bytes > 100*rows || r.Draws() != rows*weight {
		t.Errorf("%d draws take %d bytes", r.Draws(), bytes)
	}
}
