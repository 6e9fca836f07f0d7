package sampler

import (
	"errors"
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// Ring is a target of one variable, whose values are the whole numbers from 1 up.
// Think of them as islands in a ring, so that the last is next to the first.
type Ring interface {
	Target
	// Islands returns how many there are.
	Islands() int
}

// ErrWholeNumbers is the error of a sampler that moves through real numbers, on a [Ring].
var ErrWholeNumbers = errors.New(
	"this sampler moves through real numbers, and the target has only whole ones")

// On returns the form that the algorithm takes on a target, which is itself on all but a [Ring].
func (a Algorithm) On(target Target) (Algorithm, error) {
	_, isRing := target.(Ring)
	switch {
	case !isRing || a.Independent || a.Hops:
		return a, nil
	case a.OnRing == nil:
		return a, ErrWholeNumbers
	}
	return *a.OnRing, nil
}

// hop is the Metropolis algorithm at its simplest. A walker is on one of a ring of islands:
//
//  1. Toss a coin, to propose the neighbour on the left or the one on the right.
//  2. Work out the ratio of the islands' sizes: r = size there / size here.
//  3. Draw u from Uniform(0, 1). If u < r, hop over. Otherwise stay for another day.
//
// In the long run, each island gets a share of the days in proportion to its size.
type hop struct{ islands float64 }

func newHop(target Target, _ Config) (Kernel, error) {
	ring, isRing := target.(Ring)
	if !isRing {
		return nil, errors.New("a walker can hop only on a ring of whole numbers")
	}
	return hop{islands: float64(ring.Islands())}, nil
}

// Step makes one draw.
func (k hop) Step(s *State, t *Transition) {
	// 1. Propose a neighbour.
	direction := 1.0
	if s.Random.Uniform() < 0.5 {
		direction = -1
	}
	neighbour := s.X[0] + direction
	if neighbour < 1 || neighbour > k.islands { // go on round the ring
		neighbour -= direction * k.islands
	}
	s.Proposal[0] = neighbour
	if s.Detail != nil {
		s.Detail.Hop = direction
	}

	// 2 and 3. The way back is proposed just as often, so there is nothing to correct for.
	const logHastings = 0
	acceptOrReject(s, t, logHastings)
}

var hopAlgorithm = Algorithm{
	Name:        "metropolis",
	Title:       "Metropolis",
	Summary:     "toss a coin for a neighbour, and hop by the ratio of their sizes",
	New:         newHop,
	WhyNoKnob:   "on islands it always tries a neighbour",
	Accept:      fixedAccept(1),
	Rejects:     true,
	OneProposal: true,
	Diffuses:    true,
	Hops:        true,
	Mistakes:    []Mistake{DropRejections},
	WorkedStep:  workHop,
	Advise:      adviseHop,

	AnyAcceptanceSuits: func(Config) bool { return true },
}

func workHop(w *Working) {
	island := func(x []float64) string { return "island " + words.Whole(x[0]) }
	size := func(logDensity float64) string { return words.Number(math.Exp(logDensity), 6) }
	here, there := size(w.LogDensityFrom), size(w.LogProposal)
	side := "right"
	if w.Hop < 0 {
		side = "left"
	}
	ratio := formatExp(w.LogAccept)
	w.add("on", island(w.From)+", of size "+here)
	w.add("coin", "try the "+side)
	w.add("there", island(w.Proposal)+", of size "+there)
	w.add("ratio", there+" / "+here+" = "+ratio)

	spin := words.Number(w.Uniform, 3)
	switch {
	case w.LogAccept >= 0:
		w.add("larger", "so always go")
	case w.Accepted:
		w.add("spinner", spin+" < "+ratio)
	default:
		w.add("spinner", spin+" ≥ "+ratio)
	}
	if w.Accepted {
		w.addWithTone(Good, "hop", "to "+island(w.To))
	} else {
		w.addWithTone(Bad, "stay", "on "+island(w.To)+" again")
	}
}

// adviseHop replaces the remedies that name a step size or another sampler.
func adviseHop(remedies *diag.Remedies, _ Controls) {
	const remedy = "run for longer"
	remedies.Step = ""
	remedies.Modes = remedy
	remedies.Drift = remedy
}
