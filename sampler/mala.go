package sampler

// newMALA returns the Metropolis-adjusted Langevin algorithm (Roberts and
// Tweedie 1996), which proposes x + (step²/2)·gradient + Normal(0, step).
// That is exactly one leapfrog step, and the change in kinetic energy is its Hastings term.
func newMALA(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	return &hmc{hamiltonian: h, steps: 1}, err
}
