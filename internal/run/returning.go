package run

import (
	"mixwell/internal/config"
	"mixwell/sampler"
)

// ReturningVariable returns a variable in which the sampler's paths end where they began, or -1.
// It makes a few paths of its own at the given step size, from a point that the run has reached.
func (p *Plan) ReturningVariable(from []float64, step float64) int {
	isCostly := p.Program() != nil
	if p.Algorithm.FindReturning == nil || p.Config.StepSize == config.AutoStep || isCostly {
		return -1
	}
	probe := p.Config
	probe.Start = from
	probe.StepSize = step
	density := p.Problem.New()
	defer sampler.Close(density) //nolint:errcheck // the run's own chains report a faulty target
	chain, err := sampler.NewChain(density, probe)
	if err != nil {
		return -1
	}
	return p.Algorithm.FindReturning(chain, probe)
}
