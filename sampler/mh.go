package sampler

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/suggest"
	"mixwell/sampler/diag"
)

// The Metropolis-Hastings algorithm (Hastings 1970) is Metropolis with a proposal density q
// that may favour a move over its reverse. From the point x:
//
//  1. Propose x' from q(x' | x).
//  2. Work out the Hastings term, h = q(x | x') / q(x' | x), which cancels that favour.
//  3. Move to x' with probability min(1, h · p(x') / p(x)). Otherwise stay at x.
//
// There is a kernel for each of two proposals. Step 3 is acceptOrReject, in metropolis.go.
func newMH(target Target, config Config) (Kernel, error) {
	hastingsWeight := 1.0
	if config.Mistake == NoHastings {
		hastingsWeight = 0
	}
	name := cmp.Or(config.Proposal, DefaultProposal(target.Support()))
	switch strings.ToLower(name) {
	case logNormalProposal:
		if slices.Contains(target.Support(), RealLine()) {
			return nil, &OptionError{Option: proposalOption.Name, Err: errLogNormalOnWholeLine}
		}
		if err := config.checkStartOffBounds(target); err != nil {
			return nil, err
		}
		return logNormalMH{hastingsWeight: hastingsWeight}, nil
	case independentProposal:
		return independentMH{hastingsWeight: hastingsWeight}, nil
	}
	return nil, suggest.Unknown("proposal", name, Proposals)
}

// logNormalMH multiplies each variable's distance from its bound by exp(Normal(0, step size)).
// The Hastings term of one variable is then the new distance divided by the old.
type logNormalMH struct {
	hastingsWeight float64 // 1, or 0 to leave the term out by mistake
}

// Step makes one draw.
func (k logNormalMH) Step(s *State, t *Transition) {
	jump := s.Proposal // each value is read before the proposal overwrites it
	s.drawJump(jump, s.StepSize)

	logHastings := 0.0
	for i, interval := range s.support {
		// 1. Propose a new distance from the bound.
		bound, side := interval.finiteBound()
		logFactor := side * jump[i]
		s.Proposal[i] = bound + (s.X[i]-bound)*math.Exp(logFactor)

		// 2. Work out the Hastings term.
		logHastings += logFactor
	}
	if s.Detail != nil {
		k.describeProposal(s)
	}

	// 3. Move or stay.
	acceptOrReject(s, t, k.hastingsWeight*logHastings)
}

func (logNormalMH) describeProposal(s *State) {
	from := s.Detail.From
	step := s.StepSize
	metric := s.Metric
	support := s.support
	inLogs := ellipseOf(make([]float64, len(from)), step, metric)
	s.Detail.Ellipse = func(x, y int, radius, angle float64) (atX, atY float64) {
		moved := func(i int, jump float64) float64 {
			bound, side := support[i].finiteBound()
			return bound + (from[i]-bound)*math.Exp(side*jump)
		}
		jumpX, jumpY := inLogs(x, y, radius, angle)
		return moved(x, jumpX), moved(y, jumpY)
	}
	s.Detail.ProposalDensity = func(i int, value float64) float64 {
		bound, side := support[i].finiteBound()
		oldDistance := side * (from[i] - bound)
		newDistance := side * (value - bound)
		if newDistance > 0 {
			proposal := distuv.LogNormal{Mu: math.Log(oldDistance), Sigma: step * metric.sd(i)}
			return proposal.Prob(newDistance)
		}
		return 0
	}
}

func (logNormalMH) tuningNeeds() tuningNeeds { return tuningNeeds{unbounded: true} }

// finiteBound returns the lower bound, or the upper one if the lower is infinite.
// The side is +1 if the interval lies above that bound, and -1 if it lies below.
func (in Interval) finiteBound() (bound, side float64) {
	if math.IsInf(in.Lo, 0) {
		return in.Hi, -1
	}
	return in.Lo, 1
}

// independentMH proposes from one Student t distribution wherever the chain is,
// so its Hastings term is q(x) / q(x').
// Warm-up explores by random walk, and the proposal is fitted to what it finds.
type independentMH struct {
	hastingsWeight float64 // 1, or 0 to leave the term out by mistake
}

// degreesOfFreedom is low to give the proposal heavy tails.
// If they were lighter than the target's, the chain would get stuck far out in them.
const degreesOfFreedom = 3

// Step makes one draw.
func (k independentMH) Step(s *State, t *Transition) {
	if s.Warming {
		metropolis{}.Step(s, t)
		return
	}
	q := studentT{
		degreesOfFreedom: degreesOfFreedom,
		center:           s.Center,
		scale:            s.StepSize,
		shape:            s.Metric,
	}

	// Work out q(x), for step 2. Until the proposal is made, its place is scratch space.
	logQBack := q.logDensity(s.X, s.Proposal)

	// 1. Propose a point from q.
	logQForth := q.draw(&s.Random, s.Proposal)
	if s.Detail != nil {
		q.describe(s.Detail)
	}

	// 2. Work out the Hastings term.
	logHastings := logQBack - logQForth

	// 3. Move or stay.
	acceptOrReject(s, t, k.hastingsWeight*logHastings)
}

func (independentMH) tuningNeeds() tuningNeeds { return tuningNeeds{fittedProposal: true} }

var mhAlgorithm = Algorithm{
	Name:        "mh",
	Title:       "Metropolis-Hastings",
	Summary:     "a lopsided proposal, put right by the Hastings term",
	New:         newMH,
	Knob:        "step size",
	Accept:      randomWalkAccept,
	Rejects:     true,
	OneProposal: true,
	Searches:    true,
	Diffuses:    true,
	Options:     []Option{proposalOption},
	Mistakes:    []Mistake{NoHastings, DropRejections},
	WorkedStep:  workProposal,
	Advise:      adviseMH,
	// The better an independent proposal fits the target, the more often it is accepted.
	AnyAcceptanceSuits: func(config Config) bool { return config.Proposal == independentProposal },
}

// adviseMH is for a chain that mixes badly though its step size is not at fault.
// It is then likely to be stuck at a place that is seldom proposed.
func adviseMH(remedies *diag.Remedies, controls Controls) {
	const remedy = "try %s, or %s if there are several modes"
	slice, tempering := controls.Sampler("slice"), controls.Sampler("tempering")
	remedies.Step = cmp.Or(remedies.Step, fmt.Sprintf(remedy, slice, tempering))
}

var proposalOption = choiceOption(
	"proposal",
	"the `KIND`: lognormal or independent (default: to suit the bounds)",
	Proposals,
	func(config *Config) *string { return &config.Proposal },
).withDefault(func(config *Config, support []Interval) {
	config.Proposal = DefaultProposal(support)
})

const (
	logNormalProposal   = "lognormal"
	independentProposal = "independent"
)

// Proposals names the asymmetric proposals of mh: "lognormal" and "independent".
var Proposals = []string{logNormalProposal, independentProposal}

// DefaultProposal is lognormal if every variable has exactly one bound, and otherwise independent.
func DefaultProposal(support []Interval) string {
	for _, interval := range support {
		hasOneBound := math.IsInf(interval.Lo, 0) != math.IsInf(interval.Hi, 0)
		if !hasOneBound {
			return independentProposal
		}
	}
	return logNormalProposal
}

var errLogNormalOnWholeLine = errors.New("a lognormal proposal never changes sign, " +
	"so it cannot cover a variable on the whole line: use the independent proposal")
