package sampler

import (
	"cmp"
	"math"
)

// DefaultLeapfrog is the number of steps in an hmc path.
const DefaultLeapfrog = 10

// hmc is Hamiltonian Monte Carlo (Duane, Kennedy, Pendleton and Roweth 1987):
// push the puck, follow it for a fixed time, and accept the end of its path
// by how well the simulation kept the energy.
type hmc struct {
	hamiltonian
	steps int
	// A tuned step can make every path a closed orbit, so each path shortens it at random.
	jitter bool
}

func newHMC(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	return &hmc{h, cmp.Or(config.Leapfrog, DefaultLeapfrog), config.StepSize == 0}, err
}

func (k *hmc) Step(s *State, t *Transition) {
	step := s.StepSize
	if k.jitter {
		step *= 1 - s.Random.Uniform()/2
	}
	before := k.launch(s)
	after := before
	for i := 0; i < k.steps && !t.Divergent; i++ {
		k.leapfrog(s, k.z, step)
		t.Evaluations++
		after = k.z.energy()
		t.Divergent = k.steps > 1 && !(after-before < divergence) // one wild step is only a bad proposal
	}
	copy(s.Proposal, k.z.x)

	logUniform := -s.Random.Exponential()
	t.LogAccept, t.Energy = before-after, before
	if math.IsInf(after, 1) {
		t.LogAccept = logZero
	}
	if logUniform < t.LogAccept {
		t.Accepted, t.Energy = true, after
		k.land(s, k.z)
	}
	if d := s.Detail; d != nil {
		d.EnergyFrom, d.EnergyProposal = before, after
		d.LogProposal, d.Uniform = k.z.logDensity, math.Exp(logUniform)
		d.Hastings = t.LogAccept - (d.LogProposal - d.LogDensityFrom)
	}
}
