package sampler

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

var nutsAlgorithm = Algorithm{
	Name:       "nuts",
	Title:      "NUTS",
	Summary:    "HMC that stops each path at its U-turn; Stan's sampler",
	New:        newNUTS,
	Knob:       "step size",
	Accept:     fixedAccept(0.95), // high for the same reason as HMC's
	Rejects:    true,
	Gradient:   true,
	Options:    []Option{maxDepthOption},
	WorkedStep: workNUTS,
	Advise:     adviseNUTS,
}

var maxDepthOption = countOption(
	"max-depth",
	"at most 2^`N` steps in a path (default 10)",
	DeepestTree,
	func(config *Config) *int { return &config.MaxDepth },
)

// Limits on the depth of a nuts tree, whose path has up to 2^depth steps.
const (
	DefaultMaxDepth = 10
	DeepestTree     = 20
)

// nuts is the No-U-Turn Sampler (Hoffman and Gelman 2014) in its multinomial
// form (Betancourt 2017). It doubles a path, forwards or backwards at random,
// until the ends turn towards each other, and draws a point by its energy.
type nuts struct {
	hamiltonian        // z is the end of the path that is growing
	tail        *phase // the other end
	candidate   *phase // the point drawn from the newest half
	whole       span
	halves      []span // scratch, one for each depth

	step, startEnergy, candidateEnergy float64
	weight, accept                     float64 // summed over the newest half, and over the path
	_                                  [cacheLine]byte
}

// span is a stretch of path: for each variable, the momentum at each end, and summed along it.
type span []struct{ first, last, sum float64 }

func newNUTS(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	dim := len(config.Start)
	newSpan := func() span { return make(span, dim, dim+cacheLine/8) }
	k := &nuts{hamiltonian: h, tail: newPhase(dim), candidate: newPhase(dim), whole: newSpan()}
	for range cmp.Or(config.MaxDepth, DefaultMaxDepth) {
		k.halves = append(k.halves, newSpan())
	}
	return k, err
}

func (k *nuts) Step(s *State, t *Transition) {
	k.startEnergy = k.launch(s)
	k.tail.moveTo(k.z)
	copy(k.tail.momentum, k.z.momentum)
	copy(k.tail.force, k.z.force)
	k.whole.begin(k.z.momentum)
	k.step, k.accept, t.Energy = s.StepSize, 0, k.startEnergy

	weight, onwards := 1.0, true
	for depth := 0; onwards && depth < len(k.halves); depth++ {
		if s.Random.Uniform() < 0.5 {
			k.turnAround(s)
		}
		k.weight = 0
		if onwards = k.grow(s, t, depth, k.halves[depth]); !onwards {
			break
		}
		t.Depth++
		// Favouring the newest half carries the chain further.
		if s.Random.Uniform()*weight < k.weight {
			k.land(s, k.candidate)
			t.Accepted, t.Energy = true, k.candidateEnergy
		}
		weight += k.weight
		onwards = k.whole.join(k.halves[depth])
	}
	t.Saturated = onwards
	t.LogAccept = math.Log(k.accept / float64(t.Evaluations))
	copy(s.Proposal, s.X)
	if d := s.Detail; d != nil {
		d.EnergyFrom, d.EnergyProposal, d.LogProposal = k.startEnergy, t.Energy, s.LogDensity
	}
}

func (k *nuts) turnAround(s *State) {
	k.step = -k.step
	k.z, k.tail = k.tail, k.z
	for i, ends := range k.whole {
		k.whole[i].first, k.whole[i].last = ends.last, ends.first
	}
	if s.Detail != nil {
		slices.Reverse(s.Detail.Path)
	}
}

// grow adds 2^depth steps and describes them in into. It fails if they diverge or turn back.
func (k *nuts) grow(s *State, t *Transition, depth int, into span) bool {
	if depth > 0 {
		next := k.halves[depth-1]
		return k.grow(s, t, depth-1, into) && k.grow(s, t, depth-1, next) && into.join(next)
	}
	k.leapfrog(s, k.z, k.step)
	t.Evaluations++
	energy := k.z.energy()
	if t.Divergent = !(energy-k.startEnergy < divergence); t.Divergent {
		return false
	}
	const safeExponent = 600
	weight := math.Exp(min(k.startEnergy-energy, safeExponent))
	k.accept += min(weight, 1)
	k.weight += weight
	if s.Random.Uniform()*k.weight <= weight {
		k.candidate.moveTo(k.z)
		k.candidateEnergy = energy
	}
	into.begin(k.z.momentum)
	return true
}

func (stretch span) begin(momentum []float64) {
	for i, p := range momentum {
		stretch[i].first, stretch[i].last, stretch[i].sum = p, p, p
	}
}

// join extends a span by the next, and reports whether the path still leads outwards at both
// ends. It also tests each part with one step of the other: without that, a turn
// that falls on the seam is missed and a round target is orbited to full depth.
func (stretch span) join(next span) bool {
	var start, end, leftStart, leftEnd, rightStart, rightEnd float64
	for i, b := range next[:len(stretch)] {
		a := &stretch[i]
		whole, left, right := a.sum+b.sum, a.sum+b.first, a.last+b.sum
		start, end = start+whole*a.first, end+whole*b.last
		leftStart, leftEnd = leftStart+left*a.first, leftEnd+left*b.first
		rightStart, rightEnd = rightStart+right*a.last, rightEnd+right*b.last
		a.sum, a.last = whole, b.last
	}
	return start > 0 && end > 0 && leftStart > 0 && leftEnd > 0 && rightStart > 0 && rightEnd > 0
}

func workNUTS(w *Working) {
	w.addPath()
	switch {
	case w.Divergent:
		w.addWithTone(Bad, "diverged", "its energy rose by 1000+")
	case w.Saturated:
		w.addWithTone(Warning, "stopped", "at the depth limit")
	default:
		w.add("stopped", "at a U-turn")
	}
	w.add("accept", words.Percent(w.AcceptStat())+" along it, on average")
	w.addWithTone(Good, "picked", w.point(w.To)+" on it")
	w.addEnergy()
	w.add("error", words.Number(w.EnergyProposal-w.EnergyFrom, 3)+" at that point")
}

func adviseNUTS(remedies *diag.Remedies, controls Controls) {
	remedies.Depth = "raise " + controls.Settings(maxDepthOption.Name)
}
