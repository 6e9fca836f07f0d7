package sampler

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// metropolis is the random-walk sampler of Metropolis, Rosenbluth, Rosenbluth,
// Teller and Teller (1953): propose a point nearby, and move there with
// probability min(1, p(proposal) / p(x)).
type metropolis struct{}

func newMetropolis(Target, Config) (Kernel, error) { return metropolis{}, nil }

func (metropolis) Step(s *State, t *Transition) {
	// Propose x + Normal(0, step size).
	for i, x := range s.X {
		s.Proposal[i] = x + s.StepSize*s.Random.Normal()
	}
	if s.Metric != nil {
		s.Metric.shapeJump(s.X, s.Proposal)
	}
	if s.Detail != nil {
		s.Detail.ProposalDensity = bellAround(s)
	}
	acceptOrReject(s, t, 0)
}

// acceptOrReject is the Metropolis-Hastings rule, in logarithms. The Hastings
// term is zero for a symmetric proposal. After a rejection the chain stays where
// it is, and that point counts as a draw once more.
func acceptOrReject(s *State, t *Transition, hastings float64) {
	logUniform := -s.Random.Exponential()
	proposed, logRatio := logZero, logZero
	if s.inSupport(s.Proposal) {
		proposed = s.checked(s.Proposal, s.target.LogDensity(s.Proposal))
		logRatio = proposed - (s.LogDensity - hastings)
		if s.LogDensity == logZero {
			logRatio = 0 // with no density here, go anywhere to look for some
		}
	}

	t.LogAccept = logRatio
	t.Evaluations++
	if logUniform < logRatio {
		t.Accepted = true
		s.LogDensity = proposed
		for i, x := range s.Proposal { //nolint:staticcheck // for a few numbers, a loop beats calling copy
			s.X[i] = x
		}
	}
	if d := s.Detail; d != nil {
		d.LogProposal, d.Hastings, d.Uniform = proposed, hastings, math.Exp(logUniform)
	}
}

func bellAround(s *State) func(int, float64) float64 {
	center, step, metric := slices.Clone(s.X), s.StepSize, s.Metric
	return func(i int, value float64) float64 {
		return distuv.Normal{Mu: center[i], Sigma: step * metric.sd(i)}.Prob(value)
	}
}
