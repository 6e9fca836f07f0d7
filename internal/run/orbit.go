package run

import (
	"math"
	"slices"

	"mixwell/sampler"
)

// FixedStep returns the step size in force at the end of the run, or zero if tuning chose it.
func (p *Plan) FixedStep() float64 {
	step := p.Config.StepSize
	for _, change := range p.Changes {
		if change.StepSize > 0 && change.At < p.Warmup+p.Draws {
			step = change.StepSize
		}
	}
	return step
}

// ReturningVariable returns a variable in which HMC's paths go far and yet end where they began,
// or -1. It makes a few paths of its own, from a point that the run has reached.
//
// That happens when a path lasts as long as one swing of the variable, or several. After half a
// swing it ends at the mirror image of its start, and the next path comes back, so it looks at
// pairs of paths. A tuned step is shortened at random, which prevents both.
func (p *Plan) ReturningVariable(from []float64, step float64) int {
	const pairs, mostValues = 12, 1 << 17
	if p.Algorithm.Name != "hmc" || p.Config.StepSize == 0 || p.Config.Leapfrog*len(from) >= mostValues {
		return -1
	}
	config := p.Config
	config.Start, config.StepSize = from, step
	chain, err := sampler.NewChain(p.Problem.New(), config)
	if err != nil {
		return -1
	}
	// For each variable, how far the pairs ended from their starts, and how far they went on the way.
	ended, went := make([]float64, len(from)), make([]float64, len(from))
	for range pairs {
		first, second := chain.Watch(), chain.Watch()
		if !first.Accepted || !second.Accepted {
			continue
		}
		path := slices.Concat(first.Path, second.Path)
		for v, start := range first.From {
			farthest := 0.0
			for _, point := range path {
				farthest = max(farthest, math.Abs(point[v]-start))
			}
			ended[v], went[v] = ended[v]+math.Abs(second.To[v]-start), went[v]+farthest
		}
	}
	// Paths of a random length end about 0.6 of the way out.
	closest, least := -1, 0.25
	for v := range from {
		if share := ended[v] / went[v]; share < least {
			closest, least = v, share
		}
	}
	return closest
}
