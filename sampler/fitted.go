package sampler

import (
	"math"
	"slices"
)

// The fitted sampler gets the most from each evaluation of a density that has no gradient.
// It is a mixture (Tierney 1994) of two kernels, and each draw picks one at random:
//
//   - An independent proposal, as in mh.go. It costs one evaluation, and crosses the whole
//     density at once, but only if it is much like the density.
//   - A slice sweep. It costs about five evaluations for each variable, but suits any shape.
//     So it frees a chain from a place that is seldom proposed.
//
// Warm-up has ten rounds. The first has only sweeps. Each of the others tries out a proposal that
// is fitted to the draws before it. If the last two do badly, every later draw is a sweep.
type fitted struct {
	sweeps      Kernel
	roundLength int // in draws
	stride      int // one warm-up draw in so many is kept for fitting
	scratch     []float64
}

// fittedState is what the fitted sampler learns in warm-up. It does not change after that.
type fittedState struct {
	draws     int             // made in warm-up
	points    [][]float64     // some of those draws
	proposal  *fittedProposal // nil if none could be fitted
	trial     proposalTrial   // of that proposal
	lastTrial proposalTrial   // of the one before
}

func (f fittedState) clone() fittedState {
	// With no room to spare, the copy moves elsewhere as soon as it grows.
	f.points = slices.Clip(f.points)
	return f
}

// proposalTrial is the record of a proposal in one round of warm-up.
type proposalTrial struct {
	proposals int
	accepted  float64 // the sum of their acceptance probabilities
}

func (t proposalTrial) plus(other proposalTrial) proposalTrial {
	return proposalTrial{t.proposals + other.proposals, t.accepted + other.accepted}
}

// passed reports whether enough proposals were accepted. In a few variables, about 70% are on a
// normal density, and 35% on a bent one. In many, even a good fit is accepted less often.
func (t proposalTrial) passed(dim int) bool {
	const fewestProposals = 20
	leastRate := min(0.47, 1/math.Sqrt(float64(dim)))
	return t.proposals >= fewestProposals && t.accepted >= leastRate*float64(t.proposals)
}

// maxFittedDim is the most variables for which a proposal is fitted.
// With more, warm-up has too few draws to make one that would pass its trial.
const maxFittedDim = 30

func newFitted(target Target, config Config) (Kernel, error) {
	const rounds, mostPoints = 10, 4000
	sweeps, err := newSlice(target, config)
	return &fitted{
		sweeps:      sweeps,
		roundLength: max(1, (config.Warmup+rounds-1)/rounds),
		stride:      1 + config.Warmup/mostPoints,
		scratch:     newVector(len(config.Start)),
	}, err
}

// Step makes one draw.
func (k *fitted) Step(s *State, t *Transition) {
	learnt := &s.fitted
	if s.Warming && len(s.X) <= maxFittedDim {
		k.learn(s)
	}
	if s.Random.Uniform() < sweepShare(s) {
		k.sweeps.Step(s, t)
		return
	}
	learnt.proposal.step(s, t, k.scratch)
	s.tuningSignal = noSignal // the step size belongs to the sweeps
	if s.Warming {
		learnt.trial.proposals++
		learnt.trial.accepted += t.AcceptStat()
	}
}

// sweepShare is the probability that the next draw is a slice sweep.
func sweepShare(s *State) float64 {
	const all, whileInDoubt = 1, 0.5
	learnt := &s.fitted
	dim := len(s.X)
	switch {
	case learnt.proposal == nil:
		return all
	case s.Warming && !learnt.lastTrial.passed(dim):
		return whileInDoubt
	case s.Warming || learnt.trial.plus(learnt.lastTrial).passed(dim):
		return 1 / float64(4*dim) // the sweeps then make about half of the evaluations
	}
	return all
}

// learn notes where the chain is, and fits a new proposal if a round has just ended.
func (k *fitted) learn(s *State) {
	learnt := &s.fitted
	if learnt.draws%k.stride == 0 {
		learnt.points = append(learnt.points, slices.Clone(s.X))
	}
	if learnt.draws > 0 && learnt.draws%k.roundLength == 0 {
		learnt.lastTrial = learnt.trial
		learnt.trial = proposalTrial{}
		// The earliest draws may have been made on the way from the start.
		learnt.proposal = newFittedProposal(learnt.points[len(learnt.points)/3:], s.support)
	}
	learnt.draws++
}

var fittedAlgorithm = Algorithm{
	Name:       "fitted",
	Title:      "Fitted",
	Summary:    "proposals fitted in warm-up, backed by slice sweeps",
	New:        newFitted,
	WhyNoKnob:  "warm-up fits its proposal",
	Accept:     fixedAccept(balancedBracket),
	WorkedStep: workFitted,
}

func workFitted(w *Working) {
	if len(w.Updates) > 0 {
		workUpdates(w)
	} else {
		workProposal(w)
	}
}
