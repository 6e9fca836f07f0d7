package sampler_test

// A correct kernel leaves its target unchanged: chains that start at exact draws from the target
// are still exact draws after any number of transitions. That holds however slowly they mix.

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mixwell/sampler"
	"mixwell/sampler/target"
)

const invarianceStepSize = 0.4

func TestKernelsLeaveTheirTargetUnchanged(t *testing.T) {
	const leastMovedShare = 0.02 // a kernel that never moved would pass too easily
	for _, entry := range target.Gallery {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			p := problem(t, entry.Name)
			if p.Islands > 0 {
				t.Skip("whole numbers are tested in hop_test.go")
			}
			starts := exactDraws(entry.Name, p)
			for _, algorithm := range sampler.Algorithms {
				config := sampler.Config{
					Algorithm: algorithm.Name,
					Start:     starts[0],
					StepSize:  stepAbove(algorithm, invarianceStepSize),
					Center:    starts[0],
					MaxDepth:  5,
				}
				// Hot copies have no exact draws to start from. A sampler that swaps with
				// them is left to TestKernelsConvergeFromABadStart.
				if swaps := newChain(t, p.New(), config).Watch().Swaps; len(swaps) > 0 {
					continue
				}
				distance, movedShare := driftFromTruth(t, p, p.New(), starts, config)
				if distance > kolmogorovLimit || movedShare < leastMovedShare {
					t.Errorf("%s: distance %.2f from the truth, with %.0f%% of chains moved",
						algorithm.Name, distance, 100*movedShare)
				}
			}
		})
	}
}

func TestInvarianceCheckCatchesBrokenKernels(t *testing.T) {
	p := problem(t, "gamma")
	starts := exactDraws("gamma", p)
	expectCaught := func(name string, density sampler.Target, config sampler.Config) {
		t.Helper()
		config.StepSize = invarianceStepSize
		distance, _ := driftFromTruth(t, p, density, starts, config)
		if distance < 2*kolmogorovLimit {
			t.Errorf("broken %s went unnoticed: distance %.2f", name, distance)
		}
	}

	for _, proposal := range sampler.Proposals {
		expectCaught(proposal, p.New(), sampler.Config{
			Algorithm: "mh",
			Mistake:   sampler.NoHastings,
			Proposal:  proposal,
			Center:    []float64{3},
		})
	}

	differentiable, ok := p.New().(sampler.Differentiable)
	if !ok {
		t.Fatal("gamma has no gradient")
	}
	broken := withoutJacobian{Differentiable: differentiable}
	for _, algorithm := range sampler.Algorithms {
		if algorithm.Gradient {
			expectCaught(algorithm.Name, broken, sampler.Config{Algorithm: algorithm.Name})
		}
	}
}

// withoutJacobian cancels the term that the transform of a positive variable adds.
// A sampler on it behaves as one that forgot that term.
type withoutJacobian struct{ sampler.Differentiable }

func (w withoutJacobian) LogDensity(x []float64) float64 {
	return w.LogDensityGradient(x, make([]float64, 1))
}

func (w withoutJacobian) LogDensityGradient(x, gradient []float64) float64 {
	logDensity := w.Differentiable.LogDensityGradient(x, gradient)
	gradient[0] -= 1 / x[0]
	return logDensity - math.Log(x[0])
}

// driftFromTruth makes a few transitions on the density from each of the starts. It returns
// √n times the greatest Kolmogorov distance of any variable from the problem's truth,
// and the share of the chains that moved.
func driftFromTruth(
	t *testing.T,
	p *target.Problem,
	density sampler.Target,
	starts [][]float64,
	config sampler.Config,
) (distance, movedShare float64) {
	t.Helper()
	const transitions = 8
	uniform := make([][]float64, len(p.Support)) // each variable, put through its true CDF
	moved := 0
	for i, start := range starts {
		config.Start = start
		config.Stream = uint64(i)
		// Any other walkers start at exact draws too: the next ones, going round at the end.
		others := make([][]float64, sampler.FewestWalkers(len(start)))
		for k := range others {
			others[k] = starts[(i+1+k)%len(starts)]
		}
		chain := newChainAmong(t, density, config, others)
		if chain.others != nil { // a walker's first draw always moves it a little
			draw(t, chain, 1)
			start = slices.Clone(chain.X())
		}
		draw(t, chain, transitions)
		for v, x := range chain.X() {
			uniform[v] = append(uniform[v], p.Truth[v].CDF(x))
		}
		if !slices.Equal(chain.X(), start) {
			moved++
		}
	}
	for _, values := range uniform {
		distance = max(distance, kolmogorov(values))
	}
	return distance, float64(moved) / float64(len(starts))
}

func exactDraws(name string, p *target.Problem) [][]float64 {
	random := rand.New(rand.NewPCG(1, 2))
	draws := make([][]float64, 2500)
	for i := range draws {
		draws[i] = exactDraw(name, p, random)
	}
	return draws
}

// exactDraw draws from a target without a Markov chain, from its definition.
func exactDraw(name string, p *target.Problem, random *rand.Rand) []float64 {
	normal := random.NormFloat64
	switch name {
	case "gaussian":
		const correlation = 0.9
		x := normal()
		y := correlation*x + math.Sqrt(1-correlation*correlation)*normal()
		return []float64{x, y}
	case "banana":
		x := normal()
		y := (x*x-1)/2 + 0.7*normal()
		return []float64{x, y}
	case "funnel":
		y := 3 * normal()
		x := math.Exp(y/2) * normal()
		return []float64{x, y}
	case "mixture":
		centers := [][2]float64{{-3, -2}, {3, -1}, {0, 3}}
		tenths := []int{0, 0, 0, 0, 0, 1, 1, 1, 2, 2} // the weights are 0.5, 0.3 and 0.2
		center := centers[tenths[random.IntN(len(tenths))]]
		return []float64{center[0] + 0.6*normal(), center[1] + 0.6*normal()}
	case "donut":
		// A circle's length grows with its radius, so a radius is kept in proportion to its size.
		const greatestRadius = 6
		for {
			radius := 3 + 0.3*normal()
			angle := 2 * math.Pi * random.Float64()
			if greatestRadius*random.Float64() < radius {
				return []float64{radius * math.Cos(angle), radius * math.Sin(angle)}
			}
		}
	}
	return []float64{p.Truth[0].Quantile(random.Float64())}
}
