package sampler

import (
	"cmp"
	"math"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/dist"
)

// The No-U-Turn Sampler (Hoffman and Gelman 2014) is HMC that chooses the length of each path.
// This is its multinomial form (Betancourt 2017):
//
//  1. Give the puck a random momentum. The path is that one point.
//  2. Double the path: forwards or backwards in time at random, add a subtree of
//     as many leapfrog steps as the path has points.
//  3. Repeat step 2 until the path makes a U-turn, so that its ends start to come closer.
//
// The draw is one of the path's points, each of which has the weight exp(-energy). It is picked
// as the path grows, so that the path need not be stored.
type nuts struct {
	hamiltonian             // its puck is at the end of the path that is growing
	otherEnd    *phasePoint // of the path
	path        span
	subtrees    []span    // scratch, one for each depth
	firstOfPair []float64 // scratch, for a momentum

	maxDepth int // warm-up may lower it for one draw

	// takeStep moves the puck on by stepSize, or reports false if the path must end.
	// It is all that walnuts changes about a path.
	takeStep func(*State, *Transition) (ok bool)

	stepSize    float64 // negative while the path grows backwards in time
	startEnergy float64
	steps       int     // tried so far
	acceptSum   float64 // of the probability with which HMC would accept each point

	// Weights are relative to that of the start.
	pathWeight    float64 // of the path, without the newest subtree
	subtreeWeight float64 // of the newest subtree

	candidate *phasePoint // the point picked from the newest subtree
	picked    *phasePoint // from the rest of the path, unless that is its start

	_ cacheLinePadding
}

// Limits on the depth of a nuts tree, whose path has up to 2^depth steps.
const (
	DefaultMaxDepth = 10
	DeepestTree     = 20
)

func newNUTS(target Target, config Config) (Kernel, error) { return newTree(target, config) }

// newTree is newNUTS for a kernel that builds on it.
func newTree(target Target, config Config) (*nuts, error) {
	h, err := newHamiltonian(target, config)
	if err != nil {
		return nil, err
	}
	dim := len(config.Start)
	k := &nuts{
		hamiltonian: h,
		otherEnd:    newPhasePoint(dim),
		candidate:   newPhasePoint(dim),
		picked:      newPhasePoint(dim),
		path:        newSpan(dim),
		firstOfPair: newVector(dim),
		maxDepth:    cmp.Or(config.MaxDepth, DefaultMaxDepth),
	}
	k.takeStep = k.leapfrogStep
	for range k.maxDepth {
		k.subtrees = append(k.subtrees, newSpan(dim))
	}
	return k, nil
}

// Step makes one draw.
func (k *nuts) Step(s *State, t *Transition) {
	// 1. Give the puck a random momentum.
	k.startTree(s)
	t.Energy = k.startEnergy

	// 2 and 3. Double the path until it makes a U-turn, diverges or reaches the depth limit.
	canGrow := true
	for depth := range k.maxDepth {
		canGrow = k.doublePath(s, t, depth)
		if !canGrow {
			break
		}
	}
	if t.Accepted {
		s.moveToPhasePoint(k.picked)
		t.Energy = k.picked.energy
	}

	// The rest only reports what happened.
	t.Saturated = canGrow
	t.LogAccept = math.Log(k.acceptSum / float64(k.steps))
	copy(s.Proposal, s.X)
	if d := s.Detail; d != nil {
		d.EnergyFrom = k.startEnergy
		d.EnergyProposal = t.Energy
		d.LogProposal = s.LogDensity
	}
}

// startTree makes a path of one point, which is both of its ends.
func (k *nuts) startTree(s *State) {
	k.startEnergy = k.startPath(s)
	k.otherEnd.copyAll(k.puck)
	k.path.setToPoint(k.puck.momentum)
	k.stepSize = s.StepSize
	k.steps = 0
	k.acceptSum = 0
	k.pathWeight = 1
}

// doublePath adds 2^depth steps to one end of the path, and reports whether it can grow further.
func (k *nuts) doublePath(s *State, t *Transition, depth int) (canGrow bool) {
	if s.Random.Uniform() < 0.5 {
		k.switchEnds(s)
	}
	subtree := k.subtrees[depth]
	k.subtreeWeight = 0
	pointsBefore := s.Detail.pathLength()
	valid := k.buildSubtree(s, t, depth, subtree)
	s.Detail.recordDoubling(pointsBefore, k.stepSize < 0, !valid)
	if !valid {
		return false // none of its points may be drawn
	}
	t.Depth++

	// Pick the subtree's candidate with probability min(1, subtree weight / path weight).
	// That favours the newest points, and so carries the chain further.
	if s.Random.Uniform()*k.pathWeight < k.subtreeWeight {
		k.picked, k.candidate = k.candidate, k.picked
		t.Accepted = true
	}
	k.pathWeight += k.subtreeWeight
	return k.path.extend(subtree)
}

// switchEnds makes the path grow from its other end, in the other direction of time.
func (k *nuts) switchEnds(s *State) {
	k.stepSize = -k.stepSize
	k.puck, k.otherEnd = k.otherEnd, k.puck
	k.path.reverse()
	if s.Detail != nil {
		slices.Reverse(s.Detail.Path)
	}
}

// buildSubtree takes 2^depth steps, and describes them in subtree.
// It reports false if one of them fails, or if any part of them makes a U-turn.
func (k *nuts) buildSubtree(s *State, t *Transition, depth int, subtree span) (valid bool) {
	if depth > 1 {
		// A subtree is two subtrees of half its length, one after the other.
		secondHalf := k.subtrees[depth-1]
		return k.buildSubtree(s, t, depth-1, subtree) &&
			k.buildSubtree(s, t, depth-1, secondHalf) &&
			subtree.extend(secondHalf)
	}
	if !k.addPoint(s, t) {
		return false
	}
	if depth == 0 {
		subtree.setToPoint(k.puck.momentum)
		return true
	}
	// Half of all subtrees are pairs of points, and those have a much quicker U-turn test.
	copy(k.firstOfPair, k.puck.momentum)
	return k.addPoint(s, t) && subtree.setToPair(k.firstOfPair, k.puck.momentum)
}

// leapfrogStep is the step of plain NUTS, which never ends a path.
func (k *nuts) leapfrogStep(s *State, t *Transition) (ok bool) {
	k.leapfrog(s, k.stepSize)
	t.Evaluations++
	return true
}

// addPoint takes one step, and adds the new point to the subtree. It reports false if that fails.
func (k *nuts) addPoint(s *State, t *Transition) (valid bool) {
	k.steps++
	if !k.takeStep(s, t) {
		return false
	}
	energy := k.puck.energy
	if diverged(k.startEnergy, energy) {
		t.Divergent = true
		return false
	}

	const maxLogWeight = 600 // so that sums of weights cannot overflow
	weight := dist.Exp(min(k.startEnergy-energy, maxLogWeight))
	k.acceptSum += min(weight, 1)
	k.subtreeWeight += weight

	// The new point becomes the candidate with a probability equal to its share of the weight
	// so far. In the end, each point's chance is in proportion to its weight.
	if s.Random.Uniform()*k.subtreeWeight <= weight {
		k.candidate.copyPosition(k.puck)
	}
	return true
}

var nutsAlgorithm = Algorithm{
	Name:       "nuts",
	Title:      "NUTS",
	Summary:    "HMC that stops each path at its U-turn; Stan's sampler",
	New:        newNUTS,
	Knob:       "step size",
	Accept:     fixedAccept(0.96), // at most: see acceptanceChooser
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

func workNUTS(w *Working) {
	w.addPush()
	steps := words.Plural(int(w.Evaluations), "step")
	w.add("path", steps+", in "+words.Plural(len(w.Doublings), "doubling"))
	if w.Divergent {
		w.addWithTone(Bad, "diverged", "its energy rose by 1000+")
	} else {
		w.addEndOfTree()
	}
	w.add("accept", words.Percent(w.AcceptStat())+" on average")
	w.addWithTone(Good, "picked", w.point(w.To)+" on it")
	w.addEnergy()
	w.add("error", words.Number(w.EnergyProposal-w.EnergyFrom, 3)+" at that point")
}

func adviseNUTS(remedies *diag.Remedies, controls Controls) {
	remedies.Depth = "raise " + controls.Settings(maxDepthOption.Name)
}
