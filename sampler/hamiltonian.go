package sampler

import (
	"math"

	"mixwell/internal/numeric"
)

// hamiltonian is the physics that the gradient samplers share. A puck slides without friction on
// a surface whose height is minus the log density, so the modes are its valleys. The puck's energy,
// the Hamiltonian, stays constant along an exact path:
//
//	H = -log p(position) + |momentum|² / 2
//
// The puck moves in unbounded coordinates (see [Unbounded]), so that it never meets a bound.
type hamiltonian struct {
	unbounded Unbounded
	puck      *phasePoint

	// Scratch.
	displacement, warpedGradient []float64
	warpedPoints                 []warpedPoint // one for each of the metric's warps
}

func newHamiltonian(target Target, config Config) (hamiltonian, error) {
	differentiable, ok := target.(Differentiable)
	if !ok {
		return hamiltonian{}, ErrNoGradient
	}
	if err := config.checkStartOffBounds(target); err != nil {
		return hamiltonian{}, err
	}
	dim := len(config.Start)
	return hamiltonian{
		unbounded:      NewUnbounded(differentiable),
		puck:           newPhasePoint(dim),
		displacement:   newVector(dim),
		warpedGradient: newVector(dim),
		warpedPoints:   make([]warpedPoint, dim, dim+floatsPerCacheLine),
	}, nil
}

// startPath puts the puck where the chain is, gives it a random momentum, and returns its energy.
func (h *hamiltonian) startPath(s *State) float64 {
	puck := h.puck
	if s.Memory == nil {
		h.evaluateStart(s)
	}
	copy(puck.position, s.Memory)
	puck.logJacobian = s.Memory[len(puck.position)]
	puck.logDensity = s.LogDensity
	for k, w := range s.Metric.allWarps() {
		puck.warped[k] = w.coordinateOf(puck.q[w.variable])
		h.warpedPoints[k] = w.at(puck.warped[k])
	}
	warpJacobian := h.findForce(s)

	squaredMomentum := 0.0
	for i := range puck.momentum {
		momentum := s.Random.Normal()
		puck.momentum[i] = momentum
		squaredMomentum += momentum * momentum
	}
	puck.setEnergy(squaredMomentum, warpJacobian)
	if s.Detail != nil {
		s.Detail.recordPoint(puck.x)
		h.recordPush(s)
	}
	return puck.energy
}

// leapfrog moves the puck through one step of time. A negative step goes back in time.
func (h *hamiltonian) leapfrog(s *State, stepSize float64) {
	puck := h.puck
	momentum := puck.momentum
	// Cutting these to one length spares the bounds checks in the loops.
	q := puck.q[:len(momentum)]
	force := puck.force[:len(momentum)]
	displacement := h.displacement[:len(momentum)]

	// 1. The force changes the momentum for half a step.
	for i := range momentum {
		momentum[i] += stepSize / 2 * force[i]
		displacement[i] = stepSize * momentum[i]
	}

	// 2. The momentum changes the position for a whole step.
	s.Metric.shape(displacement)
	for i := range q {
		q[i] += displacement[i]
	}
	for k, w := range s.Metric.allWarps() {
		puck.warped[k] += displacement[w.variable]
		h.warpedPoints[k] = w.at(puck.warped[k])
		q[w.variable] = h.warpedPoints[k].q
	}

	// 3. The force at the new position changes the momentum for the other half.
	h.evaluate(s)
	warpJacobian := h.findForce(s)
	squaredMomentum := 0.0
	for i := range momentum {
		momentum[i] += stepSize / 2 * force[i]
		squaredMomentum += momentum[i] * momentum[i]
	}
	puck.setEnergy(squaredMomentum, warpJacobian)
	s.Detail.recordPoint(puck.x)
}

// findForce sets the puck's force from its gradient. It returns the Jacobian term of any warps.
func (h *hamiltonian) findForce(s *State) (warpJacobian float64) {
	gradient := h.puck.gradient
	if warps := s.Metric.allWarps(); len(warps) > 0 {
		gradient = h.warpedGradient
		copy(gradient, h.puck.gradient)
		for k, w := range warps {
			gradient[w.variable] = h.warpedPoints[k].gradient(gradient[w.variable])
			warpJacobian += h.warpedPoints[k].logJacobian
		}
	}
	s.Metric.shapeGradient(h.puck.force, gradient)
	return warpJacobian
}

// evaluate works out the puck's x, log density and gradient from its q.
func (h *hamiltonian) evaluate(s *State) {
	puck := h.puck
	logDensity, logJacobian := h.unbounded.Evaluate(puck.q, puck.x, puck.gradient)
	puck.logJacobian = logJacobian
	puck.logDensity = s.checkLogDensity(puck.x, logDensity)
}

// evaluateStart fills the state's memory before the chain's first path.
func (h *hamiltonian) evaluateStart(s *State) {
	h.unbounded.Unconstrain(s.X, h.puck.q)
	h.evaluate(s)
	s.Memory = newVector(len(h.puck.position) + 1)
	s.Q = newVector(len(s.X))
	s.moveToPhasePoint(h.puck)
}

// moveToPhasePoint makes a point on the path the current draw. State.Memory keeps the point's
// position and then its Jacobian term, so that the next path need not work them out again.
func (s *State) moveToPhasePoint(point *phasePoint) {
	copy(s.X, point.x)
	copy(s.Q, point.q)
	s.LogDensity = point.logDensity
	copy(s.Memory, point.position)
	s.Memory[len(point.position)] = point.logJacobian
}

// diverged reports whether a path has gained so much energy that the simulation has broken down.
func diverged(startEnergy, energy float64) bool {
	const maxEnergyError = 1000 // as in Stan
	// If both energies are infinite, the difference is NaN. That fails this test, as it should.
	withinLimit := energy-startEnergy < maxEnergyError
	return !withinLimit
}

func (*hamiltonian) tuningNeeds() tuningNeeds { return tuningNeeds{unbounded: true} }

// findStepSize doubles or halves the step size until one leapfrog step is just accurate enough
// (Hoffman and Gelman 2014, algorithm 4).
func (h *hamiltonian) findStepSize(s *State) {
	const maxTries = 200

	// The trial steps are no part of the draw, so a watcher must not see them.
	detail := s.Detail
	s.Detail = nil
	defer func() { s.Detail = detail }()

	if h.oneStepIsAccurate(s) {
		for range maxTries {
			s.StepSize *= 2
			if !h.oneStepIsAccurate(s) {
				break
			}
		}
		s.StepSize /= 2 // back to the last size that was accurate
		return
	}
	for range maxTries {
		s.StepSize /= 2
		if h.oneStepIsAccurate(s) {
			break
		}
	}
}

// oneStepIsAccurate tries a leapfrog step with a random momentum, and tests the energy it gains.
func (h *hamiltonian) oneStepIsAccurate(s *State) bool {
	const tolerableError = 0.25
	startEnergy := h.startPath(s)
	h.leapfrog(s, s.StepSize)
	return h.puck.energy-startEnergy < tolerableError
}

// phasePoint is a position and a momentum, with what the target says about that position.
type phasePoint struct {
	position []float64 // holds q, x and gradient one after another, so one copy moves all three
	q        []float64 // the position in unbounded coordinates
	x        []float64 // the position in the target's own variables
	gradient []float64 // of the log density of q

	warped []float64 // the coordinate u of each of the metric's warps

	// These two are in the coordinates of a step before the metric shapes it.
	momentum []float64
	force    []float64 // the gradient, in those coordinates

	logDensity  float64 // of x
	logJacobian float64 // added to that, it gives the log density of q
	energy      float64 // the Hamiltonian

	_ cacheLinePadding
}

func newPhasePoint(dim int) *phasePoint {
	storage := newVector(6 * dim)
	return &phasePoint{
		position: storage[:3*dim],
		q:        storage[:dim],
		x:        storage[dim : 2*dim],
		gradient: storage[2*dim : 3*dim],
		momentum: storage[3*dim : 4*dim],
		force:    storage[4*dim : 5*dim],
		warped:   storage[5*dim:],
	}
}

// copyPosition copies only what a draw keeps of another point.
func (p *phasePoint) copyPosition(from *phasePoint) {
	copy(p.position, from.position)
	p.logDensity = from.logDensity
	p.logJacobian = from.logJacobian
	p.energy = from.energy
}

// copyAll copies all of another point.
func (p *phasePoint) copyAll(from *phasePoint) {
	p.copyPosition(from)
	copy(p.momentum, from.momentum)
	copy(p.force, from.force)
	copy(p.warped, from.warped)
}

// setEnergy works out the Hamiltonian, which is +Inf where the path has overflowed.
// The caller sums |momentum|² as it sets the momentum, which saves a pass over it.
func (p *phasePoint) setEnergy(squaredMomentum, warpJacobian float64) {
	p.energy = squaredMomentum/2 - p.logDensity - p.logJacobian - warpJacobian
	if !numeric.IsFinite(p.energy) {
		p.energy = math.Inf(1)
	}
}
