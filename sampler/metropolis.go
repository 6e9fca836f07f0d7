package sampler

import "mixwell/sampler/diag"

// The Metropolis algorithm (Metropolis, Rosenbluth, Rosenbluth, Teller and Teller 1953)
// draws from a density p that need only be known up to a constant. From the point x:
//
//  1. Propose a point nearby: x' = x + Normal(0, step size).
//  2. Work out the ratio of the densities: r = p(x') / p(x).
//  3. Draw u from Uniform(0, 1). If u < r, move to x'. Otherwise stay at x.
//
// Either way, the point where the chain now is counts as the next draw. A move uphill has
// r > 1, so it is always accepted. A move downhill is accepted with probability r.
//
// The code works with logarithms, because densities can be too small for floating point.
// For a long run of one variable, metropolis_line.go makes the same draws more quickly.
type metropolis struct{}

// Step makes one draw.
func (metropolis) Step(s *State, t *Transition) {
	// 1. Propose a point nearby.
	for i, x := range s.X {
		s.Proposal[i] = x + s.StepSize*s.Random.Normal()
	}
	s.shapeProposal() // with several variables, warm-up learns which directions to favour

	// The move back from x' to x is just as likely, so there is nothing to correct for.
	const logHastings = 0
	acceptOrReject(s, t, logHastings)
}

// acceptOrReject is steps 2 and 3. Metropolis-Hastings shares them, and multiplies the
// ratio by the Hastings term to correct for a proposal that favours one direction.
func acceptOrReject(s *State, t *Transition, logHastings float64) {
	// 2. Work out the ratio of the densities. Outside its bounds, p is zero.
	logProposed := s.logDensityAt(s.Proposal)
	logRatio := logProposed - (s.LogDensity - logHastings)
	if s.LogDensity == logZero {
		logRatio = s.logRatioWhileSearching() // p(x) is zero, so there is no ratio
	}

	// 3. Move with probability min(1, ratio).
	logUniform := s.Random.logUniform()
	if logUniform < logRatio {
		s.moveToProposal(logProposed)
		t.Accepted = true
	}

	// The rest only reports what happened.
	t.LogAccept = logRatio
	t.Evaluations++
	s.Detail.recordDecision(logProposed, logHastings, logUniform)
}

var metropolisAlgorithm = Algorithm{
	Name:           "metropolis",
	Title:          "Metropolis",
	Summary:        "a random walk: propose nearby, accept by the density ratio",
	New:            func(Target, Config) (Kernel, error) { return metropolis{}, nil },
	Knob:           "step size",
	StepIsDistance: true,
	Accept:         randomWalkAccept,
	Rejects:        true,
	OneProposal:    true,
	Searches:       true,
	Diffuses:       true,
	Mistakes:       []Mistake{DropRejections},
	WorkedStep:     workProposal,
	Advise:         adviseRandomWalk,
	OnRing:         &hopAlgorithm,
}

// adviseRandomWalk adds that chains may disagree because no one step suits the whole density.
func adviseRandomWalk(remedies *diag.Remedies, controls Controls) {
	remedies.Modes += "; if not, " + controls.Sampler("slice")
}
