package sampler

// The Metropolis-adjusted Langevin algorithm (Roberts and Tweedie 1996) is Metropolis-Hastings
// with a proposal that leans uphill:
//
//	x' = x + (step size² / 2) · gradient of log p(x) + Normal(0, step size)
//
// That is exactly where one leapfrog step takes a puck with a random momentum, and the fall in
// the puck's kinetic energy is the log of the Hastings term. So MALA is HMC with one step.
func newMALA(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	if err != nil {
		return nil, err
	}
	return &hmc{hamiltonian: h, leapfrogSteps: 1}, nil
}

var malaAlgorithm = Algorithm{
	Name:        "mala",
	Title:       "MALA",
	Summary:     "Langevin: a random walk that leans uphill",
	New:         newMALA,
	Knob:        "step size",
	Accept:      fixedAccept(0.574),
	Rejects:     true,
	OneProposal: true,
	Gradient:    true,
	Diffuses:    true,
	WorkedStep:  workProposal,
}
