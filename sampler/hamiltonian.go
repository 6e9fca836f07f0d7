package sampler

import (
	"math"
)

// divergence is the energy error beyond which a path has left the density's surface, as in Stan.
const divergence = 1000

// phase is a point on a path. The momentum lives in the space that the metric makes round.
type phase struct {
	place                   []float64 // q, x and gradient, which are copied as one
	q, x, gradient          []float64 // q is x in unbounded coordinates
	momentum, force         []float64
	logDensity, logJacobian float64
	_                       [cacheLine]byte
}

func newPhase(dim int) *phase {
	all := vector(5 * dim)
	return &phase{
		place: all[:3*dim], q: all[:dim], x: all[dim : 2*dim], gradient: all[2*dim : 3*dim],
		momentum: all[3*dim : 4*dim], force: all[4*dim:],
	}
}

func (z *phase) moveTo(other *phase) {
	copy(z.place, other.place)
	z.logDensity, z.logJacobian = other.logDensity, other.logJacobian
}

// energy is the Hamiltonian. It is +Inf where the path has overflowed.
func (z *phase) energy() float64 {
	kinetic := 0.0
	for _, p := range z.momentum {
		kinetic += p * p
	}
	if energy := kinetic/2 - z.logDensity - z.logJacobian; math.Abs(energy) <= math.MaxFloat64 {
		return energy
	}
	return math.Inf(1)
}

// hamiltonian is the physics that hmc, mala and nuts share: a puck that slides
// without friction on the surface of minus the log density.
type hamiltonian struct {
	space    *Unbounded
	z        *phase
	velocity []float64
}

func newHamiltonian(target Target, config Config) (hamiltonian, error) {
	smooth, ok := target.(Differentiable)
	if !ok {
		return hamiltonian{}, ErrNoGradient
	}
	dim := len(config.Start)
	return hamiltonian{NewUnbounded(smooth), newPhase(dim), vector(dim)}, config.offTheBounds(target)
}

func (*hamiltonian) tuning() (transform, fitted bool) { return true, false }

// launch puts the puck at the chain's position, gives it a random push, and returns its energy.
func (h *hamiltonian) launch(s *State) float64 {
	z := h.z
	if s.Memory == nil {
		for i, in := range s.support {
			z.q[i] = in.Unconstrain(s.X[i])
		}
		h.evaluate(s, z)
		s.Memory = vector(len(z.place) + 1)
		h.land(s, z)
	}
	copy(z.place, s.Memory)
	z.logDensity, z.logJacobian = s.LogDensity, s.Memory[len(z.place)]
	s.Metric.pull(z.force, z.gradient)
	for i := range z.momentum {
		z.momentum[i] = s.Random.Normal()
	}
	s.Detail.visit(z.x)
	return z.energy()
}

// land moves the chain to z. The gradient is remembered for the next launch.
func (*hamiltonian) land(s *State, z *phase) {
	copy(s.X, z.x)
	copy(s.Memory, z.place)
	s.LogDensity, s.Memory[len(z.place)] = z.logDensity, z.logJacobian
}

func (h *hamiltonian) evaluate(s *State, z *phase) {
	z.logDensity, z.logJacobian = h.space.Evaluate(z.q, z.x, z.gradient)
	z.logDensity = s.checked(z.x, z.logDensity)
}

// leapfrog moves z through one step of time: half a kick, a drift, half a kick.
func (h *hamiltonian) leapfrog(s *State, z *phase, step float64) {
	momentum, velocity, q, force := z.momentum, h.velocity[:len(z.momentum)], z.q[:len(z.momentum)], z.force[:len(z.momentum)]
	for i := range momentum {
		momentum[i] += step / 2 * force[i]
		velocity[i] = step * momentum[i]
	}
	s.Metric.shape(velocity)
	for i := range momentum {
		q[i] += velocity[i]
	}
	h.evaluate(s, z)
	s.Metric.pull(force, z.gradient)
	for i := range momentum {
		momentum[i] += step / 2 * force[i]
	}
	s.Detail.visit(z.x)
}

// findStep doubles or halves the step until one leapfrog step is just acceptable
// (Hoffman and Gelman 2014, algorithm 4).
func (h *hamiltonian) findStep(s *State) {
	const tolerable, tries = 0.25, 200
	watcher := s.Detail
	s.Detail = nil
	fits := func() bool {
		before := h.launch(s)
		h.leapfrog(s, h.z, s.StepSize)
		return h.z.energy()-before < tolerable
	}
	growing := fits()
	for range tries {
		if growing {
			s.StepSize *= 2
		} else {
			s.StepSize /= 2
		}
		if fits() != growing {
			break
		}
	}
	if growing {
		s.StepSize /= 2
	}
	s.Detail = watcher
}
