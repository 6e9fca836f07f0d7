package draws_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/draws"
)

var smallCapacity = draws.Capacity{Values: 1024, Draws: 1024}

// recordWithStatistic has one chain of a variable and a statistic, both drifting, and returns the
// statistic's values too. Every third path hits the depth limit.
func recordWithStatistic(n int, capacity draws.Capacity) (*draws.Record, []float64) {
	const blockSize = 100
	random := rand.New(rand.NewPCG(1, 2))
	r := draws.NewWithStatistics([]string{"x"}, []string{"s__"}, 1, 1, capacity)
	r.Energetic = true
	var all []float64
	for len(all) < n {
		var block draws.Block
		for i := len(all); i < len(all)+blockSize; i++ {
			block.Values = append(block.Values, float64(i))
			block.Statistics = append(block.Statistics, float64(i)/float64(n)+random.NormFloat64())
			block.Moves = append(block.Moves, draws.Move{Saturated: i%3 == 0, Divergent: i == n-1})
		}
		r.Add(0, block)
		all = append(all, block.Statistics...)
	}
	return r, all
}

func TestStatisticsFollowTheVariablesAndThinThemNoSooner(t *testing.T) {
	r, statistic := recordWithStatistic(1000, smallCapacity)
	selection := r.Select(draws.AfterWarmup)
	if !selection.Whole() || !slices.Equal(selection.Values(1, nil)[0], statistic) {
		t.Error("the statistic is not whole")
	}
	if diverged := r.Chains[0].Diverged(1); !slices.Equal(diverged, statistic[999:]) {
		t.Errorf("at the divergence it was %v, not %v", diverged, statistic[999])
	}
}

func TestAChainsFiguresFollowTheBurninPastThinning(t *testing.T) {
	const n = 100_000
	for _, capacity := range []draws.Capacity{{}, smallCapacity} {
		r, statistic := recordWithStatistic(n, capacity)
		for _, burnin := range []int{0, 33_333, 99_900, 5} {
			r.SetWarmup(0, burnin)
			kept := statistic[burnin:]
			// Past thinning, up to a bucket of draws is known only by those that were kept.
			unknown := 0.0
			if capacity == smallCapacity && burnin > 0 && burnin < r.Chains[0].Recent() {
				unknown = n / 256
			}
			tolerance := 1e-12 + 4*unknown/float64(len(kept))

			moments, countsAll := r.ChainMoments(0, 1)
			mean, sd := stat.MeanStdDev(kept, nil)
			if !countsAll || math.Abs(moments.Mean-mean)+math.Abs(moments.SD()-sd) > tolerance {
				t.Errorf("after %d: %v ± %v, want %v ± %v",
					burnin, moments.Mean, moments.SD(), mean, sd)
			}
			want := (n+2)/3 - (burnin+2)/3
			if got := r.Chains[0].Saturated(); got > want || float64(want-got) > unknown/3 {
				t.Errorf("after %d: %d at the limit, want %d", burnin, got, want)
			}
		}
	}
}

func TestTruncatingForgetsLaterEvents(t *testing.T) {
	for _, length := range []int{99_000, 30_000, 0} {
		r, _ := recordWithStatistic(100_000, smallCapacity)
		r.Truncate(0, length)
		want := length / 3
		if got := r.Chains[0].Saturated(); got > want || got < want-want/100 {
			t.Errorf("of %d draws, %d are at the limit", length, got)
		}
	}
}
