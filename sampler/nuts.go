package sampler

import (
	"cmp"
	"math"
	"slices"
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

// span is a stretch of path: the momentum at each end, and summed along it.
type span struct{ first, last, sum []float64 }

func newNUTS(target Target, config Config) (Kernel, error) {
	h, err := newHamiltonian(target, config)
	dim := len(config.Start)
	newSpan := func() span { return span{vector(dim), vector(dim), vector(dim)} }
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
		if onwards = k.grow(s, t, depth, &k.halves[depth]); !onwards {
			break
		}
		t.Depth++
		// Favouring the newest half carries the chain further.
		if s.Random.Uniform()*weight < k.weight {
			k.land(s, k.candidate)
			t.Accepted, t.Energy = true, k.candidateEnergy
		}
		weight += k.weight
		onwards = k.whole.join(&k.halves[depth])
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
	k.whole.first, k.whole.last = k.whole.last, k.whole.first
	if s.Detail != nil {
		slices.Reverse(s.Detail.Path)
	}
}

// grow adds 2^depth steps and describes them in into. It fails if they diverge or turn back.
func (k *nuts) grow(s *State, t *Transition, depth int, into *span) bool {
	if depth > 0 {
		next := &k.halves[depth-1]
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

func (a *span) begin(momentum []float64) {
	for i, p := range momentum {
		a.first[i], a.last[i], a.sum[i] = p, p, p
	}
}

// join extends a by b, and reports whether the path still leads outwards at both
// ends. It also tests each part with one step of the other: without that, a turn
// that falls on the seam is missed and a round target is orbited to full depth.
func (a *span) join(b *span) bool {
	var start, end, leftStart, leftEnd, rightStart, rightEnd float64
	for i, sum := range a.sum {
		whole, left, right := sum+b.sum[i], sum+b.first[i], a.last[i]+b.sum[i]
		start, end = start+whole*a.first[i], end+whole*b.last[i]
		leftStart, leftEnd = leftStart+left*a.first[i], leftEnd+left*b.first[i]
		rightStart, rightEnd = rightStart+right*a.last[i], rightEnd+right*b.last[i]
		a.sum[i], a.last[i] = whole, b.last[i]
	}
	return start > 0 && end > 0 && leftStart > 0 && leftEnd > 0 && rightStart > 0 && rightEnd > 0
}
