package sampler

import (
	"errors"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"mixwell/internal/suggest"
)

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
	// The better an independent proposal fits the target, the more often it is accepted.
	AnyAcceptanceSuits: func(config Config) bool { return config.Proposal == "independent" },
}

var proposalOption = choiceOption(
	"proposal",
	"the `KIND`: lognormal or independent (default: to suit the bounds)",
	Proposals,
	func(config *Config) *string { return &config.Proposal },
).withDefault(DefaultProposal)

var errLogNormalOnWholeLine = errors.New("a lognormal proposal never changes sign, " +
	"so it cannot cover a variable on the whole line: use the independent proposal")

// Proposals names the asymmetric proposals of mh.
var Proposals = []string{"lognormal", "independent"}

// DefaultProposal is lognormal if every variable has exactly one bound, and otherwise independent.
func DefaultProposal(support []Interval) string {
	if slices.ContainsFunc(support, func(in Interval) bool { return math.IsInf(in.Lo, 0) == math.IsInf(in.Hi, 0) }) {
		return "independent"
	}
	return "lognormal"
}

// newMH returns a Metropolis-Hastings kernel (Hastings 1970). Its proposal q
// favours some moves over their reverse, and the Hastings term,
// q(x | proposal) / q(proposal | x), takes that favour back.
func newMH(target Target, config Config) (Kernel, error) {
	weight := 1.0
	if config.Mistake == NoHastings {
		weight = 0
	}
	name := config.Proposal
	if name == "" {
		name = DefaultProposal(target.Support())
	}
	switch strings.ToLower(name) {
	case "lognormal":
		if slices.Contains(target.Support(), RealLine()) {
			return nil, &OptionError{Option: proposalOption.Name, Err: errLogNormalOnWholeLine}
		}
		return logNormalMH{weight}, config.offTheBounds(target)
	case "independent":
		return independentMH{weight}, nil
	}
	return nil, suggest.Unknown("proposal", name, Proposals)
}

// logNormalMH multiplies each variable's distance from its bound by exp(Normal(0, step size)).
type logNormalMH struct{ hastingsWeight float64 }

func (logNormalMH) tuning() (transform, fitted bool) { return true, false }

func (k logNormalMH) Step(s *State, t *Transition) {
	jump := s.noise(s.Proposal, s.StepSize)
	hastings := 0.0
	for i, in := range s.support {
		bound, sign := in.anchor()
		hastings += sign * jump[i] // the log of the new distance over the old
		s.Proposal[i] = bound + (s.X[i]-bound)*math.Exp(sign*jump[i])
	}
	if s.Detail != nil {
		from, step, metric, support := s.Detail.From, s.StepSize, s.Metric, s.support
		s.Detail.ProposalDensity = func(i int, value float64) float64 {
			bound, sign := support[i].anchor()
			if distance := sign * (value - bound); distance > 0 {
				return distuv.LogNormal{Mu: math.Log(sign * (from[i] - bound)), Sigma: step * metric.sd(i)}.Prob(distance)
			}
			return 0
		}
	}
	acceptOrReject(s, t, k.hastingsWeight*hastings)
}

// anchor returns the bound that distances are measured from, and the side of it that the interval is on.
func (in Interval) anchor() (bound, sign float64) {
	if math.IsInf(in.Lo, 0) {
		return in.Hi, -1
	}
	return in.Lo, 1
}

// independentMH proposes from one Student t distribution wherever the chain is.
// Warm-up explores by random walk, and the proposal is fitted to what it finds.
type independentMH struct{ hastingsWeight float64 }

// proposalDF is low because a proposal with lighter tails than the target's sticks in them.
const proposalDF = 3

func (independentMH) tuning() (transform, fitted bool) { return false, true }

func (k independentMH) Step(s *State, t *Transition) {
	if s.Warming {
		metropolis{}.Step(s, t)
		return
	}
	logProposal := func(squared float64) float64 {
		return -(proposalDF + float64(len(s.X))) / 2 * math.Log1p(squared/proposalDF)
	}
	offset := floats.SubTo(s.Proposal, s.X, s.Center)
	s.Metric.unshape(offset)
	hastings := logProposal(floats.Dot(offset, offset) / (s.StepSize * s.StepSize))

	chiSquare := 0.0
	for range proposalDF {
		z := s.Random.Normal()
		chiSquare += z * z
	}
	for i := range offset {
		offset[i] = s.Random.Normal() * math.Sqrt(proposalDF/chiSquare)
	}
	hastings -= logProposal(floats.Dot(offset, offset))
	s.Metric.shape(offset)
	floats.AddScaledTo(s.Proposal, s.Center, s.StepSize, offset)

	if s.Detail != nil {
		center, step, metric := s.Center, s.StepSize, s.Metric
		s.Detail.ProposalDensity = func(i int, value float64) float64 {
			return distuv.StudentsT{Mu: center[i], Sigma: step * metric.sd(i), Nu: proposalDF}.Prob(value)
		}
	}
	acceptOrReject(s, t, k.hastingsWeight*hastings)
}
