package sampler

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// This file has the steps that kernels share in making a proposal and moving to it.

// shapeProposal stretches the jump from X to Proposal by the metric, and tells any watcher
// what it was drawn from. It is kept small so that the usual case costs no call.
func (s *State) shapeProposal() {
	if s.Metric != nil || s.Detail != nil {
		s.shapeAndDescribeProposal()
	}
}

func (s *State) shapeAndDescribeProposal() {
	if s.Metric != nil {
		s.Metric.shapeJump(s.X, s.Proposal)
	}
	if s.Detail == nil {
		return
	}
	center := slices.Clone(s.X)
	step := s.StepSize
	metric := s.Metric
	s.Detail.Ellipse = ellipseOf(center, step, metric)
	s.Detail.ProposalDensity = func(i int, value float64) float64 {
		return distuv.Normal{Mu: center[i], Sigma: step * metric.sd(i)}.Prob(value)
	}
}

// drawJump fills jump with a normal step of the given size, in the metric's shape.
func (s *State) drawJump(jump []float64, stepSize float64) {
	for i := range jump {
		jump[i] = stepSize * s.Random.Normal()
	}
	s.Metric.shape(jump)
}

// logRatioWhileSearching stands in for the log of the acceptance ratio where the chain's own
// density is zero. The chain then accepts any proposal inside the support, and so wanders
// until it finds a point of positive density.
func (s *State) logRatioWhileSearching() float64 {
	if s.inSupport(s.Proposal) {
		return 0
	}
	return logZero
}

// moveToProposal makes the proposal, which has the given log density, the current draw.
func (s *State) moveToProposal(logDensity float64) {
	s.LogDensity = logDensity
	for i, x := range s.Proposal { //nolint:staticcheck // for a few numbers, a loop beats copy
		s.X[i] = x
	}
}
