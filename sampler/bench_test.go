package sampler_test

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/gonum/stat/sampleuv"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

// randomWalk is the Normal(x, 2) proposal in the form that gonum takes.
type randomWalk struct{ random *rand.Rand }

func (w randomWalk) ConditionalRand(x float64) float64 { return x + 2*w.random.NormFloat64() }

// ConditionalLogProb can be any constant, because a symmetric proposal's density cancels.
func (randomWalk) ConditionalLogProb(_, _ float64) float64 { return 0 }

func BenchmarkMetropolisGamma(b *testing.B) {
	const steps = 10_000
	reportSpeed := func(b *testing.B) {
		b.ReportMetric(float64(b.N)*steps/b.Elapsed().Seconds(), "steps/s")
	}
	b.Run("mixwell", func(b *testing.B) {
		const width = 2 // the variable and the log density
		config := sampler.Config{Start: []float64{2}, StepSize: 2}
		chain := newChain(b, problem(b, target.Default).New(), config)
		values := make([]float64, width*steps)
		moves := make([]sampler.Transition, steps)
		for b.Loop() {
			if err := chain.Run(values, width, moves); err != nil {
				b.Fatal(err)
			}
		}
		reportSpeed(b)
	})
	b.Run("gonum", func(b *testing.B) {
		peer := sampleuv.MetropolisHastings{
			Initial:  2,
			Target:   distuv.Gamma{Alpha: 2, Beta: 0.5},
			Proposal: randomWalk{random: rand.New(rand.NewPCG(1, 2))},
			Src:      rand.NewPCG(3, 4),
		}
		values := make([]float64, steps)
		for b.Loop() {
			peer.Sample(values)
		}
		reportSpeed(b)
	})
}
