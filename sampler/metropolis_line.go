package sampler

// Scalar is a target of one variable that can be evaluated without a slice, which is quicker.
type Scalar interface {
	// LogDensityOf is LogDensity, given the variable itself.
	LogDensityOf(x float64) float64
}

// lineKernel is a kernel with a quicker way to make many draws of one variable.
type lineKernel interface {
	// runOnLine is [Chain.Run] for a chain that has finished tuning, and has found its density.
	runOnLine(s *State, values []float64, width int, moves []Transition)
}

// runOnLine makes exactly the draws that Step would. A step on a simple density costs less than
// the calls and the slices around it, so this keeps the chain in local variables.
func (metropolis) runOnLine(s *State, values []float64, width int, moves []Transition) {
	x, logDensity := s.X[0], s.LogDensity
	support := s.support[0]
	scalar, isScalar := s.target.(Scalar)
	for n := range moves {
		proposal := x + s.StepSize*s.Random.Normal()
		logUniform := s.Random.logUniform()
		s.Proposal[0] = proposal

		move := &moves[n]
		*move = Transition{StepSize: s.StepSize, LogAccept: logZero, Evaluations: 1}
		if support.Contains(proposal) {
			var logProposed float64
			if isScalar {
				logProposed = scalar.LogDensityOf(proposal)
			} else {
				logProposed = s.target.LogDensity(s.Proposal)
			}
			if isFaulty(logProposed) {
				logProposed = s.treatAsZeroDensity(s.Proposal, logProposed)
			}
			move.LogAccept = logProposed - logDensity
			if logUniform < move.LogAccept {
				x, logDensity = proposal, logProposed
				move.Accepted = true
			}
		}
		values[n*width] = x
		values[n*width+width-1] = logDensity
	}
	s.X[0], s.LogDensity = x, logDensity
}
