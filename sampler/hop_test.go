package sampler_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"mixwell/sampler"
)

// isOnIsland returns, for each draw, 1 if it is on an island and otherwise 0.
func isOnIsland(island int, draws []float64) []float64 {
	indicators := make([]float64, len(draws))
	for i, x := range draws {
		if x == float64(island) {
			indicators[i] = 1
		}
	}
	return indicators
}

func TestVisitsMatchTheSizesOfTheIslands(t *testing.T) {
	for _, n := range []int{2, 3, 10} {
		p := problem(t, fmt.Sprintf("islands(n=%d)", n))
		for _, name := range []string{"metropolis", "exact"} {
			config := sampler.Config{Algorithm: name, Start: []float64{1}, Seed: 1, Warmup: 100}
			columns, _ := draw(t, newChain(t, p.New(), config), 60_000)
			for island := 1; island <= n; island++ {
				share := float64(2*island) / float64(n*(n+1))
				what := fmt.Sprintf("%s, island %d of %d", name, island, n)
				expectMean(t, what, isOnIsland(island, columns[0]), share)
			}
		}
	}
}

// A walker who counted only her hops would visit the largest island too seldom.
func TestDroppingTheStaysSpoilsTheVisits(t *testing.T) {
	config := sampler.Config{Start: []float64{1}, Seed: 1, Mistake: sampler.DropRejections}
	columns, _ := draw(t, newChain(t, problem(t, "islands").New(), config), 60_000)
	visits := 0.0
	for _, isThere := range isOnIsland(10, columns[0]) {
		visits += isThere
	}
	// She leaves island k in proportion to the flow out of it: 9 + 1 of 92 in all for island 10.
	if share := visits / 60_000; math.Abs(share-10.0/92) > 0.01 {
		t.Errorf("island 10 has %.3f of the hops, want %.3f", share, 10.0/92)
	}
}

func TestAHopIsToANeighbourRoundTheRing(t *testing.T) {
	chain := newChain(t, problem(t, "islands(n=4)").New(), sampler.Config{Start: []float64{4}})
	wentRound := 0
	for range 200 {
		step := chain.Watch()
		unwrapped := step.From[0] + step.Hop
		if want := math.Mod(
			unwrapped+3,
			4,
		) + 1; math.Abs(step.Hop) != 1 ||
			step.Proposal[0] != want {
			t.Fatalf("from %v, a hop of %v proposes %v", step.From, step.Hop, step.Proposal)
		}
		if unwrapped != step.Proposal[0] {
			wentRound++
		}
	}
	if wentRound == 0 {
		t.Error("no proposal went between the last island and the first")
	}
}

func TestSamplersOfRealNumbersRefuseIslands(t *testing.T) {
	for _, algorithm := range sampler.Algorithms {
		config := sampler.Config{Algorithm: algorithm.Name, Start: []float64{1}}
		_, err := sampler.NewChain(problem(t, "islands").New(), config)
		isAble := algorithm.Name == "metropolis" || algorithm.Name == "exact"
		if isAble && err != nil || !isAble && !errors.Is(err, sampler.ErrWholeNumbers) {
			t.Errorf("%s: %v", algorithm.Name, err)
		}
	}
}
