package sampler_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/sampler"
)

func TestAMovedChainGoesOnFromTheNewPoint(t *testing.T) {
	const warmup, wayBack = 1000, 300
	points := map[string][]float64{"gamma": {14}, "beta": {0.97}, "banana": {2, -1}}
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		for name, to := range points {
			p := problem(t, name)
			density := p.New()
			config := sampler.Config{
				Algorithm: algorithm.Name,
				Start:     startAt(0.5, density),
				Warmup:    warmup,
				Seed:      2,
			}
			chain := newChain(t, density, config)
			draw(t, chain, warmup+10)
			if err := chain.MoveTo(to); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(chain.X(), to) || chain.LogDensity() != density.LogDensity(to) {
				t.Errorf("%s: at %v, with log density %v", name, chain.X(), chain.LogDensity())
			}
			draw(t, chain, wayBack)
			columns, _ := draw(t, chain, 20_000)
			for v, column := range columns {
				expectMarginal(t, name, column, p.Truth[v])
			}
		}
	})
}

// A kernel that remembered anything of the old point would go back there in one draw.
func TestAMovedChainForgetsTheOldPoint(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		if algorithm.Independent {
			t.Skip("it forgets the new point too")
		}
		density := problem(t, "gamma").New()
		chain := newChain(t, density, sampler.Config{
			Algorithm: algorithm.Name,
			Start:     []float64{2},
			StepSize:  stepAbove(algorithm, 1e-6),
			MaxDepth:  3,
		})
		draw(t, chain, 10)
		if err := chain.MoveTo([]float64{30}); err != nil {
			t.Fatal(err)
		}
		draw(t, chain, 5)
		x := chain.X()
		if math.Abs(x[0]-30) > 0.1 || math.Abs(chain.LogDensity()-density.LogDensity(x)) > 1e-9 {
			t.Errorf("at %v, with log density %v", x, chain.LogDensity())
		}
	})
}

func TestARefusedMoveChangesNoDraw(t *testing.T) {
	density := problem(t, "sketch(1, 1, 0, 0, 1)").New()
	refusals := map[string][]float64{
		"zero there":        {6},
		"10 is not inside":  {10},
		"NaN is not inside": {math.NaN()},
		"has 2 values":      {1, 1},
	}
	forEachAlgorithm(t, func(t *testing.T, algorithm sampler.Algorithm) {
		config := sampler.Config{Algorithm: algorithm.Name, Start: []float64{1}, Warmup: 40}
		want, _ := draw(t, newChain(t, density, config), 60)
		chain := newChain(t, density, config)
		draw(t, chain, 20)
		for cause, to := range refusals {
			err := chain.MoveTo(to)
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("a move to %v gave %v, want %q", to, err, cause)
			}
		}
		got, _ := draw(t, chain, 40)
		if !slices.Equal(got[0], want[0][20:]) {
			t.Error("the draws changed")
		}
	})
}
