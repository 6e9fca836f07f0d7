package sampler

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

// newMALA returns the Metropolis-adjusted Langevin algorithm (Roberts and
// Tweedie 1996), which proposes x + (step²/2)·gradient + Normal(0, step).
// That is exactly one leapfrog step, and the change in kinetic energy is its Hastings term.
func newMALA(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	return &hmc{hamiltonian: h, steps: 1}, err
}
